//! What a model is told.

mod payload;
mod relevance;
mod schema;

use centroids::RegionKeys;
#[cfg(feature = "llm")]
pub(crate) use schema::loosened;
pub use schema::turn_schema;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::payload::Payload;
use crate::{GameRules, GameState, Mention, ReplyError, TurnRequest, places, text};

/// The rules of the game and of the reply, for a model.
pub const SYSTEM_PROMPT: &str = include_str!("system.txt");

/// The most characters in a player's orders.
pub const MAX_ORDERS_CHARS: usize = 2_000;

/// The most characters in a game's scenario.
pub const MAX_SCENARIO_CHARS: usize = 8_000;

/// What a player wants of a turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Orders {
    /// The player's own words.
    pub text: String,
    /// The id of the nation that gives them.
    pub nation: Option<String>,
}

impl Orders {
    /// Orders from no nation in particular.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), nation: None }
    }

    /// Sets the id of the nation that gives them.
    #[must_use]
    pub fn with_nation(self, nation: Option<String>) -> Self {
        Self { nation, ..self }
    }
}

/// Everything that a model needs for one turn.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Prompt {
    /// The system message: [`SYSTEM_PROMPT`], and then the game's scenario if it has one.
    pub system: String,
    /// The user message: JSON with the orders, the markers, and the nations and regions that matter now.
    pub user: String,
    /// [`turn_schema`] with an `account`, narrowed to the keys and ids in the user message if those are few.
    pub schema: Value,
    /// The places that the orders were taken to mean, for the player.
    pub places: Vec<Mention>,
}

/// Why there is no prompt.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields are")]
pub enum PromptError {
    /// The orders are longer than [`MAX_ORDERS_CHARS`].
    #[error("the orders are longer than {MAX_ORDERS_CHARS} characters")]
    OrdersTooLong,
    /// The scenario is longer than [`MAX_SCENARIO_CHARS`].
    #[error("the scenario is longer than {MAX_SCENARIO_CHARS} characters")]
    ScenarioTooLong,
    /// The orders come from a nation that is not in the game.
    #[error("no nation has the id {0:?}")]
    UnknownNation(String),
    /// The budget leaves no room for the map.
    #[error("a budget of {budget} bytes is too small; these orders need {needed}")]
    BudgetTooSmall { budget: usize, needed: usize },
}

impl Prompt {
    /// The prompt for the next turn. Its user message is never longer than the budget in `rules`.
    ///
    /// # Errors
    /// If the orders are too long or come from no nation in the game, or the budget is too small for them.
    pub fn new(
        state: &GameState,
        keys: &RegionKeys,
        orders: &Orders,
        rules: &GameRules,
    ) -> Result<Self, PromptError> {
        TurnRequest::new(state, keys, orders, rules).prompt()
    }

    /// `rejected` is why the model's first reply to this request was not played.
    pub(crate) fn of(request: &TurnRequest, rejected: Option<&ReplyError>) -> Result<Self, PromptError> {
        let TurnRequest { state, keys, orders, scenario, aliases, .. } = *request;
        if orders.text.chars().nth(MAX_ORDERS_CHARS).is_some() {
            return Err(PromptError::OrdersTooLong);
        }
        if scenario.chars().nth(MAX_SCENARIO_CHARS).is_some() {
            return Err(PromptError::ScenarioTooLong);
        }
        if let Some(nation) = orders.nation.as_ref().filter(|id| !state.nations.contains_key(*id)) {
            return Err(PromptError::UnknownNation(nation.clone()));
        }
        let places = places::find(orders, state, keys, aliases);
        let payload = Payload::new(request, &places, rejected)?;
        let system = match scenario.trim() {
            "" => SYSTEM_PROMPT.into(),
            scenario => format!("{SYSTEM_PROMPT}\nThe scenario of this game:\n{scenario}\n"),
        };
        Ok(Self { system, user: text::json(&payload), schema: schema::narrowed(&payload), places })
    }
}
