//! `mesh render`

use serde_json::json;

use crate::sandbox::{DIAGONAL, Run, Sandbox, WALKABLE};

#[test]
fn a_map_is_written_whether_or_not_the_world_has_faults() {
    for world in [WALKABLE, DIAGONAL] {
        let sandbox = Sandbox::with(world);
        let run = sandbox.run("render -o map.svg --json");
        assert_eq!((run.status, run.json()), (0, json!({"output": "map.svg", "nodes": 2})));
        let map = String::from_utf8(sandbox.read("map.svg")).unwrap();
        assert!(map.contains("<svg") && map.contains("The Inn"), "{map}");
    }
}

#[test]
fn an_output_that_cannot_be_used_is_named_and_the_world_stays() {
    let sandbox = Sandbox::with(WALKABLE);
    for output in ["world.json", "missing/map.svg", "."] {
        let run = sandbox.run(&format!("render -o {output}"));
        assert_eq!(run.status, 2);
        assert!(run.stderr.starts_with(&format!("error: {output}: ")), "{}", run.stderr);
    }
    assert_eq!((sandbox.read("world.json"), sandbox.file_count()), (WALKABLE.into(), 1));
}

#[test]
fn the_surroundings_of_a_room_show_its_own_faults_and_none_for_being_cut_out() {
    // A - B - C - D ~ E, and the hub is A.
    let sandbox = Sandbox::with(
        r#"{"nodes": {"A": {"E": "B"}, "B": {"W": "A", "E": "C"}, "C": {"label": "Cross", "W": "B", "E": "D"},
        "D": {"W": "C", "E": "E"}, "E": {"W": "D"}}, "coords": {"A": {"r": 0, "c": 0}, "B": {"r": 0, "c": 2},
        "C": {"r": 0, "c": 4}, "D": {"r": 0, "c": 6}, "E": {"r": 1, "c": 8}}}"#,
    );
    assert_eq!(sandbox.run("render -o map.svg --around C --radius 0 --codes --json").json()["nodes"], 1);
    let map = sandbox.text("map.svg");
    assert!(
        map.contains("Around Cross") && map.contains("C: Cross") && map.contains("leaves this map"),
        "{map}"
    );
    assert!(!map.contains("Fault: "), "{map}");

    assert_eq!(sandbox.run("render -o map.svg --around C --radius 1 --json").json()["nodes"], 3);
    assert_eq!(sandbox.text("map.svg").matches("Fault: ").count(), 1);
    assert_eq!(sandbox.run("render -o map.svg --around Z").status, 2);
}

/// A chain of zones, each of a gate, a cellar under it and a pit beside that.
fn game(zones: usize) -> Sandbox {
    let rooms = (0..zones).flat_map(|at| {
        let (zone, code) = (format!("Shire {at}"), |kind: &str, at: usize| format!("{kind}{at}"));
        let mut gate = json!({"label": format!("{{RGate {at}{{x"), "zone": zone, "D": code("C", at)});
        if at + 1 < zones {
            gate["E"] = code("G", at + 1).into();
        }
        let cellar = json!({"label": "Cellar", "zone": zone, "U": code("G", at), "N": code("P", at)});
        let pit = json!({"label": "Spiked Pit", "zone": zone, "deathTrap": true});
        [(code("G", at), gate), (code("C", at), cellar), (code("P", at), pit)]
    });
    let nodes = serde_json::Map::from_iter(rooms);
    Sandbox::with(json!({"hub": "G0", "rules": {"exits": "declared"}, "nodes": nodes}).to_string())
}

fn map(sandbox: &Sandbox, options: &str) -> String {
    let run = sandbox.run(&format!("render -o map.svg {options}"));
    assert_eq!(run.status, 0, "{}", run.stderr);
    sandbox.text("map.svg")
}

#[test]
fn many_zones_are_drawn_as_zones() {
    let sandbox = game(8);
    assert_eq!(sandbox.run("render -o map.svg --json").json()["zones"], 8);
    let zones = sandbox.text("map.svg");
    assert!(zones.contains(">Shire 7</tspan>") && !zones.contains("Cellar"));
    assert!(map(&sandbox, "--view rooms").contains("Cellar") && map(&game(2), "").contains("Cellar"));
    assert!(!map(&game(2), "--view zones").contains("Cellar"));
    assert!(!map(&sandbox, "--hide G3 --hide C3 --hide P3 --view zones").contains("Shire 3"));
}

#[test]
fn a_zone_has_its_name_and_names_its_neighbours() {
    let sandbox = game(8);
    let run = Run::of(sandbox.command("render -o map.svg --zone").arg("shire 2"));
    let svg = sandbox.text("map.svg");
    assert!(run.stdout.contains("3 nodes") && svg.contains("<title>Shire 2</title>"));
    assert!(svg.contains(">Shire 3</tspan>") && svg.contains("Gate 2 [G2]") && !svg.contains("{R"), "{svg}");
    assert!(map(&sandbox, "--title <Ours>").contains("<title>&lt;Ours&gt;</title>"));
}

#[test]
fn other_levels_and_hidden_rooms_are_left_out() {
    let sandbox = game(1);
    let below = map(&sandbox, "--level -1");
    assert!(below.contains("Spiked Pit [P0]") && !below.contains("[G0]"));
    let safe = map(&sandbox, "--hide death");
    assert!(safe.contains("Cellar") && !safe.contains("Spiked") && !safe.contains("P0"));
}

#[test]
fn hiding_adds_no_fault_under_probe_rules() {
    let sandbox = Sandbox::with(
        r#"{"nodes": {"A": {"E": "B"}, "B": {"W": "A", "E": "C"}, "C": {"W": "B"}},
        "coords": {"A": {"r": 0, "c": 0}, "B": {"r": 0, "c": 1}, "C": {"r": 0, "c": 2}}}"#,
    );
    let svg = map(&sandbox, "--hide B");
    assert!(svg.contains("2 places") && !svg.contains("Fault"), "{svg}");
}

#[test]
fn a_choice_that_names_nothing_is_refused() {
    let sandbox = game(1);
    for (options, cause) in [
        ("-o map.jpg", "map.jpg: a picture's name must end in .svg or .png"),
        ("-o map.svg --level 4", "no room is on level 4; the levels are [-1, 0]"),
        ("-o map.svg --zone Mordor", "Mordor"),
        ("-o map.svg --hide deth", "nothing to hide"),
        ("-o map.svg --view zones --level 0", "cannot keep to one"),
        ("-o map.png --font world.json", "world.json: this is no TrueType"),
    ] {
        let run = sandbox.run(&format!("render {options}"));
        assert!(run.status == 2 && run.stderr.contains(cause), "{options}: {}", run.stderr);
    }
    assert_eq!(sandbox.file_count(), 1);
}

#[test]
fn a_png_has_text_and_says_which_letters_it_lacks() {
    let sandbox = game(1);
    let png = |title: &str| {
        let run = sandbox.run(&format!("render -o map.PNG --title {title}"));
        (sandbox.read("map.PNG"), run.stderr)
    };
    let [(latin, _), (cyrillic, silence), (_, warning)] = ["Inn", "Трактир", "茶館"].map(png);
    assert!(latin.starts_with(b"\x89PNG") && latin != cyrillic);
    assert!(silence.is_empty() && warning.contains("2 letters that no font has (茶館)"), "{warning}");
}
