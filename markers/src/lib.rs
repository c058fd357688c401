//! Named markers that a language model places on a map of regions.
//!
//! A game shows a model a [`Prompt`], reads the reply as a [`TurnResult`] and applies it to its [`GameState`]:
//!
//! ```
//! use markers::{GameState, Manifest, Reason, GameRules, TurnResult};
//!
//! let manifest = Manifest::from_json(br#"{"shzr": {"lat": 52.4, "lon": 0.2, "spread": 0.1}}"#)?;
//! let mut state = GameState::from_json(
//!     br#"{"version": 0, "turn": 0, "nations": {"mercia": {"name": "Mercia", "color": "teal"}}, "owners": {}}"#,
//! )?;
//!
//! let turn = TurnResult::from_reply(
//!     r#"Mercia takes the fen. {"territoryChanges": [{"regionKey": "shzr", "toNationId": "mercia"}],
//!        "markers": {"add": [{"type": "City", "name": " Ely ", "regionKey": "shzr"},
//!                            {"type": "port", "name": "Atlantis", "regionKey": "none"}]}}"#,
//! )?;
//! let dropped = state.apply(&turn, &manifest, &GameRules::default());
//!
//! assert_eq!(dropped[0].reason, Reason::UnknownRegion);
//! assert_eq!(state.markers[0].name, "Ely");
//! assert_eq!(state.markers[0].owner_nation_id.as_deref(), Some("mercia"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`TurnRequest`] takes the first two steps in one call, and asks once more after a bad reply.
//!
//! By default the crate does no I/O. `serde`, `serde_json` and `schemars`, each at version 1, are part of its API.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `llm` | The module `llm`: a client for OpenAI-compatible chat endpoints |
//! | `store` | The module `store`: games and their history in SQLite |
//! | `game` | The module `game`, which makes a game from a map and plays whole turns. It needs `store`. |

mod dropped;
mod engine;
#[cfg(feature = "game")]
pub mod game;
mod kind;
#[cfg(feature = "llm")]
pub mod llm;
mod model;
mod places;
mod prompt;
mod reply;
mod request;
mod rules;
mod state;
#[cfg(feature = "store")]
pub mod store;
mod text;
mod turn;

pub use centroids::{Manifest, RegionKeys};
pub use dropped::{Dropped, EntryKind, Reason};
pub use engine::marker_id;
pub use kind::{MARKER_TYPES, MarkerType};
pub use model::{Model, ModelError, ModelErrorKind, Stub};
pub use places::{Aliases, Mention, PlaceKind};
pub use prompt::{
    MAX_ORDERS_CHARS, MAX_SCENARIO_CHARS, Orders, Prompt, PromptError, SYSTEM_PROMPT, turn_schema,
};
pub use reply::{BadReply, MAX_REPLY_BYTES, ReplyError};
pub use request::{AskError, Decision, TurnRequest};
pub use rules::GameRules;
pub use state::{Extra, GameState, MapMarker, Nation, StateError};
pub use text::{MAX_ACCOUNT_CHARS, MAX_NAME_CHARS};
pub use turn::{MarkerChanges, MarkerSpec, TerritoryChange, TurnResult};
