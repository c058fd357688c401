//! Nodes and the edges between their ports.

use std::ops::{Index, IndexMut};

use mesh_core::{Axis, Cell, NodeId, Side};

use crate::{
    graph::{Constraints, Kind, Node, NodeIndex, Port},
    grid::Rect,
};

/// Nodes and their edges, with no spatial index.
#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    nodes: Vec<Node>,
}

impl FromIterator<Node> for Graph {
    fn from_iter<I: IntoIterator<Item = Node>>(nodes: I) -> Self {
        Self { nodes: nodes.into_iter().collect() }
    }
}

impl Graph {
    /// The number of slots, spare ones included.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Every node that is in use.
    pub fn vertices(&self) -> impl Iterator<Item = NodeIndex> + '_ {
        (0..self.len()).map(NodeIndex::new).filter(|vertex| self[*vertex].kind != Kind::Spare)
    }

    /// Every edge, once.
    pub fn edges(&self) -> impl Iterator<Item = (Port, Port)> + '_ {
        self.vertices().flat_map(|vertex| self.edges_at(vertex)).filter(|(near, far)| near < far)
    }

    /// The edges of one node, as its own port and the far one.
    #[inline]
    pub fn edges_at(&self, vertex: NodeIndex) -> impl Iterator<Item = (Port, Port)> + use<> {
        let links = self[vertex].links;
        Side::ALL.into_iter().filter_map(move |side| Some((vertex.port(side), links[side as usize]?)))
    }

    /// The other end of the edge at this port.
    #[inline]
    pub fn far(&self, port: Port) -> Option<Port> {
        self[port.vertex()].links[port.side() as usize]
    }

    /// The offset from one port's node to another's.
    #[inline]
    pub fn offset(&self, from: Port, to: Port) -> Cell {
        self[to.vertex()].cell - self[from.vertex()].cell
    }

    /// Whether the edge at this port is one that the solver added to reach a part.
    #[inline]
    pub fn is_bridge(&self, port: Port) -> bool {
        self[port.vertex()].bridges.has(port.side())
    }

    #[inline]
    pub fn is_tight(&self, port: Port) -> bool {
        self[port.vertex()].tight.has(port.side())
    }

    pub fn add(&mut self, node: Node) -> NodeIndex {
        self.nodes.push(node);
        NodeIndex::new(self.len() - 1)
    }

    /// Joins two ports by a loose edge.
    #[inline]
    pub fn connect(&mut self, a: Port, b: Port, bridge: bool) {
        for (near, far) in [(a, b), (b, a)] {
            let node = &mut self[near.vertex()];
            node.links[near.side() as usize] = Some(far);
            node.linked.set(near.side(), true);
            node.tight.set(near.side(), false);
            node.bridges.set(near.side(), bridge);
        }
    }

    /// Removes the edge at this port.
    #[inline]
    pub fn disconnect(&mut self, port: Port) {
        for end in self.far(port).into_iter().chain([port]) {
            let node = &mut self[end.vertex()];
            node.links[end.side() as usize] = None;
            for sides in [&mut node.linked, &mut node.tight, &mut node.bridges] {
                sides.set(end.side(), false);
            }
        }
    }

    #[inline]
    pub fn set_tight(&mut self, a: Port, b: Port, tight: bool) {
        for end in [a, b] {
            self[end.vertex()].tight.set(end.side(), tight);
        }
    }

    /// Whether the probe could walk between these ports if nothing were in the way.
    #[inline]
    pub fn is_straight(&self, a: Port, b: Port, constraints: &Constraints) -> bool {
        b.side() == a.side().opposite() && constraints.in_reach(a.side(), self.offset(a, b))
    }

    /// Removes a junction that has two edges, and joins their far ends, which it returns. A junction whose
    /// edges both lead to one node stays, so that no edge ever joins a node to itself.
    pub fn splice_out(&mut self, vertex: NodeIndex) -> Option<(Port, Port)> {
        let mut edges = self.edges_at(vertex).filter(|_| self[vertex].is_plain_junction());
        let ((near, a), (_, b)) = (edges.next()?, edges.next()?);
        if a.vertex() == b.vertex() {
            return None;
        }
        let bridge = self.is_bridge(near);
        self[vertex] = Node::SPARE;
        self.connect(a, b, bridge);
        Some((a, b))
    }

    /// Leads the edge at `near` through a new junction, which it enters head on and leaves by `onward`.
    pub fn subdivide(&mut self, near: Port, cell: Cell, onward: Side) -> NodeIndex {
        let (far, bridge) = (self.far(near), self.is_bridge(near));
        let junction = self.add(Node { disturbed: true, ..Node::new(Kind::Junction, Some(cell)) });
        self.connect(near, junction.port(near.side().opposite()), bridge);
        far.into_iter().for_each(|far| self.connect(junction.port(onward), far, bridge));
        junction
    }

    /// The row or column classes in order: the chains of nodes that straight edges hold level on this axis.
    pub fn classes(&self, axis: Axis, is_straight: impl Fn(Port) -> bool) -> Vec<Vec<NodeIndex>> {
        let next = |at: &NodeIndex, sign| {
            let near = at.port(axis.other().side(sign));
            self.far(near).filter(|_| is_straight(near)).map(Port::vertex)
        };
        let firsts = self.vertices().filter(|vertex| next(vertex, -1).is_none());
        let chain = |first| Vec::from_iter(std::iter::successors(Some(first), |at| next(at, 1)));
        let mut classes = Vec::from_iter(firsts.map(chain));
        classes.sort_by_key(|class| self[class[0]].cell[axis]);
        classes
    }

    /// Adds the nodes of another graph, and returns the slot of its first.
    pub fn append(&mut self, other: &Self) -> usize {
        let base = self.len();
        self.nodes.extend(
            other.nodes.iter().map(|node| node.renumbered(|vertex| NodeIndex::new(base + vertex.index()))),
        );
        base
    }

    /// A copy of some nodes that have no edge to any other. `position` gives each one's place among them.
    pub fn subgraph(&self, vertices: &[NodeIndex], position: impl Fn(NodeIndex) -> NodeIndex) -> Self {
        vertices.iter().map(|vertex| self[*vertex].renumbered(&position)).collect()
    }

    /// The smallest rectangle that holds every node.
    pub fn extent(&self) -> Option<Rect> {
        self.vertices().map(|vertex| Rect::around(self[vertex].cell, 0)).reduce(Rect::union)
    }

    /// About `limit` nodes nearest to `start`, through the ports that `passes` allows.
    pub fn survey(&self, start: NodeIndex, limit: usize, passes: impl Fn(Port) -> bool) -> Vec<NodeIndex> {
        let mut nodes = vec![start];
        let mut next = 0;
        while let Some(&vertex) = nodes.get(next).filter(|_| nodes.len() < limit) {
            next += 1;
            for (near, far) in self.edges_at(vertex) {
                if passes(near) && !nodes.contains(&far.vertex()) {
                    nodes.push(far.vertex());
                }
            }
        }
        nodes
    }

    /// The place that a node is, or else the nearest along its road.
    pub fn nearest_place(&self, start: NodeIndex) -> Option<NodeId> {
        self.nearest_place_by(start, |_| true)
    }

    /// The same, through the ports that `passes` allows.
    pub fn nearest_place_by(&self, start: NodeIndex, passes: impl Fn(Port) -> bool) -> Option<NodeId> {
        let onward =
            |vertex| self.edges_at(vertex).filter(|(near, _)| passes(*near)).map(|(_, far)| far.vertex());
        let place = mesh_core::traverse::breadth_first([start], onward)
            .find(|vertex| self[*vertex].kind == Kind::Place);
        self[place?].origin
    }

    /// Whether two or more nodes have ranges of their own, so that the graph cannot simply slide to meet them.
    pub fn is_held(&self) -> bool {
        self.vertices().filter(|vertex| self[*vertex].confined).nth(1).is_some()
    }

    pub fn has_junctions(&self) -> bool {
        self.vertices().any(|vertex| self[vertex].kind != Kind::Place)
    }

    /// The graph with nothing marked as disturbed, so that later searches start only from new trouble.
    pub fn calmed(mut self) -> Self {
        self.nodes.iter_mut().for_each(|node| node.disturbed = false);
        self
    }

    pub fn reserve(&mut self, slots: usize) {
        self.nodes.reserve(slots);
    }

    pub fn translate(&mut self, offset: Cell) {
        self.nodes.iter_mut().for_each(|node| node.cell = node.cell + offset);
    }
}

impl Index<NodeIndex> for Graph {
    type Output = Node;

    #[inline]
    fn index(&self, vertex: NodeIndex) -> &Node {
        &self.nodes[vertex.index()]
    }
}

impl IndexMut<NodeIndex> for Graph {
    #[inline]
    fn index_mut(&mut self, vertex: NodeIndex) -> &mut Node {
        &mut self.nodes[vertex.index()]
    }
}

impl Constraints {
    /// The offsets by which a graph can slide as a whole and leave every node in range, if there are any.
    pub fn slides(&self, graph: &Graph) -> Option<Rect> {
        let mut offsets =
            graph.vertices().map(|vertex| self.range(&graph[vertex]).shifted(-graph[vertex].cell));
        let first = offsets.next()?;
        offsets.try_fold(first, Rect::intersection)
    }
}
