//! Rectangles of cells.

use mesh_core::Cell;

/// A rectangle of cells, its corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub min: Cell,
    pub max: Cell,
}

impl Rect {
    pub fn around(centre: Cell, radius: i32) -> Self {
        Self { min: centre, max: centre }.grown(radius)
    }

    pub fn grown(self, margin: i32) -> Self {
        let margin = Cell::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn shifted(self, offset: Cell) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: Cell::from_fn(|axis| self.min[axis].min(other.min[axis])),
            max: Cell::from_fn(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let min = Cell::from_fn(|axis| self.min[axis].max(other.min[axis]));
        let max = Cell::from_fn(|axis| self.max[axis].min(other.max[axis]));
        (min.r <= max.r && min.c <= max.c).then_some(Self { min, max })
    }

    pub fn centre(self) -> Cell {
        Cell::from_fn(|axis| self.min[axis].midpoint(self.max[axis]))
    }

    /// The cell inside that is nearest to `cell`.
    #[inline]
    pub fn clamp(self, cell: Cell) -> Cell {
        Cell::from_fn(|axis| cell[axis].max(self.min[axis]).min(self.max[axis]))
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        self.clamp(cell) == cell
    }

    pub fn covers(self, other: Self) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }
}
