//! Asking a model for a turn.

use centroids::RegionKeys;

use crate::{
    Aliases, BadReply, GameRules, GameState, Mention, Model, ModelError, Orders, Prompt, PromptError,
    ReplyError, TurnResult,
};

/// All that goes into the next turn's prompt.
///
/// ```
/// use markers::{GameRules, GameState, Orders, RegionKeys, Stub, TurnRequest};
///
/// let (state, keys, rules) = (GameState::default(), RegionKeys::default(), GameRules::default());
/// let orders = Orders::new("Drain the marsh");
/// let request = TurnRequest::new(&state, &keys, &orders, &rules).with_scenario("It is 1630, and wet.");
/// assert!(request.prompt()?.system.ends_with("wet.\n"));
/// assert!(request.ask(&Stub)?.turn.markers.add.is_empty());
/// # Ok::<(), markers::AskError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TurnRequest<'a> {
    pub(crate) state: &'a GameState,
    pub(crate) keys: &'a RegionKeys,
    pub(crate) orders: &'a Orders,
    pub(crate) rules: GameRules,
    pub(crate) scenario: &'a str,
    pub(crate) aliases: Option<&'a Aliases>,
}

/// A turn that a model decided, which has not been applied yet.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// What happens.
    pub turn: TurnResult,
    /// The places that the orders were taken to mean.
    pub places: Vec<Mention>,
}

/// Why a model decided no turn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AskError {
    /// The orders make no prompt.
    #[error(transparent)]
    Prompt(#[from] PromptError),
    /// The model gave no reply.
    #[error(transparent)]
    Model(#[from] ModelError),
    /// Its second reply was of no use either.
    #[error("the model's reply is of no use: {0}")]
    Reply(#[from] BadReply),
}

impl<'a> TurnRequest<'a> {
    /// A request with no scenario and no aliases.
    pub fn new(state: &'a GameState, keys: &'a RegionKeys, orders: &'a Orders, rules: &GameRules) -> Self {
        Self { state, keys, orders, rules: *rules, scenario: "", aliases: None }
    }

    /// Adds the game's own setting and rules to the system message.
    #[must_use]
    pub fn with_scenario(self, scenario: &'a str) -> Self {
        Self { scenario, ..self }
    }

    /// Adds other names by which orders may know nations and regions.
    #[must_use]
    pub fn with_aliases(self, aliases: &'a Aliases) -> Self {
        Self { aliases: Some(aliases), ..self }
    }

    /// The prompt.
    ///
    /// # Errors
    /// As for [`Prompt::new`], or if the scenario is too long.
    pub fn prompt(&self) -> Result<Prompt, PromptError> {
        Prompt::of(self, None)
    }

    /// Asks a model, within its own budget. If the reply is no whole turn, or none of its entries can be
    /// applied, the model is told why and asked once more.
    ///
    /// # Errors
    /// If there is no prompt, the model fails, or its second reply is of no use either.
    pub fn ask(&self, model: &dyn Model) -> Result<Decision, AskError> {
        let budget = self.rules.budget().min(model.budget().unwrap_or(usize::MAX));
        let request = Self { rules: self.rules.with_budget(budget), ..*self };
        match request.ask_once(model, None) {
            Err(AskError::Reply(bad)) => request.ask_once(model, Some(&bad.cause)),
            result => result,
        }
    }

    fn ask_once(&self, model: &dyn Model, rejected: Option<&ReplyError>) -> Result<Decision, AskError> {
        let prompt = Prompt::of(self, rejected)?;
        let reply = model.reply(&prompt)?;
        let manifest = self.keys.iter().map(|(key, region)| (key.to_owned(), region.anchor)).collect();
        let turn = TurnResult::from_reply(&reply)
            .and_then(|mut turn| {
                self.restore_case(&mut turn);
                self.state.clone().try_apply(&turn, &manifest, &self.rules).map(drop).and(Ok(turn))
            })
            .map_err(|cause| cause.quoting(&reply))?;
        Ok(Decision { turn, places: prompt.places })
    }

    /// Anthropic's models may change the capitals of a value even under a schema, and any model may without one.
    fn restore_case(&self, turn: &mut TurnResult) {
        let regions = || self.keys.iter().map(|(key, _)| key);
        for change in &mut turn.territory_changes {
            respell(&mut change.region_key, regions());
            if let Some(id) = &mut change.to_nation_id {
                respell(id, self.state.nations.keys().map(String::as_str));
            }
        }
        for spec in &mut turn.markers.add {
            respell(&mut spec.region_key, regions());
        }
        for id in &mut turn.markers.remove {
            respell(id, self.state.markers.iter().map(|marker| marker.id.as_str()));
        }
    }
}

/// Replaces an id with the one that differs from it only in case, unless several do.
fn respell<'a>(id: &mut String, known: impl Iterator<Item = &'a str>) {
    if let [only] = Vec::from_iter(known.filter(|known| known.eq_ignore_ascii_case(id)))[..] {
        only.clone_into(id);
    }
}
