//! Which parts need a bridge, and what ties a part to the rest of the world.

use mesh_core::{NodeId, World};
use rustc_hash::FxHashMap;

use crate::{
    graph::{Doors, Graph, Kind, Parts},
    repair::p1_contract::vertex_of,
};

/// How the player gets to a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// It holds an entry, or portals lead to it from one.
    Already,
    ByBridge,
    /// By a portal from a part that gets a bridge, or with bridges turned off not at all.
    Later,
}

/// Gives a bridge to as few parts as will let portals reach the rest.
pub(crate) fn reach(world: &World, parts: &Parts, bridge: bool) -> Vec<Reach> {
    let part_of = |id: NodeId| parts.part_of(vertex_of(id));
    let doors = Doors::of(world, parts.len(), part_of);
    let mut reached = vec![false; parts.len()];
    world.entries().for_each(|id| _ = doors.flood(&mut reached, part_of(id)));
    let mut reach: Vec<Reach> =
        reached.iter().map(|reached| if *reached { Reach::Already } else { Reach::Later }).collect();
    if bridge {
        for root in doors.fewest_roots(&reached, 0..parts.len()) {
            reach[root] = Reach::ByBridge;
        }
    }
    reach
}

/// The places that quests and portals connect with each other.
pub(super) struct Ties {
    quests: FxHashMap<NodeId, Vec<NodeId>>,
    portals: FxHashMap<NodeId, Vec<NodeId>>,
}

impl Ties {
    pub fn of(world: &World) -> Self {
        let mut ties = Self { quests: FxHashMap::default(), portals: FxHashMap::default() };
        for quest in world.quests() {
            let mut nodes: Vec<NodeId> = quest.nodes().filter_map(|code| world.id(&code)).collect();
            // A pinned place is a city, and the best thing to be near.
            nodes.sort_by_key(|id| world[*id].pin().is_none());
            for id in &nodes {
                ties.quests.entry(*id).or_default().extend(nodes.iter().filter(|other| *other != id).take(4));
            }
        }
        for portal in world.portals() {
            ties.portals.entry(portal.to).or_default().push(portal.from);
            ties.portals.entry(portal.from).or_default().push(portal.to);
        }
        ties
    }

    /// The places outside a part that its quests name.
    pub fn quest_cities<'a>(&'a self, part: &'a Graph) -> impl Iterator<Item = NodeId> + 'a {
        let inside: rustc_hash::FxHashSet<NodeId> =
            places(part).filter(|id| self.quests.contains_key(id)).collect();
        tied(&self.quests, part).filter(move |id| !inside.contains(id))
    }

    /// The other ends of a part's portals.
    pub fn portal_ends<'a>(&'a self, part: &'a Graph) -> impl Iterator<Item = NodeId> + 'a {
        tied(&self.portals, part)
    }
}

pub(super) fn places(part: &Graph) -> impl Iterator<Item = NodeId> + '_ {
    part.vertices()
        .filter(|vertex| part[*vertex].kind == Kind::Place)
        .filter_map(|vertex| part[vertex].origin)
}

fn tied<'a>(ties: &'a FxHashMap<NodeId, Vec<NodeId>>, part: &'a Graph) -> impl Iterator<Item = NodeId> + 'a {
    places(part).filter_map(|id| ties.get(&id)).flatten().copied()
}
