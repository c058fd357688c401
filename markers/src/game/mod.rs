//! A whole game: made from a map, played by a model, shown and exported. It is behind the feature `game`.
//!
//! ```
//! use markers::game::{self, NewGame, GameSetup};
//! use markers::{Orders, Stub, store::Store};
//!
//! let map = br#"{"type": "Feature", "properties": {"name": "Fen", "country": "Mercia"},
//!     "geometry": {"type": "Polygon", "coordinates": [[[0, 0], [8, 0], [8, 4], [0, 4]]]}}"#;
//! let store = Store::in_memory()?;
//! NewGame::from_map(map, &GameSetup::default())?.save(&store, "fens")?;
//!
//! let record = game::play(&store, "fens", Orders::new("Drain the marsh"), &Stub, None)?;
//! assert_eq!((record.turn, record.added.len()), (1, 0));
//! # Ok::<(), markers::game::GameError>(())
//! ```

mod aliases;
mod antimeridian;
mod cities;
mod geojson;
mod host;
mod nations;
mod play;
mod setup;

pub use host::{GameHost, UnplayedTurn};
pub use play::{edit, play};
use schemars::JsonSchema;
use serde::Serialize;
pub use setup::{GameSetup, MapNations, NewGame};

pub use self::{
    cities::export_cities,
    geojson::{Layers, export},
};
use crate::{
    AskError, GameRules, GameState, ModelError, Orders, PromptError, RegionKeys, ReplyError, TurnRequest,
    store::{Store, StoreError, TurnRecord},
};

/// Why a game was not made, or is unchanged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields are")]
pub enum GameError {
    /// The region file is no usable map.
    #[error(transparent)]
    Map(#[from] centroids::MapError),
    /// No property was named for the nations, and none looks right.
    #[error("no property looks like a country, so name one to make nations from; the regions have {}", known.join(", "))]
    NoNations { known: Vec<String> },
    /// A shape that was given to [`Store::add`] cannot be exported.
    #[error("the shape of the region {key:?} is not a GeoJSON geometry: {cause}")]
    BadShape { key: String, cause: serde_json::Error },
    /// The store refused or failed.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The orders make no prompt.
    #[error(transparent)]
    Prompt(#[from] PromptError),
    /// The model gave no reply.
    #[error(transparent)]
    Model(#[from] ModelError),
    /// The model's reply was of no use, twice. `start` is the start of the second.
    #[error("the model's reply is of no use: {cause}. It says: {start}")]
    Reply { cause: ReplyError, start: String },
    /// The game has a pending turn already.
    #[error("the model is still deciding this game's last orders")]
    Pending,
    /// The turn was cancelled while it was pending.
    #[error("the turn was cancelled")]
    Cancelled,
}

impl From<AskError> for GameError {
    fn from(error: AskError) -> Self {
        match error {
            AskError::Prompt(error) => error.into(),
            AskError::Model(error) => error.into(),
            AskError::Reply(bad) => Self::Reply { cause: bad.cause, start: bad.quote },
        }
    }
}

/// A game at one turn, with all that is needed to show it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct GameView {
    /// The game's name.
    pub name: String,
    /// The id of the player's nation.
    pub player: Option<String>,
    /// Its rules.
    pub rules: GameRules,
    /// Its own addition to the system message.
    pub scenario: String,
    /// Its state after the turn that was asked for.
    pub state: GameState,
    /// All its turns, the later ones too.
    pub history: Vec<TurnRecord>,
}

/// A game after a turn, or after its latest.
///
/// # Errors
/// If there is no such game or turn.
pub fn view(store: &Store, name: &str, turn: Option<u64>) -> Result<GameView, GameError> {
    let (board, history) = (store.board(name)?, store.history(name)?);
    let state = store.state(name, turn.or(history.last().map(|record| record.turn)))?;
    Ok(GameView {
        name: name.into(),
        player: board.player,
        rules: board.rules,
        scenario: board.scenario,
        state,
        history,
    })
}

/// Replaces a game's scenario, from its next turn on.
///
/// # Errors
/// If there is no such game, or the scenario is too long.
pub fn set_scenario(store: &Store, name: &str, scenario: &str) -> Result<(), GameError> {
    check_prompt(&GameRules::default(), scenario)?;
    Ok(store.set_scenario(name, scenario.trim())?)
}

/// Refuses now what could never make a prompt.
fn check_prompt(rules: &GameRules, scenario: &str) -> Result<(), PromptError> {
    let (state, keys, orders) = (GameState::default(), RegionKeys::default(), Orders::default());
    TurnRequest::new(&state, &keys, &orders, rules).with_scenario(scenario).prompt().map(drop)
}
