//! `mesh batch`

use crate::{
    formats::ZONE,
    sandbox::{Run, Sandbox, WALKABLE},
};

const WING: &str = r#"[{"add": {"node": "YARD", "from": "WELL", "dir": "E"}},
{"add": {"node": "BARN", "from": "YARD", "dir": "S"}}]"#;

#[test]
fn a_batch_is_one_write_and_one_undo_and_does_what_the_commands_do() {
    let (sandbox, by_hand) = (Sandbox::with(WALKABLE), Sandbox::with(WALKABLE));
    sandbox.write("wing.json", WING);
    assert_eq!(sandbox.run("batch wing.json --dry-run").status, 0);
    assert_eq!(sandbox.text("world.json"), WALKABLE);

    let file = std::fs::File::open(sandbox.path().join("wing.json")).unwrap();
    assert_eq!(Run::of(sandbox.command("batch - --json").stdin(file)).json()["after"]["places"], 4);
    by_hand.run("add YARD --from WELL --dir E");
    by_hand.run("add BARN --from YARD --dir S");
    let [made, expected] = [&sandbox, &by_hand].map(|folder| folder.run("list node --json").json());
    assert_eq!(made, expected);

    assert_eq!(sandbox.run("undo").stdout, "Undid `batch of 2 steps`.\n");
    assert_eq!(sandbox.text("world.json"), WALKABLE);
}

#[test]
fn a_refused_batch_names_its_step_and_writes_nothing() {
    let sandbox = Sandbox::with(WALKABLE);
    sandbox.write("taken.json", WING.replace(r#""S""#, r#""W""#));
    let run = sandbox.run("batch taken.json --json");
    assert_eq!((run.status, &run.json()["step"]), (2, &2.into()), "{}", run.stderr);
    sandbox.write("typo.json", WING.replace(r#""S""#, r#""sud""#));
    let run = sandbox.run("batch typo.json");
    assert!(run.stderr.contains("typo.json: line 2") && run.stderr.contains("step 2"), "{}", run.stderr);

    sandbox.write("askew.json", r#"[{"move": {"node": "WELL", "cell": {"r": 1, "c": 2}}}]"#);
    let run = sandbox.run("batch askew.json --no-new-faults");
    assert!(run.status == 1 && run.stderr.contains("--then-repair"), "{}", run.stderr);
    assert_eq!(sandbox.text("world.json"), WALKABLE);

    assert_eq!(sandbox.run("batch askew.json --no-new-faults --then-repair").status, 0);
    assert_eq!(sandbox.run("check").status, 0);
}

#[test]
fn a_change_that_the_format_cannot_hold_names_its_step() {
    let sandbox = Sandbox::with(WALKABLE);
    sandbox.write("zone.wld", ZONE);
    let steps = r#"[{"add": {"node": "@a", "from": "1", "dir": "N"}}, {"add": {"node": "@b", "from": "@a", "dir": "N"}},
        {"set": {"node": "@b", "fields": {"text": "a ~ b"}}}, {"set": {"node": "1", "fields": {"label": "Porch"}}}]"#;
    sandbox.write("tilde.json", steps);
    let run = sandbox.run("batch tilde.json --world zone.wld --json");
    assert!(
        run.stderr.starts_with("error: step 3 (set @b text): zone.wld: nothing was written"),
        "{}",
        run.stderr
    );
    assert_eq!((&run.json()["step"], sandbox.text("zone.wld").as_str()), (&3.into(), ZONE));
}

#[test]
fn a_name_does_not_take_the_number_of_a_room_that_the_batch_deletes() {
    let sandbox = Sandbox::with(WALKABLE);
    sandbox.write("zone.wld", ZONE);
    sandbox.write(
        "swap.json",
        r#"[{"delete": {"node": "2"}}, {"add": {"node": "@a", "from": "1", "dir": "N"}}]"#,
    );
    assert_eq!(sandbox.run("batch swap.json --world zone.wld --json").json()["names"]["@a"], "3");
}
