//! Docking under probe rules: where a part has room, and what a straight bridge to it costs.

use std::hash::Hash;

use mesh_core::{Cell, NodeId, Side, traverse};

use super::{
    Story, Wish,
    dock::{Docking, Footprint, Ground},
};
use crate::{
    graph::{Graph, Kind, NodeIndex, Port, Sea, Sides, board::Board},
    grid::Rect,
};

/// How many of a stray's free sides are tried towards each direction, outermost first.
const PORTS: usize = 6;

/// How many nodes of a road are searched for the places at its ends.
const ROAD: usize = 400;

/// Placed nodes under probe rules: the solver's board, or the draft of an operation.
pub(crate) trait Map {
    type Node: Copy + Eq + Hash;

    fn cell(&self, node: Self::Node) -> Cell;

    fn is_place(&self, node: Self::Node) -> bool;

    /// The place of the world that a node is.
    fn origin(&self, node: Self::Node) -> Option<NodeId>;

    /// The place that a node is, or else those at the ends of its road, nearest first.
    fn places_at(&self, node: Self::Node) -> impl Iterator<Item = NodeId> {
        let own = self.origin(node);
        let onward = move |node| self.neighbours(node).filter(move |_| self.origin(node).is_none());
        let ends = own.is_none().then(|| traverse::breadth_first([node], onward).take(ROAD));
        own.into_iter().chain(ends.into_iter().flatten().filter_map(|node| self.origin(node)))
    }

    /// What a stray has against a host, which may be come to from any end of its road. `None` rules it out.
    fn objection(&self, story: &Story, wish: &Wish, host: Self::Node) -> Option<i64> {
        let mut places = self.places_at(host).take(if wish.is_particular() { ROAD } else { 1 });
        places.try_fold(0, |most: i64, place| Some(most.max(story.objection(wish, place)?)))
    }

    fn neighbours(&self, node: Self::Node) -> impl Iterator<Item = Self::Node>;

    /// The sides that a bridge may take.
    fn free(&self, node: Self::Node) -> Sides;

    /// Whether a new node with links on these sides could stand on a cell and add no fault, given that the
    /// host to that side of it gets a bridge.
    fn admits(&self, cell: Cell, linked: Sides, host: Option<(Side, Self::Node)>) -> bool;

    /// Whether a part that gets no link would look well here.
    fn is_open(&self, _: Rect) -> bool {
        true
    }

    /// How many links a new one would cross.
    fn crossed(&self, _from: Cell, _: Side, _length: i32) -> i64 {
        0
    }
}

/// A part that is laid out, and moves as a whole.
pub(crate) struct Stray<'g> {
    pub(super) graph: &'g Graph,
    pub(super) footprint: Footprint<Sides>,
    /// For each side, the free ports that stand furthest out towards it.
    pub(super) ports: [Vec<Port>; 4],
    /// What it costs to move it at all.
    pub(super) moving: i64,
    sea: Option<&'g Sea>,
}

impl<'g> Stray<'g> {
    pub fn new(graph: &'g Graph, moving: i64, sea: Option<&'g Sea>) -> Self {
        let ports = Side::ALL.map(|side| {
            let mut free = Vec::from_iter(graph.vertices().filter(|vertex| graph[*vertex].free().has(side)));
            free.sort_by_key(|vertex| (graph[*vertex].kind != Kind::Place, -side.along(graph[*vertex].cell)));
            // A bridge that ends at a place can be told from the part's own roads.
            let places = free.partition_point(|vertex| graph[*vertex].kind == Kind::Place);
            free.into_iter()
                .take(if places > 0 { places.min(PORTS) } else { PORTS })
                .map(|vertex| vertex.port(side))
                .collect()
        });
        let cells = graph.vertices().map(|vertex| (graph[vertex].cell, graph[vertex].linked));
        Self { graph, footprint: Footprint::new(cells), ports, moving, sea }
    }

    /// Keeps only the ports of the place that its bridge is to end at, if that has any.
    pub fn entered_at(mut self, place: Option<NodeId>) -> Self {
        let graph = self.graph;
        let is_it = |vertex: &NodeIndex| place.is_some() && graph[*vertex].origin == place;
        if let Some(vertex) = graph.vertices().find(is_it).filter(|vertex| !graph[*vertex].free().is_empty())
        {
            self.ports = Side::ALL
                .map(|side| Vec::from_iter(graph[vertex].free().has(side).then(|| vertex.port(side))));
        }
        self
    }

    pub(super) fn on<'m, M>(&self, map: &'m M, bounds: Rect) -> Surroundings<'m, M>
    where
        'g: 'm,
    {
        Surroundings { map, graph: self.graph, extent: self.footprint.extent, bounds, sea: self.sea }
    }

    /// Whether it has room where it stands.
    pub fn fits(&mut self, map: &impl Map, bounds: Rect) -> bool {
        let ground = self.on(map, bounds);
        bounds.covers(ground.extent) && self.footprint.fits(&ground, Docking::at(Cell::default()))
    }
}

/// A straight link from a port of the stray to the opposite side of a host.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bridge<N> {
    pub own: Port,
    pub host: N,
    pub(super) length: i32,
    /// Its cost, but for crossings and the sea.
    pub(super) plain: i64,
    /// The part of that which is for the host's act.
    pub(super) objection: i64,
}

pub(super) struct Surroundings<'m, M> {
    map: &'m M,
    graph: &'m Graph,
    extent: Rect,
    bounds: Rect,
    sea: Option<&'m Sea>,
}

impl<M: Map> Ground for Surroundings<'_, M> {
    type Cover = Sides;
    type Joint = Bridge<M::Node>;

    fn admits(&self, cell: Cell, mut linked: Sides, Docking { offset, joint }: Docking<Self::Joint>) -> bool {
        if let Some(bridge) = joint.filter(|bridge| self.graph[bridge.own.vertex()].cell + offset == cell) {
            linked.set(bridge.own.side(), true);
        }
        self.map.admits(cell, linked, joint.map(|bridge| (bridge.own.side(), bridge.host)))
    }

    fn is_promising(&self, docking: Docking<Self::Joint>, best: i64) -> bool {
        let extent = self.extent.shifted(docking.offset);
        self.bounds.covers(extent)
            && match docking.joint.map(|bridge| (bridge.plain, &self.graph[bridge.own.vertex()])) {
                Some((plain, own)) => {
                    plain < best && self.admits(own.cell + docking.offset, own.linked, docking)
                }
                None => self.map.is_open(extent),
            }
    }

    fn cost(&self, Docking { offset, joint }: Docking<Self::Joint>) -> i64 {
        let part = self.graph;
        let at_sea = |sea: &Sea| {
            part.vertices().map(|vertex| sea.cost(&part[vertex], part[vertex].cell + offset)).sum()
        };
        let at_sea: i64 = self.sea.map_or(0, at_sea);
        let Some(Bridge { own, length, plain, .. }) = joint else { return at_sea };
        let hops = part.edges().map(|(near, far)| (near, near.side().along(part.offset(near, far))));
        let crossed = |(port, length): (Port, i32)| {
            self.map.crossed(part[port.vertex()].cell + offset, port.side(), length)
        };
        plain + at_sea + Board::CROSSING * hops.chain([(own, length)]).map(crossed).sum::<i64>()
    }
}
