//! The move that changes where a road ends, for roads whose author did not say.
//!
//! A one-way link may end at any free side or corridor of its target. A branch of a network of junctions,
//! a bridge among them, may join that network anywhere. Neither changes the number of loops, or takes a place out
//! of reach of an exit that led to it.

use mesh_core::{Cell, NodeId, OneWayRule};

use super::{REACH, Search};
use crate::{
    graph::{Kind, NodeIndex, Port, Sides},
    random::Draw,
};

/// The most nodes to consider as a new end.
const SURVEY: usize = 48;

/// A road of more hops than this is long.
const LONG_ROAD: i32 = 6;

/// Where a road can end.
#[derive(Clone, Copy, Debug)]
enum Landing {
    /// At a free side of this node.
    Node(NodeIndex),
    /// At a new fork in the edge at this port.
    Edge(Port),
}

impl Search<'_> {
    /// Whether the road through this port has an end that is free to go elsewhere.
    pub(crate) fn can_regraft(&self, port: Port) -> bool {
        let ends = [Some(port), self.board.far(port)].into_iter().flatten();
        ends.filter_map(|end| self.road_end(end)).any(|end| !self.board[end.vertex()].fixed.has(end.side()))
    }

    /// Follows plain junctions away from the edge at `port`, to the port where the road ends.
    fn road_end(&self, mut port: Port) -> Option<Port> {
        for _ in 0..=REACH {
            if !self.board[port.vertex()].is_plain_junction() {
                return Some(port);
            }
            port = self.board.edges_at(port.vertex()).find(|(near, _)| *near != port)?.1;
        }
        None
    }

    pub(crate) fn regraft(&mut self, port: Port) -> Option<()> {
        let near = self.board.rip(port, self.reach.max(REACH))?;
        let far = self.board.far(near)?;
        let free = |end: Port| {
            !self.board[end.vertex()].fixed.has(end.side()) && !self.board[end.vertex()].is_plain_junction()
        };
        let (stays, leaves) =
            if free(far) && (!free(near) || self.rng.bool()) { (near, far) } else { (far, near) };
        free(leaves).then_some(())?;
        let bridge = self.board.is_bridge(near);
        self.board.disconnect(stays);
        let landings = self.landings(stays, leaves.vertex(), bridge)?;
        let landing = self.pick_landing(stays, &landings)?;
        let end = self.land(stays, landing)?;
        // In a ring of junctions, the road that was ripped up for the landing may have run through `stays`.
        (end != stays.vertex() && self.board[stays.vertex()].kind != Kind::Spare).then_some(())?;
        let side = self.board[end].free().iter().next()?;
        self.board.connect(stays, end.port(side), bridge);
        self.loosened.push(stays);
        if self.board[leaves.vertex()].is_plain_junction() {
            let (port, _) = self.board.edges_at(leaves.vertex()).next()?;
            self.reroute(port)?;
        }
        (self.board[leaves.vertex()].kind != Kind::Junction || self.board[leaves.vertex()].linked.len() > 1)
            .then_some(())
    }

    /// Everywhere that the road from `stays`, just cut from `old`, may end.
    fn landings(&self, stays: Port, old: NodeIndex, bridge: bool) -> Option<Vec<Landing>> {
        let board = &self.board;
        let is_junction = |vertex: NodeIndex| board[vertex].kind != Kind::Place;
        let mut nodes = board
            .survey(old, SURVEY, |near| is_junction(near.vertex()) && (bridge || !board.is_bridge(near)));
        // The corridors of the target at which a T would be a shortcut.
        let mut harmful = Vec::new();
        let mut target = None;
        if !bridge {
            // A bridge that ends on this road relies on it to reach the rest, wherever the road goes.
            (nodes.len() < SURVEY
                && nodes
                    .iter()
                    .all(|vertex| board[*vertex].kind == Kind::Place || board[*vertex].bridges.is_empty()))
            .then_some(())?;
            target = self.wanted(stays).filter(|_| !self.is_wanted(stays.vertex(), &nodes));
            let place =
                target.and_then(|id| nodes.iter().copied().find(|vertex| board[*vertex].origin == Some(id)));
            if let Some(place) = place {
                harmful = self.shortcuts_at(place, stays);
                nodes = board.survey(place, SURVEY, |near| {
                    (near.vertex() == place || is_junction(near.vertex()))
                        && !board.is_bridge(near)
                        && !harmful.contains(&near)
                });
            }
        }
        let open = |vertex: &NodeIndex| {
            *vertex != stays.vertex()
                && (is_junction(*vertex) || (target.is_some() && board[*vertex].origin == target))
        };
        let mut landings = Vec::new();
        for vertex in nodes.into_iter().filter(open) {
            landings.extend((!board[vertex].free().is_empty()).then_some(Landing::Node(vertex)));
            let edges = board
                .edges_at(vertex)
                .filter(|(near, _)| (bridge || !board.is_bridge(*near)) && !harmful.contains(near));
            landings.extend(edges.map(|(near, _)| Landing::Edge(near)));
        }
        Some(landings)
    }

    /// The corridors of a place that the road from `stays` must not join. A long road may, since sharing can
    /// save much of it, unless the author has asked for no shortcuts.
    fn shortcuts_at(&self, place: NodeIndex, stays: Port) -> Vec<Port> {
        let (board, constraints) = (&self.board, self.board.constraints);
        let is_long =
            board[place].cell.manhattan(board[stays.vertex()].cell) as i32 > LONG_ROAD * constraints.gap;
        let matters = !is_long || self.job.world.rules().one_way == OneWayRule::Portal;
        let corridors = board.edges_at(place).filter(|_| matters);
        corridors
            .filter(|(_, far)| constraints.is_shortcut(board, [stays.vertex(), far.vertex()]))
            .map(|(near, _)| near)
            .collect()
    }

    /// The target of the one-way link that leaves by this port.
    fn wanted(&self, port: Port) -> Option<NodeId> {
        let origin = self.board[port.vertex()].origin?;
        self.board.constraints.one_way.get(&(origin, port.side())).copied()
    }

    /// Whether a one-way link that runs through these junctions may lead to `place`.
    fn is_wanted(&self, place: NodeIndex, network: &[NodeIndex]) -> bool {
        let junctions = network.iter().filter(|vertex| self.board[**vertex].kind != Kind::Place);
        let mut ends = junctions.flat_map(|vertex| self.board.edges_at(*vertex));
        let origin = self.board[place].origin;
        let is_target = origin.is_some_and(|id| self.board.constraints.other_targets.contains(&id));
        ends.any(|(_, far)| is_target || self.wanted(far) == origin)
    }

    /// The nearest of a few, so that good landings are likely and every one is possible.
    fn pick_landing(&mut self, from: Port, landings: &[Landing]) -> Option<Landing> {
        let (board, rng) = (&self.board, &mut self.rng);
        let outs = board[from.vertex()].choices(from.side());
        let junctions = |landing: &Landing| {
            let (vertex, sides, fork) = match *landing {
                Landing::Node(vertex) => (vertex, board[vertex].free(), 0),
                Landing::Edge(port) => (port.vertex(), !Sides::NONE, 1),
            };
            board.constraints.fewest_junctions(outs, board[vertex].cell - board[from.vertex()].cell, sides).0
                + fork
        };
        let sample = (1 + rng.index(5)).max(landings.len() / 3);
        (0..sample).filter_map(|_| rng.pick(landings)).min_by_key(junctions)
    }

    /// The node at a landing, made if need be.
    fn land(&mut self, from: Port, landing: Landing) -> Option<NodeIndex> {
        let near = match landing {
            Landing::Node(vertex) => return Some(vertex),
            Landing::Edge(port) => self.board.rip(port, self.reach)?,
        };
        let far = self.board.far(near)?;
        let gap = self.board.constraints.gap;
        let ahead = [from, near, far]
            .map(|port| self.board[port.vertex()].cell + port.side().offset(self.rng.i32(1..=gap)));
        let cell = if self.rng.bool() {
            ahead[self.rng.index(3)]
        } else {
            Cell::from_fn(|axis| {
                let [a, b, c] = ahead.map(|cell| cell[axis]);
                c.clamp(a.min(b), a.max(b))
            })
        };
        let bridge = self.board.is_bridge(near);
        let fork = self.board.add_junction(self.board.constraints.bounds.clamp(cell));
        self.board.disconnect(near);
        for end in [near, far] {
            let sides = self.board[fork].free();
            let offset = self.board[fork].cell - self.board[end.vertex()].cell;
            let (.., side) = self.board.constraints.fewest_junctions(Sides::only(end.side()), offset, sides);
            self.board.connect(end, fork.port(side), bridge);
            self.loosened.push(end);
        }
        Some(fork)
    }
}
