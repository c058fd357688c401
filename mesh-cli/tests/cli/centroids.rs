//! `mesh centroids`

use centroids::key_of;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const MAP: &str = r#"{"type": "FeatureCollection", "features": [
{"type": "Feature", "properties": {"admin": "Mercia", "name": "Fen", "code": "F"},
 "geometry": {"type": "Polygon", "coordinates": [[[0, 0], [4, 0], [4, 2], [0, 2], [0, 0]]]}},
{"type": "Feature", "properties": {"admin": "Mercia", "name": "Moor", "code": "M"},
 "geometry": {"type": "Polygon", "coordinates": [[[4, 0], [8, 0], [8, 2], [4, 2], [4, 0]]]}},
{"type": "Feature", "properties": {"name": "Well\u001b[2J"}, "geometry": null}]}"#;

fn file(sandbox: &Sandbox, name: &str) -> Value {
    serde_json::from_slice(&sandbox.read(name)).unwrap()
}

#[test]
fn it_writes_the_tables_and_says_what_it_chose() {
    let sandbox = Sandbox::with(MAP);
    let run = sandbox.run("centroids world.json -o m.json --geojson");
    assert!(run.status == 0 && run.stdout.contains("Keys from admin,name"), "{}", run.stdout);
    assert!(run.stderr.starts_with("warning: feature 3 (\"Well") && !run.stderr.contains('\u{1b}'));

    let [fen, moor] = ["Mercia|Fen", "Mercia|Moor"].map(key_of);
    let anchor = |lon| json!({"lat": 1.0, "lon": lon, "spread": 0.2});
    assert_eq!(file(&sandbox, "m.json"), json!({&fen: anchor(2.0), &moor: anchor(6.0)}));
    let context = json!({"name": "Fen", "country": "Mercia", "neighbours": [moor], "coast": true,
        "keyFrom": [["admin", "Mercia"], ["name", "Fen"]], "anchor": anchor(2.0)});
    assert_eq!(file(&sandbox, "region-keys.json")[&fen], context);
    let points = file(&sandbox, "m.geojson");
    let point =
        points["features"].as_array().unwrap().iter().find(|point| point["properties"]["key"] == *fen);
    assert_eq!(point.unwrap()["geometry"], json!({"type": "Point", "coordinates": [2.0, 1.0]}));
    assert_eq!(sandbox.file_count(), 4);
}

#[test]
fn check_exits_1_until_the_files_are_up_to_date_and_writes_nothing() {
    let sandbox = Sandbox::with(MAP);
    let check = || sandbox.run("centroids world.json --check --json");
    assert_eq!((check().status, sandbox.file_count()), (1, 1));
    sandbox.run("centroids world.json --key-from code");
    assert_eq!(check().status, 0);

    let before = sandbox.read("region-centroids.json");
    sandbox.write("world.json", MAP.replace("[8, ", "[9, "));
    let run = check();
    assert_eq!((run.status, &run.json()["files"][1]["state"]), (1, &json!("outOfDate")));
    assert_eq!(sandbox.read("region-centroids.json"), before);
    assert_eq!(sandbox.run("centroids world.json --json").json()["kept"], 2);
    assert_eq!(file(&sandbox, "region-centroids.json")[key_of("M")]["lon"], 6.5);
}

#[test]
fn a_keys_file_of_someone_else_is_left_alone() {
    let sandbox = Sandbox::with(MAP);
    for theirs in [r#"{"F": {"name": "Fen"}}"#, r#"["F", "M"]"#, "{}", ""] {
        sandbox.write("region-keys.json", theirs);
        let run = sandbox.run("centroids world.json");
        assert!(run.status == 2 && run.stderr.contains("--keys"), "{}", run.stderr);
        assert_eq!((sandbox.read("region-keys.json"), sandbox.file_count()), (theirs.into(), 2));
    }
    assert_eq!(sandbox.run("centroids world.json --keys ours.json --key-property code").status, 0);
    assert_eq!(file(&sandbox, "ours.json")["F"]["neighbours"], json!(["M"]));
}

#[test]
fn a_map_that_is_not_in_degrees_is_told_of_the_flag() {
    let sandbox = Sandbox::with(MAP.replace("[8, 0]", "[8000, 0]"));
    let run = sandbox.run("centroids world.json");
    assert!(run.status == 2 && run.stderr.contains("as planar with --planar"), "{}", run.stderr);
}

#[test]
fn points_with_their_members_in_another_order_are_up_to_date() {
    let sandbox = Sandbox::with(MAP);
    assert_eq!(sandbox.run("centroids world.json --geojson points.json").status, 0);
    sandbox.write("points.json", file(&sandbox, "points.json").to_string());
    assert_eq!(sandbox.run("centroids world.json --geojson points.json --check").status, 0);
    sandbox.write("points.json", file(&sandbox, "points.json").to_string().replace("Fen", "Fan"));
    assert_eq!(sandbox.run("centroids world.json --geojson points.json --check").status, 1);
}

#[test]
fn a_failure_changes_no_file() {
    let sandbox = Sandbox::with(MAP);
    for (flags, expected) in [
        ("-o ./world.json", "both the map and the manifest"),
        ("-o region-keys.json", "both the keys file and the manifest"),
        ("-o .", "not an ordinary file"),
        ("--geojson absent/points.json", "cannot write"),
        ("--key-from admin,nmae", "they have admin, code, name"),
    ] {
        let run = sandbox.run(&format!("centroids world.json {flags}"));
        assert!(run.status == 2 && run.stderr.contains(expected), "{flags}: {}", run.stderr);
        assert_eq!((sandbox.read("world.json"), sandbox.file_count()), (MAP.into(), 1), "{flags}");
    }
    sandbox.write("world.json", MAP.replace("[8, 0]", "[8 0]"));
    let error = sandbox.run("centroids world.json --json").json();
    assert_eq!((&error["file"], &error["line"]), (&json!("world.json"), &json!(5)));
}
