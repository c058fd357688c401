//! Playing a turn of a saved game, by a model or by hand.

use super::{GameError, nations};
use crate::{
    Decision, GameState, Model, Orders, TurnRequest, TurnResult,
    store::{self, Board, Store, TurnOutcome, TurnRecord, TurnSource},
};

/// Asks a model for the next turn, and applies it. The orders' nation may be an id or a name.
///
/// No lock is held while the model thinks, and the turn is played on top of any edits by hand that are made
/// meanwhile. It is refused if any other turn is played or taken back, or the game is not at the version
/// `made_for` to begin with.
///
/// # Errors
/// If anything fails, in which case the game is unchanged. A bad reply is first [asked for again](TurnRequest::ask).
pub fn play(
    store: &Store,
    name: &str,
    orders: Orders,
    model: &dyn Model,
    made_for: Option<u64>,
) -> Result<TurnRecord, GameError> {
    let turn = ModelTurn::begin(store, name, orders, model, made_for)?;
    turn.save(store, model, turn.decide(model)?)
}

/// Plays a turn by hand, unless each of its entries would be dropped.
///
/// # Errors
/// As for [`Store::apply`].
pub fn edit(
    store: &Store,
    name: &str,
    turn: &TurnResult,
    made_for: Option<u64>,
) -> Result<TurnOutcome, GameError> {
    Ok(store.try_apply(name, turn, made_for)?)
}

/// A model's turn in its three steps, of which the second is slow and needs no store.
pub(super) struct ModelTurn {
    name: String,
    board: Board,
    state: GameState,
    pub orders: Orders,
}

impl ModelTurn {
    pub fn begin(
        store: &Store,
        name: &str,
        mut orders: Orders,
        model: &dyn Model,
        made_for: Option<u64>,
    ) -> Result<Self, GameError> {
        let (board, mut state) = (store.board(name)?, store.state(name, None)?);
        store::check_version(&state, made_for)?;
        let nation = orders.nation.or_else(|| board.player.clone());
        orders.nation = nation.map(|nation| nations::find(&state, &board.aliases, &nation)).transpose()?;

        // An edit by hand since the model's last turn must not hide what the model got wrong.
        let was_asked = |record: &TurnRecord| {
            record.turn < state.turn && matches!(record.source, TurnSource::Model { .. })
        };
        let history = store.history(name)?;
        if history.last().is_some_and(|last| !matches!(last.source, TurnSource::Model { .. }))
            && let Some(record) = history.into_iter().rfind(was_asked)
        {
            state.dropped_operations.splice(..0, record.dropped);
        }
        store.learnt(model.name())?.iter().for_each(|learnt| model.recall(learnt));
        Ok(Self { name: name.into(), board, state, orders })
    }

    pub fn decide(&self, model: &dyn Model) -> Result<Decision, GameError> {
        let Board { keys, rules, scenario, aliases, .. } = &self.board;
        let request = TurnRequest::new(&self.state, keys, &self.orders, rules);
        Ok(request.with_scenario(scenario).with_aliases(aliases).ask(model)?)
    }

    pub fn save(
        &self,
        store: &Store,
        model: &dyn Model,
        decision: Decision,
    ) -> Result<TurnRecord, GameError> {
        Ok(store.apply_decision(&self.name, decision, &self.orders, model, self.state.version)?)
    }
}
