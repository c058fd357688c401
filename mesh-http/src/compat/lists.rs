//! `/api/list` and `/api/quest`

use std::{collections::HashMap, sync::Arc};

use mesh_core::{
    Cell, Code, Fields, Json, Quest, Side, World,
    query::{self, NodeFilter, QuestFilter},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    TAG,
    entity::{Meta, Neighbour, QuestBrief, extended, json, not_found},
};
use crate::{
    api::{Answer, Api, Call, Refusal, Reply},
    world::WorldFile,
};

pub(super) fn routes(api: &mut Api, file: &Arc<WorldFile>) {
    api.versioned(file, TAG)
        .get("codexListNodes", "/api/list/node", "The nodes that pass every filter", nodes)
        .get("codexListQuests", "/api/list/quest", "The quests that pass every filter", quests)
        .get(
            "codexFindQuests",
            "/api/quest",
            "The same, with at least one filter",
            |file, call: Call<WhichQuests>| {
                if call.params == WhichQuests::default() {
                    return Err(Refusal::bad_request(
                        "give node, type or arc, or list them all with /api/list/quest",
                    ));
                }
                quests(file, call)
            },
        )
        .get("codexGetQuest", "/api/quest/{id}", "One quest", quest);
}

#[derive(Deserialize, JsonSchema)]
struct WhichNodes {
    act: Option<String>,
    terrain: Option<String>,
    node: Option<Code>,
    q: Option<String>,
    junction: Option<bool>,
    no_coords: Option<bool>,
    has_quests: Option<bool>,
    ids: Option<bool>,
}

#[derive(Default, PartialEq, Deserialize, JsonSchema)]
struct WhichQuests {
    node: Option<Code>,
    r#type: Option<String>,
    arc: Option<String>,
    q: Option<String>,
    act: Option<String>,
    npc: Option<String>,
    has_npc: Option<bool>,
    complete: Option<String>,
    monster: Option<String>,
    ids: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
struct AtQuest {
    id: String,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(rename = "ListOf{T}")]
enum List<T> {
    Rows(Vec<T>),
    Ids { count: usize, ids: Vec<String> },
}

#[derive(Serialize, JsonSchema)]
struct NodeBrief {
    id: Code,
    label: String,
    terrain: Option<String>,
    act: Option<Json>,
    coords: Option<Cell>,
    connections: Vec<Connection>,
    #[serde(rename = "_meta")]
    meta: Meta,
}

#[derive(Serialize, JsonSchema)]
struct Connection {
    dir: Side,
    to: Code,
}

#[derive(Serialize, JsonSchema)]
struct QuestEntity {
    /// The stored fields, with `id` and `nodeDetails`.
    entity: Fields,
    connections: QuestNodes,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct QuestNodes {
    activate_node: Option<Neighbour>,
    waypoint_node: Option<Neighbour>,
}

fn list<T>(rows: impl Iterator<Item = T>, ids: Option<bool>, id: fn(T) -> String) -> List<T> {
    if ids != Some(true) {
        return List::Rows(rows.collect());
    }
    let ids = Vec::from_iter(rows.map(id));
    List::Ids { count: ids.len(), ids }
}

fn nodes(file: &WorldFile, call: Call<WhichNodes>) -> Reply<List<NodeBrief>> {
    let now = file.snapshot()?;
    let WhichNodes { act, terrain, node, q: search, junction, no_coords, has_quests, ids } = call.params;
    let placed = no_coords.map(|none| !none);
    let filter = NodeFilter::default()
        .act(act)
        .terrain(terrain)
        .node(node)
        .search(search)
        .junction(junction)
        .placed(placed)
        .has_quests(has_quests);
    let mut starting: HashMap<Option<Code>, Vec<&Quest>> = HashMap::new();
    now.world.quests().iter().for_each(|quest| starting.entry(quest.start()).or_default().push(quest));
    let rows = query::list_nodes(&now.world, &filter)?.into_iter().filter_map(|row| {
        let id = now.world.id(&row.code)?;
        Some(NodeBrief {
            meta: Meta::of(&now.world, id, starting.remove(&Some(row.code.clone())).unwrap_or_default()),
            id: row.code,
            label: row.label,
            terrain: row.terrain,
            act: now.world[id].fields().get("act"),
            coords: row.cell,
            connections: row.links.into_iter().map(|(dir, to)| Connection { dir, to }).collect(),
        })
    });
    Ok(Answer::json(&list(rows, ids, |row| row.id.to_string()))?.revision(now.revision))
}

fn quests(file: &WorldFile, call: Call<WhichQuests>) -> Reply<List<QuestBrief>> {
    let now = file.snapshot()?;
    let WhichQuests { node, r#type, arc, q: search, act, npc, has_npc, complete, monster, ids } = call.params;
    let fields = [("type", r#type), ("act", act), ("npc", npc), ("complete", complete), ("monster", monster)];
    let fields =
        fields.into_iter().filter_map(|(key, wanted)| Some((key.to_owned(), wanted?))).collect::<Vec<_>>();
    let rows = query::list_quests(
        &now.world,
        &QuestFilter::default().node(node).search(search).arc(arc).fields(fields),
    )?;
    let rows = rows.iter().filter(|quest| has_npc.is_none_or(|has| has == quest.fields.flag("npc")));
    Ok(Answer::json(&list(rows.map(QuestBrief::from), ids, |row| row.id))?.revision(now.revision))
}

fn quest(file: &WorldFile, call: Call<AtQuest>) -> Reply<QuestEntity> {
    let now = file.snapshot()?;
    let world: &World = &now.world;
    let quest = query::get_quest(world, &call.params.id)
        .map_err(|error| not_found(error, world.quests().iter().map(|quest| quest.id.as_str())))?;
    let node = |key| Some(Neighbour::of(world, world.id(&quest.fields.text(key)?)?));
    let connections = QuestNodes { activate_node: node("activateNode"), waypoint_node: node("waypointNode") };
    let entity =
        extended(&quest.fields, [("id", json(&quest.id)), ("nodeDetails", json(&connections.activate_node))]);
    Ok(Answer::json(&QuestEntity { entity, connections })?.revision(now.revision))
}
