//! Which node of the world each node of the graph is, and codes for those that are new.

use mesh_core::{Cell, Code, Json, NodeId, World};
use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Network;
use crate::{
    graph::{Graph, NodeIndex},
    repair::p1_contract::replaceable,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Identity {
    Old(NodeId),
    /// A position among the new codes.
    New(u32),
}

pub(super) struct Names {
    identities: Vec<Identity>,
    vertices: Vec<Option<NodeIndex>>,
    new_codes: Vec<Code>,
    /// The `road` name that each network inherits from the one that it replaces.
    pub roads: Vec<Option<Json>>,
}

impl Names {
    pub fn assign(world: &World, graph: &Graph, networks: &[Network], prune: bool) -> Self {
        let mut names = Self {
            identities: vec![Identity::New(u32::MAX); graph.len()],
            vertices: vec![None; world.len()],
            new_codes: Vec::new(),
            roads: Vec::new(),
        };
        for vertex in graph.vertices() {
            graph[vertex].origin.into_iter().for_each(|id| names.identify(vertex, id));
        }
        if networks.is_empty() {
            return names;
        }
        let old = OldRoads::of(world, prune);
        let mut free_codes = free_codes(world);
        for network in networks {
            let gates = network
                .gates
                .iter()
                .filter_map(|gate| world[graph[gate.vertex()].origin?].target(gate.side()));
            let replaced: Vec<usize> = gates.filter_map(|id| old.network(id)).collect();
            names.roads.push(replaced.iter().find_map(|network| old.names.get(network)).cloned());
            for &vertex in network.junctions.iter().filter(|vertex| graph[**vertex].origin.is_none()) {
                let was_here = old
                    .at
                    .get(&graph[vertex].cell)
                    .copied()
                    .filter(|id| names.vertices[id.index()].is_none());
                match was_here
                    .filter(|id| old.network(*id).is_some_and(|network| replaced.contains(&network)))
                {
                    Some(id) => names.identify(vertex, id),
                    None => {
                        names.identities[vertex.index()] = Identity::New(names.new_codes.len() as u32);
                        names.new_codes.extend(free_codes.next());
                    }
                }
            }
        }
        names
    }

    fn identify(&mut self, vertex: NodeIndex, id: NodeId) {
        self.identities[vertex.index()] = Identity::Old(id);
        self.vertices[id.index()] = Some(vertex);
    }

    pub fn identity(&self, vertex: NodeIndex) -> Identity {
        self.identities[vertex.index()]
    }

    /// Where a node of the world is now, unless it is gone.
    pub fn vertex(&self, id: NodeId) -> Option<NodeIndex> {
        self.vertices[id.index()]
    }

    pub fn code<'a>(&'a self, world: &'a World, vertex: NodeIndex) -> &'a Code {
        match self.identity(vertex) {
            Identity::Old(id) => world[id].code(),
            Identity::New(index) => &self.new_codes[index as usize],
        }
    }
}

/// The junctions that the world had.
struct OldRoads {
    junction: Vec<bool>,
    networks: UnionFind<usize>,
    at: FxHashMap<Cell, NodeId>,
    names: FxHashMap<usize, Json>,
}

impl OldRoads {
    fn of(world: &World, prune: bool) -> Self {
        let junction = replaceable(world, prune);
        let junctions = || world.nodes().filter(|(id, _)| junction[id.index()]);
        let mut networks = UnionFind::new(junctions().last().map_or(0, |(id, _)| id.index() + 1));
        for (id, node) in junctions() {
            node.targets()
                .filter(|(_, to)| junction[to.index()])
                .for_each(|(_, to)| _ = networks.union(id.index(), to.index()));
        }
        let at = junctions().filter_map(|(id, node)| Some((node.cell()?, id))).collect();
        let names = junctions()
            .filter_map(|(id, node)| Some((networks.find_mut(id.index()), node.fields().get("road")?)))
            .collect();
        Self { junction, networks, at, names }
    }

    fn network(&self, id: NodeId) -> Option<usize> {
        self.junction[id.index()].then(|| self.networks.find(id.index()))
    }
}

/// `J1`, `J2` and so on, leaving out every code that the world has or mentions.
pub(crate) fn free_codes(world: &World) -> impl Iterator<Item = Code> + use<> {
    let taken: FxHashSet<u64> =
        world.mentioned_codes().filter_map(|code| code.strip_prefix('J')?.parse().ok()).collect();
    (1..).filter(move |number| !taken.contains(number)).map(|number| format!("J{number}").into())
}
