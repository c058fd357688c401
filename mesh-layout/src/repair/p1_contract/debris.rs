//! Clearing the junctions that serve nothing, and those of roads that must be routed again.

use mesh_core::World;
use petgraph::unionfind::UnionFind;

use crate::{
    graph::{Graph, Kind, Node, Spot, Terms},
    repair::options::RepairOptions,
};

pub(super) fn clear(world: &World, graph: &mut Graph, terms: &Terms, options: &RepairOptions) {
    let junctions: Vec<Spot> = graph.spots().filter(|spot| graph[*spot].kind == Kind::Junction).collect();
    if junctions.is_empty() {
        return;
    }
    break_rings(graph, &junctions, terms, options.prune || options.fresh);
    trim_dead_ends(world, graph, junctions);
    unroute(graph, terms);
}

/// A ring of junctions leads nowhere that a tree of them does not. One that is whole may stay.
fn break_rings(graph: &mut Graph, junctions: &[Spot], terms: &Terms, even_whole: bool) {
    let mut edges: Vec<_> = junctions.iter().flat_map(|spot| graph.edges_at(*spot)).collect();
    edges.retain(|(near, far)| near < far && graph[far.spot()].kind == Kind::Junction);
    edges.sort_by_key(|(near, far)| !graph.is_straight(*near, *far, terms));
    let mut networks = UnionFind::<usize>::new(graph.len());
    for (near, far) in edges {
        let closes_ring = !networks.union(near.spot().index(), far.spot().index());
        if closes_ring && (even_whole || !graph.is_straight(near, far, terms)) {
            graph.disconnect(near);
        }
    }
}

/// Cuts each dead end back to one junction at the place whose link it is, or for pruned debris to nothing.
fn trim_dead_ends(world: &World, graph: &mut Graph, mut todo: Vec<Spot>) {
    while let Some(spot) = todo.pop() {
        if graph[spot].kind != Kind::Junction || graph[spot].linked.len() > 1 {
            continue;
        }
        if let Some((near, far)) = graph.edges_at(spot).next() {
            let authored = graph[far.spot()].fixed.has(far.side());
            if authored && graph[spot].origin.is_none_or(|id| world[id].is_generated()) {
                graph[spot].kind = Kind::Stub;
                continue;
            }
            graph.disconnect(near);
            graph[far.spot()].fixed.set(far.side(), false);
            todo.push(far.spot());
        }
        graph[spot] = Node::SPARE;
    }
}

/// Takes the junctions out of every road that is broken or has no cells, back to its places and forks.
pub(crate) fn unroute(graph: &mut Graph, terms: &Terms) {
    let mut todo: Vec<Spot> = graph.spots().filter(|spot| graph[*spot].is_plain_junction()).collect();
    while let Some(spot) = todo.pop() {
        let placed = |spot: Spot| graph[spot].placed;
        let sound = placed(spot)
            && graph
                .edges_at(spot)
                .all(|(near, far)| placed(far.spot()) && graph.is_straight(near, far, terms));
        if !sound && let Some((a, b)) = graph.splice_out(spot) {
            todo.extend([a.spot(), b.spot()]);
        }
    }
}
