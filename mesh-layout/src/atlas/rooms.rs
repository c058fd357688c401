//! Every room's title and exits: what a search and a route need.

use mesh_core::{Code, Direction, Door, ExitDetail, NodeId, Side, World, edit::Draft, query::ZoneMap};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::text::{Prose, command};

/// The page knows a room by its position in these lists, in which each zone's rooms lie together.
#[derive(Default, Serialize)]
pub(super) struct Rooms<'a> {
    codes: Vec<&'a str>,
    titles: Vec<String>,
    /// For each room, three numbers an exit: its command, its target and its door.
    exits: Vec<Vec<usize>>,
    /// The twelve directions, and then the game's own commands.
    commands: Vec<String>,
    deadly: Vec<usize>,
    junctions: Vec<usize>,
    /// For each node, the keys of its exits in that order.
    #[serde(skip)]
    pub keys: Vec<Vec<Code>>,
    #[serde(skip)]
    pub unwalkable: usize,
}

impl<'a> Rooms<'a> {
    pub fn of(world: &'a World, map: &ZoneMap, prose: &Prose) -> Self {
        let ids = || map.zones.iter().flat_map(|zone| zone.rooms.iter().copied()).enumerate();
        let mut positions = vec![0; world.len()];
        ids().for_each(|(at, id)| positions[id.index()] = at);
        let mut rooms = Self {
            commands: Direction::all().map(|way| way.word().into()).collect(),
            keys: vec![Vec::new(); world.len()],
            ..Self::default()
        };
        let mut commands = FxHashMap::from_iter(Direction::all().map(|way| Code::from(way.key())).zip(0..));
        let draft = Draft::new(world);
        for (at, id) in ids() {
            let (node, mut exits) = (&world[id], Vec::new());
            let ways = walkable(&draft, id);
            rooms.unwalkable += world.exits(id).count().saturating_sub(ways.len());
            for (key, to) in ways {
                let command = *commands.entry(key.clone()).or_insert_with(|| {
                    rooms.commands.push(command(&key));
                    rooms.commands.len() - 1
                });
                exits.extend([
                    command,
                    positions[to.index()],
                    door(ExitDetail::of(node.fields(), &key).door),
                ]);
                rooms.keys[id.index()].push(key);
            }
            rooms.codes.push(node.code());
            rooms.titles.push(prose.title(&node.label(), node.code()));
            rooms.exits.push(exits);
            rooms.deadly.extend(world.is_death_trap(id).then_some(at));
            rooms.junctions.extend(node.is_junction().then_some(at));
        }
        rooms
    }
}

/// The exits that take a player somewhere, as for [`mesh_core::query::route`].
fn walkable(draft: &Draft<'_>, id: NodeId) -> Vec<(Code, NodeId)> {
    let links =
        Side::ALL.into_iter().filter_map(|side| Some((side.letter().into(), draft.walks_to(id, side)?)));
    links.chain(draft.world().portals_from(id).iter().map(|portal| (portal.key.clone(), portal.to))).collect()
}

fn door(door: Option<Door>) -> usize {
    match door {
        None => 0,
        Some(Door::Open) => 1,
        Some(Door::Locked) => 3,
        Some(_) => 2,
    }
}
