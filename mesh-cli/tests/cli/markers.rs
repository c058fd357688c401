//! `mesh markers`

use std::fs::File;

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox};

const MAP: &str = include_str!("../../../examples/regions/four-realms.geojson");
const STATE: &str = r#"{"version": 7, "turn": 3, "nations": {"a": {"name": "A", "color": "red"}}, "owners": {},
    "seed": 123456789012345678901234567890}"#;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::with(MAP);
    assert_eq!(sandbox.run("centroids world.json").status, 0);
    let key = centroids::key_of("Greyfen");
    let add = [json!({"type": "City", "name": "Ely", "regionKey": key}), json!({"type": "moat"})];
    let turn = json!({"territoryChanges": [{"regionKey": key, "toNationId": "a"}], "markers": {"add": add}});
    sandbox.write("state.json", STATE);
    sandbox.write("turn.txt", format!("Gladly.\r\n```json\r\n{turn}\r\n```"));
    sandbox
}

#[test]
fn apply_prints_the_new_state_and_the_next_prompt_tells_what_was_dropped() {
    let sandbox = sandbox();
    let run = sandbox.run("markers apply state.json turn.txt --centroids region-centroids.json");
    let state = run.json();
    assert_eq!(
        (run.status, &state["version"], &state["markers"][0]["ownerNationId"]),
        (0, &json!(8), &json!("a"))
    );
    assert!(run.stdout.contains(r#""seed":123456789012345678901234567890"#), "{}", run.stdout);
    assert_eq!(run.stderr, "dropped: add {\"type\":\"moat\"}: there is no such type of marker\n");

    sandbox.write("next.json", run.stdout);
    let prompt =
        sandbox.run("markers prompt next.json --centroids region-centroids.json --orders Wait").json();
    let user: Value = serde_json::from_str(prompt["user"].as_str().unwrap()).unwrap();
    assert_eq!((&user["markers"][0]["name"], &user["orders"]), (&json!("Ely"), &json!("Wait")));
    assert!(user["dropped"][0].as_str().unwrap().contains("moat"));
    assert_eq!(prompt["system"], ::markers::SYSTEM_PROMPT);
}

#[test]
fn a_turn_can_be_piped_in_and_the_manifest_is_found_in_the_folder() {
    let sandbox = sandbox();
    let mut command = sandbox.command("markers apply state.json -");
    let turn = File::open(command.get_current_dir().unwrap().join("turn.txt")).unwrap();
    assert_eq!(Run::of(command.stdin(turn)).stdout, sandbox.run("markers apply state.json turn.txt").stdout);
}

#[test]
fn bad_input_names_the_file_and_the_cause() {
    let sandbox = sandbox();
    sandbox.write("empty.json", "{}");
    sandbox.write("prose.txt", "I would rather not.");
    sandbox.write("useless.json", r#"{"markers": {"remove": ["oops"]}}"#);
    assert_eq!(sandbox.run("markers apply state.json useless.json").status, 0);
    for (args, message) in [
        ("apply state.json useless.json --strict", "none of its entries can be applied"),
        ("apply state.json prose.txt", "It says: I would rather not."),
        (
            "apply empty.json turn.txt",
            "empty.json: this is not a game state: missing field `version` at line 1",
        ),
        ("apply state.json prose.txt", "prose.txt: there is no turn in it"),
        ("apply state.json turn.txt --centroids empty.json", "empty.json: there is no table of regions"),
        ("apply state.json turn.txt --cap 10001", "--cap"),
        ("prompt state.json --nation z", "no nation has the id \"z\""),
        ("prompt state.json --budget 10", "a budget of 10 bytes is too small"),
    ] {
        let run = sandbox.run(&format!("markers {args}"));
        assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn the_schema_is_that_of_the_library() {
    assert_eq!(Sandbox::with("").run("markers schema").json(), ::markers::turn_schema());
}
