//! The engine and the prompt, for a game that keeps its own state.

use std::collections::BTreeMap;

use axum::body::Bytes;
use markers::{
    GameRules, GameState, MARKER_TYPES, Manifest, MarkerType, Orders, Prompt, Reason, RegionKeys, ReplyError,
    TurnRequest, TurnResult,
};
use schemars::{JsonSchema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::api::{Answer, Call, NoParams, Payload, Refusal, Reply, Upload};

/// A JSON body with the limit of an upload, because the keys of a world's provinces are over the usual one.
pub(super) struct Large<T>(T);

impl<T: Payload> Payload for Large<T> {
    const LIMIT: usize = Upload::LIMIT;

    fn parse(bytes: Bytes) -> Result<Self, Refusal> {
        T::parse(bytes).map(Self)
    }

    fn describe(schemas: &mut SchemaGenerator) -> Option<Value> {
        T::describe(schemas)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ToApply {
    state: GameState,
    /// A turn result, or a model's whole reply as text.
    turn: Value,
    /// The manifest. It need hold only the regions that the turn names.
    #[schemars(with = "Map<String, Value>")]
    centroids: Manifest,
    #[serde(default)]
    rules: GameRules,
    /// Refuse a turn that has entries of which none can be applied.
    #[serde(default)]
    strict: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ToPrompt {
    state: GameState,
    /// The content of the keys file.
    #[schemars(with = "Map<String, Value>")]
    keys: RegionKeys,
    /// What the player wants.
    #[serde(default)]
    orders: String,
    /// The id of the nation that gives the orders.
    nation: Option<String>,
    /// The game's own setting and rules, to add to the system message.
    #[serde(default)]
    scenario: String,
    #[serde(default)]
    rules: GameRules,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct MarkerLegend {
    types: Vec<MarkerLook>,
    /// The words for each reason for which an entry is dropped.
    reasons: BTreeMap<Reason, String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct MarkerLook {
    r#type: MarkerType,
    display_name: &'static str,
    color: &'static str,
    /// SVG path data in a square of 24 units, to be filled by the even-odd rule.
    icon: &'static str,
}

pub(super) fn apply(
    _: &(),
    Call { body: Large(mut body), .. }: Call<NoParams, Large<ToApply>>,
) -> Reply<GameState> {
    let reply = body.turn.as_str().map_or_else(|| body.turn.to_string(), str::to_owned);
    let refuse = |error: ReplyError| Refusal::bad_request(format_args!("turn: {}", error.quoting(&reply)));
    let turn = TurnResult::from_reply(&reply).map_err(refuse)?;
    if body.strict {
        body.state.try_apply(&turn, &body.centroids, &body.rules).map_err(refuse)?;
    } else {
        body.state.apply(&turn, &body.centroids, &body.rules);
    }
    Answer::json(&body.state)
}

pub(super) fn prompt(
    _: &(),
    Call { body: Large(body), .. }: Call<NoParams, Large<ToPrompt>>,
) -> Reply<Prompt> {
    let orders = Orders::new(body.orders).with_nation(body.nation);
    let request =
        TurnRequest::new(&body.state, &body.keys, &orders, &body.rules).with_scenario(&body.scenario);
    Answer::json(&request.prompt().map_err(Refusal::bad_request)?)
}

pub(super) fn schema(_: &(), _: Call) -> Reply<Value> {
    Answer::json(&markers::turn_schema())
}

pub(super) fn legend(_: &(), _: Call) -> Reply<MarkerLegend> {
    let look = |kind: MarkerType| MarkerLook {
        r#type: kind,
        display_name: kind.display_name(),
        color: kind.color(),
        icon: kind.icon(),
    };
    let reasons = Reason::ALL.iter().map(|&reason| (reason, reason.to_string())).collect();
    Answer::json(&MarkerLegend { types: MARKER_TYPES.map(look).into(), reasons })
}
