//! Worlds for benchmarks and tests: generated ones whose best layout is known, and where the real ones lie.

mod growth;
mod planted;
mod property;
mod shaped;
mod shared;
mod sketch;

pub use planted::Planted;
pub use property::for_all;
pub use shaped::{Shape, Shaped, grid, grid_json};
pub use shared::{Shared, Zone, ZoneKind};
