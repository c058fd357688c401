//! The zones of a world, and how they join.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::{Cell, Direction, NodeId, Side, World, Zone};

/// The name of the zone that takes the rooms which have none.
const REST: &str = "Elsewhere";

/// A world seen from far away: a place for each zone, and a line for each two that an exit joins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ZoneMap {
    /// The zones that have rooms, in file order. Rooms without a zone make a last one, whose id is empty.
    pub zones: Vec<MapZone>,
    /// The joins, in the order of their zones.
    pub joins: Vec<ZoneJoin>,
}

/// One zone of a [`ZoneMap`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapZone {
    /// The zone.
    pub zone: Zone,
    /// Its rooms, in file order.
    pub rooms: Vec<NodeId>,
    /// Where it is drawn, once `mesh_layout::zone_map` has given it a cell of its own.
    pub cell: Cell,
}

/// All the exits between two zones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ZoneJoin {
    /// The positions of the two among the zones, the lower first.
    pub zones: [usize; 2],
    /// How many exits leave each for the other.
    pub exits: [usize; 2],
    /// The sum of those exits' compass directions, each as one step from the first zone towards the second.
    pub bearing: Cell,
}

impl ZoneMap {
    /// The zones of a world and their joins, not yet laid out.
    pub fn of(world: &World) -> Self {
        let mut all = world.zones();
        let positions = FxHashMap::from_iter(all.iter().enumerate().map(|(at, zone)| (zone.id.clone(), at)));
        let mut rooms = vec![Vec::new(); all.len() + 1];
        for (id, _) in world.nodes() {
            rooms[world.zone(id).and_then(|zone| positions.get(&*zone).copied()).unwrap_or(all.len())]
                .push(id);
        }
        all.push(Zone { name: REST.into(), ..Zone::default() });
        let zones = all.into_iter().zip(rooms).filter(|(_, rooms)| !rooms.is_empty());
        let zones = zones.map(|(zone, rooms)| MapZone { zone, rooms, cell: Cell::default() }).collect();
        let map = Self { zones, joins: Vec::new() };

        let (zone_of, mut joins) = (map.zone_of_each(), BTreeMap::<_, ZoneJoin>::new());
        for (id, node) in world.nodes() {
            let links = node.targets().map(|(side, to)| (side.letter(), to));
            for (key, to) in
                links.chain(world.portals_from(id).iter().map(|portal| (&*portal.key, portal.to)))
            {
                let (from, to) = (zone_of[id.index()], zone_of[to.index()]);
                if from != to {
                    let zones = [from.min(to), from.max(to)];
                    let join = joins.entry(zones).or_insert(ZoneJoin { zones, ..ZoneJoin::default() });
                    join.exits[usize::from(from > to)] += 1;
                    join.bearing =
                        if from < to { join.bearing + step(key) } else { join.bearing - step(key) };
                }
            }
        }
        Self { joins: joins.into_values().collect(), ..map }
    }

    /// For each node of the world, the position of its zone.
    pub fn zone_of_each(&self) -> Vec<usize> {
        let mut zone_of = vec![0; self.zones.iter().map(|zone| zone.rooms.len()).sum()];
        for (at, zone) in self.zones.iter().enumerate() {
            zone.rooms.iter().for_each(|id| zone_of[id.index()] = at);
        }
        zone_of
    }
}

/// One step the way of an exit, which is no step unless that is a side or a diagonal.
fn step(key: &str) -> Cell {
    let is_compass = Direction::of_key(key).is_some() && key.chars().all(|letter| "NESW".contains(letter));
    let sides = Side::ALL.into_iter().filter(|side| is_compass && key.contains(side.letter()));
    sides.fold(Cell::default(), |step, side| step + side.offset(1))
}
