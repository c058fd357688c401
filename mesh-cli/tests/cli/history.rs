//! Commands that run at once, are killed, or are taken back.

use std::{process::Stdio, time::Duration};

use mesh_benches::Planted;

use crate::sandbox::{DIAGONAL, Sandbox, WALKABLE};

fn steps_done(sandbox: &Sandbox) -> usize {
    let history = sandbox.run("history --json").json();
    assert_eq!(history["editedSince"], false);
    history["steps"].as_array().unwrap().iter().filter(|step| step["undone"] == false).count()
}

#[test]
fn twenty_commands_at_once_lose_no_edit() {
    let sandbox = Sandbox::with(WALKABLE);
    let start =
        |number| sandbox.command(&format!("set INN key{number}=1")).stdout(Stdio::null()).spawn().unwrap();
    for mut child in Vec::from_iter((0..20).map(start)) {
        assert!(child.wait().unwrap().success());
    }
    let fields = &sandbox.run("get node INN --json").json()["fields"];
    assert!((0..20).all(|number| fields[format!("key{number}")] == 1), "{fields}");
    assert_eq!(steps_done(&sandbox), 20);
    (0..20).for_each(|_| assert_eq!(sandbox.run("undo").status, 0));
    assert_eq!(sandbox.read("world.json"), WALKABLE.as_bytes());
}

#[test]
fn a_killed_command_leaves_one_world_or_the_other_with_its_journal() {
    let original = Planted::new(200).intact().json();
    let sandbox = Sandbox::with(&original);
    sandbox.run("rules --pin-slack 9");
    let worlds = [original.into_bytes(), sandbox.read("world.json")];
    // The delay homes in on the moment of writing: it grows after a kill that came too soon, and else shrinks.
    let (mut done, mut delay, mut survivors) = (1, 2_000, 0);
    for _ in 0..100 {
        let mut child =
            sandbox.command(["rules --pin-slack 9", "undo"][done]).stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_micros(delay));
        child.kill().and_then(|()| child.wait()).unwrap();
        let now = steps_done(&sandbox);
        assert!(sandbox.read("world.json") == worlds[now]);
        delay = if now == done { delay * 5 / 4 + 50 } else { delay * 3 / 4 }.min(200_000);
        survivors += usize::from(now != done);
        done = now;
    }
    println!("{survivors} of 100 killed commands had written their world");
}

#[test]
fn a_repair_is_undone_and_redone_unless_the_file_was_edited() {
    let sandbox = Sandbox::with(DIAGONAL);
    sandbox.run("repair --execute");
    let repaired = sandbox.read("world.json");
    assert_eq!(sandbox.run("undo").stdout, "Undid `repair`.\n");
    assert_eq!(sandbox.read("world.json"), DIAGONAL.as_bytes());
    sandbox.run("redo");
    assert_eq!(sandbox.read("world.json"), repaired);

    sandbox.write("world.json", WALKABLE.replace("Inn", "Ferry"));
    let run = sandbox.run("undo");
    assert!(run.status == 2 && run.stderr.contains("edited the file since `repair`"), "{}", run.stderr);
}

#[test]
fn a_suggested_command_acts_on_the_world_that_was_named() {
    let sandbox = Sandbox::with(WALKABLE);
    sandbox.write("other.json", WALKABLE);
    let suggested =
        |text: &str| text.lines().last().unwrap().rsplit('`').nth(1).unwrap().replace("mesh ", "");
    let undo = suggested(&sandbox.run("move WELL 1 2 --world other.json").stdout);
    assert_eq!(undo, "undo --world other.json");
    sandbox.run(&undo);
    assert_eq!(sandbox.text("other.json"), WALKABLE);

    sandbox.run("move WELL 1 2 --world other.json");
    let check = sandbox.run("check other.json").stdout;
    assert!(check.contains("`mesh repair --execute --world other.json`"), "{check}");
    assert_eq!(suggested(&sandbox.run("move WELL 1 2 --world world.json").stdout), "undo");
}
