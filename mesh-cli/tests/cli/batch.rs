//! `mesh batch`

use crate::sandbox::{Run, Sandbox, WALKABLE};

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
