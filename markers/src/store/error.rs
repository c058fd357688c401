//! Why the store did nothing.

/// Why the store did nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields are")]
pub enum StoreError {
    /// The file does not exist.
    #[error("there is no such file of games")]
    NoFile,
    /// The file holds something else, and is left alone.
    #[error("this is not a file of games")]
    NotGames,
    /// A later release wrote the file.
    #[error("its format is version {found}, and this release reads up to version {known}")]
    TooNew { found: i64, known: i64 },
    /// No game has that name.
    #[error("there is no game called {0:?}")]
    UnknownGame(String),
    /// The game has not reached that turn.
    #[error("{game:?} has no turn {turn}")]
    UnknownTurn { game: String, turn: u64 },
    /// The game has no turn to take back.
    #[error("{0:?} is at its start, so there is no turn to take back")]
    NoTurnPlayed(String),
    /// A new game's name is taken.
    #[error("there is a game called {0:?} already")]
    NameTaken(String),
    /// A new game's name would not do in a URL or a command.
    #[error("a game's name is 1 to 64 letters, digits, - and _, so {0:?} will not do")]
    BadName(String),
    /// The game is no longer at the version that the turn was made for.
    #[error("another turn was played or taken back first: the game is at version {found}, not {expected}")]
    Conflict { expected: u64, found: u64 },
    /// SQLite failed, or a row is damaged.
    #[error("cannot use the file of games: {0}")]
    Database(String),
}

/// The cause of a [`StoreError::Database`], for a program to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DatabaseErrorKind {
    /// Another program kept the file locked.
    Locked,
    /// The file may not be written.
    ReadOnly,
    /// The file cannot be opened or made.
    CannotOpen,
    /// The disk is full.
    DiskFull,
    /// The file or one of its rows is damaged.
    Damaged,
    /// Anything else.
    Other,
}

impl DatabaseErrorKind {
    /// The variant holds only text and keeps that form, so its cause is known by how the text begins.
    const OPENINGS: [(Self, &str); 5] = [
        (Self::Locked, "another program holds it"),
        (Self::ReadOnly, "it is read-only"),
        (Self::CannotOpen, "it cannot be opened"),
        (Self::DiskFull, "the disk is full"),
        (Self::Damaged, "it is damaged"),
    ];

    fn of(error: &rusqlite::Error) -> Self {
        use rusqlite::{Error, ErrorCode};
        match (error.sqlite_error_code(), error) {
            (Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked), _) => Self::Locked,
            (Some(ErrorCode::ReadOnly), _) => Self::ReadOnly,
            (Some(ErrorCode::CannotOpen | ErrorCode::PermissionDenied), _) => Self::CannotOpen,
            (Some(ErrorCode::DiskFull), _) => Self::DiskFull,
            (Some(ErrorCode::DatabaseCorrupt), _)
            | (_, Error::FromSqlConversionFailure(..) | Error::InvalidColumnType(..)) => Self::Damaged,
            _ => Self::Other,
        }
    }
}

impl StoreError {
    /// The cause, if it is a [`Database`](Self::Database) error.
    pub fn database_kind(&self) -> Option<DatabaseErrorKind> {
        let Self::Database(text) = self else { return None };
        let known = DatabaseErrorKind::OPENINGS.iter().find(|(_, opening)| text.starts_with(opening));
        Some(known.map_or(DatabaseErrorKind::Other, |(kind, _)| *kind))
    }
}

/// SQLite's own error stays out of the public types, so that it can be upgraded.
pub(super) trait OrDatabase<T> {
    fn or_database(self) -> Result<T, StoreError>;
}

impl<T> OrDatabase<T> for rusqlite::Result<T> {
    fn or_database(self) -> Result<T, StoreError> {
        self.map_err(|error| match error.sqlite_error_code() {
            Some(rusqlite::ErrorCode::NotADatabase) => StoreError::NotGames,
            _ => {
                let known = DatabaseErrorKind::OPENINGS
                    .iter()
                    .find(|(kind, _)| *kind == DatabaseErrorKind::of(&error));
                StoreError::Database(
                    known.map_or_else(|| error.to_string(), |(_, opening)| format!("{opening} ({error})")),
                )
            }
        })
    }
}
