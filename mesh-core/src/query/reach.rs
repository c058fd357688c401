//! What the player can get to, and the clusters of what is left.

use petgraph::unionfind::UnionFind;
use serde::Serialize;

use crate::{Code, ExitRule, NodeId, Side, World, health};

/// How much of a world the player can get to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Reachability {
    /// Where the player starts.
    pub hub: Option<Code>,
    /// The number of nodes.
    pub total: usize,
    /// How many of them can be reached over sound links and portals.
    pub reachable: usize,
    /// How many of those have 0, 1, 2, 3 and 4 links.
    pub by_degree: [usize; 5],
    /// The rest, largest cluster first.
    pub clusters: Vec<Cluster>,
}

/// Unreachable nodes that are linked with each other.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Cluster {
    /// The nodes, in file order.
    pub nodes: Vec<Code>,
    /// The quests that start in it.
    pub quests: Vec<String>,
    /// Whether a link joins it to a reachable node, so that mending links is enough.
    pub behind_broken_link: bool,
}

/// What the player can get to.
pub fn reachability(world: &World) -> Reachability {
    let health = health::check(world);
    let unreached = health.unreached();
    let links = || world.nodes().flat_map(|(id, node)| node.targets().map(move |(_, target)| [id, target]));
    let is_declared = world.rules().exits == ExitRule::Declared;
    let portals = world.portals().iter().filter(|_| is_declared).map(|portal| [portal.from, portal.to]);
    let mut parts = UnionFind::new(world.len());
    for [a, b] in links().chain(portals).filter(|ends| ends.iter().all(|id| unreached[id.index()])) {
        parts.union(a.index(), b.index());
    }
    let parts = parts.into_labeling();
    let part = |id: NodeId| parts[id.index()];

    let mut clusters = std::collections::BTreeMap::<usize, Cluster>::new();
    let mut by_degree = [0; 5];
    for (id, node) in world.nodes() {
        match unreached[id.index()] {
            true => clusters.entry(part(id)).or_default().nodes.push(node.code().clone()),
            false => by_degree[Side::ALL.into_iter().filter_map(|side| node.link(side)).count()] += 1,
        }
    }
    for id in links().filter(|[a, b]| !is_declared && unreached[a.index()] != unreached[b.index()]).flatten()
    {
        clusters.entry(part(id)).and_modify(|cluster| cluster.behind_broken_link = true);
    }
    for (quest, id) in world.quests().iter().filter_map(|quest| Some((quest, world.id(&quest.start()?)?))) {
        clusters.entry(part(id)).and_modify(|cluster| cluster.quests.push(quest.id.clone()));
    }
    let mut clusters = Vec::from_iter(clusters.into_values());
    clusters
        .sort_by_cached_key(|cluster| (std::cmp::Reverse(cluster.nodes.len()), world.id(&cluster.nodes[0])));
    let hub = world.hub().map(|hub| world[hub].code().clone());
    Reachability { hub, total: world.len(), reachable: health.summary().reachable, by_degree, clusters }
}
