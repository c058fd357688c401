//! Which parts need a bridge.

use mesh_core::{NodeId, World};

use crate::{
    graph::{Doors, Parts},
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
