//! `mesh game`

use std::net::TcpListener;

use serde_json::json;

use crate::sandbox::{Run, Sandbox};

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::with(include_str!("../../../examples/regions/four-realms.geojson"));
    sandbox.write("1.json", include_str!("../../../examples/regions/turns/1.json"));
    let run = sandbox.run("game new isle world.json --nations-from realm --player Aldmark");
    assert_eq!(run.stdout, "isle: turn 0, 21 regions, 4 nations, 0 markers\n", "{}", run.stderr);
    sandbox
}

#[test]
fn a_game_is_played_shown_and_exported() {
    let sandbox = sandbox();
    assert!(
        sandbox.run("game apply isle 1.json").stdout.contains("capital    Aldcrown, in Kingsfold (aldmark)")
    );
    let run = sandbox.run("game turn isle Hold greyfen");
    assert_eq!(
        run.stdout,
        "Turn 2, decided by stub\n  Orders from aldmark: Hold greyfen\n  Places: Greyfen (Brenmoor) for \"greyfen\"\n  \
         The map is unchanged\n"
    );
    assert_eq!(sandbox.run("game list").stdout, "isle: turn 2, 21 regions, 4 nations, 6 markers\n");
    assert!(sandbox.run("game show isle").stdout.contains("Aldmark (aldmark): 5 regions"));
    assert!(sandbox.run("game show isle --regions").stdout.contains("Gull Rock (no owner)"));
    assert_eq!(sandbox.run("game show isle --turn 0 --json").json()["state"]["markers"], json!([]));

    assert_eq!(sandbox.run("game export isle -o out.geojson").stdout, "Wrote out.geojson\n");
    let printed = sandbox.run("game export isle");
    assert_eq!(printed.stdout.as_bytes(), sandbox.read("out.geojson"));
    assert_eq!(printed.json()["features"].as_array().unwrap().len(), 27);
}

#[test]
fn processes_that_play_at_once_lose_no_turn() {
    let sandbox = sandbox();
    sandbox.write("1.json", r#"{"territoryChanges": []}"#);
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| assert_eq!(sandbox.run("game apply isle 1.json").status, 0));
        }
    });
    assert_eq!(sandbox.run("game list --json").json()[0]["turn"], 6);
}

#[test]
fn a_model_that_fails_leaves_the_game_unchanged_and_the_key_unsaid() {
    let (sandbox, silent) = (sandbox(), TcpListener::bind("127.0.0.1:0").unwrap());
    let before = sandbox.read("games.db");
    let args = format!("game turn isle --model m --url http://{}/v1 --json", silent.local_addr().unwrap());
    let run = Run::of(sandbox.command(&args).env("MESH_LLM_KEY", "sk-hush").env("MESH_LLM_TIMEOUT", "1"));
    assert_eq!(run.status, 1);
    assert_eq!(run.stderr, "error: the game is unchanged: the model did not answer within 1s\n");
    assert!(sandbox.read("games.db") == before && !run.stdout.contains("sk-hush"));
}

#[test]
fn what_cannot_be_done_says_why_and_changes_nothing() {
    let sandbox = sandbox();
    let before = (sandbox.read("games.db"), sandbox.read("world.json"), sandbox.file_count());
    for (args, status, message) in [
        ("new isle world.json --nations-from realm", 2, "a game called \"isle\" already"),
        ("new b world.json --games other.db", 2, "the regions have name, realm"),
        ("new b world.json --nations-from king", 2, "no region has the property \"king\""),
        (
            "new b world.json --nations-from realm --games world.json",
            2,
            "world.json: this is not a file of games",
        ),
        ("new a/b world.json --nations-from realm", 2, "will not do"),
        ("new b world.json --nations-from realm --budget 9", 2, "a budget of 9 bytes is too small"),
        ("list --games none.db", 2, "none.db: there is no such file of games"),
        ("show other", 2, "no game called \"other\""),
        ("show isle --turn 9", 2, "has no turn 9"),
        ("turn isle --nation Mu", 2, "no nation has the id \"Mu\""),
        ("turn isle --model m", 2, "set MESH_LLM_URL"),
        ("apply isle 1.json --if-version 4", 1, "at version 0, not 4"),
        ("undo isle", 2, "no turn to take back"),
        ("export isle -o games.db", 2, "this is the file of games"),
    ] {
        let run = sandbox.run(&format!("game {args}"));
        assert!(run.status == status && run.stderr.contains(message), "{args}: {}", run.stderr);
    }
    assert!(before == (sandbox.read("games.db"), sandbox.read("world.json"), sandbox.file_count()));
}

#[test]
fn a_dropped_turn_is_not_used_and_a_played_one_can_be_taken_back() {
    let sandbox = sandbox();
    let [first, again] = [(); 2].map(|()| sandbox.run("game apply isle 1.json"));
    assert_eq!((first.status, again.status), (0, 1));
    assert!(again.stdout.starts_with("No entry can be applied, so no turn is used\n  dropped: add"));
    assert!(sandbox.run("game undo isle").stdout.starts_with("Taken back: Turn 1, by hand\n"));
    assert_eq!(sandbox.run("game list").stdout, "isle: turn 0, 21 regions, 4 nations, 0 markers\n");
    sandbox.run("game scenario isle Winter");
    assert_eq!(sandbox.run("game scenario isle").stdout, "Winter\n");
}
