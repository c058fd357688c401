//! Every change to a world, as one value that a command line, a request or a program can build.
//!
//! `ops/` has one file an operation. They plan through `planner`, and `site/` has the edits that they share.

mod apply;
mod cautions;
mod comparison;
mod damage;
pub(crate) mod declared;
mod dispatch;
mod error;
mod laid_out;
pub mod ops;
mod piece;
mod plan_error;
mod planner;
mod preview;
mod report;
mod request;
mod site;

pub use apply::{apply, dig};
pub use damage::Damage;
pub use dispatch::{Batch, BatchError, Operation};
pub use error::OperationError;
pub use laid_out::{ConversionReport, charted, laid_out, laid_out_for, plan_conversion};
pub use ops::{
    geo_seed::GeoSeed,
    highway::{HighwayRoute, read_routes, read_routes_with},
};
pub use plan_error::{InvalidRequest, Laying, NoRoom, Obstacle, PlanError};
pub use preview::{LinkPreview, preview_link};
pub use report::{NetworkRoad, OperationReport, Road};
