//! A proven lower bound on the junctions of any repair.
//!
//! It adds up facts about sets of two-way corridors that share no corridor, so no junction counts twice:
//!
//! - Ends on sides at a right angle need one junction, and ends on the same side need two.
//! - A loop that cannot close needs one. If it would not close at any length it needs two, because a
//!   corridor between opposite sides that turns must turn back.
//! - A path between two pins needs a node every `maxGap` cells on each axis.
//! - A link from a place to itself needs one.
//!
//! Apart from that, each junction can take in at most two one-way links that find no free side. The same
//! junctions may serve both ends, so the bound is the larger of the two sums.

use std::collections::VecDeque;

use mesh_core::{Axis, NodeId};
use rustc_hash::FxHashMap;

use crate::{
    graph::{Graph, Kind, Port, Spot, Terms},
    repair::{
        p1_contract::unroute,
        p2_align::{Aligner, by_trust},
    },
};

/// The bound for one part, as contraction left it.
pub(crate) fn lower_bound(mut graph: Graph, terms: &Terms) -> usize {
    (0..graph.len()).for_each(|index| graph[Spot::new(index)].placed = false);
    unroute(&mut graph, terms);
    let forks = homeless_links(&graph, terms).div_ceil(2);
    let dead_ends =
        graph.spots().filter(|spot| graph[*spot].kind == Kind::Stub && graph[*spot].origin.is_none()).count();

    // With two corridors between the same places, another pairing of their ends might do better.
    let certain = |(a, b): &(Port, Port)| {
        let parallel = graph
            .edges_at(a.spot())
            .filter(|(_, far)| {
                far.spot() == b.spot()
                    || graph[far.spot()].kind == Kind::Junction
                        && graph.edges_at(far.spot()).any(|(_, next)| next.spot() == b.spot())
            })
            .count();
        parallel == 1 && [a, b].iter().all(|end| graph[end.spot()].fixed.has(end.side()))
    };
    let (certain, doubtful): (Vec<_>, Vec<_>) = graph.edges().partition(certain);
    doubtful.into_iter().for_each(|(near, _)| graph.disconnect(near));
    let mut turns = 0;
    for (a, b) in certain.into_iter().filter(|(a, b)| b.side() != a.side().opposite()) {
        turns += 1 + usize::from(a.side() == b.side());
        graph.disconnect(a);
    }
    let stretches = between_pins(&mut graph, terms);
    forks.max(dead_ends + turns + stretches + open_loops(&mut graph, terms))
}

/// The one-way links that are more than their targets' free sides.
fn homeless_links(graph: &Graph, terms: &Terms) -> usize {
    let mut arrivals: FxHashMap<NodeId, usize> = FxHashMap::default();
    let places =
        || graph.spots().map(|spot| &graph[spot]).filter_map(|node| Some((node.origin?, node.fixed)));
    for (id, fixed) in places() {
        fixed
            .iter()
            .filter_map(|side| terms.one_way.get(&(id, side)))
            .for_each(|to| *arrivals.entry(*to).or_default() += 1);
    }
    places().filter_map(|(id, fixed)| Some(arrivals.get(&id)?.saturating_sub((!fixed).len() as usize))).sum()
}

/// Counts the junctions that paths between pins need, and removes those paths.
fn between_pins(graph: &mut Graph, terms: &Terms) -> usize {
    // For each node: the nearest pin, the edges on the way there, and the first of them.
    let mut nearest: FxHashMap<Spot, (Spot, i32, Option<Port>)> = FxHashMap::default();
    let mut queue: VecDeque<Spot> = graph.spots().filter(|spot| graph[*spot].leashed).collect();
    nearest.extend(queue.iter().map(|pin| (*pin, (*pin, 0, None))));
    while let Some(spot) = queue.pop_front() {
        let (pin, edges, _) = nearest[&spot];
        for (_, far) in graph.edges_at(spot) {
            nearest.entry(far.spot()).or_insert_with(|| {
                queue.push_back(far.spot());
                (pin, edges + 1, Some(far))
            });
        }
    }
    let shortfall = |(a, b): (Port, Port)| {
        let (&(first, out, _), &(second, back, _)) = (nearest.get(&a.spot())?, nearest.get(&b.spot())?);
        let [first, second] = [first, second].map(|pin| terms.range(&graph[pin]));
        let hops = Axis::ALL.map(|axis| {
            let apart = (first.min[axis] - second.max[axis]).max(second.min[axis] - first.max[axis]).max(0);
            (apart + terms.gap - 1) / terms.gap
        });
        Some((usize::try_from(hops[0] + hops[1] - (out + 1 + back)).ok()?, a, b))
    };
    let mut paths: Vec<_> =
        graph.edges().filter_map(shortfall).filter(|(junctions, ..)| *junctions > 0).collect();
    paths.sort_unstable_by(|a, b| b.cmp(a));
    let mut total = 0;
    for (junctions, a, b) in paths {
        let towards_pin = |end: Port| {
            std::iter::successors(Some(end), |port| {
                nearest[&port.spot()]
                    .2
                    .map(|next| graph.far(next).unwrap_or(next))
                    .filter(|next| next.spot() != port.spot())
            })
        };
        let reaches_pin = |end: Port| towards_pin(end).last().is_some_and(|port| graph[port.spot()].leashed);
        if reaches_pin(a) && reaches_pin(b) {
            let path: Vec<Port> = towards_pin(a).chain(towards_pin(b)).collect();
            path.into_iter().for_each(|port| graph.disconnect(port));
            total += junctions;
        }
    }
    total
}

/// Counts the junctions that loops need, taking each loop's edges out of play once it is found.
fn open_loops(graph: &mut Graph, terms: &Terms) -> usize {
    (0..graph.len()).for_each(|index| graph[Spot::new(index)].leashed = false);
    let edges = by_trust(graph, Spot::new(0));
    let unbounded = Terms::new(terms.gap.unsigned_abs(), None, 1);
    let mut aligner = Aligner::new(graph, &unbounded);
    edges.into_iter().filter_map(|(near, far)| aligner.take_or_open(near, far)).sum()
}
