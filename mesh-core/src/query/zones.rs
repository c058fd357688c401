//! Listing zones.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::{Exit, NodeId, World, Zone, health};

/// A zone in brief.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ZoneRow {
    /// The name of its file, or else its own.
    pub id: String,
    /// What its builders call it.
    pub name: String,
    /// The first and the last number that its rooms may have.
    pub numbers: Option<[u32; 2]>,
    /// How many rooms it has.
    pub rooms: usize,
    /// How many of them the player can get to.
    pub reachable: usize,
}

/// Every zone, in file order.
pub fn list_zones(world: &World) -> Vec<ZoneRow> {
    let mut counts = FxHashMap::<_, [usize; 2]>::default();
    for ((id, _), unreached) in world.nodes().zip(health::check(world).unreached()) {
        if let Some([rooms, reachable]) = world.zone(id).map(|zone| counts.entry(zone).or_default()) {
            (*rooms, *reachable) = (*rooms + 1, *reachable + usize::from(!unreached));
        }
    }
    let rows = world.zones().into_iter().map(|zone| {
        let [rooms, reachable] = counts.get(&*zone.id).copied().unwrap_or_default();
        ZoneRow { id: zone.id.to_string(), name: zone.name, numbers: zone.numbers, rooms, reachable }
    });
    rows.collect()
}

/// The exits that lead out of a zone, each with the room that has it.
pub fn ways_out(world: &World, zone: &Zone) -> Vec<(NodeId, Exit)> {
    let rooms = world.nodes().map(|(id, _)| id).filter(|id| world.is_in(*id, zone));
    let exits = rooms.flat_map(|id| world.exits(id).map(move |exit| (id, exit)));
    exits.filter(|(_, exit)| exit.to.is_none_or(|to| !world.is_in(to, zone))).collect()
}
