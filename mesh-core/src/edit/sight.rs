//! The probe, on a draft.

use std::collections::BTreeSet;

use super::{Draft, EditError};
use crate::{Axis, Cell, ExitRule, NodeId, Side, limits};

/// For each axis the placed nodes, by the line that they are on and then by their position along it.
#[derive(Debug)]
pub(super) struct Sight([BTreeSet<(i64, u32)>; 2]);

fn key(axis: Axis, cell: Cell) -> i64 {
    (i64::from(cell[axis.other()]) << 32) + i64::from(cell[axis])
}

impl Sight {
    fn of(draft: &Draft<'_>) -> Self {
        let placed: Vec<_> =
            draft.ids().filter_map(|id| Some((draft.cell(id)?, id.index() as u32))).collect();
        Self(Axis::ALL.map(|axis| {
            let mut stops: Vec<_> = placed.iter().map(|(cell, index)| (key(axis, *cell), *index)).collect();
            stops.sort_unstable();
            stops.into_iter().collect()
        }))
    }

    pub fn shift(&mut self, id: NodeId, from: Option<Cell>, to: Option<Cell>) {
        for (axis, stops) in Axis::ALL.into_iter().zip(&mut self.0) {
            from.inspect(|cell| _ = stops.remove(&(key(axis, *cell), id.index() as u32)));
            stops.extend(to.map(|cell| (key(axis, cell), id.index() as u32)));
        }
    }
}

impl Draft<'_> {
    fn between(&self, axis: Axis, first: i64, last: i64) -> impl DoubleEndedIterator<Item = NodeId> + '_ {
        let stops = &self.sight.get_or_init(|| Sight::of(self)).0[axis as usize];
        stops.range((first, 0)..=(last, u32::MAX)).map(|(_, index)| NodeId::new(*index as usize))
    }

    /// The nodes in a cell, on any level.
    pub fn occupants(&self, cell: Cell) -> impl Iterator<Item = NodeId> + '_ {
        self.between(Axis::Row, key(Axis::Row, cell), key(Axis::Row, cell))
    }

    /// The nodes in the rectangle with these two corners.
    pub fn within(&self, min: Cell, max: Cell) -> impl Iterator<Item = NodeId> + '_ {
        let [first, last] = [min, max].map(|corner| key(Axis::Col, corner));
        let inside = move |cell: Cell| (min.c..=max.c).contains(&cell.c);
        self.between(Axis::Col, first, last.max(first)).filter(move |id| self.cell(*id).is_some_and(inside))
    }

    /// The node that a step from `cell` through `side` finds.
    pub fn probe(&self, cell: Cell, side: Side) -> Option<NodeId> {
        let (axis, gap) = (side.axis(), i64::from(self.world.rules().max_gap));
        let here = key(axis, cell);
        if side == axis.side(1) {
            self.between(axis, here + 1, here + gap).next()
        } else {
            self.between(axis, here - gap, here - 1).next_back()
        }
    }

    /// The node that a side leads to, if the game follows its links or the probe agrees with this one.
    pub fn walks_to(&self, id: NodeId, side: Side) -> Option<NodeId> {
        let declared = self.world.rules().exits == ExitRule::Declared;
        self.target(id, side).filter(|target| {
            declared || self.cell(id).and_then(|cell| self.probe(cell, side)) == Some(*target)
        })
    }

    /// Whether a cell lies within `rules.size` and the limit on coordinates.
    pub fn in_bounds(&self, cell: Cell) -> bool {
        let within =
            |size: u32| Axis::ALL.into_iter().all(|axis| (0..i64::from(size)).contains(&cell[axis].into()));
        cell.chebyshev(Cell::default()) <= limits::MAX_COORDINATE.unsigned_abs()
            && self.world.rules().size.is_none_or(within)
    }

    /// Where a node stands.
    ///
    /// # Errors
    /// If it has no cell.
    pub fn placed(&self, id: NodeId) -> Result<Cell, EditError> {
        self.check_id(id)?;
        self.cell(id).ok_or_else(|| EditError::Unplaced(self.code(id).clone()))
    }
}
