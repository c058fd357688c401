//! Games in an SQLite file, with every turn that they have had. It is behind the feature `store`.
//!
//! A turn is one transaction. Threads and processes may share a file.
//!
//! ```
//! use markers::store::{Board, TurnSource, Store};
//! use markers::{GameState, Orders, GameRules, TurnResult};
//!
//! let store = Store::in_memory()?;
//! store.add("first", &Board::new(Default::default(), GameRules::default()), &GameState::default(), [])?;
//! store.apply("first", &TurnResult::default(), TurnSource::Hand, Orders::default(), None)?;
//! assert_eq!(store.state("first", None)?.turn, 1);
//! # Ok::<(), markers::store::StoreError>(())
//! ```

mod error;
mod records;
mod rows;
mod schema;
mod turns;

use std::{
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use error::OrDatabase;
pub use error::{DatabaseErrorKind, StoreError};
pub use records::{Board, GameSummary, Transfer, TurnOutcome, TurnRecord, TurnSource};
use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use crate::{GameState, Orders};

/// How long to wait for another process to finish writing.
const PATIENCE: Duration = Duration::from_secs(30);
const MOST_NAME_CHARS: usize = 64;

/// A file of games.
#[derive(Debug)]
pub struct Store(Mutex<Connection>);

impl Store {
    /// Opens a file that exists.
    ///
    /// # Errors
    /// If it does not exist, holds something else or was written by a later release.
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        if path.exists() { Self::open_or_create(path) } else { Err(StoreError::NoFile) }
    }

    /// Opens a file, and makes it if there is none.
    ///
    /// # Errors
    /// If it cannot be made, holds something else or was written by a later release.
    pub fn open_or_create(path: &Path) -> Result<Self, StoreError> {
        // With `./` before it, SQLite cannot take a name for a URI or for `:memory:`.
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE;
        Self::prepared(Connection::open_with_flags(Path::new(".").join(path), flags).or_database()?)
    }

    /// A store that is gone when it is dropped.
    ///
    /// # Errors
    /// If there is no memory for it.
    pub fn in_memory() -> Result<Self, StoreError> {
        Self::prepared(Connection::open_in_memory().or_database()?)
    }

    fn prepared(mut connection: Connection) -> Result<Self, StoreError> {
        connection.busy_timeout(PATIENCE).or_database()?;
        schema::prepare(&mut connection)?;
        Ok(Self(Mutex::new(connection)))
    }

    /// Starts a game. `shapes` gives region keys with their GeoJSON geometry, if the game is to be drawn.
    ///
    /// # Errors
    /// If the name is taken, or is not 1 to 64 letters, digits, `-` and `_`.
    pub fn add(
        &self,
        name: &str,
        board: &Board,
        state: &GameState,
        shapes: impl IntoIterator<Item = (String, serde_json::Value)>,
    ) -> Result<(), StoreError> {
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
        if !is_plain || !(1..=MOST_NAME_CHARS).contains(&name.chars().count()) {
            return Err(StoreError::BadName(name.into()));
        }
        self.write(|connection| {
            rows::insert_game(connection, name, board, shapes)?;
            let record =
                TurnRecord::between([state, state], &board.keys, TurnSource::Start, Orders::default());
            rows::insert_turn(connection, name, state, &record)
        })
    }

    /// Replaces a game's [scenario](Board::scenario).
    #[cfg(feature = "game")]
    pub(crate) fn set_scenario(&self, name: &str, scenario: &str) -> Result<(), StoreError> {
        self.write(|connection| rows::set_scenario(connection, name, scenario))
    }

    /// Every game, in order of name.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn list(&self) -> Result<Vec<GameSummary>, StoreError> {
        rows::summaries(&self.connection())
    }

    /// A game's regions and rules.
    ///
    /// # Errors
    /// If there is no such game.
    pub fn board(&self, name: &str) -> Result<Board, StoreError> {
        rows::board(&self.connection(), name)
    }

    /// A game's state after a turn, or its latest.
    ///
    /// # Errors
    /// If there is no such game or turn.
    pub fn state(&self, name: &str, turn: Option<u64>) -> Result<GameState, StoreError> {
        rows::state(&self.connection(), name, turn)
    }

    /// A game's turns, from its start.
    ///
    /// # Errors
    /// If there is no such game.
    pub fn history(&self, name: &str) -> Result<Vec<TurnRecord>, StoreError> {
        rows::history(&self.connection(), name)
    }

    /// Each region's key with the text of its GeoJSON geometry, in order of key.
    ///
    /// # Errors
    /// If there is no such game.
    pub fn shapes(&self, name: &str) -> Result<Vec<(String, String)>, StoreError> {
        rows::shapes(&self.connection(), name)
    }

    /// A panic rolls its transaction back, so the connection is still sound.
    fn connection(&self) -> MutexGuard<'_, Connection> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Holds the file's write lock from the first read, so that what `work` reads stays true.
    fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T, StoreError>) -> Result<T, StoreError> {
        let mut connection = self.connection();
        let transaction =
            connection.transaction_with_behavior(TransactionBehavior::Immediate).or_database()?;
        let result = work(&transaction)?;
        transaction.commit().or_database()?;
        Ok(result)
    }
}

pub(crate) fn check_version(state: &GameState, made_for: Option<u64>) -> Result<(), StoreError> {
    match made_for {
        Some(expected) if expected != state.version => {
            Err(StoreError::Conflict { expected, found: state.version })
        }
        _ => Ok(()),
    }
}
