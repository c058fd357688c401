//! Docking under probe rules: where a part has room, and what a straight bridge to it costs.

use std::hash::Hash;

use mesh_core::{Cell, Side};

use super::dock::{Docking, Footprint, Ground};
use crate::{
    graph::{Graph, Kind, Port, Sides, board::Board},
    grid::Rect,
};

/// How many of a stray's free sides are tried towards each direction, outermost first.
const PORTS: usize = 6;

/// Placed nodes under probe rules: the solver's board, or the draft of an operation.
pub(crate) trait Map {
    type Node: Copy + Eq + Hash;

    fn cell(&self, node: Self::Node) -> Cell;

    fn is_place(&self, node: Self::Node) -> bool;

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
}

impl<'g> Stray<'g> {
    pub fn new(graph: &'g Graph, moving: i64) -> Self {
        let ports = Side::ALL.map(|side| {
            let mut free = Vec::from_iter(graph.vertices().filter(|vertex| graph[*vertex].free().has(side)));
            free.sort_by_key(|vertex| (graph[*vertex].kind != Kind::Place, -side.along(graph[*vertex].cell)));
            free.into_iter().take(PORTS).map(|vertex| vertex.port(side)).collect()
        });
        let cells = graph.vertices().map(|vertex| (graph[vertex].cell, graph[vertex].linked));
        Self { graph, footprint: Footprint::new(cells), ports, moving }
    }

    pub(super) fn on<'m, M>(&self, map: &'m M, bounds: Rect) -> Surroundings<'m, M>
    where
        'g: 'm,
    {
        Surroundings { map, graph: self.graph, extent: self.footprint.extent, bounds }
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
    /// Its cost, but for crossings.
    pub(super) plain: i64,
}

pub(super) struct Surroundings<'m, M> {
    map: &'m M,
    graph: &'m Graph,
    extent: Rect,
    bounds: Rect,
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
        let Some(Bridge { own, length, plain, .. }) = joint else { return 0 };
        let part = self.graph;
        let hops = part.edges().map(|(near, far)| (near, near.side().along(part.offset(near, far))));
        let crossed = |(port, length): (Port, i32)| {
            self.map.crossed(part[port.vertex()].cell + offset, port.side(), length)
        };
        plain + Board::CROSSING * hops.chain([(own, length)]).map(crossed).sum::<i64>()
    }
}
