//! The SQLite file.

use std::{fs, thread};

use markers::{
    MarkerType::Army,
    Orders, Stub, TurnResult,
    game::{self, Layers},
    store::{Store, StoreError, TurnSource},
};
use rusqlite::Connection;

use crate::{fen, with_game};

/// As the first release wrote it. It must never be edited: a new format adds a sample beside it.
const FROZEN: &[u8] = include_bytes!("../frozen/games-1.db");

#[test]
fn a_file_of_the_first_release_opens_and_plays_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.db");
    fs::write(&path, FROZEN).unwrap();
    let store = Store::open(&path).unwrap();
    let view = game::view(&store, "fens", Some(1)).unwrap();
    assert_eq!(
        (view.player.as_deref(), view.rules.cap(), view.state.markers[0].name.as_str()),
        (Some("mercia"), 50, "Ely")
    );
    let turn = &view.history[1];
    assert_eq!([turn.transfers.len(), turn.added.len(), turn.dropped.len()], [1; 3]);
    assert_eq!(view.history[2].source, TurnSource::Model { name: "stub".into() });
    assert_eq!(game::export(&store, "fens", None, Layers::All).unwrap().matches("\"Feature\"").count(), 5);
    assert_eq!(game::play(&store, "fens", Orders::default(), &Stub, Some(2)).unwrap().turn, 3);
    game::set_scenario(&store, "fens", "Wet.").unwrap();
    assert_eq!(store.take_back("fens", None).unwrap().turn, 3);

    let reopened = game::view(&Store::open(&path).unwrap(), "fens", Some(1)).unwrap();
    assert_eq!(
        (reopened.state, reopened.history, reopened.scenario),
        (view.state, view.history, "Wet.".into())
    );
}

#[test]
fn a_file_of_version_2_opens_and_plays_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.db");
    fs::write(&path, include_bytes!("../frozen/games-2.db")).unwrap();
    let store = Store::open(&path).unwrap();
    let view = game::view(&store, "fens", None).unwrap();
    let turn = &view.history[1];
    assert_eq!(
        [&view.scenario, &turn.account, &turn.places.as_ref().unwrap()[0].name],
        ["It is 780.", "Ely is founded.", "Fen"]
    );
    let next = game::play(&store, "fens", Orders::new("Drain the Levels"), &Stub, Some(1)).unwrap();
    assert_eq!((next.turn, next.version, next.places.unwrap()[0].name.as_str()), (2, 3, "Fen"));
}

#[test]
fn turns_from_many_connections_at_once_all_count() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("games.db");
    let store = with_game(Store::open_or_create(path).unwrap());
    let race = |made_for: Option<u64>| {
        thread::scope(|scope| {
            let play = |number| {
                let turn = TurnResult::default().place(Army, format!("{made_for:?} {number}"), fen());
                scope.spawn(move || {
                    Store::open(path)?.apply("g", &turn, TurnSource::Hand, Orders::default(), made_for)
                })
            };
            [1, 2, 3, 4, 5, 6].map(play).into_iter().filter_map(|thread| thread.join().unwrap().ok()).count()
        })
    };
    assert_eq!([race(None), race(Some(6))], [6, 1]);
    let games = store.list().unwrap();
    assert_eq!((games.len(), games[0].version, games[0].markers), (1, 7, 7));
}

#[test]
fn a_foreign_or_newer_file_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let [text, foreign, newer] = ["text", "foreign", "newer"].map(|name| folder.path().join(name));
    fs::write(&text, "These are my notes, and no database.").unwrap();
    Connection::open(&foreign).unwrap().execute_batch("CREATE TABLE mine (a)").unwrap();
    fs::write(&newer, FROZEN).unwrap();
    Connection::open(&newer).unwrap().execute_batch("PRAGMA user_version = 99").unwrap();
    for (path, message) in
        [(text, "not a file of games"), (foreign, "not a file of games"), (newer, "version 99")]
    {
        let before = fs::read(&path).unwrap();
        assert!(Store::open_or_create(&path).unwrap_err().to_string().contains(message));
        assert!(fs::read(&path).unwrap() == before);
    }
    assert!(matches!(Store::open(&folder.path().join("absent")), Err(StoreError::NoFile)));
}
