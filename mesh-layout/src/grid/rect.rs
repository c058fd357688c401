//! Rectangles of cells.

use mesh_core::{Cell, limits::MAX_COORDINATE};

/// A rectangle of cells, its corners included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rect {
    pub min: Cell,
    pub max: Cell,
}

impl Rect {
    pub fn around(centre: Cell, radius: i32) -> Self {
        Self { min: centre, max: centre }.grown(radius)
    }

    /// The cells of a world that has this `rules.size`.
    pub fn sized(size: Option<u32>) -> Self {
        let last =
            size.and_then(|size| size.checked_sub(1)).map(|last| last.min(MAX_COORDINATE as u32) as i32);
        let square = |last| Self { min: Cell::default(), max: Cell::new(last, last) };
        last.map_or(Self::around(Cell::default(), MAX_COORDINATE), square)
    }

    /// The smallest that holds these cells.
    pub fn enclosing(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        cells.into_iter().map(|cell| Self::around(cell, 0)).reduce(Self::union)
    }

    /// The offset from its first corner to its last.
    pub fn span(self) -> Cell {
        self.max - self.min
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.min.r..=self.max.r).flat_map(move |r| (self.min.c..=self.max.c).map(move |c| Cell::new(r, c)))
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
