//! Counting arguments for one-way links, which hold however many of them crowd round a place.

use mesh_core::Side;

use super::{
    links::Links,
    model::{Model, Root},
};
use crate::graph::Graph;

/// Every side that no straight link can serve needs a junction before it, and a junction has one side that
/// faces each way. Of the guests that face one free side, all but one are such.
pub(super) fn by_headings(model: &Model) -> usize {
    let bent = model.roots.iter().filter(|root| root.least() > 0).flat_map(Root::ports);
    let sides: Vec<Side> =
        bent.chain(model.guests.iter().map(|guest| &guest.from)).map(|port| port.side()).collect();
    let mut faced: Vec<_> = model.guests.iter().filter_map(|guest| guest.facing).collect();
    faced.sort_unstable();
    faced.dedup();
    let needy = |side: Side| {
        let all = sides.iter().filter(|other| **other == side).count();
        all - faced.iter().filter(|port| port.side() == side.opposite()).count()
    };
    Side::ALL.into_iter().map(needy).max().unwrap_or(0)
}

/// A free side or a dead end takes in one one-way link, and each junction two more.
pub(super) fn by_arrivals(graph: &Graph, links: &Links, model: &Model) -> usize {
    let mut room = vec![0_i64; graph.len()];
    graph.vertices().for_each(|vertex| room[vertex.index()] = (!graph[vertex].fixed).len().into());
    links.dead_ends.iter().for_each(|port| room[port.vertex().index()] += 1);
    // A circuit is a network with no other root, and so takes in two more.
    let circuits = model.roots.contains(&Root::Circuits) || !links.forked.is_empty();
    links.one_way.iter().filter(|_| !circuits).for_each(|(_, to)| room[to.index()] -= 1);
    (room.into_iter().map(|room| (-room).max(0)).sum::<i64>() as usize).div_ceil(2)
}
