//! The surroundings of a node.

use crate::{NodeId, World, traverse};

/// A node and those within `radius` exits of it, nearest first, whether or not the links are sound.
pub fn around(world: &World, id: NodeId, radius: u32) -> impl Iterator<Item = NodeId> {
    let onward = |id, hops: u32| world.exits(id).filter_map(move |exit| Some((exit.to?, hops + 1)));
    traverse::labelled([(id, 0)], onward).take_while(move |(_, hops)| *hops <= radius).map(|(id, _)| id)
}
