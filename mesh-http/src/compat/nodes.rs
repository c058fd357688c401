//! `/api/node` and `/api/nonce`

use std::sync::Arc;

use axum::http::StatusCode;
use mesh_core::{Cell, Code, Fields, Side, World, edit};
use mesh_layout::{Operation, ops};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    AtNode, Success, TAG, cell_of, chain,
    entity::{NodeEntity, extended},
    nonce::Nonces,
    success,
};
use crate::{
    api::{Answer, Api, Call, NoParams, Refusal, Reply, parse_json},
    world::{Mode, WorldFile},
};

struct Nodes {
    file: Arc<WorldFile>,
    nonces: Nonces,
}

pub(super) fn routes(api: &mut Api, file: &Arc<WorldFile>) {
    let nodes = Arc::new(Nodes { file: file.clone(), nonces: Nonces::default() });
    api.versioned(&nodes, TAG)
        .get(
            "codexGetNodeWithoutCode",
            "/api/node",
            "Always 400: the list is /api/list/node",
            |_, _: Call| -> Reply<()> {
                Err(Refusal::bad_request("name a node, as /api/node/CODE, or list them with /api/list/node"))
            },
        )
        .answers(&[])
        .post(
            "codexAddNode",
            "/api/node",
            "Add a place: code, name, label, act, and any of r, c, N, E, S, W and other fields",
            create,
        )
        .conditional()
        .answers(&[StatusCode::CREATED])
        .get("codexGetNode", "/api/node/{code}", "One node", read)
        .put(
            "codexUpdateNode",
            "/api/node/{code}",
            "Set fields and links. Null removes one, and autoJunction may be false",
            update,
        )
        .conditional()
        .delete("codexDeleteNode", "/api/node/{code}", "Delete a node", delete)
        .conditional()
        .reads_header("X-Nonce", "A nonce for this node, as `nonce` is.");
    api.on(&nodes, TAG).post(
        "codexMakeNonce",
        "/api/nonce",
        "A token for one delete, which is optional",
        nonce,
    );
}

const NEEDED: [&str; 4] = ["code", "name", "label", "act"];

/// A new node. Any other member is a link, such as `N`, or a field.
#[derive(Deserialize, JsonSchema)]
#[schemars(extend("required" = NEEDED, "additionalProperties" = true, "properties" = {
    "code": {"type": "string"},
    "name": {"description": "Its terrain."},
    "label": {},
    "act": {},
    "r": {"type": "integer"},
    "c": {"type": "integer"},
    "autoJunction": {"type": "boolean"},
}))]
struct NewNode(Fields);

/// The members of a body that are no fields of the node.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Directives {
    code: Option<Code>,
    r: Option<i32>,
    c: Option<i32>,
    auto_junction: Option<bool>,
}

#[derive(Serialize, JsonSchema)]
struct Created {
    code: Code,
    coords: Option<Cell>,
    #[serde(flatten)]
    node: NodeEntity,
    #[serde(flatten)]
    junctions: AutoJunctions,
}

#[derive(Serialize, JsonSchema)]
struct Updated {
    fields: Vec<FieldResult>,
    #[serde(flatten)]
    junctions: AutoJunctions,
}

#[derive(Serialize, JsonSchema)]
struct FieldResult {
    field: String,
    ok: bool,
    /// `link` or `field`.
    strategy: &'static str,
    inserted: bool,
    removed: bool,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct AutoJunctions {
    #[serde(skip_serializing_if = "Option::is_none")]
    auto_junction: Option<Code>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chain: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    auto_junctions_created: Vec<AutoJunction>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct AutoJunction {
    j_code: Code,
    direction: Side,
    target: Code,
    at: Option<Cell>,
}

#[derive(Deserialize, JsonSchema)]
struct Deleting {
    code: Code,
    nonce: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Deleted {
    was_entity: Fields,
}

#[derive(Deserialize, JsonSchema)]
struct NonceRequest {
    id: Code,
}

#[derive(Serialize, JsonSchema)]
struct Nonce {
    nonce: String,
}

impl AutoJunctions {
    /// Those of `junctions` that lie on the links which `fields` give the node `code`.
    fn of(after: &World, code: &Code, fields: &Fields, junctions: &[Code]) -> Self {
        let (mut created, mut first_chain) = (Vec::new(), None);
        let draft = edit::Draft::new(after);
        for (key, _) in fields.iter() {
            let Some(((direction, target), id)) =
                Side::parse(&key).zip(fields.text(&key)).zip(after.id(code))
            else {
                continue;
            };
            let road = Vec::from_iter(draft.road_from(id, direction).iter().map(|(_, id)| after[*id].code()));
            let end = road.iter().position(|code| code.as_str() == target).map_or(road.len(), |end| end + 1);
            for &junction in road[..end].iter().filter(|code| junctions.contains(code)) {
                first_chain
                    .get_or_insert_with(|| chain([code].into_iter().chain(road[..end].iter().copied())));
                let (j_code, target) = (junction.clone(), Code::from(&*target));
                created.push(AutoJunction { at: cell_of(after, junction), j_code, direction, target });
            }
        }
        Self {
            auto_junction: junctions.first().cloned(),
            chain: first_chain,
            auto_junctions_created: created,
        }
    }
}

fn without(body: &Fields, keys: &[&str]) -> Fields {
    extended(body, keys.iter().map(|key| (*key, None)))
}

fn read(nodes: &Nodes, call: Call<AtNode>) -> Reply<NodeEntity> {
    let now = nodes.file.snapshot()?;
    Ok(Answer::json(&NodeEntity::of(&now.world, &call.params.code)?)?.revision(now.revision))
}

fn create(nodes: &Nodes, call: Call<NoParams, NewNode>) -> Reply<Success<Created>> {
    let NewNode(body) = call.body;
    let Directives { code, r, c, auto_junction } = parse_json(body.to_string().as_bytes())?;
    let missing = NEEDED.into_iter().filter(|key| body.raw(key).is_none_or(|raw| raw == "null"));
    let missing = Vec::from_iter(missing).join(", ");
    let code = code
        .filter(|_| missing.is_empty())
        .ok_or_else(|| Refusal::bad_request(format_args!("the body lacks {missing}")))?;
    if r.is_some() != c.is_some() {
        return Err(Refusal::bad_request("give both r and c, or neither"));
    }
    let fields = without(&body, &["code", "r", "c", "autoJunction"]);
    let add = Operation::from(
        ops::Add::new(code.clone())
            .fields(fields.clone())
            .cell(r.zip(c).map(|(r, c)| Cell::new(r, c)))
            .auto_junction(auto_junction.unwrap_or(true)),
    );
    let created = nodes.file.operate(&add, &Mode::write(call.caller), |before, plan| {
        let after = before.apply(&plan.changes)?;
        let junctions = AutoJunctions::of(&after, &code, &fields, &plan.report.auto_junctions);
        Answer::json(&success(Created {
            coords: cell_of(&after, &code),
            node: NodeEntity::of(&after, &code)?,
            code,
            junctions,
        }))
    });
    Ok(created?.status(StatusCode::CREATED))
}

fn update(nodes: &Nodes, call: Call<AtNode, Fields>) -> Reply<Success<Updated>> {
    let (code, fields) = (call.params.code, without(&call.body, &["autoJunction"]));
    let auto_junction = call.body.raw("autoJunction") != Some("false");
    let set = Operation::from(ops::Set::new(code.clone(), fields.clone()).auto_junction(auto_junction));
    let updated = nodes.file.operate(&set, &Mode::write(call.caller), |before, plan| {
        let node = &before[edit::find(before, &code)?];
        let results = fields.iter().map(|(key, raw)| {
            let side = Side::parse(&key);
            let had = side.map_or(node.fields().raw(&key).is_some(), |side| node.link(side).is_some());
            let (strategy, removed) = (if side.is_some() { "link" } else { "field" }, raw == "null");
            FieldResult { field: key.into(), ok: true, strategy, inserted: !had && !removed, removed }
        });
        let junctions =
            AutoJunctions::of(&before.apply(&plan.changes)?, &code, &fields, &plan.report.auto_junctions);
        Answer::json(&success(Updated { fields: results.collect(), junctions }))
    });
    updated.map_err(|refusal| match refusal.status {
        // A body is written whole or not at all, so each of its fields has failed.
        StatusCode::BAD_REQUEST => {
            let failed = Vec::from_iter(fields.iter().map(|(key, _)| key));
            let results =
                Vec::from_iter(failed.iter().map(|field| serde_json::json!({"field": field, "ok": false})));
            Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, refusal.error)
                .with("results", results)
                .with("failed", failed)
        }
        _ => refusal,
    })
}

fn delete(nodes: &Nodes, call: Call<Deleting>) -> Reply<Success<Deleted>> {
    let Deleting { code, nonce } = call.params;
    let in_header =
        call.headers.get("x-nonce").map(|nonce| String::from_utf8_lossy(nonce.as_bytes()).into_owned());
    if in_header.or(nonce).is_some_and(|nonce| !nodes.nonces.redeem(&nonce, &code)) {
        return Err(Refusal::new(StatusCode::FORBIDDEN, "the nonce is used, too old or for another node"));
    }
    let deleted = nodes.file.operate(
        &Operation::from(ops::Delete::new(code.clone())),
        &Mode::write(call.caller),
        |before, _| Answer::json(&success(Deleted { was_entity: NodeEntity::of(before, &code)?.entity })),
    );
    deleted.or_else(|refusal| {
        let node = NodeEntity::of(&nodes.file.snapshot()?.world, &code)?;
        Err(refusal.with("blockedBy", node.meta.blocked_by).with("connections", node.connections))
    })
}

fn nonce(nodes: &Nodes, call: Call<NoParams, NonceRequest>) -> Reply<Success<Nonce>> {
    edit::find(&nodes.file.snapshot()?.world, &call.body.id)?;
    Answer::json(&success(Nonce { nonce: nodes.nonces.issue(call.body.id) }))
}
