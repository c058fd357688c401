//! Where things go: the solver that makes a world walkable.
//!
//! [`repair`] takes a [`World`](mesh_core::World) and returns a [`Plan`](mesh_core::Plan). It reads no file,
//! clock or environment. It runs on the current [rayon](https://docs.rs/rayon) pool, and gives the same plan
//! on any number of threads.
//!
//! [`Operation`] is every other change to a world, from moving one node to building a highway, as plain data.
//! A [`Batch`] is a list of them, of which all are applied or none. [`apply`] carries one out, and [`dig`] adds a room beside another. [`render`] lays a world out and draws it,
//! and [`atlas()`] makes a site of it for players.
//!
//! ```
//! use mesh_core::{formats::json, health};
//! use mesh_layout::{RepairOptions, repair};
//!
//! // A - B     Three links cannot close a loop on a grid,
//! // |   |     so the repair adds one junction.
//! // J - C
//! let world = json::read(r#"{"nodes": {"A": {"E": "B", "S": "C"}, "B": {"S": "C"}, "C": {"W": "A"}}}"#)?;
//! let plan = repair(&world, &RepairOptions::new())?;
//! assert_eq!(plan.report.junctions_added, 1);
//! assert!(health::check(&world.apply(&plan.changes)?).is_walkable());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The feature `schema` adds a JSON Schema for each type that serializes, by `schemars`.

mod atlas;
mod geography;
mod graph;
mod grid;
mod operation;
mod random;
mod render;
mod repair;
mod space;
mod table;
mod zones;

pub use atlas::{Atlas, AtlasOptions, AtlasReport, atlas};
pub use geography::{
    Angle, City, GeoError, Landmass, Projection, read_cities, read_cities_with, read_planar_cities,
};
pub use operation::{
    Batch, BatchError, ConversionReport, Damage, GeoSeed, HighwayRoute, InvalidRequest, Laying, LinkPreview,
    NetworkRoad, NoRoom, Obstacle, Operation, OperationError, OperationReport, PlanError, Road, apply,
    charted, dig, laid_out, laid_out_for, ops, plan_conversion, preview_link, read_routes, read_routes_with,
};
pub use render::{MapView, Picture, RenderError, RenderOptions, render};
pub use repair::{
    error::RepairError,
    options::{Effort, RepairOptions},
    progress::{Observer, Phase, Progress},
    repair, repair_observed,
    report::{BendCause, Bent, BridgeReason, Corridor, Moved, RepairReport, WrittenLink},
    shortcuts::{Shortcut, ShortcutCause},
};
pub use space::find_space;
pub use table::{SpreadsheetError, TableFault};
pub use zones::{zone_laid_out, zone_map};
