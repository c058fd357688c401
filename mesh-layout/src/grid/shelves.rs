//! The packer: next-fit shelf packing of rectangles, in rows below a map.

use mesh_core::Cell;

use super::Rect;

#[derive(Debug)]
pub(crate) struct Shelves {
    /// The first column of a row, and the one past its last.
    left: i32,
    right: i32,
    last_column: i32,
    /// Where the next rectangle goes, if the row has room for it.
    corner: Cell,
    next_row: i32,
}

impl Shelves {
    /// Rows that start `margin` below the map, or else at the origin. They are wide enough for these
    /// rectangles, each with its own margin, to fill about a square.
    pub fn below(
        map: Option<Rect>,
        margin: i32,
        bounds: Rect,
        items: impl Iterator<Item = (Rect, i32)>,
    ) -> Self {
        let (mut area, mut width) = (0.0, map.map_or(0, |map| map.span().c + margin));
        for size in items.map(|(item, margin)| item.span() + Cell::new(margin, margin)) {
            area += f64::from(size.r) * f64::from(size.c);
            width = width.max(size.c);
        }
        let corner = map.map_or(Cell::default(), |map| Cell::new(map.max.r + margin, map.min.c));
        let right = corner.c.saturating_add(width.max((1.2 * area.sqrt()) as i32));
        Self { left: corner.c, right, last_column: bounds.max.c, corner, next_row: corner.r }
    }

    /// The offset that takes a rectangle to the next free stretch, with `margin` to its east and south.
    pub fn put(&mut self, item: Rect, margin: i32) -> Cell {
        let end = self.corner.c + item.span().c;
        if self.corner.c > self.left && (end + margin > self.right || end > self.last_column) {
            self.corner = Cell::new(self.next_row, self.left);
        }
        let offset = self.corner - item.min;
        // That is far out of any bounds, and far from overflow.
        self.next_row = self.next_row.max(self.corner.r + item.span().r + margin).min(i32::MAX / 4);
        self.corner.c += item.span().c + margin;
        offset
    }
}
