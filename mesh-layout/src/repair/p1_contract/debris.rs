//! Clearing the junctions that serve nothing, and those of roads that must be routed again.

use mesh_core::World;
use petgraph::unionfind::UnionFind;

use crate::{
    graph::{Constraints, Graph, Kind, Node, NodeIndex},
    repair::options::RepairOptions,
};

pub(super) fn clear(world: &World, graph: &mut Graph, constraints: &Constraints, options: &RepairOptions) {
    let junctions: Vec<NodeIndex> =
        graph.vertices().filter(|vertex| graph[*vertex].kind == Kind::Junction).collect();
    if junctions.is_empty() {
        return;
    }
    break_rings(graph, &junctions, constraints, options.prune || options.fresh);
    trim_dead_ends(world, graph, junctions);
    unroute(graph, constraints);
}

/// A ring of junctions leads nowhere that a tree of them does not. One that is whole may stay.
fn break_rings(graph: &mut Graph, junctions: &[NodeIndex], constraints: &Constraints, even_whole: bool) {
    let mut edges: Vec<_> = junctions.iter().flat_map(|vertex| graph.edges_at(*vertex)).collect();
    edges.retain(|(near, far)| near < far && graph[far.vertex()].kind == Kind::Junction);
    edges.sort_by_key(|(near, far)| !graph.is_straight(*near, *far, constraints));
    let mut networks = UnionFind::<usize>::new(graph.len());
    for (near, far) in edges {
        let closes_ring = !networks.union(near.vertex().index(), far.vertex().index());
        if closes_ring && (even_whole || !graph.is_straight(near, far, constraints)) {
            graph.disconnect(near);
        }
    }
}

/// Cuts each dead end back to one junction at the place whose link it is, or for pruned debris to nothing.
fn trim_dead_ends(world: &World, graph: &mut Graph, mut todo: Vec<NodeIndex>) {
    while let Some(vertex) = todo.pop() {
        if graph[vertex].kind != Kind::Junction || graph[vertex].linked.len() > 1 {
            continue;
        }
        if let Some((near, far)) = graph.edges_at(vertex).next() {
            let authored = graph[far.vertex()].fixed.has(far.side());
            if authored && graph[vertex].origin.is_none_or(|id| world[id].is_generated()) {
                graph[vertex].kind = Kind::Stub;
                continue;
            }
            graph.disconnect(near);
            graph[far.vertex()].fixed.set(far.side(), false);
            todo.push(far.vertex());
        }
        graph[vertex] = Node::SPARE;
    }
}

/// Takes the junctions out of every road that is broken or has no cells, back to its places and forks.
pub(crate) fn unroute(graph: &mut Graph, constraints: &Constraints) {
    let mut todo: Vec<NodeIndex> =
        graph.vertices().filter(|vertex| graph[*vertex].is_plain_junction()).collect();
    while let Some(vertex) = todo.pop() {
        let placed = |vertex: NodeIndex| graph[vertex].placed;
        let sound = placed(vertex)
            && graph
                .edges_at(vertex)
                .all(|(near, far)| placed(far.vertex()) && graph.is_straight(near, far, constraints));
        if !sound && let Some((a, b)) = graph.splice_out(vertex) {
            todo.extend([a.vertex(), b.vertex()]);
        }
    }
}
