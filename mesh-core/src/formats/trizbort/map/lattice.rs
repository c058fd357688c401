//! Between pixels and cells. A file does not say what its spacing is, so that is worked out from its rooms.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::Cell;

/// The gaps between rooms that are tried, widest first. The first is Trizbort's own.
const GAPS: [f64; 4] = [64.0, 32.0, 16.0, 0.0];

/// The size of Trizbort's new rooms.
pub(super) const ROOM: [f64; 2] = [96.0, 64.0];

/// A room's box, with x before y.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub corner: [f64; 2],
    pub size: [f64; 2],
}

impl Frame {
    fn centre(self) -> [f64; 2] {
        [0, 1].map(|axis| self.corner[axis] + self.size[axis] / 2.0)
    }

    pub fn overlaps(self, other: Self) -> bool {
        (0..2).all(|axis| {
            (self.centre()[axis] - other.centre()[axis]).abs() * 2.0 < self.size[axis] + other.size[axis]
        })
    }
}

pub(super) struct Lattice {
    /// The commonest size of room.
    pub room: [f64; 2],
    pitch: [f64; 2],
    /// The centre of the cell in row 0 and column 0.
    origin: [f64; 2],
}

impl Lattice {
    /// The widest spacing that puts the fewest rooms on one cell.
    pub fn of(frames: &[Frame]) -> Self {
        let cells =
            |lattice: &Self| FxHashSet::from_iter(frames.iter().map(|frame| lattice.cell(*frame))).len();
        let best = GAPS.into_iter().rev().map(|gap| Self::with_gap(frames, gap)).max_by_key(cells);
        best.unwrap_or_else(|| Self::roomy(frames))
    }

    /// Trizbort's own spacing.
    pub fn roomy(frames: &[Frame]) -> Self {
        Self::with_gap(frames, GAPS[0])
    }

    /// Most rooms fill a cell but for the gap, and most stand in the middle of theirs.
    fn with_gap(frames: &[Frame], gap: f64) -> Self {
        let size = |axis: usize| commonest(frames.iter().map(|frame| frame.size[axis])).unwrap_or(ROOM[axis]);
        let pitch = [0, 1].map(|axis| (size(axis) + gap).max(8.0));
        let origin = [0, 1].map(|axis| {
            commonest(frames.iter().map(|frame| frame.centre()[axis].rem_euclid(pitch[axis])))
                .unwrap_or(size(axis) / 2.0)
        });
        Self { room: [0, 1].map(size), pitch, origin }
    }

    pub fn cell(&self, frame: Frame) -> Cell {
        let [c, r] = [0, 1]
            .map(|axis| ((frame.centre()[axis] - self.origin[axis]) / self.pitch[axis] + 0.5).floor() as i32);
        Cell::new(r, c)
    }

    pub fn cell_at(&self, point: [f64; 2]) -> Cell {
        self.cell(Frame { corner: point, size: [0.0; 2] })
    }

    pub fn centre(&self, cell: Cell) -> [f64; 2] {
        self.put(Frame { corner: [0.0; 2], size: [0.0; 2] }, cell).corner
    }

    pub fn put(&self, Frame { size, .. }: Frame, cell: Cell) -> Frame {
        let centre = |axis: usize| self.origin[axis] + f64::from([cell.c, cell.r][axis]) * self.pitch[axis];
        Frame { corner: [0, 1].map(|axis| centre(axis) - size[axis] / 2.0), size }
    }
}

/// To the nearest half pixel.
fn commonest(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut counts = BTreeMap::<i64, usize>::new();
    values.for_each(|value| *counts.entry((value * 2.0).round() as i64).or_default() += 1);
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(halves, _)| halves as f64 / 2.0)
}
