//! The tables, and bringing a file up to date.

use rusqlite::{Connection, TransactionBehavior};

use super::{DatabaseErrorKind, StoreError, error::OrDatabase};

/// `WMGM`, which tells a file of games from any other SQLite file.
const APPLICATION_ID: i64 = 0x574d_474d;

/// Step `n` takes a file from version `n` to the next. A step that has been released never changes.
const STEPS: [&str; 2] = [FIRST_TABLES, SECOND_TABLES];

const FIRST_TABLES: &str = "
    CREATE TABLE games (
        name TEXT PRIMARY KEY, player TEXT, rules TEXT NOT NULL, region_count INTEGER NOT NULL,
        region_keys TEXT NOT NULL
    ) STRICT;
    CREATE TABLE shapes (
        game TEXT NOT NULL REFERENCES games, region_key TEXT NOT NULL, geometry TEXT NOT NULL,
        PRIMARY KEY (game, region_key)
    ) STRICT;
    CREATE TABLE turns (
        game TEXT NOT NULL REFERENCES games, turn INTEGER NOT NULL, version INTEGER NOT NULL,
        nation_count INTEGER NOT NULL, marker_count INTEGER NOT NULL, record TEXT NOT NULL, state TEXT NOT NULL,
        PRIMARY KEY (game, turn)
    ) STRICT;
";

/// Each may lack a row for any game or model.
const SECOND_TABLES: &str = "
    CREATE TABLE game_settings (
        game TEXT PRIMARY KEY REFERENCES games, scenario TEXT NOT NULL DEFAULT '', aliases TEXT NOT NULL DEFAULT '{}',
        last_version_taken_back INTEGER NOT NULL DEFAULT 0
    ) STRICT;
    CREATE TABLE models (name TEXT PRIMARY KEY, learnt TEXT NOT NULL) STRICT;
";

const VERSION: i64 = STEPS.len() as i64;

/// A file that is up to date is not written to, and one that is read-only is read as it is.
pub(super) fn prepare(connection: &mut Connection) -> Result<(), StoreError> {
    let found = version(connection)?;
    if found == VERSION {
        return Ok(());
    }
    match migrate(connection) {
        Err(error) if found == 1 && error.database_kind() == Some(DatabaseErrorKind::ReadOnly) => {
            let tables = SECOND_TABLES.replace("CREATE TABLE", "CREATE TEMP TABLE");
            // Without the last, a write to one of these would seem to be kept.
            connection.execute_batch(&format!("{tables} PRAGMA query_only = true")).or_database()
        }
        result => result,
    }
}

fn migrate(connection: &mut Connection) -> Result<(), StoreError> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate).or_database()?;
    // Another process may have done the work while this one waited for the lock.
    for step in STEPS.iter().skip(version(&transaction)? as usize) {
        transaction.execute_batch(step).or_database()?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID).or_database()?;
    transaction.pragma_update(None, "user_version", VERSION).or_database()?;
    transaction.commit().or_database()
}

fn version(connection: &Connection) -> Result<i64, StoreError> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                 FROM pragma_application_id, pragma_user_version";
    match connection.query_row(query, [], |row| <(i64, i64, i64)>::try_from(row)).or_database()? {
        (0, 0, 0) => Ok(0),
        (APPLICATION_ID, found @ 1..=VERSION, _) => Ok(found),
        (APPLICATION_ID, found, _) if found > VERSION => Err(StoreError::TooNew { found, known: VERSION }),
        _ => Err(StoreError::NotGames),
    }
}

#[cfg(test)]
mod tests {
    use rusqlite::OpenFlags;

    use super::*;
    use crate::store::Store;

    /// File permissions would not bind a test that runs as root.
    #[test]
    fn a_read_only_file_of_the_first_release_is_read_and_not_written() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen/games-1.db");
        let store =
            Store::prepared(Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY).unwrap());
        let store = store.unwrap();
        assert_eq!((store.board("fens").unwrap().keys.len(), store.history("fens").unwrap().len()), (4, 3));
        assert_eq!(
            store.take_back("fens", None).unwrap_err().database_kind(),
            Some(DatabaseErrorKind::ReadOnly)
        );
    }
}
