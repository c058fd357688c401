//! Phase 2: first cells for the nodes that have none, with as many edges tight as a greedy choice allows.
//!
//! Edges are taken from the most trusted to the least. One that joins two clusters moves the smaller into
//! position. One that closes a loop pushes its ends into line, and stays loose if the loop cannot close.
//! Nodes may still clash afterwards.

#[allow(dead_code)]
pub(crate) mod axis;
#[allow(dead_code)]
pub(crate) mod bends;
pub(crate) mod hitting;
#[allow(dead_code)]
pub(crate) mod plane;
mod relax;

use mesh_core::{Axis, Cell, Side};

use crate::graph::{Constraints, Graph, NodeIndex, Port, Push, Pusher, Sides, Stop};

/// The most nodes that one step of closing a loop may move, which keeps the whole phase near linear.
const LARGEST_PUSH: usize = 2048;

/// The length that edges start at, as a share of `maxGap`: roomy, but with slack left to clear clashes.
const RELAXED_LENGTH: f64 = 0.8;

/// Nodes whose cells are fixed relative to each other.
#[derive(Debug, Default)]
struct Cluster {
    members: Vec<NodeIndex>,
    /// Whether its cells are absolute, because one of its nodes is placed or pinned.
    grounded: bool,
}

pub(crate) struct Aligner<'a> {
    graph: &'a mut Graph,
    constraints: &'a Constraints,
    pusher: Pusher,
    cluster_of: Vec<usize>,
    clusters: Vec<Cluster>,
    pushed: Vec<(NodeIndex, Cell)>,
    /// The loop that the last edge could not close, if that is why it stayed loose.
    trail: Vec<Port>,
    /// Whether that loop might close if its links could be longer.
    stretchable: bool,
}

/// Places every node of a connected graph. Nodes that are placed already stay where they are.
pub(crate) fn align(graph: &mut Graph, constraints: &Constraints, rng: &mut fastrand::Rng) {
    let vertices: Vec<NodeIndex> = graph.vertices().collect();
    if vertices.iter().all(|vertex| graph[*vertex].placed) {
        return;
    }
    let edges = by_trust(graph, vertices[rng.usize(..vertices.len())]);
    let mut aligner = Aligner::new(graph, constraints);
    let mut tight = edges;
    tight.retain(|(near, far)| aligner.take(*near, *far));
    if !aligner.clusters[aligner.cluster_of[vertices[0].index()]].grounded {
        relax::relax(aligner.graph, &tight, f64::from(constraints.gap) * RELAXED_LENGTH);
        tight.iter().for_each(|(near, far)| {
            aligner.graph.set_tight(*near, *far, aligner.graph.is_straight(*near, *far, constraints))
        });
        for (near, far) in tight {
            aligner.take(near, far);
        }
        let centre = graph.extent().map(|extent| extent.centre()).unwrap_or_default();
        graph.translate(constraints.bounds.centre() - centre);
    }
    for vertex in vertices {
        graph[vertex].cell = constraints.range(&graph[vertex]).clamp(graph[vertex].cell);
        graph[vertex].placed = true;
    }
}

/// The edges, from those that the rest of the map confirms to those that it cannot. Among equals the order
/// is breadth first, so that loops close while they are small.
pub(crate) fn by_trust(graph: &Graph, start: NodeIndex) -> Vec<(Port, Port)> {
    let mut seen = vec![false; graph.len()];
    let mut done = vec![false; graph.len()];
    let mut queue = Vec::new();
    let mut edges = Vec::new();
    let mut next = 0;
    for root in [start].into_iter().chain(graph.vertices()) {
        if !std::mem::replace(&mut seen[root.index()], true) {
            queue.push(root);
        }
        while let Some(&vertex) = queue.get(next) {
            next += 1;
            done[vertex.index()] = true;
            for (near, far) in graph.edges_at(vertex) {
                if !std::mem::replace(&mut seen[far.vertex().index()], true) {
                    queue.push(far.vertex());
                }
                edges.extend(done[far.vertex().index()].then_some((far, near)));
            }
        }
    }
    edges.sort_by_cached_key(|(near, far)| {
        let guessed = [near, far].iter().any(|end| !graph[end.vertex()].fixed.has(end.side()));
        let confirmed = [1, 3].into_iter().any(|turn| borders_a_block(graph, *near, turn));
        (far.side() != near.side().opposite(), guessed, !confirmed)
    });
    edges
}

/// Whether four straight links, each a `turn` from the last, lead round to this port again.
fn borders_a_block(graph: &Graph, start: Port, turn: usize) -> bool {
    let onward = |port: Port, _| {
        let far = graph.far(port).filter(|far| far.side() == port.side().opposite())?;
        Some(far.vertex().port(port.side().turned(turn)))
    };
    (0..4).try_fold(start, onward) == Some(start)
}

impl<'a> Aligner<'a> {
    pub fn new(graph: &'a mut Graph, constraints: &'a Constraints) -> Self {
        let mut clusters = Vec::with_capacity(graph.len());
        for vertex in (0..graph.len()).map(NodeIndex::new) {
            let node = &mut graph[vertex];
            if node.confined && !node.placed {
                node.cell = constraints.range(node).centre();
            }
            node.tight = Sides::NONE;
            clusters.push(Cluster { members: vec![vertex], grounded: node.placed || node.confined });
        }
        let cluster_of = (0..graph.len()).collect();
        Self {
            graph,
            constraints,
            pusher: Pusher::default(),
            cluster_of,
            clusters,
            pushed: Vec::new(),
            trail: Vec::new(),
            stretchable: false,
        }
    }

    /// Makes one edge tight if that can be done without loosening another.
    fn take(&mut self, near: Port, far: Port) -> bool {
        let [a, b] = [near, far].map(|end| self.cluster_of[end.vertex().index()]);
        let anchored = self.clusters[a].grounded && self.clusters[b].grounded;
        if a != b && !anchored {
            self.merge(near, far);
        }
        if self.graph.is_tight(near) {
            return true;
        }
        self.trail.clear();
        self.pushed.clear();
        let closed = far.side() == near.side().opposite() && self.close(near, far);
        // Between pins, every cell gained shortens a road. Elsewhere a failed pull only distorts the map.
        if !closed && !self.trail.is_empty() {
            for (vertex, cell) in self.pushed.drain(..).rev() {
                self.graph[vertex].cell = cell;
            }
        }
        self.graph.set_tight(near, far, closed);
        closed
    }

    /// Takes an edge. If its loop cannot close, loosens the whole loop and says how many junctions it needs.
    pub fn take_or_open(&mut self, near: Port, far: Port) -> Option<usize> {
        if self.take(near, far) || self.trail.is_empty() {
            return None;
        }
        for &port in &self.trail {
            self.graph.set_tight(port, self.graph.far(port)?, false);
        }
        Some(if self.stretchable { 1 } else { 2 })
    }

    fn merge(&mut self, near: Port, far: Port) {
        let weight = |end: Port| {
            let cluster = &self.clusters[self.cluster_of[end.vertex().index()]];
            (cluster.grounded, cluster.members.len())
        };
        let (stays, moves) = if weight(near) >= weight(far) { (near, far) } else { (far, near) };
        let step = |side: Side| side.offset(self.constraints.spacing());
        let ideal = match moves.side() {
            side if side == stays.side().opposite() => step(stays.side()),
            side if side == stays.side() => step(side.turned(1)),
            side => step(stays.side()) - step(side),
        };
        let offset = ideal - self.graph.offset(stays, moves);
        let [into, from] = [stays, moves].map(|end| self.cluster_of[end.vertex().index()]);
        for vertex in std::mem::take(&mut self.clusters[from].members) {
            self.graph[vertex].cell = self.graph[vertex].cell + offset;
            self.cluster_of[vertex.index()] = into;
            self.clusters[into].members.push(vertex);
        }
    }

    /// Pushes the ends of an edge into line and into reach, a cell at a time.
    fn close(&mut self, near: Port, far: Port) -> bool {
        let (ahead, constraints) = (near.side(), self.constraints);
        let error =
            |graph: &Graph, axis: Axis| constraints.misalignment(ahead, graph.offset(near, far))[axis];
        let mut closed = true;
        for axis in Axis::ALL {
            while error(self.graph, axis) != 0 {
                let towards = axis.side(error(self.graph, axis));
                if self.pushed.len() > 16 * LARGEST_PUSH || !self.nudge(near.vertex(), far.vertex(), towards)
                {
                    self.stretchable |= towards == ahead;
                    closed = false;
                    break;
                }
            }
            if !self.trail.is_empty() {
                break;
            }
        }
        closed
    }

    /// Moves `a` one cell towards a side, or `b` one cell the other way, whichever drags less along.
    fn nudge(&mut self, a: NodeIndex, b: NodeIndex, towards: Side) -> bool {
        let mut ways = [Some((a, b, towards)), Some((b, a, towards.opposite()))];
        let mut limit = 8;
        while limit <= LARGEST_PUSH && ways.iter().any(Option::is_some) {
            for way in &mut ways {
                let Some((seed, held, towards)) = *way else { continue };
                let push = Push { seed, towards, distance: 1, held: Some(held), rigid: false, limit };
                match self.pusher.run(self.graph, self.constraints, push, |_, _| false) {
                    Ok(()) if self.pusher.moves().all(|(vertex, _)| !self.graph[vertex].placed) => {
                        for (vertex, _) in self.pusher.moves() {
                            self.pushed.push((vertex, self.graph[vertex].cell));
                            self.graph[vertex].cell = self.graph[vertex].cell + towards.offset(1);
                        }
                        return true;
                    }
                    Err(Stop::TooLarge) => {}
                    Err(Stop::Loop(last)) => {
                        self.trail = self.pusher.trail(last).collect();
                        self.stretchable = self.trail.iter().any(|port| port.side() == towards.opposite());
                        return false;
                    }
                    _ => *way = None,
                }
            }
            limit *= 4;
        }
        false
    }
}
