//! The tools that show what is there: the world, a zone, a room, and a search.

use std::collections::BTreeMap;

use mesh_core::{
    Cell, Code, ExitRule, NodeId, World, edit, health,
    query::{self, NodeFilter},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    page::{Page, clipped, first, line},
    tool::{Call, Reply, Tool},
};

/// The most characters of a description, and of any other field.
const LONG_TEXT: usize = 4_000;
/// The most rooms that are shown around one, and the most of its exits, quests and the like.
const FEW: usize = 20;

/// A room in a list.
#[derive(Serialize)]
pub struct Row {
    code: Code,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    junction: bool,
    exits: BTreeMap<Code, Code>,
}

impl Row {
    pub fn of(world: &World, id: NodeId) -> Self {
        let node = &world[id];
        Self {
            code: node.code().clone(),
            label: Some(line(node.label())).filter(|label| *node.code() != label.as_str()),
            cell: node.cell().map(|Cell { r, c }| [r, c]),
            junction: node.is_junction(),
            exits: world.exits(id).take(FEW).map(|exit| (exit.key, exit.code)).collect(),
        }
    }
}

/// The counts of a world. One that has no map has no faults in it.
pub fn counts(summary: health::Summary, exits: ExitRule) -> Value {
    let is_unmapped = exits == ExitRule::Declared && summary.faults.unplaced == summary.nodes;
    let faults = summary.faults.iter().filter(|(_, count)| *count > 0 && !is_unmapped);
    json!({
        "rooms": summary.places,
        "junctions": summary.junctions,
        "outOfReach": summary.nodes - summary.reachable,
        "faults": Value::from_iter(faults.map(|(kind, count)| (kind.name(), count))),
    })
}

fn rows(world: &World, filter: &NodeFilter, offset: usize) -> Result<Page, edit::EditError> {
    let ids = query::list_nodes(world, filter)?.into_iter().filter_map(|row| world.id(&row.code));
    Ok(Page::of(ids, offset, |id| Row::of(world, id)))
}

/// Start here. Gives the world's size, rules and count of faults, the room where the player starts, and a page of
/// its zones.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Overview {
    /// The `nextOffset` of the page before.
    #[serde(default)]
    offset: usize,
}

impl Tool for Overview {
    const NAME: &str = "world";
    const TITLE: &str = "Look at the world";

    fn run(self, call: &Call) -> Reply {
        call.look(|world| {
            let rules = world.rules();
            Ok(json!({
                "counts": counts(health::check(world).summary(), rules.exits),
                "rules": {"exits": rules.exits, "maxGap": (rules.exits == ExitRule::Probe).then_some(rules.max_gap)},
                "hasCells": world.has_cells(),
                "start": world.hub().map(|hub| Row::of(world, hub)),
                "quests": world.quests().len(),
                "zones": Page::of(query::list_zones(world), self.offset, |mut zone| {
                    zone.name = line(&zone.name);
                    zone
                }),
            }))
        })
    }
}

/// Gives one zone: a page of its rooms with their exits, the exits that lead to other zones, and the next free room
/// number.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    /// Its id or its name, as `world` lists them.
    zone: String,
    /// The `nextOffset` of the page before.
    #[serde(default)]
    offset: usize,
}

impl Tool for Zone {
    const NAME: &str = "zone";
    const TITLE: &str = "Look at a zone";

    fn run(self, call: &Call) -> Reply {
        call.look(|world| {
            let zone = edit::find_zone(world, &self.zone)?;
            let ways_out = query::ways_out(world, &zone).into_iter().map(|(id, exit)| {
                let beyond = exit.to.and_then(|to| world.zone_name(to));
                format!(
                    "{} {} to {}, in {}",
                    world[id].code(),
                    exit.key,
                    exit.code,
                    beyond.as_deref().unwrap_or("no zone")
                )
            });
            Ok(json!({
                "id": *zone.id,
                "name": line(&zone.name),
                "numbers": zone.numbers,
                "nextNumber": world.free_code(Some(&zone)),
                "exitsOut": first(ways_out, FEW),
                "rooms": rows(world, &NodeFilter::default().zone(self.zone), self.offset)?,
            }))
        })
    }
}

/// Gives everything about one room: its description, fields, exits, doors, quests and faults, and the nearest rooms
/// around it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Room {
    /// Its code.
    code: Code,
    /// How many exits away to list other rooms. At most 20 are listed.
    #[serde(default = "two")]
    radius: u32,
    /// The `nextOffset` of the page of fields before.
    #[serde(default)]
    offset: usize,
}

fn two() -> u32 {
    2
}

impl Tool for Room {
    const NAME: &str = "room";
    const TITLE: &str = "Look at a room and its surroundings";

    fn run(self, call: &Call) -> Reply {
        call.look(|world| {
            let (id, detail) = (edit::find(world, &self.code)?, query::get_node(world, &self.code)?);
            let description = world.description(id);
            let fields = detail.fields.iter().filter(|(key, _)| detail.fields.text(key).as_ref() != Some(&description));
            let field = |(key, raw): (std::borrow::Cow<str>, &str)| {
                let whole = serde_json::from_str::<Value>(raw).ok().filter(|_| raw.len() <= LONG_TEXT);
                BTreeMap::from([(line(key), whole.unwrap_or_else(|| clipped(raw, LONG_TEXT).into()))])
            };
            let roads = detail.exits.iter().filter_map(|exit| Some((exit.side.letter(), exit.road_to.as_ref()?.0.as_str())));
            let faults = Vec::from_iter(detail.faults.iter().chain(detail.exits.iter().flat_map(|exit| &exit.fault)));
            let around = query::around(world, id, self.radius).skip(1).take(FEW);
            Ok(json!({
                "room": Row::of(world, id),
                "zone": detail.zone.as_ref().map(line),
                "level": world[id].level(),
                "pinned": detail.pin.is_some(),
                "reachable": detail.reachable,
                "description": clipped(&description, LONG_TEXT),
                "fields": Page::of(fields, self.offset, field),
                "roadsEndAt": Value::from_iter(roads),
                "quests": first(detail.quests.iter().map(|quest| format!("{}: {}", quest.id, quest.title)), FEW),
                "faults": first(faults.into_iter(), FEW),
                "around": Vec::from_iter(around.map(|id| Row::of(world, id))),
            }))
        })
    }
}

/// Finds rooms. A room must pass every test that is given, so with none this lists them all. Junctions are left out.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Search {
    /// Part of its title or code, in any case.
    title: Option<String>,
    /// Part of its description, in any case.
    description: Option<String>,
    /// Its terrain.
    terrain: Option<String>,
    /// Its zone's id or name.
    zone: Option<String>,
    /// Whether the player can get to it.
    reachable: Option<bool>,
    /// The `nextOffset` of the page before.
    #[serde(default)]
    offset: usize,
}

impl Tool for Search {
    const NAME: &str = "search";
    const TITLE: &str = "Search for rooms";

    fn run(self, call: &Call) -> Reply {
        let filter =
            NodeFilter::default().search(self.title).description(self.description).terrain(self.terrain);
        let filter = filter.zone(self.zone).reachable(self.reachable).junction(false);
        call.look(|world| Ok(json!({"rooms": rows(world, &filter, self.offset)?})))
    }
}
