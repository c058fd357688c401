//! Phase 3: a cell for every node of each part, as if the part were alone on the grid.

pub(crate) mod overlay;
pub(crate) mod pieces;
pub(crate) mod plot;
pub(crate) mod seat;
mod separate;
pub(crate) mod shape;
mod sketch;
