//! The routes that change the world: one for each operation, and undo and redo.

use std::{path::Path, sync::Arc};

use axum::http::StatusCode;
use centroids::{Map, Options, Space};
use mesh_core::{
    Change, Fields, Plan,
    store::{self, HistoryStep, Revision, StoreError},
};
use mesh_layout::{GeoSeed, Landmass, Operation, OperationReport};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Mode, WorldFile};
use crate::api::{Answer, Api, Call, Refusal, Reply, Upload, parse_json, variant_names};

const IN_WORDS: usize = 200;

pub(super) fn routes(api: &mut Api, file: &Arc<WorldFile>) {
    api.versioned(file, "Editing")
        .post("run", "/api/world/operations/{name}", "The changes and their report", operate)
        .conditional()
        .for_each_variant::<Operation>()
        .post(
            "setLand",
            "/api/world/land",
            "Geo-seed again, with the land of this GeoJSON or TopoJSON file",
            land,
        )
        .conditional()
        .post("undo", "/api/world/undo", "Take back the last change", |file, call| {
            travel(file, call, store::undo, store::preview_undo)
        })
        .conditional()
        .post("redo", "/api/world/redo", "Repeat the change that was last undone", |file, call| {
            travel(file, call, store::redo, store::preview_redo)
        })
        .conditional();
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Named {
    name: String,
    /// Say what would change, and write nothing.
    #[serde(default)]
    dry_run: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Trial {
    /// Say which step it would be, and write nothing.
    #[serde(default)]
    dry_run: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct LandOptions {
    /// Whether the map is flat, and its coordinates are not degrees.
    #[serde(default)]
    planar: bool,
    /// Say what would change, and write nothing.
    #[serde(default)]
    dry_run: bool,
}

/// What an operation changed, or would change.
#[derive(Serialize, JsonSchema)]
pub(super) struct Outcome<'a> {
    /// Its title in the history.
    operation: String,
    /// Whether the changes are on disk.
    written: bool,
    changes: &'a [Change],
    /// The first two hundred of them, each as a line of text.
    words: Vec<String>,
    /// The names of the files that change. A plan has them with its scene.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    files: Vec<String>,
    #[serde(flatten)]
    report: &'a OperationReport,
}

impl<'a> Outcome<'a> {
    pub fn new(operation: &Operation, plan: &'a Plan<OperationReport>, written: bool) -> Self {
        let (Plan { changes, report }, operation) = (plan, operation.to_string());
        let words = changes.iter().take(IN_WORDS).map(Change::to_string).collect();
        Self { operation, written, changes, words, files: Vec::new(), report }
    }

    pub fn saved(self, (revision, files): (Revision, Vec<String>)) -> Reply<Outcome<'static>> {
        Ok(Answer::borrowed(&Self { files, ..self })?.revision(revision))
    }
}

fn operate(file: &WorldFile, call: Call<Named, Fields>) -> Reply<Outcome<'static>> {
    let Named { name, dry_run } = call.params;
    let operation: Operation =
        parse_json(format!("{{{}:{}}}", json!(name), call.body).as_bytes()).map_err(|refusal| {
            match variant_names::<Operation>().contains(&name) {
                true => refusal,
                false => Refusal::new(StatusCode::NOT_FOUND, format_args!("there is no operation {name:?}")),
            }
        })?;
    run(file, &operation, &Mode { dry_run, caller: call.caller })
}

fn run(file: &WorldFile, operation: &Operation, mode: &Mode) -> Reply<Outcome<'static>> {
    file.edit(mode, |edit| {
        let plan = file.plan(operation, edit.world(), mode)?;
        let saved = mode
            .commit(edit, operation, &plan.changes)
            .map_err(|refusal| file.with_step(operation, refusal))?;
        Outcome::new(operation, &plan, !mode.dry_run).saved(saved)
    })
}

/// A map is too large for the body of an operation, and so comes as a file.
fn land(file: &WorldFile, call: Call<LandOptions, Upload>) -> Reply<Outcome<'static>> {
    let LandOptions { planar, dry_run } = call.params;
    let planar = planar || file.snapshot()?.world.geography().is_ok_and(|kept| kept.planar);
    let options = Options::new().space(if planar { Space::Planar } else { Space::Degrees });
    let map = Map::parse(&call.body.0, &options).map_err(Refusal::bad_request)?;
    let land = Landmass::from_iter(map.regions().iter().map(|region| region.geometry().clone()));
    let operation = Operation::from(GeoSeed::default().land(land).planar(planar));
    run(file, &operation, &Mode { dry_run, caller: call.caller })
}

type Way = fn(&Path) -> Result<HistoryStep, StoreError>;

fn travel(file: &WorldFile, call: Call<Trial>, take: Way, preview: Way) -> Reply<HistoryStep> {
    let way = if call.params.dry_run { preview } else { take };
    let (step, revision) = file.travel(&Mode { dry_run: call.params.dry_run, caller: call.caller }, way)?;
    Ok(Answer::json(&step)?.revision(revision))
}
