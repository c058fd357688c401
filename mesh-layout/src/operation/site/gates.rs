//! Roads whose sides are ours to choose: from city to city.

use mesh_core::{Fields, NodeId, Side};

use super::{Site, roads::End};
use crate::operation::{InvalidRequest, PlanError};

/// How many nodes around a city are looked at for a place to start.
const OUTSKIRTS: usize = 200;

/// How many places to start are kept for each city, and how many pairs of them are tried.
const GATES: usize = 12;
pub const PAIRS: usize = 30;

/// Where a road can meet a city.
#[derive(Clone, Copy)]
pub enum Gate {
    /// At a free side of this node.
    At(NodeId),
    /// At a T in the link on this side.
    Fork(NodeId, Side),
}

impl Site<'_> {
    pub fn is_beside(&self, id: NodeId, other: NodeId) -> bool {
        Side::ALL.into_iter().any(|side| self.draft.target(other, side) == Some(id))
    }

    pub fn two_places(&self, from: NodeId, to: NodeId) -> Result<[mesh_core::Code; 2], PlanError> {
        if from == to {
            return Err(InvalidRequest::RoadToItself(self.code(from)).into());
        }
        self.draft.placed(from).and(self.draft.placed(to))?;
        Ok([from, to].map(|id| self.code(id)))
    }

    /// A new road between two cities, by the best pair of their gates that has room.
    pub fn road_between(&mut self, from: NodeId, to: NodeId, name: Option<&str>) -> Option<()> {
        self.road_by_gates([from, to], name, |_, _| true)
    }

    /// The same, from a node that `may_start` allows.
    pub fn road_by_gates(
        &mut self,
        [from, to]: [NodeId; 2],
        name: Option<&str>,
        may_start: impl Fn(&Self, NodeId) -> bool,
    ) -> Option<()> {
        let (near, far) = (self.gates(from, to), self.gates(to, from));
        let mut pairs: Vec<_> = (0..near.len()).flat_map(|a| (0..far.len()).map(move |b| (a, b))).collect();
        pairs.sort_by_key(|(a, b)| a + b);
        let signposts = self.signposts([from, to], name);
        pairs
            .into_iter()
            .take(PAIRS)
            .find_map(|(a, b)| self.join_gates([near[a], far[b]], &signposts, &may_start))
    }

    /// A new road between two gates.
    pub fn join_gates(
        &mut self,
        [near, far]: [Gate; 2],
        signposts: &[Fields; 2],
        may_start: impl Fn(&Self, NodeId) -> bool,
    ) -> Option<()> {
        self.attempt(|site| {
            let (a, b) = (site.enter(near).filter(|a| may_start(site, *a))?, site.enter(far)?);
            let ends = [site.end(a), site.end(b)];
            site.new_link([a, b], |site| (a != b).then(|| site.lay(ends, signposts))?)
        })
    }

    /// A new road from one end to a node, or to a T in one of its corridors.
    pub fn reach(&mut self, start: End, to: NodeId) -> Option<()> {
        let signposts = self.signposts([start.id, to], None);
        self.own_gates(to, start.id).into_iter().find_map(|gate| {
            self.attempt(|site| {
                let end = site.enter(gate).filter(|id| *id != start.id).map(|id| site.end(id))?;
                site.new_link([start.id, end.id], |site| site.lay([start, end], &signposts))
            })
        })
    }

    pub fn enter(&mut self, gate: Gate) -> Option<NodeId> {
        match gate {
            Gate::At(id) => Some(id),
            Gate::Fork(id, side) => self.split(id, side),
        }
    }

    /// The city itself, and then its corridors, those towards `goal` first.
    pub fn own_gates(&self, city: NodeId, goal: NodeId) -> Vec<Gate> {
        let [here, there] = [city, goal].map(|id| self.draft.cell(id).unwrap_or_default());
        let mut sides = Side::ALL;
        sides.sort_by_key(|side| -side.along(there - here));
        let corridors = sides.into_iter().flat_map(|side| {
            let junction = self.both_ways(city, side).filter(|next| self.is_junction(*next));
            junction
                .map(Gate::At)
                .into_iter()
                .chain(self.draft.link(city, side).map(|_| Gate::Fork(city, side)))
        });
        [Gate::At(city)].into_iter().chain(corridors).collect()
    }

    /// The gates that have a way out: the city's own, and then those of its outskirts.
    fn gates(&mut self, city: NodeId, goal: NodeId) -> Vec<Gate> {
        let there = self.draft.cell(goal).unwrap_or_default();
        let mut outskirts: Vec<_> =
            self.around(city, true).skip(1).take(OUTSKIRTS).filter(|(id, _)| *id != goal).collect();
        let distance = |id| self.draft.cell(id).map_or(0, |cell| u64::from(cell.manhattan(there)));
        outskirts.sort_by_key(|(id, hops)| u64::from(*hops) * 2 * self.gap as u64 + distance(*id));
        let gates =
            self.own_gates(city, goal).into_iter().chain(outskirts.into_iter().map(|(id, _)| Gate::At(id)));
        gates.filter(|gate| self.has_way_out(*gate, goal)).take(GATES).collect()
    }

    pub fn has_way_out(&mut self, gate: Gate, goal: NodeId) -> bool {
        let open = self.rehearse(|site| site.enter(gate).map(|id| site.open(site.end(id), goal)));
        open.is_some_and(|end| !end.sides.is_empty())
    }
}
