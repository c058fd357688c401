//! Runs of cells.

use mesh_core::{Cell, Side};

/// Every cell, in square rings around one.
pub(crate) fn spiral(centre: Cell) -> impl Iterator<Item = Cell> {
    let ring = move |radius: i32| {
        let along = (0..2 * radius).map(|index| if index % 2 == 0 { -index / 2 } else { index / 2 + 1 });
        along.flat_map(move |along| {
            Side::ALL.map(|side| centre + side.offset(radius) + side.turned(1).offset(along))
        })
    };
    [centre].into_iter().chain((1..).flat_map(ring))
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
