//! What the store keeps about a game.

use centroids::{Manifest, RegionKeys};
use fnv::FnvHashSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Aliases, Dropped, GameRules, GameState, MapMarker, Mention, Orders};

/// What no turn changes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Board {
    /// The regions.
    pub keys: RegionKeys,
    /// The cap, the budget and whether the map is flat.
    pub rules: GameRules,
    /// The id of the nation that gives the orders, unless they name another.
    pub player: Option<String>,
    /// The game's own setting and rules, which are added to the system message.
    pub scenario: String,
    /// The other names of its nations and regions.
    pub aliases: Aliases,
}

impl Board {
    /// A board with no player, scenario or aliases.
    pub fn new(keys: RegionKeys, rules: GameRules) -> Self {
        Self { keys, rules, player: None, scenario: String::new(), aliases: Aliases::default() }
    }

    /// The anchors of its regions.
    pub fn manifest(&self) -> Manifest {
        self.keys.iter().map(|(key, region)| (key.to_owned(), region.anchor)).collect()
    }
}

/// A game in a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct GameSummary {
    /// Its name.
    pub name: String,
    /// Its last turn.
    pub turn: u64,
    /// The version of its state.
    pub version: u64,
    /// How many regions it has.
    pub regions: usize,
    /// How many nations it has.
    pub nations: usize,
    /// How many markers it has.
    pub markers: usize,
}

/// Who decided a turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[non_exhaustive]
pub enum TurnSource {
    /// Nobody: it is the state that the game began with.
    Start,
    /// A model.
    Model {
        /// The model's name.
        name: String,
    },
    /// A person or a program, which gave the result itself.
    Hand,
    /// A script that was written beforehand.
    Scripted,
}

/// One turn in a game's history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TurnRecord {
    /// Its number.
    pub turn: u64,
    /// The version of the state that it left.
    pub version: u64,
    /// Who decided it.
    pub source: TurnSource,
    /// What the player asked for.
    pub orders: Orders,
    /// The places that the orders were taken to mean, if a model was told them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub places: Option<Vec<Mention>>,
    /// What happened, in the words of whoever decided it.
    #[serde(default)]
    pub account: String,
    /// The regions that changed hands.
    pub transfers: Vec<Transfer>,
    /// The markers that it added.
    pub added: Vec<MapMarker>,
    /// The markers that it removed.
    pub removed: Vec<MapMarker>,
    /// What it asked for in vain.
    pub dropped: Vec<Dropped>,
}

/// What came of an edit by hand.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TurnOutcome {
    /// The turn. If none was used, it has the game's present number and version, and what was dropped.
    #[serde(flatten)]
    pub record: TurnRecord,
    /// Whether it used a turn, as it does unless each of its entries is dropped.
    pub played: bool,
}

/// A region that changed hands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Transfer {
    /// Its key.
    pub region_key: String,
    /// Its name.
    pub region_name: String,
    /// The id of the nation that held it.
    pub from: Option<String>,
    /// The id of the nation that holds it now.
    pub to: Option<String>,
}

impl TurnRecord {
    pub(super) fn between(
        [before, after]: [&GameState; 2],
        keys: &RegionKeys,
        source: TurnSource,
        orders: Orders,
    ) -> Self {
        let transfers = keys.iter().filter(|(key, _)| before.owner_of(key) != after.owner_of(key));
        let transfers = transfers.map(|(key, region)| Transfer {
            region_key: key.to_owned(),
            region_name: region.name.clone(),
            from: before.owners.get(key).cloned(),
            to: after.owners.get(key).cloned(),
        });
        Self {
            turn: after.turn,
            version: after.version,
            source,
            orders,
            places: None,
            account: String::new(),
            transfers: transfers.collect(),
            added: only_in(after, before),
            removed: only_in(before, after),
            dropped: after.dropped_operations.clone(),
        }
    }
}

/// An id can pass from a marker that a turn removes to one that it adds, so the turn counts too.
fn only_in(state: &GameState, other: &GameState) -> Vec<MapMarker> {
    let theirs: FnvHashSet<_> = other.markers.iter().map(|marker| (&marker.id, marker.placed_turn)).collect();
    state
        .markers
        .iter()
        .filter(|marker| !theirs.contains(&(&marker.id, marker.placed_turn)))
        .cloned()
        .collect()
}
