//! The level of each node. Links keep to a level, and the other exits get their rise wherever that allows.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
};

use mesh_core::{NodeId, World};
use petgraph::unionfind::UnionFind;

use crate::repair::p1_contract::ties::{Kind, Ties};

/// `votes` says how much a node's present level counts. Linked nodes take the level with the most votes.
pub(crate) fn assign(world: &World, ties: &Ties, votes: impl Fn(NodeId) -> usize) -> Vec<i32> {
    let mut floors = UnionFind::<usize>::new(world.len());
    for tie in ties.all.iter().filter(|tie| tie.kind.is_link()) {
        floors.union(tie.from.index(), tie.to.index());
    }
    let floors = floors.into_labeling();
    let floor = |id: NodeId| floors[id.index()];

    let mut tally = BTreeMap::<(usize, i32), usize>::new();
    for (id, node) in world.nodes().filter(|(id, _)| votes(*id) > 0) {
        let count = tally.entry((floor(id), node.level())).or_default();
        *count = count.saturating_add(votes(id));
    }
    let mut exits = BTreeMap::<(usize, usize, i32, Kind), usize>::new();
    for tie in world.nodes().flat_map(|(id, _)| ties.from(id)).filter(|tie| !tie.kind.is_link()) {
        *exits.entry((floor(tie.from), floor(tie.to), tie.rise, tie.kind)).or_default() += 1;
    }

    // A floor takes the best offer that reaches it: its own votes, and else the surest and most numerous exits.
    let voted = tally.into_iter().map(|((floor, level), votes)| (Reverse(None), votes, floor, level));
    let mut offers: BinaryHeap<_> = voted.collect();
    let mut seeds = world.hub().into_iter().chain(world.nodes().map(|(id, _)| id));
    let mut levels = vec![None; world.len()];
    let mut unvoted = || seeds.next().map(|id| (Reverse(None), 0, floor(id), 0));
    while let Some((.., floor, level)) = offers.pop().or_else(&mut unvoted) {
        if levels[floor].is_none() {
            levels[floor] = Some(level);
            let onward =
                exits.range((floor, 0, i32::MIN, Kind::Square)..).take_while(|(key, _)| key.0 == floor);
            offers.extend(
                onward.map(|(&(_, to, rise, kind), &count)| (Reverse(Some(kind)), count, to, level + rise)),
            );
        }
    }
    floors.iter().map(|floor| levels[*floor].unwrap_or_default()).collect()
}
