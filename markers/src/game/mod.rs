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

mod antimeridian;
mod geojson;
mod nations;
mod setup;

use schemars::JsonSchema;
use serde::Serialize;
pub use setup::{GameSetup, NewGame};

pub use self::geojson::{Layers, export};
use crate::{
    GameRules, GameState, Model, ModelError, Orders, Prompt, PromptError, ReplyError, TurnResult,
    store::{self, Store, StoreError, TurnRecord, TurnSource},
    text,
};

/// How much of a reply that holds no turn is shown.
const MOST_QUOTED_CHARS: usize = 120;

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
    /// The model's reply holds no turn.
    #[error("the model's reply is of no use: {cause}. It begins {start:?}")]
    Reply { cause: ReplyError, start: String },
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
    Ok(GameView { name: name.into(), player: board.player, rules: board.rules, state, history })
}

/// Asks a model for the next turn, and applies it. The orders' nation may be an id or a name.
///
/// No lock is held while the model thinks. If another turn is played meanwhile, or the game is not at the
/// version `made_for` to begin with, this one is refused.
///
/// # Errors
/// If anything fails, in which case the game is unchanged.
pub fn play(
    store: &Store,
    name: &str,
    mut orders: Orders,
    model: &dyn Model,
    made_for: Option<u64>,
) -> Result<TurnRecord, GameError> {
    let (board, mut state) = (store.board(name)?, store.state(name, None)?);
    store::check_version(&state, made_for)?;
    orders.nation =
        orders.nation.or(board.player).map(|nation| nations::find(&state, &nation)).transpose()?;

    // An edit by hand since the model's last turn must not hide what the model got wrong.
    let was_asked =
        |record: &TurnRecord| record.turn < state.turn && matches!(record.source, TurnSource::Model { .. });
    let history = store.history(name)?;
    if history.last().is_some_and(|last| !matches!(last.source, TurnSource::Model { .. }))
        && let Some(record) = history.into_iter().rfind(was_asked)
    {
        state.dropped_operations.splice(..0, record.dropped);
    }

    let rules = board.rules.with_budget(board.rules.budget().min(model.budget().unwrap_or(usize::MAX)));
    let reply = model.reply(&Prompt::new(&state, &board.keys, &orders, &rules)?)?;
    let turn = TurnResult::from_reply(&reply)
        .map_err(|cause| GameError::Reply { cause, start: text::clean(&reply, MOST_QUOTED_CHARS) })?;
    let source = TurnSource::Model { name: model.name().into() };
    Ok(store.apply(name, &turn, source, orders, Some(state.version))?)
}
