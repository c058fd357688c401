//! A game at one moment.

mod open;

use std::collections::BTreeMap;

pub use open::Extra;
use open::{Exact, Owners, deserialize_open};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Dropped, MarkerType, text};

/// Who holds what, and the markers. Members that this crate does not know survive reading and writing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct GameState {
    /// Goes up by one with each turn.
    pub version: u64,
    /// The number of the last turn. A new game is at 0.
    pub turn: u64,
    /// Each nation, by id.
    pub nations: BTreeMap<String, Nation>,
    /// The id of the nation that holds each region, by key. A region that is absent has no owner.
    pub owners: BTreeMap<String, String>,
    /// The markers, oldest first.
    pub markers: Vec<MapMarker>,
    /// What the last turn asked for in vain, for the next prompt. JSON has it only if there is any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dropped_operations: Vec<Dropped>,
    /// The game's own members.
    #[serde(flatten)]
    #[schemars(skip)]
    pub extra: Extra,
}

/// One side in a game.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Nation {
    /// Its name for people.
    pub name: String,
    /// Its colour, as in CSS.
    pub color: String,
    /// The game's own members.
    #[serde(flatten)]
    #[schemars(skip)]
    pub extra: Extra,
}

/// A named point in a region.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct MapMarker {
    /// Four letters that no other marker in the game has.
    pub id: String,
    /// What it stands for.
    #[serde(rename = "type")]
    pub kind: MarkerType,
    /// Its label.
    pub name: String,
    /// The region that it is in.
    pub region_key: String,
    /// Its latitude, or y on a planar map.
    pub lat: f64,
    /// Its longitude, or x on a planar map.
    pub lon: f64,
    /// The owner of its region.
    pub owner_nation_id: Option<String>,
    /// The turn that added it.
    pub placed_turn: u64,
    /// The game's own members.
    #[serde(flatten)]
    #[schemars(skip)]
    pub extra: Extra,
}

deserialize_open! { GameState, "a game state",
    required {
        version: "version" as u64, turn: "turn" as u64,
        nations: "nations" as BTreeMap<String, Nation>, owners: "owners" as Owners
    }
    optional { markers: "markers", dropped_operations: "droppedOperations" }
}

deserialize_open! { Nation, "a nation with a name and a color",
    required { name: "name" as String, color: "color" as String }
    optional {}
}

deserialize_open! { MapMarker, "a marker",
    required {
        id: "id" as String, kind: "type" as MarkerType, name: "name" as String,
        region_key: "regionKey" as String, lat: "lat" as Exact, lon: "lon" as Exact
    }
    optional { owner_nation_id: "ownerNationId", placed_turn: "placedTurn" }
}

/// Why a text is not a game state, with the line and column.
#[derive(Debug, thiserror::Error)]
#[error("this is not a game state: {0}")]
pub struct StateError(serde_json::Error);

impl StateError {
    /// The line and the column, each from 1.
    pub fn position(&self) -> [usize; 2] {
        [self.0.line(), self.0.column()]
    }
}

impl GameState {
    /// Reads a state from UTF-8, UTF-16 with a byte order mark, or an older encoding, which is guessed.
    ///
    /// # Errors
    /// If it is not JSON, or a member that this crate knows is missing or has the wrong form.
    pub fn from_json(json: &[u8]) -> Result<Self, StateError> {
        serde_json::from_str(&text::decode(json)).map_err(StateError)
    }

    /// The state as one line of JSON.
    pub fn to_json(&self) -> String {
        text::json(self)
    }

    /// The id of the nation that holds a region.
    pub fn owner_of(&self, region_key: &str) -> Option<&str> {
        self.owners.get(region_key).map(String::as_str)
    }

    /// How many regions each nation holds, by id. A nation with none has 0.
    pub fn region_counts(&self) -> BTreeMap<&str, usize> {
        let mut counts = BTreeMap::from_iter(self.nations.keys().map(|id| (id.as_str(), 0)));
        for owner in self.owners.values() {
            counts.entry(owner).and_modify(|count| *count += 1);
        }
        counts
    }
}

impl Nation {
    /// A nation with no members of the game's own.
    pub fn new(name: impl Into<String>, color: impl Into<String>) -> Self {
        Self { name: name.into(), color: color.into(), extra: Extra::default() }
    }
}
