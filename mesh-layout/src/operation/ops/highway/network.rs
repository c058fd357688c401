//! A network of highways: a greedy spanner over each pinned city and its nearest neighbours.
//!
//! The pairs are taken nearest first, and each that is still too far on foot gets a road. So one road often serves
//! several later pairs.

use std::collections::BTreeSet;

use mesh_core::{Cell, NodeId, Side, limits::MAX_NETWORK_CITIES, traverse};

use super::spine::{cities, spine};
use crate::{
    operation::{
        InvalidRequest, NetworkRoad, PlanError,
        site::{Gate, Site},
    },
    repair::p1_contract::depths::Sources,
};

/// How many neighbours of each city count.
const NEIGHBOURS: usize = 3;

/// Added to both the steps walked and the fewest, so that cities next door to each other do not dominate.
const LEEWAY: u32 = 2;

/// How many nodes around a city are looked at for gates, how many gates are kept, and how many pairs are tried.
const OUTSKIRTS: usize = 150;
const GATES: usize = 16;
const PAIRS: usize = 64;

/// How many roads that have room are compared.
const CHOICES: usize = 4;

/// A search for the way between two cities gives up after this many nodes.
const FURTHEST: usize = 200_000;

struct Network<'a, 'w> {
    site: &'a mut Site<'w>,
    /// A repair will give these their ways back.
    one_way: Sources,
    name: Option<&'a str>,
}

pub(super) fn network(site: &mut Site, max_detour: f64, name: Option<&str>) -> Result<(), PlanError> {
    let cities = cities(site)?;
    if !(1.0..).contains(&max_detour) {
        return Err(InvalidRequest::DetourOutOfRange(max_detour).into());
    } else if cities.len() > MAX_NETWORK_CITIES {
        return Err(InvalidRequest::TooManyCities.into());
    }
    let mut network = Network { one_way: Sources::one_way(site.draft.world()), site, name };
    let pairs = network.neighbours(&cities);
    let allowed = |fewest: u32| ((f64::from(fewest + LEEWAY) * max_detour) as u32).saturating_sub(LEEWAY);
    for &(fewest, ends) in &pairs {
        if network.steps(ends, allowed(fewest)).is_none() {
            network.build(ends, allowed(fewest));
        }
    }
    for ends in spine(network.site, |id, side| network.site.draft.target(id, side))? {
        network.build(ends, u32::MAX);
    }
    // A T lengthens the road that it is in by a step.
    for (fewest, ends) in pairs {
        let is_near = |network: &Network| network.steps(ends, allowed(fewest)).is_some();
        if !is_near(&network) {
            network.build(ends, allowed(fewest));
        }
        if !is_near(&network) {
            let [from, to] = ends.map(|id| network.site.code(id));
            let walk =
                network.steps(ends, u32::MAX).map_or("no way".into(), |steps| format!("{steps} steps"));
            network.site.note(format!("There is no room for a shorter road from {from} to {to}: {walk}, where the fewest are {fewest}."));
        }
    }
    Ok(())
}

impl Network<'_, '_> {
    /// The fewest steps that the distance between two cells allows.
    fn fewest(&self, from: Cell, to: Cell) -> u32 {
        let gap = self.site.gap.unsigned_abs();
        from.r.abs_diff(to.r).div_ceil(gap) + from.c.abs_diff(to.c).div_ceil(gap)
    }

    fn fewest_between(&self, from: NodeId, to: NodeId) -> u32 {
        self.site.draft.cell(from).zip(self.site.draft.cell(to)).map_or(1, |(from, to)| self.fewest(from, to))
    }

    /// Each city with each of its nearest, after the fewest steps between them.
    fn neighbours(&self, cities: &[(NodeId, Cell)]) -> BTreeSet<(u32, [NodeId; 2])> {
        let nearest = |&(city, cell): &(NodeId, Cell)| {
            let others = cities.iter().filter(|(other, _)| *other != city);
            let mut others = Vec::from_iter(others.map(|&(other, at)| (self.fewest(cell, at), other)));
            if others.len() > NEIGHBOURS {
                others.select_nth_unstable_by_key(NEIGHBOURS, |(fewest, other)| {
                    (*fewest, self.site.draft.code(*other))
                });
            }
            others
                .into_iter()
                .take(NEIGHBOURS)
                .map(move |(fewest, other)| (fewest, [city.min(other), city.max(other)]))
        };
        cities.iter().flat_map(nearest).collect()
    }

    /// The nodes around one with the steps to them, nearest first. A link that is broken counts as the road that
    /// a repair would make of it.
    fn around(&self, start: NodeId) -> impl Iterator<Item = (NodeId, u32)> {
        // A state is a node and the steps that are still to go to it.
        let onward = move |(id, to_go): (NodeId, u32), steps: u32| {
            let links = Side::ALL.into_iter().filter_map(move |side| self.site.draft.target(id, side));
            let next = links.chain(self.one_way.of(id)).filter(move |_| to_go == 0);
            let next = next.map(move |next| (next, self.fewest_between(id, next).saturating_sub(1)));
            next.chain(to_go.checked_sub(1).map(|to_go| (id, to_go))).map(move |state| (state, steps + 1))
        };
        let states = traverse::labelled([((start, 0), 0)], onward).take(FURTHEST);
        states.filter(|((_, to_go), _)| *to_go == 0).map(|((id, _), steps)| (id, steps))
    }

    /// The steps from one city to another, if they are at most `most`.
    fn steps(&self, [from, to]: [NodeId; 2], most: u32) -> Option<u32> {
        self.around(from)
            .take_while(|(_, steps)| *steps <= most)
            .find(|(id, _)| *id == to)
            .map(|(_, steps)| steps)
    }

    /// The gates around a city that have a way out, each with its node and the steps to it. Those on the way to
    /// the goal come first.
    fn gates(&mut self, city: NodeId, goal: NodeId) -> Vec<(Gate, NodeId, u32)> {
        let mut gates = Vec::new();
        for (id, steps) in self.around(city).take(OUTSKIRTS).filter(|(id, _)| *id != goal) {
            let forks = Side::ALL.into_iter().filter(|side| self.site.both_ways(id, *side).is_some());
            gates.push((Gate::At(id), id, steps));
            gates.extend(forks.map(|side| (Gate::Fork(id, side), id, steps + 1)));
        }
        gates.sort_by_key(|(_, id, steps)| (steps + self.fewest_between(*id, goal), *steps));
        gates.into_iter().filter(|(gate, ..)| self.site.has_way_out(*gate, goal)).take(GATES).collect()
    }

    /// Lays the road that brings two cities closest, if any brings them closer. It tries harder while none is
    /// within `allowed` steps.
    fn build(&mut self, ends @ [from, to]: [NodeId; 2], allowed: u32) {
        let before = self.steps(ends, u32::MAX);
        let (near, far) = (self.gates(from, to), self.gates(to, from));
        let pairs = near.iter().flat_map(|near| far.iter().map(move |far| (near, far)));
        let mut pairs = Vec::from_iter(pairs.map(|(&(near, a, to_a), &(far, b, to_b))| {
            let length = self.fewest_between(a, b);
            (to_a + length + to_b, length, [near, far])
        }));
        pairs.sort_by_key(|(steps, length, _)| 2 * steps + length);

        let signposts = self.site.signposts(ends, self.name);
        let lay = |network: &mut Self, gates| {
            let earlier = network.site.codes_taken();
            network.site.join_gates(gates, &signposts, |_, _| true)?;
            let steps = network.steps(ends, before.map_or(u32::MAX, |before| before - 1))?;
            Some((steps, network.site.codes_taken() - earlier))
        };
        let mut found = Vec::new();
        for (.., gates) in
            pairs.into_iter().filter(|(steps, ..)| before.is_none_or(|before| *steps < before)).take(PAIRS)
        {
            let mark = self.site.mark();
            found.extend(
                lay(self, gates)
                    .map(|(steps, junctions)| (steps, junctions + self.site.sea_crossings(), gates)),
            );
            self.site.rewind(mark);
            if found.iter().filter(|(steps, ..)| *steps <= allowed).count() == CHOICES {
                break;
            }
        }
        let best = found.into_iter().min_by_key(|(steps, junctions, _)| {
            (steps.saturating_sub(allowed), 2 * *steps as usize + junctions)
        });
        if let Some((after, junctions)) = best.and_then(|(.., gates)| lay(self, gates)) {
            let [from, to] = ends.map(|id| self.site.code(id));
            self.site.report.network.push(NetworkRoad { from, to, junctions, before, after });
        }
    }
}
