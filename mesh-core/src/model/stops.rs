//! Finding nodes by their cells.

use super::{Axis, Cell, Node, NodeId};

/// A node on a line: its [place](Stops::place), and then the node.
pub(crate) type Stop = (i64, NodeId);

/// For each axis the placed nodes, by the line that they are on and then by their position along it.
#[derive(Debug)]
pub(crate) struct Stops([Vec<Stop>; 2]);

impl Stops {
    /// A number that grows by one with each cell along the axis.
    pub fn place(axis: Axis, cell: Cell) -> i64 {
        (i64::from(cell[axis.other()]) << 32) + i64::from(cell[axis])
    }

    pub(super) fn of(nodes: &[Node]) -> Self {
        let placed =
            nodes.iter().enumerate().filter_map(|(index, node)| Some((node.cell?, NodeId::new(index))));
        let placed = Vec::from_iter(placed);
        Self(Axis::ALL.map(|axis| {
            let mut stops = Vec::from_iter(placed.iter().map(|(cell, id)| (Self::place(axis, *cell), *id)));
            stops.sort_unstable();
            stops
        }))
    }

    pub fn between(&self, axis: Axis, first: i64, last: i64) -> &[Stop] {
        let stops = &self.0[axis as usize];
        let rest = &stops[stops.partition_point(|(place, _)| *place < first)..];
        // The range is nearly always short, so a search from its start is quicker than another by halves.
        &rest[..rest.iter().take_while(|(place, _)| *place <= last).count()]
    }

    pub(super) fn shift(&mut self, id: NodeId, from: Option<Cell>, to: Option<Cell>) {
        for (axis, stops) in Axis::ALL.into_iter().zip(&mut self.0) {
            if let Some(at) = from.and_then(|cell| stops.binary_search(&(Self::place(axis, cell), id)).ok()) {
                stops.remove(at);
            }
            if let Some(stop) = to.map(|cell| (Self::place(axis, cell), id)) {
                stops.insert(stops.partition_point(|other| *other < stop), stop);
            }
        }
    }

    /// Keeps the ids for which `renumber` is true, as it leaves them. It must keep their order.
    pub(super) fn retain(&mut self, renumber: impl Fn(&mut NodeId) -> bool) {
        self.0.iter_mut().for_each(|stops| stops.retain_mut(|(_, id)| renumber(id)));
    }
}
