//! Runs of cells.

use mesh_core::{Cell, Side};

/// The few lengths of link that look best under this `maxGap`, best first.
pub(crate) fn link_lengths(gap: i32) -> impl Iterator<Item = i32> + Clone {
    let lengths = [0, -1, 1, -2, 2, -3, 3, -4].into_iter().map(move |off| gap / 2 + 1 + off);
    lengths.filter(move |length| (1..=gap).contains(length))
}

/// The cells strictly between two that share a row or a column.
pub(crate) fn between(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let side = Side::towards(to - from);
    side.into_iter()
        .flat_map(move |side| (1..side.along(to - from)).map(move |step| from + side.offset(step)))
}

pub(crate) fn scaled(cell: Cell, factor: i32) -> Cell {
    Cell::from_fn(|axis| cell[axis] * factor)
}
