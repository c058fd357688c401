//! What a part belongs near: the cities of its quests, and the other ends of its portals.

use std::cmp::Reverse;

use mesh_core::{NodeId, World};
use rustc_hash::{FxHashMap, FxHashSet};

/// How many of the other places of one quest count.
const NAMED: usize = 8;

pub(crate) struct Landmarks<'w> {
    world: &'w World,
    /// For each node the others that its quests name, the most named first.
    quests: FxHashMap<NodeId, Vec<NodeId>>,
    portals: FxHashMap<NodeId, Vec<NodeId>>,
}

impl<'w> Landmarks<'w> {
    pub fn of(world: &'w World) -> Self {
        let mut all = Self { world, quests: FxHashMap::default(), portals: FxHashMap::default() };
        for quest in world.quests() {
            let mut nodes: Vec<NodeId> = quest.nodes().filter_map(|code| world.id(&code)).collect();
            nodes.sort_by_key(|id| world[*id].pin().is_none());
            for id in &nodes {
                all.quests
                    .entry(*id)
                    .or_default()
                    .extend(nodes.iter().filter(|other| *other != id).take(NAMED));
            }
        }
        for others in all.quests.values_mut() {
            others.sort_unstable();
            let mut runs: Vec<&[NodeId]> = others.chunk_by(|a, b| a == b).collect();
            runs.sort_by_key(|run| Reverse(run.len()));
            *others = runs.into_iter().map(|run| run[0]).collect();
        }
        for portal in world.portals() {
            all.portals.entry(portal.to).or_default().push(portal.from);
            all.portals.entry(portal.from).or_default().push(portal.to);
        }
        all
    }

    /// The other places that the quests of these name. A pinned place is a city indeed, and comes first.
    pub fn cities(&self, members: impl IntoIterator<Item = NodeId>) -> Vec<NodeId> {
        let named = Vec::from_iter(members.into_iter().filter(|id| self.quests.contains_key(id)));
        let inside = FxHashSet::from_iter(&named);
        let mut cities = Vec::from_iter(
            named.iter().flat_map(|id| &self.quests[id]).filter(|id| !inside.contains(id)).copied(),
        );
        cities.sort_by_key(|city| self.world[*city].pin().is_none());
        cities
    }

    /// The other ends of their portals.
    pub fn doors(&self, members: impl Iterator<Item = NodeId>) -> impl Iterator<Item = NodeId> {
        members.filter_map(|id| self.portals.get(&id)).flatten().copied()
    }
}
