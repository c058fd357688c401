//! The map of the zones, which is all that the front page loads.

use std::collections::BTreeMap;

use mesh_core::{
    Cell, World,
    query::{MapZone, ZoneMap},
    views,
};
use serde::Serialize;

use super::text::Prose;

const DEFAULT_TITLE: &str = "Atlas";

#[derive(Serialize)]
pub(super) struct Overview<'a> {
    pub title: String,
    zones: Vec<Summary<'a>>,
    /// Two zones, and how many exits leave each for the other.
    joins: Vec<[usize; 4]>,
    /// Each terrain with its colour.
    colours: Vec<(String, String)>,
}

#[derive(Serialize)]
struct Summary<'a> {
    id: &'a str,
    name: String,
    rooms: usize,
    /// Column and row.
    cell: [i32; 2],
    /// The commonest.
    terrain: String,
}

impl<'a> Overview<'a> {
    pub fn of(world: &World, map: &'a ZoneMap, cells: &[Cell], prose: &Prose, title: Option<&str>) -> Self {
        let name = |MapZone { zone, .. }: &MapZone| prose.title(&zone.name, &zone.id);
        let title = match (title, &map.zones[..]) {
            (Some(title), _) => title.into(),
            (None, [only]) if !only.zone.id.is_empty() => name(only),
            (None, _) => DEFAULT_TITLE.to_owned(),
        };
        let zones = map.zones.iter().zip(cells).map(|(zone, cell)| Summary {
            id: &zone.zone.id,
            name: if map.zones.len() == 1 && zone.zone.id.is_empty() { title.clone() } else { name(zone) },
            rooms: zone.rooms.len(),
            cell: [cell.c, cell.r],
            terrain: commonest_terrain(world, zone),
        });
        let joins = map.joins.iter().map(|join| [join.zones[0], join.zones[1], join.exits[0], join.exits[1]]);
        Self { zones: zones.collect(), joins: joins.collect(), colours: views::terrain_colours(world), title }
    }
}

fn commonest_terrain(world: &World, zone: &MapZone) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    for terrain in zone.rooms.iter().filter_map(|id| world[*id].terrain()) {
        *counts.entry(terrain).or_default() += 1;
    }
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(terrain, _)| terrain.into()).unwrap_or_default()
}
