//! petgraph's algorithms on a world.

use mesh_core::{
    World,
    formats::json,
    graph::petgraph::{
        algo,
        visit::{EdgeCount, EdgeRef, IntoEdgeReferences},
    },
};

/// A loop of three with a one-way side, a cellar with no way up, a link to no node, and an island.
fn world() -> World {
    let nodes = r#"{"nodes": {"A": {"E": "B", "N": "NOWHERE"}, "B": {"W": "A", "S": "C"},
        "C": {"N": "B", "W": "A", "D": "CELLAR"}, "CELLAR": {}, "ISLE": {}}}"#;
    json::read(nodes).unwrap()
}

#[test]
fn the_edges_are_the_links_and_portals_that_lead_to_a_node() {
    let world = world();
    let edges = (&world).edge_references().map(|edge| {
        format!("{} {} {}", world[edge.source()].code(), edge.key(), world[edge.target()].code())
    });
    assert_eq!(Vec::from_iter(edges), ["A E B", "B S C", "B W A", "C N B", "C W A", "C D CELLAR"]);
    assert_eq!(world.edge_count(), 6);
}

#[test]
fn algorithms_run_on_the_world_itself() {
    let world = world();
    let [a, b, c, cellar, isle] = ["A", "B", "C", "CELLAR", "ISLE"].map(|code| world.id(code).unwrap());
    assert_eq!(algo::astar(&world, a, |id| id == cellar, |_| 1, |_| 0), Some((3, vec![a, b, c, cellar])));
    assert!(!algo::has_path_connecting(&world, cellar, a, None));
    assert_eq!(algo::connected_components(&world), 2);
    let dominators = algo::dominators::simple_fast(&world, a);
    assert_eq!([cellar, isle].map(|id| dominators.immediate_dominator(id)), [Some(c), None]);
}

#[test]
fn those_that_walk_backwards_run_on_its_graph() {
    let world = world();
    let graph = world.to_graph();
    let codes =
        |part: Vec<_>| Vec::from_iter(part.into_iter().map(|node| graph[node]).map(mesh_core::Node::code));
    let mut parts = Vec::from_iter(algo::kosaraju_scc(&graph).into_iter().map(codes));
    parts.iter_mut().for_each(|part| part.sort());
    parts.sort();
    assert_eq!(format!("{parts:?}"), r#"[["A", "B", "C"], ["CELLAR"], ["ISLE"]]"#);
}
