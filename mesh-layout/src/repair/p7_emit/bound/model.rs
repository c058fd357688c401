//! What any repair of one part must look like, whatever sides and Ts the solver has chosen.
//!
//! A *network* is a connected set of junctions with the sides of places that it meets. No repair may add a
//! loop, and counting sides shows that each network then has exactly one [`Root`]. Its other sides are
//! [`Guest`]s. So two roots never share a junction, and their junctions can be added up.

use mesh_core::Side;
use petgraph::{algo::kosaraju_scc, graph::DiGraph};
use rustc_hash::FxHashMap;

use super::{
    hulls::corners,
    links::{Links, slot},
};
use crate::graph::{Graph, Kind, NodeIndex, Port, Sides};

/// How far chains of one-way links are followed. What lies beyond is taken to allow anything.
const MOST_PLACES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Root {
    /// A link and its way back.
    Corridor([Port; 2]),
    /// A link from a place to itself.
    DeadEnd(Port),
    /// A side without a link, at which guests may arrive.
    FreeSide(Port),
    /// All the networks in which guests of one strongly connected component lead round to each other.
    Circuits,
}

impl Root {
    pub fn ports(&self) -> &[Port] {
        match self {
            Self::Corridor(ports) => ports,
            Self::DeadEnd(port) | Self::FreeSide(port) => std::slice::from_ref(port),
            Self::Circuits => &[],
        }
    }

    /// The junctions that its sides alone call for.
    pub fn least(self) -> u32 {
        match self {
            Self::Corridor([a, b]) => corners(a.side(), b.side()),
            Self::DeadEnd(_) => 1,
            Self::FreeSide(_) | Self::Circuits => 0,
        }
    }
}

/// A link that may end at any side of its target, or join the network there. A two-way link counts as two
/// guests if other guests also lead from one of its ends to the other.
pub(super) struct Guest {
    pub from: Port,
    /// The side that it could reach with no junction.
    pub facing: Option<Port>,
    /// Each side of the target with each root that could be there. Empty if they are too many to list.
    pub ways: Vec<(Port, u32)>,
}

pub(super) struct Model {
    pub roots: Vec<Root>,
    pub guests: Vec<Guest>,
    /// For each node, the sides that have no link and at which nothing can arrive.
    pub walls: Vec<Sides>,
    /// For each root, the sides of its junctions that a guest might take.
    pub approaches: Vec<Sides>,
}

impl Model {
    pub fn new(graph: &Graph, links: &Links) -> Self {
        let mut onward: Vec<Vec<NodeIndex>> = vec![Vec::new(); graph.len()];
        let steps =
            links.one_way.iter().map(|(from, to)| [from.vertex(), *to]).chain(links.forked.iter().copied());
        steps.for_each(|[from, to]| onward[from.index()].push(to));
        let is_loose = |[a, b]: [NodeIndex; 2]| {
            let leads = |from: NodeIndex, to| {
                !onward[from.index()].is_empty()
                    && reached(&onward, from).is_none_or(|places| places.contains(&to))
            };
            leads(a, b) || leads(b, a)
        };
        let mut twins: Vec<[NodeIndex; 2]> = links.two_way.iter().map(|ports| ordered(*ports)).collect();
        twins.sort_unstable();
        let twins: Vec<_> = twins.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect();
        let (loose, firm): (Vec<[Port; 2]>, Vec<_>) = links.two_way.iter().partition(|ports| {
            twins.binary_search(&ordered(**ports)).is_ok() || is_loose(ports.map(Port::vertex))
        });
        let halves = loose.iter().flat_map(|&[a, b]| [(a, b.vertex()), (b, a.vertex())]);
        halves.clone().for_each(|(from, to)| onward[from.vertex().index()].push(to));
        let guests: Vec<(Port, NodeIndex)> = links.one_way.iter().copied().chain(halves).collect();

        let mut roots: Vec<Root> = firm.into_iter().map(Root::Corridor).collect();
        roots.extend(links.dead_ends.iter().copied().map(Root::DeadEnd));
        let free = |vertex: NodeIndex| {
            if graph[vertex].kind == Kind::Place { !graph[vertex].fixed } else { Sides::NONE }
        };
        let mut walls: Vec<Sides> = (0..graph.len()).map(NodeIndex::new).map(free).collect();
        links.forked.iter().for_each(|[vertex, _]| walls[vertex.index()] = Sides::NONE);
        for &(_, to) in &guests {
            roots.extend(
                std::mem::take(&mut walls[to.index()]).iter().map(|side| Root::FreeSide(to.port(side))),
            );
        }
        let guests =
            if guests.is_empty() { Vec::new() } else { seat(graph, links, &guests, &onward, &mut roots) };
        let unlisted = !links.forked.is_empty() || guests.iter().any(|guest| guest.ways.is_empty());
        let mut approaches = vec![if unlisted { !Sides::NONE } else { Sides::NONE }; roots.len()];
        for guest in &guests {
            guest
                .ways
                .iter()
                .for_each(|(_, root)| approaches[*root as usize].set(guest.from.side().opposite(), true));
        }
        Self { roots, guests, walls, approaches }
    }
}

fn ordered(ports: [Port; 2]) -> [NodeIndex; 2] {
    [ports[0].vertex().min(ports[1].vertex()), ports[0].vertex().max(ports[1].vertex())]
}

/// A place and those that guests lead on to from it, unless they are many.
fn reached(onward: &[Vec<NodeIndex>], start: NodeIndex) -> Option<Vec<NodeIndex>> {
    let places = mesh_core::traverse::breadth_first([start], |place| onward[place.index()].iter().copied());
    Some(Vec::from_iter(places.take(MOST_PLACES + 1))).filter(|places| places.len() <= MOST_PLACES)
}

/// Lists the ways of each guest, and adds the roots for their circuits.
fn seat(
    graph: &Graph,
    links: &Links,
    guests: &[(Port, NodeIndex)],
    onward: &[Vec<NodeIndex>],
    roots: &mut Vec<Root>,
) -> Vec<Guest> {
    let target: FxHashMap<Port, NodeIndex> = guests.iter().copied().collect();
    let mut root_at: Vec<Option<u32>> = vec![None; 4 * graph.len()];
    for (index, root) in roots.iter().enumerate() {
        root.ports().iter().for_each(|port| root_at[slot(*port)] = Some(index as u32));
    }
    let mut circuit: Vec<Option<u32>> = vec![None; graph.len()];
    let arcs = guests.iter().map(|(from, to)| (from.vertex().index() as u32, to.index() as u32));
    for component in
        kosaraju_scc(&DiGraph::<(), ()>::from_edges(arcs)).into_iter().filter(|all| all.len() > 1)
    {
        component.into_iter().for_each(|place| circuit[place.index()] = Some(roots.len() as u32));
        roots.push(Root::Circuits);
    }
    let mut forked = vec![false; graph.len()];
    links.forked.iter().for_each(|[vertex, _]| forked[vertex.index()] = true);
    let roots_of = |port: Port| -> Option<Vec<u32>> {
        let Some(to) = target.get(&port) else { return Some(vec![root_at[slot(port)]?]) };
        let places =
            reached(onward, *to).filter(|places| places.iter().all(|place| !forked[place.index()]))?;
        let at = |place: &NodeIndex| {
            Side::ALL.map(|side| root_at[slot(place.port(side))]).into_iter().chain([circuit[place.index()]])
        };
        let mut found: Vec<u32> = places.iter().flat_map(at).flatten().collect();
        found.sort_unstable();
        found.dedup();
        Some(found)
    };
    let guest = |&(from, to): &(Port, NodeIndex)| {
        let facing = to.port(from.side().opposite());
        let fits = !graph[to].fixed.has(facing.side()) || target.get(&facing) == Some(&from.vertex());
        let ways = Side::ALL.into_iter().try_fold(Vec::new(), |mut ways, side| {
            ways.extend(roots_of(to.port(side))?.into_iter().map(|root| (to.port(side), root)));
            Some(ways)
        });
        Guest { from, facing: fits.then_some(facing), ways: ways.unwrap_or_default() }
    };
    guests.iter().map(guest).collect()
}
