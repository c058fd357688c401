//! The queries.

use rusqlite::{Connection, Params, Row, params};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Board, GameSummary, StoreError, TurnRecord, error::OrDatabase};
use crate::{GameState, text::json};

type Result<T> = std::result::Result<T, StoreError>;

pub(super) fn insert_game(
    connection: &Connection,
    name: &str,
    board: &Board,
    shapes: impl IntoIterator<Item = (String, Value)>,
) -> Result<()> {
    let values = params![name, board.player, json(&board.rules), board.keys.len(), json(&board.keys)];
    let insert = "INSERT INTO games VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING";
    if connection.execute(insert, values).or_database()? == 0 {
        return Err(StoreError::NameTaken(name.into()));
    }
    let settings = "INSERT INTO game_settings (game, scenario, aliases) VALUES (?, ?, ?)";
    connection.execute(settings, (name, &board.scenario, json(&board.aliases))).or_database()?;
    let mut insert = connection.prepare("INSERT INTO shapes VALUES (?, ?, ?)").or_database()?;
    shapes
        .into_iter()
        .try_for_each(|(key, shape)| insert.execute((name, key, json(&shape))).or_database().map(drop))
}

pub(super) fn insert_turn(
    connection: &Connection,
    name: &str,
    state: &GameState,
    record: &TurnRecord,
) -> Result<()> {
    let values = (
        name,
        state.turn,
        state.version,
        state.nations.len(),
        state.markers.len(),
        json(record),
        json(state),
    );
    connection.execute("INSERT INTO turns VALUES (?, ?, ?, ?, ?, ?, ?)", values).or_database().map(drop)
}

pub(super) fn delete_turn(connection: &Connection, name: &str, record: &TurnRecord) -> Result<()> {
    connection.execute("DELETE FROM turns WHERE game = ? AND turn = ?", (name, record.turn)).or_database()?;
    let note = "INSERT INTO game_settings (game, last_version_taken_back) VALUES (?1, ?2)
                ON CONFLICT DO UPDATE SET last_version_taken_back = max(last_version_taken_back, ?2)";
    connection.execute(note, (name, record.version)).or_database().map(drop)
}

pub(super) fn last_version_taken_back(connection: &Connection, name: &str) -> Result<u64> {
    let query = "SELECT last_version_taken_back FROM game_settings WHERE game = ?";
    Ok(select(connection, query, [name], |row| row.get(0))?.pop().unwrap_or(0))
}

#[cfg(feature = "game")]
pub(super) fn set_scenario(connection: &Connection, name: &str, scenario: &str) -> Result<()> {
    check_exists(connection, name)?;
    let set =
        "INSERT INTO game_settings (game, scenario) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET scenario = ?2";
    connection.execute(set, (name, scenario)).or_database().map(drop)
}

#[cfg(feature = "game")]
pub(super) fn learnt(connection: &Connection, model: &str) -> Result<Option<String>> {
    Ok(select(connection, "SELECT learnt FROM models WHERE name = ?", [model], |row| row.get(0))?.pop())
}

#[cfg(feature = "game")]
pub(super) fn set_learnt(connection: &Connection, model: &str, learnt: &str) -> Result<()> {
    connection.execute("REPLACE INTO models VALUES (?, ?)", (model, learnt)).or_database().map(drop)
}

pub(super) fn summaries(connection: &Connection) -> Result<Vec<GameSummary>> {
    let query = "SELECT name, turn, version, region_count, nation_count, marker_count
                 FROM games JOIN turns ON game = name AND turn = (SELECT max(turn) FROM turns WHERE game = name)
                 ORDER BY name";
    select(connection, query, [], |row| {
        let (name, turn, version, regions, nations, markers) = row.try_into()?;
        Ok(GameSummary { name, turn, version, regions, nations, markers })
    })
}

pub(super) fn board(connection: &Connection, name: &str) -> Result<Board> {
    let query = "SELECT region_keys, rules, player, coalesce(scenario, ''), coalesce(aliases, '{}')
                 FROM games LEFT JOIN game_settings ON game = name WHERE name = ?";
    let read = |row: &Row| {
        let (player, scenario) = (row.get(2)?, row.get(3)?);
        Ok(Board {
            keys: parsed(row, 0)?,
            rules: parsed(row, 1)?,
            player,
            scenario,
            aliases: parsed(row, 4)?,
        })
    };
    select(connection, query, [name], read)?.pop().ok_or_else(|| StoreError::UnknownGame(name.into()))
}

pub(super) fn state(connection: &Connection, name: &str, turn: Option<u64>) -> Result<GameState> {
    check_exists(connection, name)?;
    let query = "SELECT state FROM turns
                 WHERE game = ?1 AND turn = coalesce(?2, (SELECT max(turn) FROM turns WHERE game = ?1))";
    let number = turn.map(|turn| i64::try_from(turn).unwrap_or(-1));
    let state = select(connection, query, (name, number), |row| parsed(row, 0))?.pop();
    state.ok_or_else(|| StoreError::UnknownTurn { game: name.into(), turn: turn.unwrap_or_default() })
}

pub(super) fn history(connection: &Connection, name: &str) -> Result<Vec<TurnRecord>> {
    check_exists(connection, name)?;
    select(connection, "SELECT record FROM turns WHERE game = ? ORDER BY turn", [name], |row| parsed(row, 0))
}

pub(super) fn shapes(connection: &Connection, name: &str) -> Result<Vec<(String, String)>> {
    check_exists(connection, name)?;
    let query = "SELECT region_key, geometry FROM shapes WHERE game = ? ORDER BY region_key";
    select(connection, query, [name], |row| row.try_into())
}

fn check_exists(connection: &Connection, name: &str) -> Result<()> {
    let found = select(connection, "SELECT 1 FROM games WHERE name = ?", [name], |_| Ok(()))?.pop();
    found.ok_or_else(|| StoreError::UnknownGame(name.into()))
}

fn select<T>(
    connection: &Connection,
    query: &str,
    values: impl Params,
    read: impl FnMut(&Row) -> rusqlite::Result<T>,
) -> Result<Vec<T>> {
    connection.prepare(query).and_then(|mut query| query.query_map(values, read)?.collect()).or_database()
}

fn parsed<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(&row.get::<_, String>(column)?).map_err(|error| {
        rusqlite::Error::FromSqlConversionFailure(column, rusqlite::types::Type::Text, error.into())
    })
}
