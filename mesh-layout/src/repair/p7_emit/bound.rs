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
    graph::{Constraints, Graph, Kind, NodeIndex, Port},
    repair::{
        p1_contract::unroute,
        p2_align::{Aligner, by_trust},
    },
};

/// The bound for one part, as contraction left it.
pub(crate) fn lower_bound(mut graph: Graph, constraints: &Constraints) -> usize {
    (0..graph.len()).for_each(|index| graph[NodeIndex::new(index)].placed = false);
    unroute(&mut graph, constraints);
    let forks = homeless_links(&graph, constraints).div_ceil(2);
    let dead_ends = graph
        .vertices()
        .filter(|vertex| graph[*vertex].kind == Kind::Stub && graph[*vertex].origin.is_none())
        .count();

    // With two corridors between the same places, another pairing of their ends might do better.
    let certain = |(a, b): &(Port, Port)| {
        let parallel = graph
            .edges_at(a.vertex())
            .filter(|(_, far)| {
                far.vertex() == b.vertex()
                    || graph[far.vertex()].kind == Kind::Junction
                        && graph.edges_at(far.vertex()).any(|(_, next)| next.vertex() == b.vertex())
            })
            .count();
        parallel == 1 && [a, b].iter().all(|end| graph[end.vertex()].fixed.has(end.side()))
    };
    let (certain, doubtful): (Vec<_>, Vec<_>) = graph.edges().partition(certain);
    doubtful.into_iter().for_each(|(near, _)| graph.disconnect(near));
    let mut turns = 0;
    for (a, b) in certain.into_iter().filter(|(a, b)| b.side() != a.side().opposite()) {
        turns += 1 + usize::from(a.side() == b.side());
        graph.disconnect(a);
    }
    let stretches = between_pins(&mut graph, constraints);
    forks.max(dead_ends + turns + stretches + open_loops(&mut graph, constraints))
}

/// The one-way links that are more than their targets' free sides.
fn homeless_links(graph: &Graph, constraints: &Constraints) -> usize {
    let mut arrivals: FxHashMap<NodeId, usize> = FxHashMap::default();
    let places =
        || graph.vertices().map(|vertex| &graph[vertex]).filter_map(|node| Some((node.origin?, node.fixed)));
    for (id, fixed) in places() {
        fixed
            .iter()
            .filter_map(|side| constraints.one_way.get(&(id, side)))
            .for_each(|to| *arrivals.entry(*to).or_default() += 1);
    }
    places().filter_map(|(id, fixed)| Some(arrivals.get(&id)?.saturating_sub((!fixed).len() as usize))).sum()
}

/// Counts the junctions that paths between pins need, and removes those paths.
fn between_pins(graph: &mut Graph, constraints: &Constraints) -> usize {
    // For each node: the nearest pin, the edges on the way there, and the first of them.
    let mut nearest: FxHashMap<NodeIndex, (NodeIndex, i32, Option<Port>)> = FxHashMap::default();
    let mut queue: VecDeque<NodeIndex> = graph.vertices().filter(|vertex| graph[*vertex].confined).collect();
    nearest.extend(queue.iter().map(|pin| (*pin, (*pin, 0, None))));
    while let Some(vertex) = queue.pop_front() {
        let (pin, edges, _) = nearest[&vertex];
        for (_, far) in graph.edges_at(vertex) {
            nearest.entry(far.vertex()).or_insert_with(|| {
                queue.push_back(far.vertex());
                (pin, edges + 1, Some(far))
            });
        }
    }
    let shortfall = |(a, b): (Port, Port)| {
        let (&(first, out, _), &(second, back, _)) = (nearest.get(&a.vertex())?, nearest.get(&b.vertex())?);
        let [first, second] = [first, second].map(|pin| constraints.range(&graph[pin]));
        let hops = Axis::ALL.map(|axis| {
            let apart = (first.min[axis] - second.max[axis]).max(second.min[axis] - first.max[axis]).max(0);
            (apart + constraints.gap - 1) / constraints.gap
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
                nearest[&port.vertex()]
                    .2
                    .map(|next| graph.far(next).unwrap_or(next))
                    .filter(|next| next.vertex() != port.vertex())
            })
        };
        let reaches_pin =
            |end: Port| towards_pin(end).last().is_some_and(|port| graph[port.vertex()].confined);
        if reaches_pin(a) && reaches_pin(b) {
            let path: Vec<Port> = towards_pin(a).chain(towards_pin(b)).collect();
            path.into_iter().for_each(|port| graph.disconnect(port));
            total += junctions;
        }
    }
    total
}

/// Counts the junctions that loops need, taking each loop's edges out of play once it is found.
fn open_loops(graph: &mut Graph, constraints: &Constraints) -> usize {
    (0..graph.len()).for_each(|index| graph[NodeIndex::new(index)].confined = false);
    let edges = by_trust(graph, NodeIndex::new(0));
    let unbounded = Constraints::new(constraints.gap.unsigned_abs(), None, 1);
    let mut aligner = Aligner::new(graph, &unbounded);
    edges.into_iter().filter_map(|(near, far)| aligner.take_or_open(near, far)).sum()
}
