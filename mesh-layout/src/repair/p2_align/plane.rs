//! Difference constraints on both axes at once. A straight link holds its ends in one class on one axis, and
//! in order on the other.

use std::ops::{Index, IndexMut, RangeInclusive};

use mesh_core::{Axis, Cell, Side};

use super::axis::{self, AxisConstraints, Cycle};
use crate::grid::Rect;

/// Where one node must lie as seen from another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub ends: [usize; 2],
    /// The offsets that `ends[1]` may have from `ends[0]`.
    pub offsets: Rect,
    /// What each step costs beyond the least offset.
    pub weight: i32,
}

impl Link {
    /// A link that leaves `ends[0]` by `side`, and is 1 to `longest` cells long.
    pub fn straight(ends: [usize; 2], side: Side, longest: i32) -> Self {
        Self::towards(ends, side.offset(1), longest)
    }

    /// The same for a step that may be diagonal: 1 to `longest` cells on each axis along which it goes.
    pub fn towards(ends: [usize; 2], step: Cell, longest: i32) -> Self {
        let farthest = Cell::from_fn(|axis| step[axis] * longest);
        Self { ends, offsets: Rect::around(step, 0).union(Rect::around(farthest, 0)), weight: 0 }
    }

    pub fn weighing(self, weight: i32) -> Self {
        Self { weight, ..self }
    }

    /// Its ends and distances on one axis, turned round if it only goes back, so that weight shortens it.
    fn along(&self, axis: Axis) -> ([usize; 2], RangeInclusive<i32>) {
        let ([from, to], min, max) = (self.ends, self.offsets.min[axis], self.offsets.max[axis]);
        if max < 0 { ([to, from], -max..=-min) } else { ([from, to], min..=max) }
    }
}

/// A state to go back to.
pub(crate) type Mark = [axis::Mark; 2];

/// Cells for numbered nodes. Index it by an axis to constrain that axis alone.
#[derive(Clone)]
pub(crate) struct Plane([AxisConstraints; 2]);

impl Plane {
    /// Nodes at these cells, which they leave only when a constraint or a weight asks it.
    pub fn new(cells: impl Iterator<Item = Cell> + Clone) -> Self {
        Self(Axis::ALL.map(|axis| AxisConstraints::new(cells.clone().map(|cell| cell[axis]))))
    }

    #[inline]
    pub fn cell(&self, node: usize) -> Cell {
        Cell::from_fn(|axis| self[axis].position(node))
    }

    /// The weighted length that the links have beyond their least.
    pub fn stretch(&self) -> i64 {
        self.0.iter().map(AxisConstraints::stretch).sum()
    }

    /// The work done so far. Undoing does not lower it.
    pub fn steps(&self) -> u64 {
        self.0.iter().map(AxisConstraints::steps).sum()
    }

    pub fn mark(&self) -> Mark {
        self.0.each_ref().map(AxisConstraints::mark)
    }

    pub fn undo(&mut self, mark: Mark) {
        self.0.iter_mut().zip(mark).for_each(|(axis, mark)| axis.undo(mark));
    }

    /// Frees the journal. Earlier marks are of no more use.
    pub fn commit(&mut self) {
        self.0.iter_mut().for_each(AxisConstraints::commit);
    }

    /// Holds a link from now on.
    ///
    /// # Errors
    /// If the constraints so far forbid it. Nothing has changed then.
    pub fn take(&mut self, link: Link, label: u32) -> Result<(), Cycle> {
        let mark = self.mark();
        let taken = Axis::ALL.into_iter().try_for_each(|axis| {
            let (ends, distance) = link.along(axis);
            self[axis].require(ends, distance, link.weight, label)
        });
        taken.inspect_err(|_| self.undo(mark))
    }

    /// Holds a node within a range of cells from now on.
    ///
    /// # Errors
    /// As [`Plane::take`].
    pub fn confine(&mut self, node: usize, range: Rect, label: u32) -> Result<(), Cycle> {
        self.take(Link { ends: [self.0[0].origin(), node], offsets: range, weight: 0 }, label)
    }

    /// Brings `ends[1]` as near to this offset from `ends[0]` as it goes at no cost, and binds neither.
    pub fn approach(&mut self, ends: [usize; 2], offset: Cell) {
        Axis::ALL.into_iter().for_each(|axis| self[axis].approach(ends, offset[axis]));
    }
}

impl Index<Axis> for Plane {
    type Output = AxisConstraints;

    #[inline]
    fn index(&self, axis: Axis) -> &AxisConstraints {
        &self.0[axis as usize]
    }
}

impl IndexMut<Axis> for Plane {
    #[inline]
    fn index_mut(&mut self, axis: Axis) -> &mut AxisConstraints {
        &mut self.0[axis as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plane(nodes: usize) -> Plane {
        Plane::new(std::iter::repeat_n(Cell::default(), nodes))
    }

    #[test]
    fn a_grid_takes_a_few_steps_a_link() {
        let mut plane = plane(100 * 100);
        let mut nodes: Vec<usize> = (0..100 * 100).collect();
        nodes.sort_by_key(|node| (node / 100).abs_diff(40) + (node % 100).abs_diff(70));
        for node in nodes {
            let east = (node % 100 < 99).then(|| Link::straight([node, node + 1], Side::E, 4));
            let north = (node >= 100).then(|| Link::straight([node, node - 100], Side::N, 4));
            east.into_iter().chain(north).for_each(|link| plane.take(link, 0).unwrap());
        }
        assert_eq!(plane.cell(9999) - plane.cell(0), Cell::new(99, 99));
        assert!(plane.steps() < 20 * 19_800, "{}", plane.steps());
    }

    #[test]
    fn a_path_too_short_for_its_pins_is_refused_with_them() {
        let mut plane = plane(3);
        plane.confine(0, Rect::around(Cell::new(0, 0), 1), 10).unwrap();
        plane.confine(2, Rect::around(Cell::new(2, 11), 1), 12).unwrap();
        plane.take(Link::straight([0, 1], Side::E, 4), 0).unwrap();
        let before = [0, 1, 2].map(|node| plane.cell(node));
        let mut cycle = plane.take(Link::straight([2, 1], Side::W, 4), 1).unwrap_err();
        cycle.sort_unstable();
        assert_eq!((cycle, [0, 1, 2].map(|node| plane.cell(node))), (vec![0, 1, 10, 12], before));
        plane.take(Link::straight([2, 1], Side::W, 5), 1).unwrap();
        assert_eq!([0, 1, 2].map(|node| plane.cell(node)), [1, 5, 10].map(|column| Cell::new(1, column)));
    }
}
