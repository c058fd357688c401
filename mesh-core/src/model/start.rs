//! Where the player starts in a world that follows its links and names no hub.

use std::cmp::Reverse;

use petgraph::{algo::kosaraju_scc, graph::DiGraph};

use super::{NodeId, World};
use crate::traverse;

impl World {
    /// The nodes that a node's links and portals lead to.
    pub(crate) fn onward(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        self[id].targets().map(|(_, to)| to).chain(self.portals_from(id).iter().map(|portal| portal.to))
    }

    /// The parts within which every node leads to every other, each in file order. None leads to an earlier one.
    pub(crate) fn strong_parts(&self) -> Vec<Vec<NodeId>> {
        let mut graph = DiGraph::<(), ()>::with_capacity(self.len(), 3 * self.len());
        self.nodes().for_each(|_| _ = graph.add_node(()));
        let exits = self
            .nodes()
            .flat_map(|(id, _)| self.onward(id).map(move |to| (id.index() as u32, to.index() as u32)));
        graph.extend_with_edges(exits);
        let parts = kosaraju_scc(&graph).into_iter().rev().map(|mut part| {
            part.sort_unstable();
            Vec::from_iter(part.into_iter().map(|node| NodeId::new(node.index())))
        });
        parts.collect()
    }

    /// The first node if it leads to the largest part, and otherwise the first node of that part.
    pub(super) fn likely_start(&self) -> Option<NodeId> {
        let largest = self.strong_parts().into_iter().min_by_key(|part| (Reverse(part.len()), part[0]))?[0];
        let first = NodeId::new(0);
        Some(if traverse::breadth_first([first], |id| self.onward(id)).any(|id| id == largest) {
            first
        } else {
            largest
        })
    }
}
