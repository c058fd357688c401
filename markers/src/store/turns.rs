//! Adding a turn to a game, and taking one back.

use rusqlite::Connection;

use super::{Board, Store, StoreError, TurnRecord, TurnSource, check_version, rows};
use crate::{GameState, Orders, TurnResult};

impl Store {
    /// Applies a turn to a game's latest state, and keeps the result.
    ///
    /// Turns that come at once are applied one after the other. Give `made_for`, the version of the state that
    /// the turn was decided on, to have it refused instead if another came first.
    ///
    /// # Errors
    /// If there is no such game, it is not at the version `made_for`, or the file cannot be written.
    pub fn apply(
        &self,
        name: &str,
        turn: &TurnResult,
        source: TurnSource,
        orders: Orders,
        made_for: Option<u64>,
    ) -> Result<TurnRecord, StoreError> {
        let board = self.board(name)?;
        self.write(|connection| {
            let before = rows::state(connection, name, None)?;
            check_version(&before, made_for)?;
            let (after, record) = next(connection, name, &board, &before, turn, source, orders)?;
            rows::insert_turn(connection, name, &after, &record).and(Ok(record))
        })
    }

    /// Takes back a game's last turn, and returns its record. Its version is never used again.
    ///
    /// # Errors
    /// If there is no such game, it has had no turn, it is not at the version `made_for`, or the file cannot
    /// be written.
    pub fn take_back(&self, name: &str, made_for: Option<u64>) -> Result<TurnRecord, StoreError> {
        self.write(|connection| {
            check_version(&rows::state(connection, name, None)?, made_for)?;
            let mut history = rows::history(connection, name)?;
            let last = history.pop().filter(|_| !history.is_empty());
            let last = last.ok_or_else(|| StoreError::NoTurnPlayed(name.into()))?;
            rows::delete_turn(connection, name, &last).and(Ok(last))
        })
    }
}

#[cfg(feature = "game")]
impl Store {
    /// A turn by hand, which is not kept if each of its entries is dropped.
    pub(crate) fn try_apply(
        &self,
        name: &str,
        turn: &TurnResult,
        made_for: Option<u64>,
    ) -> Result<super::TurnOutcome, StoreError> {
        let board = self.board(name)?;
        self.write(|connection| {
            let before = rows::state(connection, name, None)?;
            check_version(&before, made_for)?;
            let (after, mut record) =
                next(connection, name, &board, &before, turn, TurnSource::Hand, Orders::default())?;
            let played = !turn.is_all_dropped(&record.dropped);
            if played {
                rows::insert_turn(connection, name, &after, &record)?;
            } else {
                (record.turn, record.version) = (before.turn, before.version);
            }
            Ok(super::TurnOutcome { record, played })
        })
    }

    /// A model's turn, which may follow edits by hand to the state that it was decided on.
    pub(crate) fn apply_decision(
        &self,
        name: &str,
        decision: crate::Decision,
        orders: &Orders,
        model: &dyn crate::Model,
        decided_on: u64,
    ) -> Result<TurnRecord, StoreError> {
        let board = self.board(name)?;
        self.write(|connection| {
            let (before, history) = (rows::state(connection, name, None)?, rows::history(connection, name)?);
            let is_later_edit =
                |record: &&TurnRecord| record.version > decided_on && record.source == TurnSource::Hand;
            let base = history.iter().rfind(|record| !is_later_edit(record));
            let source = TurnSource::Model { name: model.name().into() };
            let (after, mut record) =
                next(connection, name, &board, &before, &decision.turn, source, orders.clone())?;
            // The edits may have left the turn nothing to do.
            if base.is_none_or(|base| base.version != decided_on)
                || decision.turn.is_all_dropped(&record.dropped)
            {
                return Err(StoreError::Conflict { expected: decided_on, found: before.version });
            }
            record.places = Some(decision.places);
            rows::insert_turn(connection, name, &after, &record)?;
            model
                .learnt()
                .iter()
                .try_for_each(|learnt| rows::set_learnt(connection, model.name(), learnt))?;
            Ok(record)
        })
    }

    /// What a model of this name had [learnt](crate::Model::learnt) by its last turn.
    pub(crate) fn learnt(&self, model: &str) -> Result<Option<String>, StoreError> {
        rows::learnt(&self.connection(), model)
    }
}

fn next(
    connection: &Connection,
    name: &str,
    board: &Board,
    before: &GameState,
    turn: &TurnResult,
    source: TurnSource,
    orders: Orders,
) -> Result<(GameState, TurnRecord), StoreError> {
    let mut after = before.clone();
    // A client that saw a turn which was taken back must not mistake the next for it.
    after.version = after.version.max(rows::last_version_taken_back(connection, name)?);
    after.apply(turn, &board.manifest(), &board.rules);
    let mut record = TurnRecord::between([before, &after], &board.keys, source, orders);
    record.account = crate::text::excerpt(&turn.account, crate::MAX_ACCOUNT_CHARS);
    Ok((after, record))
}
