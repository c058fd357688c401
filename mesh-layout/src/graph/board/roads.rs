//! Turning chains of junctions into loose edges, and back.

use mesh_core::{Cell, Side};

use super::Board;
use crate::{
    graph::{NodeIndex, Port},
    random::Draw,
};

/// A way from one node to another.
#[derive(Clone, Debug)]
pub(crate) struct Road {
    /// The side by which it leaves the first node.
    pub out: Side,
    /// Each junction, and the side by which the road leaves it.
    pub junctions: Vec<(Cell, Side)>,
    /// The side by which it enters the last node.
    pub arrival: Side,
}

impl Board<'_> {
    /// Removes up to `reach` junctions on each side of the edge at `port`, and returns one end of the loose
    /// edge that replaces them.
    pub fn rip(&mut self, port: Port, reach: usize) -> Option<Port> {
        let mut ends = [port, self.far(port)?];
        for end in 0..2 {
            for _ in 0..reach {
                let Some((a, b)) = self.remove_junction(ends[end].vertex()) else { break };
                ends[end] = if a == ends[1 - end] { b } else { a };
            }
        }
        Some(ends[0])
    }

    fn remove_junction(&mut self, vertex: NodeIndex) -> Option<(Port, Port)> {
        if !self[vertex].is_plain_junction() {
            return None;
        }
        self.lift(vertex);
        for (_, far) in self.edges_at(vertex) {
            self.lift(far.vertex());
        }
        self.graph.splice_out(vertex)
    }

    /// Moves the ends of an edge to the sides that need the fewest junctions, and returns its new near end.
    pub fn reseat(&mut self, near: Port) -> Port {
        let Some(far) = self.far(near) else { return near };
        let [from, to] = [near, far].map(|end| self[end.vertex()].choices(end.side()));
        if from.len() + to.len() == 2 {
            return near;
        }
        let offset = self.offset(near, far);
        let (fewest, out, arrival) = self.constraints.fewest_junctions(from, offset, to);
        if fewest == self.constraints.junctions(near.side(), offset, far.side()) {
            return near;
        }
        self.lay(near, &Road { out, arrival, junctions: Vec::new() });
        near.vertex().port(out)
    }

    /// Replaces the edge at `near` by a road.
    pub fn lay(&mut self, near: Port, road: &Road) {
        let Some(far) = self.far(near) else { return };
        let bridge = self.is_bridge(near);
        self.disconnect(near);
        let mut last = near.vertex().port(road.out);
        for &(cell, onward) in &road.junctions {
            let junction = self.add_junction(cell);
            self.connect(last, junction.port(last.side().opposite()), bridge);
            last = junction.port(onward);
        }
        self.connect(last, far.vertex().port(road.arrival), bridge);
    }

    /// One of a node's edges, by its own port.
    pub fn pick_edge(&self, vertex: NodeIndex, rng: &mut fastrand::Rng) -> Option<Port> {
        let node = &self[vertex];
        let sides = if node.loose().is_empty() { node.linked } else { node.loose() };
        let side: Side = sides.iter().nth(rng.index(sides.len().max(1) as usize))?;
        Some(vertex.port(side))
    }
}
