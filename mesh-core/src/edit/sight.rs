//! The probe, on a draft.

use std::collections::BTreeSet;

use super::{Draft, EditError};
use crate::{
    Axis, Cell, ExitRule, NodeId, Side, limits,
    model::{Stop, Stops},
};

/// The nodes that a draft has put on other cells, in the order of the world's own [`Stops`].
#[derive(Debug, Default)]
pub(super) struct Arrivals([BTreeSet<Stop>; 2]);

impl Arrivals {
    pub fn shift(&mut self, id: NodeId, from: Option<Cell>, to: Option<Cell>) {
        for (axis, stops) in Axis::ALL.into_iter().zip(&mut self.0) {
            from.inspect(|cell| _ = stops.remove(&(Stops::place(axis, *cell), id)));
            stops.extend(to.map(|cell| (Stops::place(axis, cell), id)));
        }
    }
}

impl Draft<'_> {
    /// The nodes on a stretch of the grid: those that stand where the world has them, and those that have come.
    fn stops(
        &self,
        axis: Axis,
        first: i64,
        last: i64,
    ) -> (impl DoubleEndedIterator<Item = &Stop>, impl DoubleEndedIterator<Item = &Stop>) {
        let stays = |(_, id): &&Stop| {
            self.edited.get(id).is_none_or(|edited| edited.record.cell == self.world[*id].cell())
        };
        let come = self.arrivals.0[axis as usize]
            .range((first, NodeId::new(0))..(last.saturating_add(1), NodeId::new(0)));
        (self.world.stops().between(axis, first, last).iter().filter(stays), come)
    }

    fn between(&self, axis: Axis, first: i64, last: i64) -> impl Iterator<Item = NodeId> + '_ {
        let (stayed, come) = self.stops(axis, first, last);
        let (mut stayed, mut come) = (stayed.peekable(), come.peekable());
        std::iter::from_fn(move || {
            let earlier = come.next_if(|stop| stayed.peek().is_none_or(|other| stop < other));
            earlier.or_else(|| stayed.next()).map(|(_, id)| *id)
        })
    }

    /// The nodes in a cell, on any level.
    pub fn occupants(&self, cell: Cell) -> impl Iterator<Item = NodeId> + '_ {
        let place = Stops::place(Axis::Row, cell);
        self.between(Axis::Row, place, place)
    }

    /// The nodes in the rectangle with these two corners.
    pub fn within(&self, min: Cell, max: Cell) -> impl Iterator<Item = NodeId> + '_ {
        let [first, last] = [min, max].map(|corner| Stops::place(Axis::Col, corner));
        let inside = move |cell: Cell| (min.c..=max.c).contains(&cell.c);
        self.between(Axis::Col, first, last.max(first)).filter(move |id| self.cell(*id).is_some_and(inside))
    }

    /// The node that a step from `cell` through `side` finds.
    pub fn probe(&self, cell: Cell, side: Side) -> Option<NodeId> {
        let (axis, gap) = (side.axis(), i64::from(self.world.rules().max_gap));
        let here = Stops::place(axis, cell);
        if side == axis.side(1) {
            return self.between(axis, here + 1, here + gap).next();
        }
        let (mut stayed, mut come) = self.stops(axis, here - gap, here - 1);
        stayed.next_back().max(come.next_back()).map(|(_, id)| *id)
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
