//! The author's links, read back from the edges that contraction made of them.

use mesh_core::{NodeId, Side};
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::hulls::corners;
use crate::graph::{Constraints, Graph, Kind, NodeIndex, Port};

#[derive(Default)]
pub(super) struct Links {
    pub two_way: Vec<[Port; 2]>,
    pub dead_ends: Vec<Port>,
    pub one_way: Vec<(Port, NodeIndex)>,
    /// Steps that lead round the places of each old road with forks, of which nothing more is assumed.
    pub forked: Vec<[NodeIndex; 2]>,
}

impl Links {
    pub fn of(graph: &Graph, constraints: &Constraints) -> Self {
        let is_place = |vertex: NodeIndex| graph[vertex].kind == Kind::Place;
        let target = |port: Port| constraints.one_way.get(&(graph[port.vertex()].origin?, port.side()));
        let mut networks = UnionFind::<u32>::new(4 * graph.len());
        let key = |port: Port| {
            slot(if is_place(port.vertex()) { port } else { port.vertex().port(Side::N) }) as u32
        };
        graph.edges().for_each(|(a, b)| _ = networks.union(key(a), key(b)));
        let ends = graph.edges().flat_map(|(a, b)| [a, b]);
        let mut ends: Vec<(u32, Port)> = ends.map(|port| (networks.find_mut(key(port)), port)).collect();
        ends.sort_unstable();

        let mut links = Self::default();
        let mut vertex_of: FxHashMap<NodeId, NodeIndex> = FxHashMap::default();
        for network in ends.chunk_by(|a, b| a.0 == b.0) {
            let (mut mutual, mut arrivals, mut stubs, mut old_stubs) = (Vec::new(), 0, 0, 0);
            let places = || network.iter().map(|(_, port)| port.vertex()).filter(|vertex| is_place(*vertex));
            for &(_, port) in network {
                let node = &graph[port.vertex()];
                match node.kind {
                    Kind::Place if !node.fixed.has(port.side()) => arrivals += 1,
                    Kind::Place if target(port).is_none() => mutual.push(port),
                    Kind::Stub if node.origin.is_some() => old_stubs += 1,
                    Kind::Stub => stubs += 1,
                    _ => {}
                }
            }
            if mutual.len() < places().count() {
                vertex_of.extend(places().filter_map(|vertex| Some((graph[vertex].origin?, vertex))));
                let guest = |&(_, port): &(u32, Port)| Some((port, *vertex_of.get(target(port)?)?));
                links.one_way.extend(network.iter().filter_map(guest));
            }
            match (&mutual[..], arrivals + old_stubs, stubs) {
                ([], ..) => {}
                (&[port], 0, 1..) => links.dead_ends.push(port),
                (&[a, b], 0, 0) if a.vertex() != b.vertex() => links.two_way.push([a, b]),
                _ => links.forked.extend(places().zip(places().cycle().skip(1)).map(<[_; 2]>::from)),
            }
        }
        links
    }

    /// The junctions that dead ends and bent corridors need, one each.
    ///
    /// This holds even where one-way links lead round in a circle. A network that serves such a circle saves a
    /// loop, which lets two others merge, but it needs a junction itself.
    pub fn by_networks(&self) -> usize {
        self.dead_ends.len() + self.two_way.iter().filter(|[a, b]| corners(a.side(), b.side()) > 0).count()
    }
}

/// A port's index in a table with four entries for each node.
pub(super) fn slot(port: Port) -> usize {
    4 * port.vertex().index() + port.side() as usize
}
