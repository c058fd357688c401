//! How many links lie between the hub and each node. A road of junctions counts as one link.

use std::collections::VecDeque;

use mesh_core::{NodeId, Side, World};

use super::target;

/// A breadth-first search from the entries, in which a step to a junction is free.
pub(crate) struct Depths {
    pub links: Vec<Option<u32>>,
    /// The nodes that it reached, in order, each with the last place before it.
    pub order: Vec<(NodeId, Option<NodeId>)>,
}

impl Depths {
    /// `onward` is given a node and its depth.
    pub fn search<I: IntoIterator<Item = NodeId>>(
        world: &World,
        is_junction: impl Fn(NodeId) -> bool,
        mut onward: impl FnMut(NodeId, u32) -> I,
    ) -> Self {
        let mut depths = Self { links: vec![None; world.len()], order: Vec::new() };
        let mut queue = VecDeque::from_iter(world.entries().map(|id| (id, 0, None)));
        while let Some((id, depth, before)) = queue.pop_front() {
            if depths.links[id.index()].is_some() {
                continue;
            }
            depths.links[id.index()] = Some(depth);
            depths.order.push((id, before));
            let place = if is_junction(id) { before } else { Some(id) };
            for next in onward(id, depth).into_iter().filter(|next| depths.links[next.index()].is_none()) {
                match is_junction(next) {
                    true => queue.push_front((next, depth, place)),
                    false => queue.push_back((next, depth + 1, place)),
                }
            }
        }
        depths
    }

    /// By the links and portals as they are written.
    pub fn as_written(world: &World, is_junction: impl Fn(NodeId) -> bool) -> Self {
        Self::search(world, is_junction, |id, _| exits(world, id))
    }
}

pub(crate) fn links(world: &World, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
    Side::ALL.into_iter().filter_map(move |side| target(world, &world[id], side))
}

/// Where a node's links and portals lead.
pub(crate) fn exits(world: &World, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
    links(world, id).chain(world.portals_from(id).iter().map(|portal| portal.to))
}

/// The places that these nodes are, or lead to through junctions alone.
pub(crate) fn places_from<'w>(
    world: &'w World,
    starts: impl IntoIterator<Item = NodeId>,
    is_junction: &'w impl Fn(NodeId) -> bool,
) -> impl Iterator<Item = NodeId> {
    let onward = move |id| links(world, id).filter(move |_| is_junction(id));
    mesh_core::traverse::breadth_first(starts, onward).filter(|id| !is_junction(*id))
}

/// For each node, the nodes from which `onward` leads to it.
pub(crate) struct Sources(Vec<(NodeId, NodeId)>);

impl Sources {
    pub fn new<I: Iterator<Item = NodeId>>(world: &World, onward: impl Fn(NodeId) -> I) -> Self {
        let mut pairs =
            Vec::from_iter(world.nodes().flat_map(|(from, _)| onward(from).map(move |to| (to, from))));
        pairs.sort_unstable();
        Self(pairs)
    }

    /// The nodes whose links have no way back.
    pub fn one_way(world: &World) -> Self {
        Self::new(world, |from| {
            links(world, from).filter(move |to| links(world, *to).all(|back| back != from))
        })
    }

    pub fn of(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        let rest = &self.0[self.0.partition_point(|(to, _)| *to < id)..];
        rest.iter().take_while(move |(to, _)| *to == id).map(|(_, from)| *from)
    }
}

/// The depths once every link has a way back.
pub(super) fn both_ways(world: &World, is_junction: impl Fn(NodeId) -> bool) -> Vec<Option<u32>> {
    let back = Sources::one_way(world);
    Depths::search(world, is_junction, |id, _| exits(world, id).chain(back.of(id))).links
}
