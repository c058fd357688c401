//! Batches: all of their steps, or none.

use mesh_core::{Side, limits::MAX_BATCH_STEPS, query};
use mesh_layout::{Batch, Operation, OperationError, ops};
use serde_json::{Value, json};

use crate::bench::Bench;

fn add(node: &str, from: &str, dir: &str) -> Value {
    json!({"add": {"node": node, "from": from, "dir": dir}})
}

fn batch(steps: Value) -> Value {
    json!({"batch": {"steps": steps}})
}

fn careful(steps: Value) -> Value {
    json!({"batch": {"steps": steps, "noNewFaults": true}})
}

fn mended(steps: Value) -> Value {
    json!({"batch": {"steps": steps, "noNewFaults": true, "thenRepair": true}})
}

fn moved(node: &str, r: i32, c: i32) -> Value {
    json!({"move": {"node": node, "cell": {"r": r, "c": c}}})
}

#[test]
fn later_steps_name_what_earlier_ones_add() {
    let mut bench = Bench::city("");
    let report = bench.run(careful(json!([add("B", "A", "east"), add("C", "B", "S"),
        {"set": {"node": "C", "fields": {"label": "Cellar"}}}])));
    assert!(bench.is_walkable() && report.after.nodes == 3);
    assert_eq!((bench.hops("A", "C"), &*bench.node("C").label()), (2, "Cellar"));
    assert_eq!(bench.node("C").terrain().unwrap(), "a");
}

#[test]
fn from_and_dir_are_the_words_of_the_library_too() {
    let world = Bench::city("").world;
    for word in ["S", "up", "north-east"] {
        let request: Operation = serde_json::from_value(add("B", "A", word)).unwrap();
        let toward = Operation::from(ops::Add::toward("A", word.parse().unwrap(), "B"));
        assert_eq!(request.plan(&world).unwrap().changes, toward.plan(&world).unwrap().changes);
    }
    let refusal = Bench::city("").refusal(json!({"add": {"node": "B", "from": "A"}}));
    assert_eq!(refusal, "give both from and dir, or neither");
}

#[test]
fn an_error_names_its_step_and_keeps_its_cause() {
    let error =
        Bench::city("").try_run(batch(json!([add("B", "A", "E"), add("C", "NOWHERE", "S")]))).unwrap_err();
    assert!(error.to_string().starts_with("step 2 (add C): ") && error.is_bad_input(), "{error}");
    assert!(matches!(error, OperationError::Step { step: 2, .. }) && error.nodes() == ["NOWHERE"]);
}

#[test]
fn a_new_fault_is_refused_with_the_step_that_made_it() {
    for culprit in 0..7 {
        let mut steps = vec![json!({"set": {"node": "A", "fields": {"label": "Town"}}}); 7];
        steps[culprit] = moved("AE", 1, 3);
        let refusal = Bench::city("E").refusal(careful(json!(steps)));
        assert!(
            refusal.starts_with(&format!("step {} (move AE 1 3): this would add a fault", culprit + 1)),
            "{refusal}"
        );
        assert!(Bench::city("E").run(batch(json!(steps))).new_faults > 0);
    }
}

#[test]
fn a_fault_that_a_later_step_mends_is_none() {
    let mut bench = Bench::city("E");
    let report = bench.run(careful(json!([moved("AE", 1, 3), {"add": {"node": "B"}}, moved("AE", 0, 2),
        moved("B", 2, 0), {"connect": {"from": "A", "side": "S", "to": "B"}}])));
    assert!(bench.is_walkable() && report.notes.is_empty() && report.unlinked.is_none(), "{report:?}");
    assert_eq!(bench.run(batch(json!([{"add": {"node": "C"}}]))).unlinked.unwrap(), "C");
}

#[test]
fn cutting_a_place_off_is_worse_and_building_where_it_was_cut_off_is_not() {
    for rules in [json!({}), json!({"exits": "declared"})] {
        let mut bench = Bench::city("E");
        bench.run(json!({"rules": rules}));
        let cut = json!([{"disconnect": {"from": "A", "side": "E"}}, moved("AE", 20, 20)]);
        let refusal = bench.refusal(careful(cut.clone()));
        assert!(
            refusal.starts_with("step 1 (disconnect A E)") && refusal.ends_with("cannot get to AE"),
            "{refusal}"
        );
        bench.run(batch(cut));
        bench.run(careful(json!([add("B", "AE", "S"), add("C", "B", "S")])));
        let refusal = bench.refusal(careful(json!([{"add": {"node": "D", "cell": {"r": 40, "c": 40}}}])));
        assert!(refusal.ends_with("cannot get to D"), "{refusal}");
    }
}

#[test]
fn then_repair_closes_a_loop_that_does_not_fit() {
    let mut bench = Bench::city("");
    let steps =
        json!([add("B", "A", "E"), add("C", "B", "S"), {"connect": {"from": "C", "side": "S", "to": "A"}}]);
    assert!(bench.refusal(careful(steps.clone())).starts_with("step 3"));
    let report = bench.run(mended(steps));
    assert!(bench.is_walkable() && report.new_faults == 0 && report.after.junctions > 0);
    assert!(bench.node("C").target(Side::S).is_some());
}

#[test]
fn then_repair_leaves_older_faults_elsewhere_alone() {
    let mut bench = Bench::places(&[("A", 0, 0), ("B", 0, 2), ("X", 50, 50), ("Y", 51, 53)]);
    bench.run(json!({"connect": {"from": "A", "side": "E", "to": "B"}}));
    let before = bench.run(json!({"connect": {"from": "X", "side": "E", "to": "Y"}})).after;
    let report = bench.run(mended(json!([moved("B", 0, 30)])));
    assert_eq!((report.after.faults, bench.cell("Y")), (before.faults, (51, 53)));
    assert!(bench.hops("A", "B") > 1);
}

#[test]
fn a_name_stands_for_a_number_in_later_steps_and_not_within_a_text() {
    let mut bench = Bench::of(r#"{"rules": {"exits": "declared"}, "nodes": {"7": {}}}"#);
    let report = bench.run(careful(json!([add("@inn", "7", "N"), add("@loft", "@inn", "up"),
        {"add": {"node": "@yard", "fields": {"W": "@inn", "label": "By the \"@inn\"", "text": "\"@inn"}}}])));
    assert_eq!(json!(report.names), json!({"@inn": "8", "@loft": "9", "@yard": "10"}));
    assert_eq!(["9", "10"].map(|to| query::route(&bench.world, "7", to).unwrap().hops), [2, 2]);
    assert_eq!(bench.node("10").label(), "By the \"@inn\"");
    assert_eq!(bench.node("10").fields().text("text").unwrap(), "\"@inn");
    let refusal = bench.refusal(batch(json!([add("@a", "7", "S"), add("@a", "7", "E")])));
    assert!(refusal.starts_with("step 2"), "{refusal}");
}

#[test]
fn the_name_of_a_deleted_node_stands_for_no_other() {
    let mut bench = Bench::of(r#"{"rules": {"exits": "declared"}, "nodes": {"7": {}}}"#);
    let steps = json!([add("@a", "7", "N"), {"delete": {"node": "@a"}}, add("@b", "7", "W"),
        {"set": {"node": "@a", "fields": {"label": "For a"}}}]);
    let refusal = bench.refusal(batch(steps));
    assert!(refusal.starts_with("step 4") && refusal.contains("@a"), "{refusal}");
}

#[test]
fn a_room_that_is_cut_off_under_declared_rules_is_said_to_be_past_repair() {
    let nodes = r#"{"A": {"E": "B"}, "B": {"W": "A", "E": "C"}, "C": {"W": "B"}}"#;
    let mut bench =
        Bench::of(format!(r#"{{"hub": "A", "rules": {{"exits": "declared"}}, "nodes": {nodes}}}"#));
    let steps = json!([{"delete": {"node": "B"}}]);
    for request in [careful(steps.clone()), mended(steps.clone())] {
        let refusal = bench.refusal(request);
        assert!(refusal.contains("that a repair does not mend"), "{refusal}");
    }
    let report = bench.run(json!({"batch": {"steps": steps, "thenRepair": true}}));
    assert_eq!(report.notes, ["The repair does not mend this: the player cannot get to C."]);
}

#[test]
fn a_step_with_two_commands_is_refused_with_the_cause() {
    let error = Batch::read(br#"[{"pin": {"node": "A"}, "unpin": {"node": "A"}}]"#).unwrap_err();
    assert_eq!(error.cause, "step 1: a step has one command, and nothing beside it");
}

#[test]
fn a_rename_stands_alone_and_batches_do_not_nest() {
    let (mut bench, rename) = (Bench::city("E"), json!({"rename": {"node": "AE", "to": "B"}}));
    assert!(
        bench.refusal(batch(json!([add("C", "A", "S"), rename]))).ends_with("the only step of its batch")
    );
    assert!(bench.refusal(batch(json!([batch(json!([]))]))).contains("cannot hold another"));
    let plan =
        serde_json::from_value::<Operation>(batch(json!([rename]))).unwrap().plan(&bench.world).unwrap();
    assert!(bench.world.apply(&plan.changes).unwrap().id("B").is_some());
}

#[test]
fn a_batch_past_the_limit_is_refused_before_any_step() {
    let steps = |count| vec![Operation::from(ops::Pin::new("A")); count];
    let world = Bench::city("").world;
    assert!(Operation::from(Batch::new(steps(MAX_BATCH_STEPS))).plan(&world).is_ok());
    let error =
        Operation::from(Batch::new(steps(MAX_BATCH_STEPS + 1))).plan(&Default::default()).unwrap_err();
    assert_eq!(error.to_string(), "a batch can have at most 1000 steps");
    let unfinished = serde_json::to_string(&steps(MAX_BATCH_STEPS + 2)).unwrap().replace(']', "");
    assert_eq!(Batch::read(unfinished.as_bytes()).unwrap_err().cause, error.to_string());
}

#[test]
fn a_file_is_read_as_people_save_it_and_a_mistake_has_its_line_and_step() {
    let text = "[\r\n{\"pin\": {\"node\": \"É\"}}\r\n]\r\n";
    let expected = Batch::new([ops::Pin::new("É").into()]);
    let utf16 = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in
        [text.into(), format!("\u{feff}{text}").into(), utf16, format!("{{\"steps\": {text}}}").into()]
    {
        assert_eq!(Batch::read(&bytes).unwrap(), expected);
    }
    let error = Batch::read(b"[{\"pin\": {\"node\": \"A\"}},\n {\"pin\": {\"nod\": \"A\"}}]").unwrap_err();
    assert!(error.line == 2 && error.cause.starts_with("step 2: unknown field `nod`"), "{error}");
    assert!(!error.cause.contains("line"), "{error}");
    assert_eq!(Batch::read(b"[\n{\"pin\": {\"node\": \"\xC9\"}}]").unwrap_err().line, 2);
}
