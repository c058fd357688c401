//! The moves that shift nodes. Each returns `None` if it finds nothing to try.

use mesh_core::{Axis, Cell, Side};

use super::Search;
use crate::{
    graph::{Kind, NodeIndex, Port, Push, Sides, board::Stage},
    random::Draw,
};

/// How readily a shift lets an edge go loose instead of dragging the far node along.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Give {
    /// The chance in percent for a link between places.
    pub link: u32,
    /// The same for a hop of a road.
    pub road: u32,
    /// Whether a link between places gives when its far node cannot move.
    pub when_stuck: bool,
    pub heft: Heft,
}

/// How much a shift may drag along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heft {
    Light,
    Any,
    /// A whole branch, whose links keep their lengths.
    Branch,
}

impl Give {
    /// Only roads give, so that no straight link is lost.
    pub const ROADS: Self = Self { link: 0, road: 50, when_stuck: false, heft: Heft::Any };
    pub const LIGHT: Self = Self { heft: Heft::Light, ..Self::ROADS };
    const IF_STUCK: Self = Self { when_stuck: true, ..Self::ROADS };
    const SOME: Self = Self { link: 25, ..Self::IF_STUCK };
    pub const ALL: Self = Self { link: 100, road: 100, when_stuck: true, heft: Heft::Any };
}

impl Search<'_> {
    pub(crate) fn any_give(&mut self) -> Give {
        match self.rng.u32(..10) {
            0..4 => Give::ROADS,
            4..6 => Give::IF_STUCK,
            6..8 => Give::SOME,
            _ => Give::ALL,
        }
    }

    /// Moves a node by `offset`, and with it whatever it drags along.
    pub(crate) fn shift(
        &mut self,
        seed: NodeIndex,
        offset: Cell,
        held: Option<NodeIndex>,
        give: Give,
    ) -> Option<()> {
        let (limit, rigid): (usize, bool) = match give.heft {
            Heft::Light => (4, false),
            Heft::Any => (12, self.chance(10)),
            Heft::Branch => (48, true),
        };
        // Each doubling of the limit is half as likely, so large shifts are tried and small ones dominate.
        let limit = limit << self.rng.u32(1..).leading_zeros().min(8);
        let first = if self.rng.bool() { Axis::Row } else { Axis::Col };
        for axis in [first, first.other()].into_iter().filter(|axis| offset[*axis] != 0) {
            let towards = axis.side(offset[axis]);
            let push = Push { seed, towards, distance: offset[axis].abs(), held, rigid, limit };
            let Self { board, pusher, rng, .. } = self;
            let snaps = |near: Port, stuck: bool| {
                let on_road = [Some(near), board.far(near)]
                    .into_iter()
                    .flatten()
                    .any(|end| board[end.vertex()].kind != Kind::Place);
                let percent = if on_road { give.road } else { give.link };
                if stuck { on_road || give.when_stuck } else { percent > 0 && rng.u32(..100) < percent }
            };
            pusher.run(board, board.constraints, push, snaps).ok()?;
            for (vertex, distance) in self.pusher.moves() {
                let node = self.board.lift(vertex);
                node.cell = node.cell + towards.offset(distance);
                self.shifted.push(vertex);
            }
            self.board.retie();
        }
        Some(())
    }

    /// Rips up a road and lets the router find another.
    pub(crate) fn reroute(&mut self, port: Port) -> Option<()> {
        let near = self.board.rip(port, self.reach)?;
        self.loosened.push(near);
        Some(())
    }

    /// Rips up a road, and moves one of its ends to where it would need fewer junctions.
    pub(crate) fn straighten(&mut self, port: Port, give: Give) -> Option<()> {
        let port = if self.rng.bool() { port } else { self.board.far(port)? };
        let near = self.board.rip(port, self.reach)?;
        let far = self.board.far(near)?;
        self.loosened.push(near);
        let (constraints, offset) = (self.board.constraints, self.board.offset(near, far));
        let [from, to] = [near, far].map(|end| self.board[end.vertex()].choices(end.side()));
        let tries = self.rng.u32(2..10);
        let candidates = (0..tries).map(|_| Cell::from_fn(|axis| self.closer(offset[axis])));
        let better = candidates
            .filter(|new| *new != offset)
            .min_by_key(|new| constraints.fewest_junctions(from, *new, to).0)?;
        self.shift(near.vertex(), offset - better, Some(far.vertex()), give)
    }

    /// A value to try for one coordinate of the offset between the ends of a road.
    fn closer(&mut self, now: i32) -> i32 {
        let gap = self.board.constraints.gap;
        match self.rng.u32(..8) {
            0..2 => now,
            2..4 => 0,
            4 => now.clamp(-gap, gap),
            5 => now - now.signum() * self.rng.i32(1..=gap),
            _ => self.rng.i32(-gap..=gap),
        }
    }

    /// Moves one of two clashing nodes off their common line, or along it until they are out of sight.
    pub(crate) fn separate(&mut self, vertex: NodeIndex, other: NodeIndex, give: Give) -> Option<()> {
        let away = self.board[vertex].cell - self.board[other].cell;
        let line = Axis::ALL.into_iter().find(|axis| away[*axis] != 0);
        let offset = match line {
            Some(axis) if self.chance(25) => {
                axis.side(away[axis]).offset(self.board.constraints.gap + 1 - away[axis].abs())
            }
            Some(axis) => axis.other().side(self.rng.i32(-1..1)).offset(self.small_step()),
            None => self.any_side().offset(self.small_step()),
        };
        self.shift(vertex, offset, Some(other), give)
    }

    /// Lengthens or shortens a link near `vertex`, and carries everything on this side of it along unchanged.
    /// That takes a whole branch out of a crowd, which no move of one street can.
    fn swing(&mut self, vertex: NodeIndex) -> Option<()> {
        let mut port = self.board.pick_edge(vertex, &mut self.rng)?;
        for _ in 0..self.rng.u32(..8) {
            let back = self.board.far(port)?;
            let onward = self.board[back.vertex()].linked & !Sides::only(back.side());
            let Some(side) = onward.iter().nth(self.rng.index(onward.len().max(1) as usize)) else { break };
            port = back.vertex().port(side);
        }
        let near = self.board.rip(port, self.reach)?;
        self.loosened.push(near);
        let gap = self.board.constraints.gap;
        let towards = if self.board.is_tight(near) { near.side() } else { self.any_side() };
        let offset = towards.offset(self.rng.i32(-gap - gap / 2..gap));
        let give = Give { heft: Heft::Branch, road: 100, ..Give::IF_STUCK };
        self.shift(near.vertex(), offset, self.board.far(near).map(Port::vertex), give)
    }

    /// Moves a node a little, in no particular direction.
    pub(crate) fn wander(&mut self, vertex: NodeIndex, give: Give) -> Option<()> {
        let offset = self.any_side().offset(self.small_step());
        self.shift(vertex, offset, None, give)
    }

    /// Moves a place back to the cell that its author gave it.
    pub(crate) fn go_home(&mut self, vertex: NodeIndex, give: Give) -> Option<()> {
        let node = &self.board[vertex];
        self.shift(vertex, node.home? - node.cell, None, give)
    }

    /// Moves a place towards the nearest land, or to other land near that, alone or with its whole branch.
    fn go_ashore(&mut self, vertex: NodeIndex, give: Give) -> Option<()> {
        let (sea, cell) = (self.board.sea?, self.board[vertex].cell);
        let reach = self.board.constraints.gap << self.rng.u32(..4);
        let near = cell + Cell::from_fn(|_| self.rng.i32(-reach..=reach) / 2);
        let give =
            if self.rng.bool() { give } else { Give { heft: Heft::Branch, road: 100, ..Give::IF_STUCK } };
        self.shift(vertex, sea.shore(near) - cell, None, give)
    }

    /// One move against a fault at `vertex`: its clash with `other`, or else an edge that has no road.
    pub(crate) fn address(&mut self, vertex: NodeIndex, other: Option<NodeIndex>, give: Give) -> Option<()> {
        let Some(other) = other else { return self.improve(vertex) };
        let (vertex, other) = if self.rng.bool() { (vertex, other) } else { (other, vertex) };
        let node = &self.board[vertex];
        let routed = self.board.stage() != Stage::Sketch;
        let movable_side = !(node.linked & !node.fixed).is_empty();
        match self.rng.u32(..100) {
            0..25 if routed && node.is_plain_junction() => {
                let port = self.board.pick_edge(vertex, &mut self.rng)?;
                self.reroute(port)
            }
            80..95 if give.heft != Heft::Light => self.swing(vertex),
            95.. if movable_side => {
                let port = self.board.pick_edge(vertex, &mut self.rng)?;
                self.regraft(port)
            }
            _ => self.separate(vertex, other, give),
        }
    }

    /// One move that might make a costly node, or its road, cheaper.
    pub(crate) fn improve(&mut self, vertex: NodeIndex) -> Option<()> {
        let give = self.any_give();
        let node = self.board[vertex];
        if self.board.is_at_sea(vertex) && self.chance(60) {
            return self.go_ashore(vertex, give);
        }
        let only_displaced = node.kind == Kind::Place && node.loose().is_empty();
        if node.is_displaced() && self.chance(if only_displaced { 80 } else { 10 }) {
            return self.go_home(vertex, give);
        }
        let Some(port) = self.board.pick_edge(vertex, &mut self.rng) else {
            return self.wander(vertex, give);
        };
        match self.rng.u32(..100) {
            0..10 if node.is_plain_junction() => self.reroute(port),
            10..25 => {
                let near = self.board.rip(port, self.reach)?;
                self.loosened.push(near);
                self.wander(near.vertex(), give)
            }
            25..45 if self.can_regraft(port) => self.regraft(port),
            _ => self.straighten(port, give),
        }
    }

    pub(crate) fn any_side(&mut self) -> Side {
        Side::ALL[self.rng.index(4)]
    }

    fn small_step(&mut self) -> i32 {
        if self.rng.bool() { 1 } else { self.rng.i32(1..=self.board.constraints.gap) }
    }
}
