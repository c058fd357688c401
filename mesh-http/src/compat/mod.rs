//! The routes that existing clients use. This module maps their requests to the libraries' operations and
//! queries, and the results to the replies that they read. It does nothing else.

mod broken;
mod building;
mod entity;
mod lists;
mod nodes;
mod nonce;
mod roads;
mod survey;

use std::{borrow::Cow, sync::Arc};

use axum::http::StatusCode;
use mesh_core::{Cell, Code, Side, World, edit::RulesEdit};
use mesh_layout::Operation;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    api::{Answer, Api, Caller, Refusal},
    world::{Mode, WorldFile},
};

const TAG: &str = "Codex clients";
/// How many entries a list of suggestions has.
const SUGGESTED: usize = 10;

pub(crate) fn routes(api: &mut Api, file: &Arc<WorldFile>) {
    nodes::routes(api, file);
    lists::routes(api, file);
    building::routes(api, file);
    roads::routes(api, file);
    survey::routes(api, file);
    broken::routes(api, file);
}

#[derive(Deserialize, JsonSchema)]
struct AtNode {
    code: Code,
}

/// What any request to change the graph may add.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Terms {
    dry_run: Option<bool>,
    revision: Option<String>,
}

impl Terms {
    fn mode(self, dry_run_by_default: bool, mut caller: Caller) -> Mode {
        caller.revision = caller.revision.or(self.revision);
        Mode { dry_run: self.dry_run.unwrap_or(dry_run_by_default), caller }
    }
}

const OK_OR_CREATED: &[StatusCode] = &[StatusCode::OK, StatusCode::CREATED];

fn created_if<T>(created: bool, answer: Answer<T>) -> Answer<T> {
    answer.status(if created { StatusCode::CREATED } else { StatusCode::OK })
}

/// A reply with `"ok": true` before its own fields.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Ok{T}")]
struct Success<T> {
    ok: bool,
    #[serde(flatten)]
    reply: T,
}

fn success<T>(reply: T) -> Success<T> {
    Success { ok: true, reply }
}

fn cell_of(world: &World, code: &str) -> Option<Cell> {
    world[world.id(code)?].cell()
}

fn linked_sides(world: &World, code: &str) -> Vec<Side> {
    let id = world.id(code);
    Vec::from_iter(Side::ALL.into_iter().filter(|side| id.is_some_and(|id| world[id].link(*side).is_some())))
}

/// Codes as these clients show a road.
fn chain<'a>(codes: impl IntoIterator<Item = &'a Code>) -> String {
    Vec::from_iter(codes.into_iter().map(Code::as_str)).join(" → ")
}

/// The world after an operation, which is not written.
fn supposing(world: &World, operation: &Operation) -> Result<World, Refusal> {
    Ok(world.apply(&operation.plan(world)?.changes)?)
}

fn under(world: &World, rules: RulesEdit) -> Result<Cow<'_, World>, Refusal> {
    if rules == RulesEdit::default() {
        return Ok(Cow::Borrowed(world));
    }
    supposing(world, &Operation::Rules(rules)).map(Cow::Owned)
}
