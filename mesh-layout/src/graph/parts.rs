//! The parts of a graph: the sets of nodes that edges join.

use crate::graph::{Graph, Spot};

#[derive(Debug)]
pub(crate) struct Parts {
    /// The nodes of each part in turn, breadth first.
    order: Vec<Spot>,
    starts: Vec<usize>,
    /// Each node's position in `order`.
    positions: Vec<u32>,
}

impl Parts {
    pub fn of(graph: &Graph) -> Self {
        let mut parts =
            Self { order: Vec::new(), starts: Vec::new(), positions: vec![u32::MAX; graph.len()] };
        for root in graph.spots() {
            let mut next = parts.order.len();
            if parts.visit(root) {
                parts.starts.push(next);
            }
            while let Some(&spot) = parts.order.get(next) {
                next += 1;
                graph.edges_at(spot).for_each(|(_, far)| _ = parts.visit(far.spot()));
            }
        }
        parts.starts.push(parts.order.len());
        parts
    }

    fn visit(&mut self, spot: Spot) -> bool {
        let new = self.positions[spot.index()] == u32::MAX;
        if new {
            self.positions[spot.index()] = self.order.len() as u32;
            self.order.push(spot);
        }
        new
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn members(&self, part: usize) -> &[Spot] {
        &self.order[self.starts[part]..self.starts[part + 1]]
    }

    pub fn part_of(&self, spot: Spot) -> usize {
        self.starts.partition_point(|start| *start <= self.positions[spot.index()] as usize) - 1
    }

    /// One part as a graph of its own.
    pub fn extract(&self, graph: &Graph, part: usize) -> Graph {
        graph.subgraph(self.members(part), |spot| {
            Spot::new(self.positions[spot.index()] as usize - self.starts[part])
        })
    }
}
