//! Markers: the tables of a map's regions, the prompt for a turn, and its reply.

use centroids::{Atlas, KeyRule, Manifest, Map, MapError, Options, RegionKeys, Space, Warning};
use markers::{GameRules, GameState, Orders, TurnRequest, TurnResult};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, from_json, to_json};

/// How a map is read, and where its keys come from.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct RegionOptions {
    /// The coordinates are not degrees, as on a fantasy map.
    planar: bool,
    /// The properties to make keys from. By default they are those that look like country and name.
    key_from: Option<Vec<String>>,
    /// A property that holds each region's key already.
    key_property: Option<String>,
    /// The TopoJSON object to read. By default it is the one with the most polygons.
    object: Option<String>,
}

/// What a prompt says besides the game.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PromptOptions {
    /// What the player wants.
    orders: String,
    /// The id of the nation that gives the orders.
    nation: Option<String>,
    /// The setting and the tone, for the system message.
    scenario: String,
    /// The cap on markers, and the size of the prompt.
    rules: GameRules,
}

/// How a reply is applied.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ReplyOptions {
    /// The cap on markers, and whether the map is flat.
    rules: GameRules,
    /// Whether to throw if the turn has entries and none can be applied.
    strict: bool,
}

#[derive(Serialize)]
struct Regions<'a> {
    manifest: &'a Manifest,
    keys: &'a RegionKeys,
    warnings: &'a [Warning],
}

#[wasm_bindgen]
pub fn regions(map: &[u8], options: &str, earlier: &str) -> Result<String, Failure> {
    let RegionOptions { planar, key_from, key_property, object } = from_json("the options", options)?;
    let mut options = Options::new().keys(KeyRule::from_properties(key_property, key_from));
    (options.space, options.object) = (if planar { Space::Planar } else { Space::Degrees }, object);
    let earlier = from_json("the earlier keys", earlier)?;
    let atlas = Map::parse(map, &options).and_then(|map| Atlas::new(map, &options, &earlier));
    let atlas = atlas.map_err(|error| match error {
        MapError::Syntax { line, column, .. } => Failure::at(error, [line, column]),
        _ => Failure::new(error),
    })?;
    to_json(&Regions { manifest: atlas.manifest(), keys: atlas.keys(), warnings: &atlas.report().warnings })
}

#[wasm_bindgen]
pub fn prompt(state: &[u8], keys: &str, options: &str) -> Result<String, Failure> {
    let PromptOptions { orders, nation, scenario, rules } = from_json("the options", options)?;
    let (state, keys) = (read_state(state)?, from_json("the keys", keys)?);
    let orders = Orders::new(orders).with_nation(nation);
    let prompt = TurnRequest::new(&state, &keys, &orders, &rules).with_scenario(&scenario).prompt();
    to_json(&prompt.map_err(Failure::new)?)
}

#[wasm_bindgen(js_name = applyReply)]
pub fn apply_reply(state: &[u8], manifest: &str, reply: &[u8], options: &str) -> Result<String, Failure> {
    let ReplyOptions { rules, strict } = from_json("the options", options)?;
    let (mut state, manifest) = (read_state(state)?, from_json("the manifest", manifest)?);
    let applied = TurnResult::from_reply(reply).and_then(|turn| match strict {
        true => state.try_apply(&turn, &manifest, &rules),
        false => Ok(state.apply(&turn, &manifest, &rules)),
    });
    applied.map_err(|error| Failure::new(error.quoting(reply)))?;
    Ok(state.to_json())
}

fn read_state(json: &[u8]) -> Result<GameState, Failure> {
    GameState::from_json(json).map_err(|error| Failure::at(&error, error.position()))
}
