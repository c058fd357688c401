//! Edits that lay no road. Each works on a [`Draft`], which turns into the changes of a plan.
//!
//! ```
//! use mesh_core::{Cell, Side, edit::Draft, formats::json};
//!
//! let world = json::read(r#"{"nodes": {"INN": {}, "WELL": {}}}"#)?;
//! let mut draft = Draft::new(&world);
//! let (inn, well) = (draft.find("INN")?, draft.find("WELL")?);
//! draft.move_to(inn, Cell::new(0, 0), false)?;
//! draft.move_to(well, Cell::new(0, 2), false)?;
//! draft.connect(inn, Side::E, well)?;
//!
//! assert!(mesh_core::health::check(&world.apply(&draft.changes())?).is_walkable());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod changes;
mod content;
mod draft;
mod error;
mod exits;
mod hide;
mod setup;
mod sight;
mod wiring;
mod words;

pub(crate) use changes::changes_in_order;
pub use changes::{changes_among, changes_between};
pub use draft::Draft;
pub(crate) use error::near_matches;
pub use error::{EditError, check_code, find, find_zone};
pub use hide::hide;
pub use setup::{RulesEdit, first_world};
pub use words::shell_word;
