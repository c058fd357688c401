//! The fields of a new junction, taken from the places that its road joins.

use std::collections::VecDeque;

use mesh_core::{Fields, Json, Node, NodeId, World};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Identity, Names, Network};
use crate::graph::{Graph, Kind, NodeIndex};

/// Calls `make` for each new junction with its fields, and lists the results in the order of their codes.
pub(super) fn for_new_junctions<T: Send>(
    world: &World,
    graph: &Graph,
    networks: &[Network],
    names: &Names,
    make: impl Fn(NodeIndex, Fields) -> T + Sync,
) -> Vec<T> {
    let per_network = networks.par_iter().zip(&names.roads).flat_map_iter(|(network, road)| {
        let nearest = nearest_two(graph, network);
        // Junctions on one stretch say the same, and share the text.
        let mut shared: FxHashMap<[NodeId; 2], Fields> = FxHashMap::default();
        let new =
            network.junctions.iter().filter(|vertex| matches!(names.identity(**vertex), Identity::New(_)));
        let make = &make;
        new.map(move |vertex| {
            let ends = nearest[vertex];
            make(*vertex, shared.entry(ends).or_insert_with(|| fields(world, ends, road.as_ref())).clone())
        })
    });
    per_network.collect()
}

/// For each junction the nearest place along the road and the next nearest, which at a dead end is the same.
fn nearest_two(graph: &Graph, network: &Network) -> FxHashMap<NodeIndex, [NodeId; 2]> {
    let mut nearest: FxHashMap<NodeIndex, [NodeId; 2]> = FxHashMap::default();
    let gates = network
        .gates
        .iter()
        .filter_map(|gate| Some((graph.far(*gate)?.vertex(), graph[gate.vertex()].origin?)));
    let mut queue: VecDeque<(NodeIndex, NodeId)> = gates.collect();
    while let Some((vertex, place)) = queue.pop_front() {
        match nearest.get_mut(&vertex) {
            None => _ = nearest.insert(vertex, [place; 2]),
            Some([first, second]) if first == second && *first != place => *second = place,
            Some(_) => continue,
        }
        let onward = graph
            .edges_at(vertex)
            .map(|(_, far)| far.vertex())
            .filter(|next| graph[*next].kind != Kind::Place);
        queue.extend(onward.map(|next| (next, place)));
    }
    nearest
}

pub(crate) fn fields(world: &World, [near, other]: [NodeId; 2], road: Option<&Json>) -> Fields {
    let [first, second] = [near.min(other), near.max(other)].map(|id| world[id].label());
    let named = road.and_then(|road| Fields::from_iter([("road", road)]).text("road").map(String::from));
    let way = match named {
        Some(name) => name,
        None if near == other => format!("path back to {first}"),
        None => format!("road between {first} and {second}"),
    };
    let members = [
        ("name", world[near].fields().get("name")),
        ("label", Some(format!("{first} ↔ {second} Junction").as_str().into())),
        ("act", world[near].fields().get("act")),
        ("text", Some(signpost(&way, &world[near]).as_str().into())),
        ("road", road.cloned()),
        ("junction", Some(true.into())),
        ("generated", Some(true.into())),
    ];
    members.iter().filter_map(|(key, value)| Some((*key, value.as_ref()?))).collect()
}

/// The road, the terrain, and a warning if the nearest place has a battle.
fn signpost(way: &str, nearest: &Node) -> String {
    let way = way.strip_prefix("The ").unwrap_or(way);
    let terrain = nearest
        .terrain()
        .map(|terrain| format!(" Terrain: {}.", terrain.replace('_', " ")))
        .unwrap_or_default();
    let warning = if nearest.fields().flag("battle") {
        format!(" Beware of foes at {}.", nearest.label())
    } else {
        String::new()
    };
    format!("Signpost says: The {way}.{terrain}{warning}")
}
