//! The parts of a graph: the sets of nodes that edges join.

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
        let mut parts =
            Self { order: Vec::new(), starts: Vec::new(), positions: vec![u32::MAX; graph.len()] };
        for root in graph.vertices() {
            let mut next = parts.order.len();
            if parts.visit(root) {
                parts.starts.push(next);
            }
            while let Some(&vertex) = parts.order.get(next) {
                next += 1;
                graph.edges_at(vertex).for_each(|(_, far)| _ = parts.visit(far.vertex()));
            }
        }
        parts.starts.push(parts.order.len());
        parts
    }

    fn visit(&mut self, vertex: NodeIndex) -> bool {
        let new = self.positions[vertex.index()] == u32::MAX;
        if new {
            self.positions[vertex.index()] = self.order.len() as u32;
            self.order.push(vertex);
        }
        new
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
