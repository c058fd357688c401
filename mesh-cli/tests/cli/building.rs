//! Building a world step by step, and looking at it.

use crate::sandbox::{DIAGONAL, Run, Sandbox, WALKABLE};

fn village() -> Sandbox {
    let sandbox = Sandbox::with("");
    let steps = [
        "new v.json --hub INN --label Inn --terrain town",
        "add WELL --from INN --dir S --label Well",
        "add PORT --at -6 20 --terrain harbour battle=true",
        "pin PORT",
        "highway INN PORT --name Saltway --execute",
        "add CRYPT",
        "place CRYPT --near PORT --as dungeon",
        "check",
    ];
    for step in steps {
        let run = sandbox.run(&format!("{step} --world v.json"));
        assert_eq!(run.status, 0, "{step}: {}{}", run.stdout, run.stderr);
    }
    sandbox.write("world.json", sandbox.read("v.json"));
    sandbox
}

#[test]
fn dry_runs_and_failures_write_nothing() {
    let sandbox = Sandbox::with(DIAGONAL);
    let dry = [
        "elbow INN E WELL",
        "fill-gap INN E WELL",
        "junction INN N",
        "highway INN WELL",
        "layout",
        "fix-all-broken",
    ];
    let singles = [
        "move WELL 0 2 --dry-run",
        "delete WELL --dry-run",
        "new other.json --dry-run",
        "rules --max-gap 2 --dry-run",
    ];
    let failures = [
        "move WELL 0 0",
        "delete INN",
        "set WEL a=1",
        "new",
        "undo",
        "geo-seed none.csv --execute",
        "place WELL --as dungeon",
    ];
    for (commands, status) in [(&dry[..], 0), (&singles, 0), (&failures, 2)] {
        for command in commands {
            let run = sandbox.run(&format!("{command} --json"));
            assert_eq!(
                (run.status, run.json()["error"].is_string()),
                (status, status == 2),
                "{command}: {}",
                run.stderr
            );
            assert_eq!((sandbox.read("world.json"), sandbox.file_count()), (DIAGONAL.into(), 1), "{command}");
        }
    }
}

#[test]
fn a_move_names_the_command_that_mends_it() {
    let sandbox = Sandbox::with(WALKABLE);
    assert!(sandbox.run("move WELL 0 9").stdout.contains("`mesh fill-gap INN E WELL --execute`"));
    assert_eq!(
        (sandbox.run("broken").status, sandbox.run("reachability --json").json()["reachable"].as_u64()),
        (1, Some(1))
    );
    sandbox.run("fill-gap INN E WELL --execute");
    assert_eq!((sandbox.run("broken").status, sandbox.run("reachability").status), (0, 0));
}

#[test]
fn questions_are_answered() {
    let sandbox = village();
    let route = &sandbox.run("worldmap --route WELL --to CRYPT --json").json()["route"];
    assert_eq!((route["hops"].as_u64(), &route["battles"]), (Some(9), &serde_json::json!(["PORT"])));
    let near = sandbox.run("list node --node INN --junction false --json").json();
    assert_eq!(
        Vec::from_iter(near.as_array().unwrap().iter().map(|node| node["code"].as_str().unwrap())),
        ["INN", "WELL"]
    );
    assert!(sandbox.run("get node INN").stdout.contains("E → J1, and on to PORT in 7 hops"));
    assert_eq!(
        sandbox.run("find-open INN --json").json()["direct"][0]["freeSides"],
        serde_json::json!(["N", "W"])
    );
    assert_eq!(sandbox.run("worldmap --regions --json").json()["regions"][24]["cities"][0], "INN");

    sandbox.run("delete PORT");
    let diff = sandbox.run("diff v.json world.json");
    assert!(
        diff.status == 1
            && diff.stdout.starts_with("- place PORT\n")
            && diff.stdout.contains("- link INN E → PORT")
    );
    assert_eq!(sandbox.run("diff v.json v.json").status, 0);
}

#[test]
fn maps_fit_their_width_and_are_plain_in_a_pipe() {
    let sandbox = village();
    sandbox.run(r#"set INN label="\u001b[2J""#);
    for view in ["", "--regions", "--region E1", "--city INN", "--district INN"] {
        for width in [40, 61, 120] {
            let map = sandbox.run(&format!("worldmap {view} --width {width}")).stdout;
            let drawn = map.split("\nINN ").next().unwrap();
            assert!(drawn.contains("INN") && !map.contains('\x1b'), "{map}");
            assert!(drawn.lines().all(|line| line.chars().count() <= width), "{map}");
        }
    }
    assert!(Run::of(sandbox.command("worldmap").env("CLICOLOR_FORCE", "1")).stdout.contains("\x1b[36m"));
}

#[test]
fn completions_know_the_commands() {
    assert!(Sandbox::with("").run("completions bash").stdout.contains("rip-and-connect"));
}

#[test]
fn a_place_added_from_another_has_its_terrain_and_act_unless_it_is_given_its_own() {
    for rule in ["probe", "declared"] {
        let sandbox = Sandbox::with(format!(
            r#"{{"rules": {{"exits": "{rule}"}}, "nodes": {{"INN": {{"name": "town", "act": 2, "label": "Inn"}}}},
            "coords": {{"INN": {{"r": 0, "c": 0}}}}}}"#
        ));
        for (code, rest, fields) in [
            ("A", "--dir S", serde_json::json!({"name": "town", "act": 2})),
            ("B", "--dir E --terrain bog act=", serde_json::json!({"name": "bog"})),
        ] {
            assert_eq!(sandbox.run(&format!("add {code} --from INN {rest}")).status, 0);
            let mut world: serde_json::Value = serde_json::from_slice(&sandbox.read("world.json")).unwrap();
            world["nodes"][code].as_object_mut().unwrap().retain(|key, _| key.len() > 1);
            assert_eq!(world["nodes"][code], fields, "{rule}");
        }
    }
}

#[test]
fn the_first_word_of_add_is_its_code_even_with_an_equals_sign() {
    let sandbox = Sandbox::with("");
    for step in ["new v.json --hub INN", "add a=b --from INN --dir S act=2 --world v.json"] {
        assert_eq!(sandbox.run(step).status, 0);
    }
    let world: serde_json::Value = serde_json::from_slice(&sandbox.read("v.json")).unwrap();
    assert!(world["nodes"]["INN"]["S"] == "a=b" && world["nodes"]["a=b"]["act"] == 2, "{world}");
}
