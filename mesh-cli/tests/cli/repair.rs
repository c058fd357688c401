//! `mesh repair`

use serde_json::json;

use crate::sandbox::{DIAGONAL, Sandbox, WALKABLE};

const STRAY: &str = r#"{"nodes": {"INN": {"E": "WELL", "N": "GONE"}, "WELL": {}, "HUT": {}}}"#;

const PINS_CLASH: &str = r#"{"rules": {"pinSlack": 0}, "nodes": {"INN": {"E": "WELL"}, "WELL": {"W": "INN"}},
"pins": {"INN": {"r": 0, "c": 0}, "WELL": {"r": 0, "c": 0}}}"#;

#[track_caller]
fn assert_untouched(sandbox: &Sandbox, world: &str) {
    assert_eq!((sandbox.read("world.json"), sandbox.file_count()), (world.into(), 1));
}

#[test]
fn a_dry_run_says_what_would_change_and_writes_nothing() {
    let sandbox = Sandbox::with(STRAY);
    let run = sandbox.run("repair");
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    for words in [
        "before",
        "walkable, 3 of 3",
        "Bridges to review (1)",
        "→ HUT",
        "INN E → WELL",
        "INN N → GONE",
        "dry run",
    ] {
        assert!(run.stdout.contains(words), "no {words:?} in {}", run.stdout);
    }
    assert_untouched(&sandbox, STRAY);
}

#[test]
fn an_output_gets_the_repair_and_the_world_stays() {
    let sandbox = Sandbox::with(DIAGONAL);
    assert_eq!(sandbox.run("repair world.json -o fixed.json").status, 0);
    assert_eq!(sandbox.run("check fixed.json").status, 0);
    assert_eq!(sandbox.read("world.json"), DIAGONAL.as_bytes());
}

#[test]
fn an_output_is_written_even_if_nothing_changes() {
    let sandbox = Sandbox::with(WALKABLE);
    let run = sandbox.run("repair -o copy.json");
    assert!(run.status == 0 && run.stdout.contains("Nothing to change"), "{}", run.stdout);
    assert_eq!(sandbox.read("copy.json"), WALKABLE.as_bytes());
}

#[test]
fn executing_changes_only_the_bytes_that_it_must() {
    let sandbox = Sandbox::with(DIAGONAL);
    assert_eq!(sandbox.run("repair --execute --keep INN").status, 0);
    let text = String::from_utf8(sandbox.read("world.json")).unwrap();
    let well_at = |column| DIAGONAL.replace(r#""r": 1, "c": 2"#, &format!(r#""r": 0, "c": {column}"#));
    assert!((1..=4).any(|column| text == well_at(column)), "{text}");
    assert_eq!(sandbox.run("repair --execute --json").json()["changes"], 0);
}

#[test]
fn json_holds_the_report() {
    let sandbox = Sandbox::with(STRAY);
    let report = sandbox.run("repair --json").json();
    let expected = [
        ("/written", json!(null)),
        ("/before/faults/unplaced", json!(3)),
        ("/after/reachable", json!(3)),
        ("/moved", json!([])),
        ("/placed", json!(3)),
        ("/junctionsAdded", json!(0)),
        ("/junctionsRemoved", json!(0)),
        ("/lowerBound", json!(0)),
        ("/optimal", json!(true)),
        ("/bridges/0/to", json!("HUT")),
        ("/madeTwoWay", json!([{"node": "INN", "side": "E", "target": "WELL"}])),
        ("/setAside/0/target", json!("GONE")),
    ];
    for (pointer, value) in expected {
        assert_eq!(report.pointer(pointer), Some(&value), "{pointer}");
    }
    assert_eq!(sandbox.run("repair --json -o out.json").json()["written"], "out.json");
}

#[test]
fn a_repair_that_meets_its_bound_is_called_optimal() {
    let sandbox = Sandbox::with(r#"{"nodes": {"A": {"E": "B"}, "B": {"N": "A"}}}"#);
    assert!(sandbox.run("repair").stdout.contains("1 in all; optimal"));
}

#[test]
fn flags_reach_the_solver() {
    let sandbox = Sandbox::with(
        r#"{"nodes": {"A": {"E": "X"}, "X": {"junction": true, "W": "A", "E": "B"}, "B": {"W": "X"}},
        "coords": {"A": {"r": 9, "c": 7}, "X": {"r": 9, "c": 8}, "B": {"r": 9, "c": 9}}}"#,
    );
    let report = |flags| sandbox.run(&format!("repair --json {flags}")).json();
    assert_eq!(report("--effort best --seed 3 --tidy")["changes"], 0);
    assert_eq!(report("--prune")["junctionsRemoved"], 1);
    assert_eq!(report("--fresh")["moved"].as_array().unwrap().len(), 3);

    let sandbox = Sandbox::with(DIAGONAL);
    for node in ["INN", "WELL"] {
        assert_eq!(
            sandbox.run(&format!("repair --json --only {node} --radius 0")).json()["moved"][0]["node"],
            node
        );
    }
    let bent = &sandbox.run("repair --json --keep INN,WELL").json()["bent"][0];
    assert_eq!((&bent["junctions"], &bent["cause"]["kind"]), (&json!(2), &json!("pin")));
}

#[test]
fn leaving_a_part_unreached_writes_the_rest_and_exits_1() {
    let sandbox = Sandbox::with(STRAY);
    assert_eq!(sandbox.run("repair --no-bridge --execute").status, 1);
    let check = sandbox.run("check --json").json();
    let [fault] = &check["faults"].as_array().unwrap()[..] else { panic!("{check}") };
    assert_eq!((&fault["kind"], &fault["node"]), (&json!("unreachable"), &json!("HUT")));
}

#[test]
fn an_impossible_repair_names_the_nodes_and_exits_1() {
    let sandbox = Sandbox::with(PINS_CLASH);
    for flags in ["--execute", "-o out.json"] {
        let run = sandbox.run(&format!("repair --json {flags}"));
        assert_eq!((run.status, &run.json()["nodes"]), (1, &json!(["INN", "WELL"])));
        assert!(run.stderr.contains("INN and WELL"), "{}", run.stderr);
        assert_untouched(&sandbox, PINS_CLASH);
    }
}

#[test]
fn bad_input_or_usage_exits_2_and_touches_nothing() {
    let cases = [
        (DIAGONAL, "--execute -o out.json", "--execute"),
        (DIAGONAL, "--execute --keep TYPO", "TYPO"),
        (DIAGONAL, "--execute --radius 2", "--only"),
        (DIAGONAL, "--execute --effort heroic", "heroic"),
        (DIAGONAL, "-o missing/out.json", "missing/out.json"),
        (DIAGONAL, "other.json --execute", "other.json"),
        (r#"{"nodes": {"INN": "#, "--execute", "world.json"),
    ];
    for (world, flags, named) in cases {
        let sandbox = Sandbox::with(world);
        let run = sandbox.run(&format!("repair --json {flags}"));
        assert_eq!(run.status, 2, "{flags}");
        assert!(run.stderr.contains(named) && run.json()["error"].is_string(), "{}", run.stderr);
        assert_untouched(&sandbox, world);
    }
}
