//! Geometry on the grid, which knows nothing of worlds.

mod cells;
mod rect;

pub(crate) use cells::{between, scaled, spiral};
pub(crate) use rect::Rect;
