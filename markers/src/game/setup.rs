//! From a map to the start of a game.

use std::collections::{BTreeMap, BTreeSet};

use centroids::{Atlas, Map, MapError, Options, RegionKeys, Space, Warning};
use schemars::JsonSchema;
use serde::Serialize;

use super::{GameError, aliases, check_prompt, geojson, nations};
use crate::{
    GameRules, GameState,
    store::{Board, GameSummary, Store},
};

/// How to make a game from a map.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GameSetup {
    /// The property that names each region's nation. By default it is the one that looks like a country.
    pub nations_from: Option<String>,
    /// The id or name of the player's nation.
    pub player: Option<String>,
    /// The game's rules.
    pub rules: GameRules,
    /// The game's own setting and rules, which are added to the system message.
    pub scenario: String,
    /// How to read the map and make its keys. The map is flat if either this or the rules say so.
    pub map: Options,
}

impl GameSetup {
    /// Sets [`nations_from`](Self::nations_from).
    #[must_use]
    pub fn with_nations_from(self, nations_from: impl Into<String>) -> Self {
        Self { nations_from: Some(nations_from.into()), ..self }
    }

    /// Sets [`player`](Self::player).
    #[must_use]
    pub fn with_player(self, player: impl Into<String>) -> Self {
        Self { player: Some(player.into()), ..self }
    }

    /// Sets [`rules`](Self::rules).
    #[must_use]
    pub fn with_rules(self, rules: GameRules) -> Self {
        Self { rules, ..self }
    }

    /// Sets [`scenario`](Self::scenario).
    #[must_use]
    pub fn with_scenario(self, scenario: impl Into<String>) -> Self {
        Self { scenario: scenario.into(), ..self }
    }

    /// Sets [`map`](Self::map).
    #[must_use]
    pub fn with_map(self, map: Options) -> Self {
        Self { map, ..self }
    }

    fn is_planar(&self) -> bool {
        self.rules.is_planar() || self.map.space == Space::Planar
    }

    fn read(&self, map: &[u8]) -> Result<Atlas, MapError> {
        let mut options = self.map.clone();
        options.space = if self.is_planar() { Space::Planar } else { Space::Degrees };
        Atlas::new(Map::parse(map, &options)?, &options, &RegionKeys::default())
    }
}

/// What a new game on a map can choose from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MapNations {
    /// The properties of its regions.
    pub properties: Vec<String>,
    /// The name of each nation, by id. There are none if no property is named and none looks like a country.
    pub nations: BTreeMap<String, String>,
}

impl MapNations {
    /// The nations that [`NewGame::from_map`] would make.
    ///
    /// # Errors
    /// If the map cannot be read, or no region has the property.
    pub fn of(map: &[u8], setup: &GameSetup) -> Result<Self, GameError> {
        let atlas = setup.read(map)?;
        let holders = match holders(&atlas, setup.nations_from.as_deref()) {
            Err(GameError::NoNations { .. }) => BTreeMap::new(),
            holders => holders?,
        };
        let nations = nations::found(&holders, atlas.keys()).nations.into_iter();
        Ok(Self {
            properties: properties(&atlas),
            nations: nations.map(|(id, nation)| (id, nation.name)).collect(),
        })
    }
}

/// A game that is ready to be saved.
#[derive(Clone, Debug)]
pub struct NewGame {
    atlas: Atlas,
    board: Board,
    state: GameState,
}

impl NewGame {
    /// Reads GeoJSON or TopoJSON, and makes a nation of each value of a property. A region with none has no owner.
    ///
    /// # Errors
    /// If the map cannot be read, no region has the property, the player is none of the nations, the
    /// budget is too small for any prompt, or the scenario is too long.
    pub fn from_map(map: &[u8], setup: &GameSetup) -> Result<Self, GameError> {
        let atlas = setup.read(map)?;
        let state = nations::found(&holders(&atlas, setup.nations_from.as_deref())?, atlas.keys());
        let mut board = Board::new(atlas.keys().clone(), setup.rules.with_planar(setup.is_planar()));
        board.scenario = setup.scenario.trim().into();
        board.aliases = aliases::collect(&atlas, &state);
        let player = setup.player.as_ref().map(|player| nations::find(&state, &board.aliases, player));
        board.player = player.transpose()?;
        check_prompt(&board.rules, &board.scenario)?;
        Ok(Self { atlas, board, state })
    }

    /// What was odd about the map.
    pub fn warnings(&self) -> &[Warning] {
        &self.atlas.report().warnings
    }

    /// Adds the game to a store, and returns its entry in the list.
    ///
    /// # Errors
    /// As for [`Store::add`].
    pub fn save(&self, store: &Store, name: &str) -> Result<GameSummary, GameError> {
        let shapes = self.atlas.regions().map(|(key, region)| (key.to_owned(), geojson::geometry(region)));
        store.add(name, &self.board, &self.state, shapes)?;
        Ok(GameSummary {
            name: name.into(),
            turn: self.state.turn,
            version: self.state.version,
            regions: self.board.keys.len(),
            nations: self.state.nations.len(),
            markers: self.state.markers.len(),
        })
    }
}

/// The name of each region's nation, by key.
fn holders<'a>(atlas: &'a Atlas, property: Option<&str>) -> Result<BTreeMap<&'a str, &'a str>, GameError> {
    let holder = |(key, region): (&'a str, &'a centroids::Region)| {
        let name = match property {
            Some(property) => region.property(property),
            None => atlas.keys().get(key)?.country.as_deref(),
        };
        Some((key, name?.trim())).filter(|(_, name)| !name.is_empty())
    };
    let holders = BTreeMap::from_iter(atlas.regions().filter_map(holder));
    if !holders.is_empty() {
        return Ok(holders);
    }
    let known = properties(atlas);
    Err(match property {
        Some(name) => MapError::UnknownProperty { name: name.into(), known }.into(),
        None => GameError::NoNations { known },
    })
}

fn properties(atlas: &Atlas) -> Vec<String> {
    let names = BTreeSet::from_iter(atlas.regions().flat_map(|(_, region)| region.property_names()));
    names.into_iter().map(str::to_owned).collect()
}
