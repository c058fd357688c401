//! The routes that only read.

use std::sync::Arc;

use mesh_core::{
    Code, Direction, Rules, Side, World,
    diagnosis::Check,
    edit::EditError,
    formats::{self, Encoding, Holds, ReadOptions},
    health::Summary,
    query::{self, NodeDetail, NodeFilter, NodeRow, QuestFilter, QuestRow},
    store::{self, History},
    views::{self, Chart, View},
};
use mesh_layout::{LinkPreview, preview_link, read_cities_with, read_planar_cities, read_routes_with};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    WorldFile,
    scene::{self, Scene},
};
use crate::api::{Answer, Api, Call, NoParams, Refusal, Reply, Upload};

pub(super) fn routes(api: &mut Api, file: &Arc<WorldFile>) {
    api.versioned(file, "Looking")
        .get("getWorld", "/api/world", "The file, its revision, its rules and its health", status)
        .events("watchWorld", "/api/world/events", "The revision, now and whenever it changes", pulse)
        .get("checkWorld", "/api/world/check", "The faults and the suspect exits", check)
        .get("getScene", "/api/world/scene", "Every node and link, for drawing", scene)
        .get("getHistory", "/api/world/history", "The changes that undo and redo can reach", history)
        .get("getReachability", "/api/world/reachability", "What the player can get to", |file, _: Call| {
            ask(file, |world| Ok(query::reachability(world)))
        })
        .get("listNodes", "/api/world/nodes", "The nodes that pass every filter", nodes)
        .get("getNode", "/api/world/nodes/{code}", "Everything about one node", node)
        .get(
            "findOpenings",
            "/api/world/nodes/{code}/openings",
            "The nodes near one that have room",
            |file, call: Call<Around>| {
                ask(file, |world| {
                    query::find_open(
                        world,
                        &call.params.code,
                        call.params.radius.unwrap_or(query::DEFAULT_OPEN_RADIUS),
                    )
                })
            },
        )
        .get(
            "getStep",
            "/api/world/nodes/{code}/step/{side}",
            "Where the game takes a step",
            |file, call: Call<AtSide>| {
                ask(file, |world| query::step_toward(world, &call.params.code, call.params.side))
            },
        )
        .get(
            "getProspect",
            "/api/world/nodes/{code}/prospect/{side}",
            "The number and the neighbours of a new room there",
            |file, call: Call<AtSide>| {
                ask(file, |world| query::prospect(world, &call.params.code, call.params.side))
            },
        )
        .get("listQuests", "/api/world/quests", "The quests that pass every filter", quests)
        .get("getQuest", "/api/world/quests/{id}", "One quest", |file, call: Call<AtQuest>| {
            ask(file, |world| query::get_quest(world, &call.params.id))
        })
        .get(
            "findRoute",
            "/api/world/route",
            "The shortest walk between two nodes",
            |file, call: Call<Between>| {
                ask(file, |world| query::route(world, &call.params.from, &call.params.to))
            },
        )
        .get("previewLink", "/api/world/link-preview", "What it would take to link two nodes", link_preview)
        .post("drawChart", "/api/world/chart", "A map in text, as `mesh worldmap` draws it", chart)
        .post(
            "diffWorld",
            "/api/world/diff",
            "How the world differs from an older one, which is the body",
            diff,
        );
    api.on(&Arc::new(()), "Spreadsheets")
        .post(
            "readCities",
            "/api/tables/cities",
            "A spreadsheet as the `cities` of geo-seed",
            |_, call: Call<Encoded, Upload>| {
                let read = if call.params.planar { read_planar_cities } else { read_cities_with };
                Answer::json(&read(&call.body.0, &call.params.options()?).map_err(Refusal::bad_request)?)
            },
        )
        .post(
            "readRoutes",
            "/api/tables/routes",
            "A spreadsheet as the `routes` of highway",
            |_, call: Call<Encoded, Upload>| {
                Answer::json(
                    &read_routes_with(&call.body.0, &call.params.options()?).map_err(Refusal::bad_request)?,
                )
            },
        );
}

#[derive(Deserialize, JsonSchema)]
struct Encoded {
    /// The table's encoding, such as windows-1251. The default is a guess.
    encoding: Option<String>,
    /// Whether the cities are on a flat map, where any number is a latitude or a longitude.
    #[serde(default)]
    planar: bool,
}

impl Encoded {
    fn options(&self) -> Result<ReadOptions, Refusal> {
        let encoding = self.encoding.as_deref().map(str::parse::<Encoding>).transpose();
        Ok(ReadOptions::default()
            .encoding(encoding.map_err(|error| Refusal::bad_request(format_args!("encoding: {error}")))?))
    }
}

#[derive(Deserialize, JsonSchema)]
struct AtNode {
    code: String,
}

#[derive(Deserialize, JsonSchema)]
struct AtQuest {
    id: String,
}

#[derive(Deserialize, JsonSchema)]
struct AtSide {
    code: String,
    /// A side, or any other direction such as `U`.
    side: Direction,
}

#[derive(Deserialize, JsonSchema)]
struct Around {
    code: String,
    /// How many hops to look. The default is 8.
    radius: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
struct Between {
    from: String,
    to: String,
}

#[derive(Deserialize, JsonSchema)]
struct Linking {
    from: String,
    /// The default is the free side that best faces the target.
    side: Option<Side>,
    to: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct WhichQuests {
    /// A node that the quest names.
    node: Option<Code>,
    /// A part of its id or title.
    search: Option<String>,
    /// The start of its id.
    arc: Option<String>,
    r#type: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct HowMany {
    /// The most faults to list of each kind. The summary counts them all.
    per_kind: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ChartRequest {
    /// The default is the whole world.
    view: Option<View>,
    /// In characters. The default is 100.
    width: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
struct Status<'a> {
    /// The file's name.
    file: String,
    revision: String,
    hub: Option<&'a Code>,
    rules: &'a Rules,
    walkable: bool,
    summary: Summary,
    /// What its format can keep of a room.
    holds: Option<Holds>,
}

#[derive(Serialize, JsonSchema)]
struct WholeNode {
    #[serde(flatten)]
    node: NodeDetail,
    /// Each field's key and its JSON text as stored, for a client whose parser would round or reorder.
    raw: Vec<(String, String)>,
}

#[derive(Deserialize, JsonSchema)]
struct WhichZone {
    /// The one zone to draw. If it has no coordinates it is laid out, and nothing is saved.
    zone: Option<String>,
}

/// The data of an event about the world.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "WorldEvent")]
struct Pulse {
    #[serde(flatten)]
    reading: Reading,
    changes: u64,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Reading {
    Revision(String),
    /// The file cannot be read at the moment.
    Error(String),
}

fn ask<T: Serialize>(file: &WorldFile, question: impl FnOnce(&World) -> Result<T, EditError>) -> Reply<T> {
    let now = file.snapshot()?;
    Ok(Answer::json(&question(&now.world)?)?.revision(now.revision))
}

fn status(file: &WorldFile, _: Call) -> Reply<Status<'static>> {
    let now = file.snapshot()?;
    let status = Status {
        file: file.path().file_name().unwrap_or_default().to_string_lossy().into(),
        revision: now.revision.to_string(),
        hub: now.world.hub().map(|hub| now.world[hub].code()),
        rules: now.world.rules(),
        walkable: now.health().is_walkable(),
        summary: now.health().summary(),
        holds: now.format.holds(),
    };
    Ok(Answer::borrowed(&status)?.revision(now.revision))
}

fn pulse(file: &WorldFile) -> Pulse {
    let (now, changes) = file.counted_snapshot();
    let reading = match now {
        Ok(now) => Reading::Revision(now.revision.to_string()),
        Err(error) => Reading::Error(error.to_string()),
    };
    Pulse { reading, changes }
}

fn check(file: &WorldFile, call: Call<HowMany>) -> Reply<Check<'static>> {
    let now = file.snapshot()?;
    let checked = now.check().per_kind(call.params.per_kind.unwrap_or(usize::MAX));
    Ok(Answer::borrowed(&checked)?.revision(now.revision))
}

fn node(file: &WorldFile, call: Call<AtNode>) -> Reply<WholeNode> {
    ask(file, |world| {
        let node = query::get_node(world, &call.params.code)?;
        Ok(WholeNode { raw: node.fields.iter().map(|(key, raw)| (key.into(), raw.into())).collect(), node })
    })
}

fn scene(file: &WorldFile, call: Call<WhichZone>) -> Reply<Scene<'static>> {
    let now = file.snapshot()?;
    let answer =
        scene::of(&now.world, now.health(), call.params.zone.as_deref(), |scene| Answer::borrowed(&scene));
    Ok(answer?.revision(now.revision))
}

fn history(file: &WorldFile, _: Call) -> Reply<History> {
    // The revision is taken first, so the steps are never older than it.
    let now = file.snapshot();
    let answer = Answer::json(&store::history(file.path())?)?;
    Ok(match now {
        Ok(now) => answer.revision(now.revision),
        Err(_) => answer,
    })
}

fn nodes(file: &WorldFile, call: Call<NodeFilter>) -> Reply<Vec<NodeRow>> {
    ask(file, |world| query::list_nodes(world, &call.params))
}

fn quests(file: &WorldFile, call: Call<WhichQuests>) -> Reply<Vec<QuestRow>> {
    let WhichQuests { node, search, arc, r#type } = call.params;
    let fields = Vec::from_iter(r#type.map(|kind| ("type".to_owned(), kind)));
    ask(file, |world| {
        query::list_quests(world, &QuestFilter::default().node(node).search(search).arc(arc).fields(fields))
    })
}

fn link_preview(file: &WorldFile, call: Call<Linking>) -> Reply<LinkPreview> {
    let (now, Linking { from, side, to }) = (file.snapshot()?, call.params);
    Ok(Answer::json(&preview_link(&now.world, &from, side, &to)?)?.revision(now.revision))
}

fn chart(file: &WorldFile, call: Call<NoParams, ChartRequest>) -> Reply<Chart> {
    let ChartRequest { view, width } = call.body;
    ask(file, |world| {
        views::chart(world, &view.unwrap_or_default(), width.unwrap_or(views::DEFAULT_CHART_WIDTH))
    })
}

fn diff(file: &WorldFile, call: Call<NoParams, Upload>) -> Reply<query::Diff> {
    let older =
        formats::open_with(call.body.0.into(), &file.options).map_err(Refusal::bad_request)?.into_world();
    let older = file.exits.into_iter().fold(older, World::with_exits);
    ask(file, |world| Ok(query::diff(&older, world)))
}
