//! The games in the file. A game's revision is the version of its state.

use markers::{
    Orders, TurnResult,
    game::{self, GameHost, GameView, Layers, UnplayedTurn},
    store::{GameSummary, StoreError, TurnOutcome, TurnRecord},
};
use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::api::{Answer, Call, Download, FileType, Refusal, Reply};

#[derive(Deserialize, JsonSchema)]
pub(super) struct Named {
    name: String,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct AtTurn {
    name: String,
    /// The latest, if it is left out.
    turn: Option<u64>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Export {
    name: String,
    /// The latest, if it is left out.
    turn: Option<u64>,
    layers: Option<Layers>,
    /// Its capitals, cities and ports as CSV, instead.
    #[serde(default)]
    cities: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Given {
    /// What the player wants.
    #[serde(default)]
    orders: String,
    /// The id or name of the nation that gives the orders, if it is not the game's player.
    nation: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[schemars(transform = lists_are_optional)]
pub(super) struct Turn(TurnResult);

/// A turn's own schema is for a model, and asks it for every list. The reader does without.
fn lists_are_optional(schema: &mut Schema) {
    schema.remove("required");
    if let Some(Value::Object(markers)) = schema.pointer_mut("/properties/markers") {
        markers.remove("required");
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct ModelName {
    /// It is `stub` if no model is set up.
    name: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Scenario {
    /// The game's own setting and rules, to add to the system message.
    scenario: String,
}

/// Something about a game, with the turn that it is waiting for.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Hosted{T}")]
pub(super) struct Hosted<T> {
    #[serde(flatten)]
    game: T,
    /// The pending turn, or the last if it failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    unplayed: Option<UnplayedTurn>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Cancelled {
    /// The turn that was pending or had failed, if there was one.
    unplayed: Option<UnplayedTurn>,
}

pub(super) struct GeoJsonOrCsv;

impl FileType for GeoJsonOrCsv {
    fn describe() -> Value {
        json!({
            "application/geo+json": {"schema": {"type": "object"}},
            "text/csv": {"schema": {"type": "string"}},
        })
    }
}

pub(super) fn listed(games: &GameHost) -> Result<Vec<Hosted<GameSummary>>, StoreError> {
    let hosted = |game: GameSummary| Hosted { unplayed: games.unplayed(&game.name), game };
    Ok(games.store().list()?.into_iter().map(hosted).collect())
}

pub(super) fn list(games: &GameHost, _: Call) -> Reply<Vec<GameSummary>> {
    Answer::json(&games.store().list()?)
}

pub(super) fn show(games: &GameHost, Call { params, .. }: Call<AtTurn>) -> Reply<Hosted<GameView>> {
    // In this order, a turn that ends meanwhile is seen as pending or as played, and never as neither.
    let (unplayed, game) =
        (games.unplayed(&params.name), game::view(games.store(), &params.name, params.turn)?);
    let version = game.state.version;
    Ok(Answer::json(&Hosted { game, unplayed })?.revision(version))
}

pub(super) fn regions(games: &GameHost, Call { params, .. }: Call<Named>) -> Reply<Map<String, Value>> {
    Answer::borrowed(&games.store().board(&params.name)?.keys)
}

pub(super) fn turn(games: &GameHost, call: Call<Named, Given>) -> Reply<TurnRecord> {
    let orders = Orders::new(call.body.orders).with_nation(call.body.nation);
    let record = games.play(&call.params.name, orders, version(call.caller.revision)?)?;
    Ok(Answer::json(&record)?.revision(record.version))
}

pub(super) fn cancel(games: &GameHost, Call { params, .. }: Call<Named>) -> Reply<Cancelled> {
    games.store().state(&params.name, None)?;
    Answer::json(&Cancelled { unplayed: games.cancel(&params.name) })
}

pub(super) fn apply(games: &GameHost, call: Call<Named, Turn>) -> Reply<TurnOutcome> {
    let outcome = game::edit(games.store(), &call.params.name, &call.body.0, version(call.caller.revision)?)?;
    Ok(Answer::json(&outcome)?.revision(outcome.record.version))
}

pub(super) fn undo(games: &GameHost, call: Call<Named>) -> Reply<TurnRecord> {
    Answer::json(&games.store().take_back(&call.params.name, version(call.caller.revision)?)?)
}

pub(super) fn scenario(
    games: &GameHost,
    Call { params, body, .. }: Call<Named, Scenario>,
) -> Reply<Scenario> {
    game::set_scenario(games.store(), &params.name, &body.scenario)?;
    Answer::json(&body)
}

pub(super) fn export(games: &GameHost, Call { params, .. }: Call<Export>) -> Reply<Download<GeoJsonOrCsv>> {
    if params.cities {
        let table = game::export_cities(games.store(), &params.name, params.turn)?;
        return Ok(Answer::download(&format!("{}.csv", params.name), "text/csv; charset=utf-8", table));
    }
    let geojson = game::export(games.store(), &params.name, params.turn, params.layers.unwrap_or_default())?;
    Ok(Answer::download(&format!("{}.geojson", params.name), "application/geo+json", geojson))
}

pub(super) fn model(games: &GameHost, _: Call) -> Reply<ModelName> {
    Answer::json(&ModelName { name: games.model().name().into() })
}

fn version(revision: Option<String>) -> Result<Option<u64>, Refusal> {
    let version = revision.map(|revision| revision.parse()).transpose();
    version.map_err(|_| Refusal::bad_request("a game's revision is the version of its state, a whole number"))
}
