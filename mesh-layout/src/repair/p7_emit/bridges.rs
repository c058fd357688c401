//! Listing the bridges, each from the side that the player reaches first.

use std::collections::VecDeque;

use mesh_core::World;

use crate::{
    graph::{Graph, Kind, NodeIndex, Port},
    repair::{p4_join::Reasons, report::Corridor},
};

/// How the walk came to a node: the last place that it left, and what lay on the way since.
#[derive(Clone, Copy)]
struct Approach {
    left: Option<Port>,
    junctions: usize,
    on_bridge: bool,
}

pub(crate) fn bridges(world: &World, graph: &Graph, reasons: &Reasons) -> Vec<Corridor> {
    if graph.vertices().all(|vertex| graph[vertex].bridges.is_empty()) {
        return Vec::new();
    }
    let mut vertices = vec![None; world.len()];
    for vertex in graph.vertices().filter(|vertex| graph[*vertex].kind == Kind::Place) {
        graph[vertex].origin.into_iter().for_each(|id| vertices[id.index()] = Some(vertex));
    }
    let code =
        |vertex: NodeIndex| graph[vertex].origin.map(|id| world[id].code().clone()).unwrap_or_default();
    let start = Approach { left: None, junctions: 0, on_bridge: false };
    // The walk with the fewest steps, so a bridge from a T comes from the end of that road which the player passes.
    let mut queue: VecDeque<(NodeIndex, Approach)> =
        world.entries().filter_map(|id| Some((vertices[id.index()]?, start))).collect();
    let mut seen = vec![false; graph.len()];
    let mut bridges = Vec::new();
    while let Some((vertex, mut approach)) = queue.pop_front() {
        if std::mem::replace(&mut seen[vertex.index()], true) {
            continue;
        }
        let place = graph[vertex].origin.filter(|_| graph[vertex].kind == Kind::Place);
        let entered =
            approach.on_bridge && (place.is_some() || graph[vertex].bridges != graph[vertex].linked);
        if let Some(left) = approach.left.filter(|_| entered) {
            let to = place.or_else(|| graph.nearest_place_by(vertex, |port| !graph.is_bridge(port)));
            let reason = to.and_then(|id| reasons.get(&id)).cloned();
            let to = to.map(|id| world[id].code().clone()).unwrap_or_default();
            bridges.push(Corridor {
                from: code(left.vertex()),
                side: left.side(),
                to,
                junctions: approach.junctions,
                reason,
            });
            approach.junctions = 0;
        }
        let doors = place.into_iter().flat_map(|id| world.portals_from(id));
        doors
            .filter_map(|portal| vertices[portal.to.index()])
            .for_each(|next| queue.push_back((next, start)));
        for (near, far) in graph.edges_at(vertex) {
            let on_bridge = graph.is_bridge(near);
            let onward = match place {
                Some(_) => Approach { left: Some(near), junctions: 0, on_bridge },
                None => Approach { junctions: approach.junctions + 1, on_bridge, ..approach },
            };
            queue.push_back((far.vertex(), onward));
        }
    }
    bridges
}
