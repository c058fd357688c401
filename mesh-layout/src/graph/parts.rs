//! The parts of a graph: the sets of nodes that edges join.

use mesh_core::traverse;

use crate::graph::{Graph, NodeIndex};

#[derive(Debug)]
pub(crate) struct Parts {
    /// The nodes of each part in turn, breadth first.
    order: Vec<NodeIndex>,
    starts: Vec<usize>,
    /// Each node's position in `order`.
    positions: Vec<u32>,
}

impl Parts {
    pub fn of(graph: &Graph) -> Self {
        Self::new(graph.len(), graph.vertices(), |vertex| graph.edges_at(vertex).map(|(_, far)| far.vertex()))
    }

    /// The parts that hold the `roots`, among this many slots. Being neighbours must be mutual.
    pub fn new<I: Iterator<Item = NodeIndex>>(
        slots: usize,
        roots: impl Iterator<Item = NodeIndex>,
        neighbours: impl Fn(NodeIndex) -> I,
    ) -> Self {
        let mut parts = Self { order: Vec::new(), starts: Vec::new(), positions: vec![u32::MAX; slots] };
        let mut seen = vec![false; slots];
        let onward = |index| neighbours(NodeIndex::new(index)).map(NodeIndex::index);
        for root in roots {
            parts.starts.extend((!seen[root.index()]).then_some(parts.order.len()));
            for index in traverse::flood(&mut seen, [root.index()], onward) {
                parts.positions[index] = parts.order.len() as u32;
                parts.order.push(NodeIndex::new(index));
            }
        }
        parts.starts.push(parts.order.len());
        parts
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn members(&self, part: usize) -> &[NodeIndex] {
        &self.order[self.starts[part]..self.starts[part + 1]]
    }

    pub fn part_of(&self, vertex: NodeIndex) -> usize {
        self.starts.partition_point(|start| *start <= self.positions[vertex.index()] as usize) - 1
    }

    /// One part as a graph of its own.
    pub fn extract(&self, graph: &Graph, part: usize) -> Graph {
        graph.subgraph(self.members(part), |vertex| {
            NodeIndex::new(self.positions[vertex.index()] as usize - self.starts[part])
        })
    }
}
