//! Small files of the kinds that builders have, each with what it must give.

use std::path::Path;

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox};

/// A folder that holds all the cases.
fn cases() -> Sandbox {
    let sandbox = Sandbox::with("");
    sandbox.copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/cases"), "");
    sandbox
}

fn says(run: &Run, status: i32, words: &[&str]) {
    let text = format!("{}{}", run.stdout, run.stderr);
    assert!(run.status == status && words.iter().all(|part| text.contains(part)), "{}: {text}", run.status);
}

fn suspect(sandbox: &Sandbox, file: &str, keys: &[&str]) -> Value {
    let run = sandbox.run(&format!("check {file} --json"));
    assert_eq!((run.status, run.json()["suspects"].as_array().unwrap().len()), (1, 1), "{}", run.stdout);
    keys.iter().map(|key| run.json()["suspects"][0][key].clone()).collect()
}

#[test]
fn mudlets_areas_are_planes_and_its_player_is_the_start() {
    let cases = cases();
    says(&cases.run("check areas.mudlet.json"), 0, &["is drawn\n"]);
    assert_eq!(cases.run("repair areas.mudlet.json --json").json()["changes"], 0);
    assert!(cases.run("check hub.mudlet.json").stdout.contains("3 of 4 nodes reachable"));
}

#[test]
fn a_drawn_line_follows_its_room() {
    let cases = cases();
    says(&cases.run("move 2 -5 5 --world drawn-line.mudlet.json"), 0, &[]);
    let map: Value = serde_json::from_slice(&cases.read("drawn-line.mudlet.json")).unwrap();
    assert_eq!(
        map["areas"][0]["rooms"][0]["exits"][0]["customLine"]["coordinates"],
        json!([[0.5, 1.5], [1.5, 2], [5, 5]])
    );
}

#[test]
fn trizbort_has_its_own_bends_and_short_captions() {
    let cases = cases();
    says(&cases.run("repair line-through-room.trizbort --execute"), 0, &[]);
    assert!(cases.text("line-through-room.trizbort").contains("<point index=\"1\""));
    assert!(!cases.path().join("line-through-room.mesh.json").exists());
    says(&cases.run("check line-through-room.trizbort"), 0, &["is drawn\n"]);
    assert_eq!(
        cases.run("get node 1 --world captions.trizbort --json").json()["portals"],
        json!([["U", "2"]])
    );
}

#[test]
fn a_servers_numbering_is_found_said_written_and_overruled() {
    let cases = cases();
    says(&cases.run("check clockwise.are"), 0, &["D6 to D10 are NE, SE, SW, NW"]);
    assert_eq!(cases.run("check clockwise.are --json").json()["suspects"], json!([]));
    let before = cases.text("clockwise.are");
    says(&cases.run("set 101 SE=103 --world clockwise.are"), 0, &[]);
    assert_eq!(cases.text("clockwise.are"), before.replacen("D7\n~\n~\n0 -1 104", "D7\n~\n~\n0 -1 103", 1));

    says(&cases.run("rules --directions D6=NW,D7=NE,D8=SE,D9=SW --world clockwise.are"), 0, &[]);
    assert_eq!(
        cases.run("get node 101 --world clockwise.are --json").json()["portals"],
        json!([["NW", "102"], ["NE", "103"]])
    );
    for file in ["in-out.wld", "in-out.are"] {
        let portals = ["101", "102"].map(|room| {
            cases.run(&format!("get node {room} --world {file} --json")).json()["portals"].clone()
        });
        assert_eq!(portals, [json!([["IN", "102"]]), json!([["OUT", "101"]])]);
    }
}

#[test]
fn headers_lists_and_encodings_are_read_as_the_servers_read_them() {
    let cases = cases();
    for world in ["two-numbers.are", "index-file"] {
        says(&cases.run(&format!("check {world}")), 0, &["2 of 2 nodes"]);
    }
    says(&cases.run("get node 101 --world unlisted"), 0, &["Live gate", "left out: old-town.are"]);
    says(&cases.run("list node --world cp1251.wld"), 0, &["Таверна"]);
    says(&cases.run("get node yard:a --world twice"), 0, &["E → yard:b New shed"]);
    says(&cases.run("check lost-tilde.are"), 2, &["line 5", "title and a description"]);
    says(&cases.run("check keywords.wld"), 2, &["line 2", "keyword form", "not supported"]);
}

#[test]
fn a_world_names_its_own_directions() {
    let cases = cases();
    says(
        &cases.run("get node yard:a --world other-words"),
        0,
        &["no exit has a known direction", "`directions`", "E free"],
    );
    says(&cases.run("rules --directions восток=E,запад=W,север=N,юг=S --world other-words"), 0, &[]);
    says(&cases.run("add yard:c --from yard:b --dir N --world other-words"), 0, &[]);
    assert!(cases.text("other-words/yard/rooms.yml").contains("direction: север"));
    assert_eq!(cases.run("check other-words").stderr, "");

    cases.write(
        "own.json",
        r#"{"nodes": {"A": {"ost": "B"}, "B": {"west": "A"}}, "rules": {"directions": {"ost": "east"}}}"#,
    );
    says(&cases.run("repair own.json --execute"), 0, &["0 bridges, 0 links made two-way"]);
    says(&cases.run("add C --from B --dir E --world own.json"), 0, &[]);
    assert!(cases.text("own.json").contains(r#""ost": "C""#));
    says(&cases.run("repair no-links.html.txt"), 0, &["no node has a link"]);
    assert_eq!(cases.run("repair up-down.json --json").json()["bridges"], json!([]));
}

#[test]
fn a_door_is_converted_and_drawn() {
    let cases = cases();
    says(&cases.run("convert door.wld door.mudlet.json"), 0, &[]);
    assert_eq!(cases.text("door.mudlet.json").matches(r#""door": "closed""#).count(), 2);
    says(&cases.run("render door.wld -o door.svg"), 0, &[]);
    assert!(cases.text("door.svg").contains(r#"class="door""#));
}

#[test]
fn rooms_that_nothing_leads_into_are_named_with_the_missing_exit() {
    let cases = cases();
    assert_eq!(
        suspect(&cases, "island.wld", &["kind", "nodes"]),
        json!(["cut-off", ["7704", "7705", "7706"]])
    );
    assert_eq!(
        suspect(&cases, "cut-off.wld", &["nodes", "node", "side", "likely"]),
        json!([["102", "103"], "101", "E", "102"])
    );
    says(&cases.run("check cut-off.wld"), 1, &["Perhaps 101 east to 102.", r#"101 is "B""#]);
    says(&cases.run("fix-exits cut-off.wld --only 101:W"), 2, &["no correction is proposed for 101:W"]);
    says(&cases.run("fix-exits cut-off.wld --only 101:east --execute"), 0, &[]);
    says(&cases.run("check cut-off.wld"), 0, &["4 of 4"]);
    says(&cases.run("check island.wld --baseline"), 0, &[]);
    says(&cases.run("get node 102 --world reach.wld"), 0, &["unreachable"]);
    says(
        &cases.run("reachability reach.wld"),
        1,
        &["1 cluster cut off", "2 nodes that nothing leads into: 102 103"],
    );
}

#[test]
fn a_loop_to_itself_and_a_text_that_disagrees_are_found() {
    let cases = cases();
    assert_eq!(
        suspect(&cases, "self-loop.are", &["node", "side", "target", "likelySide", "likely"]),
        json!(["604", "E", "604", "N", "603"])
    );
    assert_eq!(
        suspect(&cases, "text-disagrees.wld", &["reason"]),
        json!(["The description of 7402 leads west, and its only exit east."])
    );
}

#[test]
fn a_zone_that_means_to_confuse_gets_no_confident_correction() {
    let cases = cases();
    let slip = cases.text("before.wld").replace("0 -1 102", "0 -1 120");
    for (text, confident) in [("A room.", true), ("You are\nhopelessly lost.", false)] {
        cases.write("slip.wld", slip.replacen("A room.", text, 1));
        assert_eq!(suspect(&cases, "slip.wld", &["likely", "confident"]), json!(["102", confident]));
    }
}

#[test]
fn a_diff_shows_doors_flags_texts_and_what_they_do_to_the_player() {
    let cases = cases();
    let shown = [
        r#"E.door of 100 to "locked""#,
        r#"E.key of 100 to "9999""#,
        "now a death trap",
        r#"text of 102 to "Rewritten.""#,
        "now a trap: 101",
    ];
    says(&cases.run("diff before.wld after.wld"), 1, &shown);
    assert_eq!(cases.run("diff before.wld reach.wld --json").json()["unreachable"], json!(["102", "103"]));
    cases.write("pit.wld", cases.text("before.wld").replace("D3\n~\n~\n0 -1 101\n", ""));
    assert_eq!(cases.run("diff before.wld pit.wld --json").json()["traps"], json!(["102"]));
}

#[test]
fn tables_are_charted_and_repaired() {
    let cases = cases();
    says(&cases.run("worldmap exits-only.csv"), 0, &["Gate"]);
    assert_eq!(cases.run("worldmap exits-only.csv --route 1 --to 4 --json").json()["route"]["hops"], 3);
    for file in ["cp1252-comma.csv", "cp1252-semicolon.csv", "dangling.csv"] {
        says(&cases.run(&format!("repair {file} --execute")), 0, &[]);
        says(&cases.run(&format!("check {file}")), 0, &["is walkable"]);
    }
    assert!(cases.read("cp1252-comma.csv").windows(4).any(|word| word == b"Caf\xe9"));
    says(&cases.run("get node 1 --world dangling.csv"), 0, &["kept for 99"]);
}

#[test]
fn a_conversion_names_all_that_it_drops_or_retypes() {
    let cases = cases();
    says(
        &cases.run("convert own-fields.json out.csv"),
        0,
        &["own title", "own items", "the type of the field zip"],
    );
    says(
        &cases.run("convert own-fields.json out.geojson"),
        0,
        &["own title", "own items", "the field code, which"],
    );
}

#[test]
fn no_output_replaces_a_file_of_another_kind() {
    let cases = cases();
    cases.write("package.json", r#"{"name": "game"}"#);
    let square = json!({"type": "Polygon", "coordinates": [[[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]]});
    cases.write(
        "map.geojson",
        json!({"type": "Feature", "properties": {"name": "A"}, "geometry": square}).to_string(),
    );
    cases.write("notes.svg", "Not a picture.");
    let mut commands = vec![
        ("render door.wld -o", "notes.svg"),
        ("convert door.wld", "package.json"),
        ("convert door.wld", "hub.mudlet.json --to json"),
        ("repair up-down.json -o", "package.json"),
        ("check door.wld --sarif", "up-down.json"),
    ];
    if cfg!(feature = "games") {
        commands.extend([
            ("centroids map.geojson -o", "up-down.json"),
            ("centroids map.geojson --geojson", "own-fields.json"),
        ]);
    }
    for (command, rest) in commands {
        let file = rest.split(' ').next().unwrap();
        let before = cases.read(file);
        says(&cases.run(&format!("{command} {rest}")), 2, &["so it is left alone"]);
        assert_eq!(cases.read(file), before);
    }
    for command in
        ["render door.wld -o door.svg", "convert door.wld up-down.json", "check door.wld --sarif door.sarif"]
            .repeat(2)
    {
        says(&cases.run(command), 0, &[]);
    }
    cases.write("map.dat", [0, 0, 0, 20, 0, 0, 1, 2]);
    says(&cases.run("check map.dat"), 2, &["Mudlet's binary map", "saveJsonMap"]);
}

/// A server with two zones, of which the second is cut in two.
fn server() -> Sandbox {
    let cases = cases();
    cases.write("wld/1.wld", cases.read("before.wld"));
    cases.write("wld/77.wld", cases.read("island.wld"));
    cases.write("zon/1.zon", "#1\nA builder~\nThe @RMill@n~\n100 104 15 2\nM 0 5 1 101 (the miller)\nS\n$\n");
    cases.write("shp/1.shp", "#1~\n-1\n1.1\n0.9\n-1\nNo.~\n0\n0\n5\n0\n102\n-1\n0\n28\n0\n0\n$~\n");
    cases
}

#[test]
fn zones_are_listed_and_narrow_the_commands() {
    let server = server();
    let mill = json!({"id": "1.wld", "name": "The Mill", "numbers": [100, 104], "rooms": 3, "reachable": 0});
    assert_eq!(server.run("list zone --world wld --json").json()[0], mill);
    says(&server.run("list node --zone 77 --world wld"), 0, &["7 nodes"]);
    says(&server.run("render wld --zone 1 -o mill.svg"), 0, &["Drew 3 nodes"]);
    says(&server.run("check wld --zone 1"), 1, &["3 places", "Nothing leads into the zone The Mill"]);
    assert!(
        !server.run("check wld --zone 1").stdout.contains("7704")
            && !server.run("worldmap wld --zone 1").stdout.contains("Gate")
    );
    says(&server.run("fix-exits wld --zone mill"), 2, &["did you mean 1.wld (The Mill)"]);

    server.write(
        "world.json",
        r#"{"nodes": {"A": {"area": "Fen"}, "B": {"area": "Fen"}, "C": {"area": "Tor"}}}"#,
    );
    says(&server.run("rules --zone-field area"), 0, &[]);
    says(&server.run("list zone"), 0, &["2 zones"]);
    says(&server.run("convert wld game.mudlet.json"), 0, &[]);
    says(&server.run("list zone --world game.mudlet.json"), 0, &["The Mill", "2 zones"]);
}

#[test]
fn a_new_room_takes_a_number_of_its_zone_and_a_named_one_keeps_its_own() {
    let server = server();
    let run = |command: &str| server.run(&format!("{command} --world wld"));
    says(&run("add --from 102 --dir up --label Loft --set D.door=closed"), 0, &["add 103", "add a D line"]);
    assert!(server.text("wld/1.wld").ends_with(
        "D4\n~\ndoor~\n1 -1 103\nS\n#103\nLoft~\n~\n1 0 0 0 0 0\nD5\n~\ndoor~\n1 -1 102\nS\n$~\n"
    ));
    says(&run("connect 103 in 7700"), 2, &["exits in the server's directions"]);
    says(&run("connect 103 ne 7700"), 0, &["the first diagonal"]);
    says(&run("rename 103 104"), 0, &["1.wld and wld/77.wld"]);
    says(&run("rename 104 105"), 2, &["The Mill, which has the numbers 100 to 104"]);
    says(&run("add --from 100 --dir W"), 0, &["add 103"]);
    says(&run("add --from 100 --dir N"), 2, &["The Mill has no free number"]);
    says(&run("delete 101"), 2, &["1.zon: line 5 names the room 101"]);
    says(&run("delete 102"), 2, &["1.shp: line 11 names the room 102"]);
    says(&run("disconnect 7700 southwest"), 0, &[]);
    assert_eq!(server.read("wld/77.wld"), server.read("island.wld"));
}

#[test]
fn a_rename_reaches_every_mention_and_nothing_else() {
    let text = r#"{"hub": "INN", "nodes": {"INN": {"E": "WELL", "note": "INN!"}, "WELL": {"W": "INN", "up": "INN"}},
        "coords": {"INN": {"r": 0, "c": 0}}, "pins": {"INN": {"r": 0, "c": 0}}, "quests": {"q": {"activateNode": "INN"}}}"#;
    let script = "const NODE_MAP = {INN: {E: 'WELL', go: () => 1}, WELL: {W: 'INN'}};\nconst QUESTS = [{id: 'q', activateNode: 'INN'}];";
    for text in [text, script] {
        let sandbox = Sandbox::with(text);
        says(&sandbox.run("rename INN WELL"), 2, &["already a node"]);
        says(&sandbox.run("rename INN PUB"), 0, &[]);
        assert_eq!(sandbox.text("world.json"), text.replace("INN", "PUB").replace("PUB!", "INN!"));
    }
}

#[test]
fn an_unreadable_zone_is_named_and_blocks_only_edits() {
    let server = server();
    server.write("wld/5 b.wld", "#500\nHalf a room");
    says(&server.run("check wld --sarif out.sarif"), 2, &["5 b.wld:2: this text has no ~", "10 places"]);
    says(&server.run("render wld -o all.svg"), 2, &["Drew 10 nodes"]);
    says(&server.run("set 100 label=X --world wld"), 2, &["5 b.wld"]);
    assert_eq!(server.read("wld/1.wld"), server.read("before.wld"));

    let log: Value = serde_json::from_slice(&server.read("out.sarif")).unwrap();
    let places = log["runs"][0]["results"].as_array().unwrap().iter().map(|result| {
        let place = &result["locations"][0]["physicalLocation"];
        json!([result["ruleId"], place["artifactLocation"]["uri"], place["region"]["startLine"]])
    });
    let expected = json!([
        ["unreadable", "wld/5%20b.wld", 2],
        ["cut-off", "wld/77.wld", 49],
        ["cut-off", "wld/1.wld", 1]
    ]);
    assert_eq!(Value::from_iter(places), expected);
}

#[test]
fn an_edit_to_a_mud_says_what_it_cannot_see_or_must_not_do() {
    let cases = cases();
    let run = |command: &str| cases.run(&format!("{command} --world door.wld"));
    cases.write("door.zon", "#1\nYard~\n199 15 2\nD 0 101 2 1\nD 0 102 3 1\nS\n$\n");
    says(&run("set 101 E.door="), 2, &["door.zon: line 5 names the room 102"]);
    says(&run("set 101 E.key=brass"), 2, &["a key is the number of an object"]);
    says(&run("rules --directions D0=S"), 2, &["only D6 to D11"]);
    says(&run("rules --directions D6=NE,D7=NE"), 2, &["D7 cannot be NE"]);
    says(&run("disconnect 101 E"), 0, &[]);
    says(&run("add --from 101 --dir E"), 0, &["add 100", "the door or the description that 101 had"]);

    cases.write("door.zon", "");
    cases.write("gate.wld", cases.text("before.wld").replace("0 -1 102", "0 -1 900"));
    says(&cases.run("delete 102 --world gate.wld"), 0, &["Only this zone was opened"]);
    cases.write(
        "things.wld",
        cases.text("before.wld").replacen("D1\n~\n~", "E\nwall~\nIt leans.\n~\nD1\n~\ngate~", 1),
    );
    says(
        &cases.run("diff before.wld things.wld"),
        1,
        &["the things in 100", r#"keywords of 100 E to "gate""#],
    );
}

#[test]
fn a_cellar_in_trizbort_only_adds_to_the_file() {
    let cases = cases();
    let before = cases.text("captions.trizbort");
    says(&cases.run("add --from 1 --dir down --world captions.trizbort"), 0, &["add 4"]);
    assert!(cases.text("captions.trizbort").starts_with(before.trim_end_matches("</map></trizbort>\n")));
}
