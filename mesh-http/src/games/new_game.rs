//! Starting a game on a map.

use axum::http::StatusCode;
use markers::{
    GameRules,
    game::{GameHost, GameSetup, MapNations, NewGame},
    store::GameSummary,
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::anchors::key_rule;
use crate::api::{Answer, Call, Reply, Upload};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Start {
    name: String,
    /// The property that names each region's nation.
    nations_from: Option<String>,
    /// The id or name of the player's nation.
    player: Option<String>,
    /// The properties to make region keys from, with commas between them.
    key_from: Option<String>,
    /// A property that holds each region's key already.
    key_property: Option<String>,
    /// The TopoJSON object to read.
    object: Option<String>,
    /// The coordinates are not degrees.
    #[serde(default)]
    planar: bool,
    /// The most markers.
    cap: Option<usize>,
    /// The most bytes in the payload of a prompt.
    budget: Option<usize>,
    /// The game's own setting and rules, to add to the system message.
    scenario: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Survey {
    /// The property that names each region's nation.
    nations_from: Option<String>,
    /// The TopoJSON object to read.
    object: Option<String>,
    /// The coordinates are not degrees.
    #[serde(default)]
    planar: bool,
}

pub(super) fn start(games: &GameHost, Call { params, body, .. }: Call<Start, Upload>) -> Reply<GameSummary> {
    let mut setup = GameSetup::default();
    setup.nations_from = params.nations_from;
    setup.player = params.player;
    setup.scenario = params.scenario.unwrap_or_default();
    setup.rules = GameRules::default()
        .with_planar(params.planar)
        .with_cap(params.cap.unwrap_or(GameRules::DEFAULT_CAP))
        .with_budget(params.budget.unwrap_or(GameRules::DEFAULT_BUDGET));
    setup.map.object = params.object;
    setup.map.keys = key_rule(params.key_property, params.key_from);
    let summary = NewGame::from_map(&body.0, &setup)?.save(games.store(), &params.name)?;
    Ok(Answer::json(&summary)?.status(StatusCode::CREATED).revision(summary.version))
}

pub(super) fn nations(_: &(), Call { params, body, .. }: Call<Survey, Upload>) -> Reply<MapNations> {
    let mut setup = GameSetup::default().with_rules(GameRules::default().with_planar(params.planar));
    setup.nations_from = params.nations_from;
    setup.map.object = params.object;
    Answer::json(&MapNations::of(&body.0, &setup)?)
}
