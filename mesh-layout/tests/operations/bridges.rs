//! The author's choices of bridges.

use mesh_core::formats::json as file;
use mesh_layout::Operation;
use serde_json::json;

use crate::bench::Bench;

const STREET: &str = r#"{"nodes": {"A": {"E": "B"}, "B": {"W": "A", "E": "C"}, "C": {"W": "B"},
    "CAVE": {"S": "DEN"}, "DEN": {"N": "CAVE"}},
    "coords": {"A": {"r": 0, "c": 0}, "B": {"r": 0, "c": 4}, "C": {"r": 0, "c": 8}}}"#;

#[test]
fn both_ways_of_joining_obey_a_choice_and_a_new_one_moves_the_bridge() {
    for joining in [json!({"repair": {}}), json!({"rip-and-connect": {}})] {
        let mut bench = Bench::of(STREET);
        bench.run(json!({"bridge": {"stray": "CAVE", "near": "A"}}));
        bench.run(joining);
        assert_eq!(bench.hops("A", "CAVE"), 1);

        let report = bench.run(json!({"bridge": {"stray": "CAVE", "near": "C"}}));
        assert_eq!(
            (report.bridges[0].from.as_str(), bench.hops("A", "CAVE"), bench.hops("CAVE", "DEN")),
            ("C", 3, 1)
        );
        bench.run(json!({"bridge": {"stray": "CAVE", "not": ["C"]}}));
        assert!(bench.is_walkable() && bench.hops("C", "CAVE") > 1);
        bench.run(json!({"bridge": {"stray": "CAVE", "clear": true}}));
        assert!(!bench.text.contains("meshBridges"));
    }
}

#[test]
fn a_choice_that_comes_with_a_plan_is_obeyed_and_kept() {
    for joining in ["repair", "rip-and-connect"] {
        for near in ["A", "C"] {
            let mut bench = Bench::of(STREET);
            bench.run(json!({joining: {"choices": [{"stray": "CAVE", "near": near}]}}));
            assert!(bench.hops(near, "CAVE") == 1 && bench.text.contains("meshBridges"));
        }
    }
}

#[test]
fn a_bridge_that_is_cut_is_not_built_again_until_the_author_does() {
    let mut bench = Bench::of(STREET);
    let bridge = bench.run(json!({"repair": {}})).repair.unwrap().bridges.remove(0);
    let joined = bench.text.clone();
    bench.run(json!({"disconnect": {"from": bridge.from, "to": bridge.to}}));
    let cut = bench.text.clone();
    assert_ne!(bench.run(json!({"repair": {}})).repair.unwrap().bridges[0].from, bridge.from);

    let mut bench = Bench::of(cut);
    bench.run(json!({"connect": {"from": bridge.from, "side": bridge.side, "to": bridge.to}}));
    assert!(bench.world == file::read(&joined).unwrap());
}

#[test]
fn a_choice_that_cannot_hold_changes_nothing() {
    let mut bench = Bench::of(STREET);
    bench.run(json!({"repair": {}}));
    assert!(
        bench
            .refusal(json!({"bridge": {"stray": "B", "near": "C"}}))
            .contains("the only way to C is through B")
    );
    assert!(bench.refusal(json!({"bridge": {"stray": "A", "near": "C"}})).contains("no bridge to move"));
    assert!(bench.refusal(json!({"bridge": {"stray": "DEN", "near": "A", "not": ["A"]}})).contains("both"));
}

#[test]
fn a_games_own_fields_keep_their_meaning() {
    let own = r#""land": "Mercia", "bridges": [1], "meshBridges": {"toll": 2}, "rules": {"oneWay": true},"#;
    let mut bench = Bench::of(STREET.replacen('{', &format!("{{{own}"), 1));
    bench.run(json!({"repair": {}}));
    assert!(bench.is_walkable() && bench.text.contains(own));
    for request in
        [json!({"bridge": {"stray": "CAVE", "not": ["DEN"]}}), json!({"rules": {"oneWay": "portal"}})]
    {
        let plan = serde_json::from_value::<Operation>(request).unwrap().plan(&bench.world).unwrap();
        assert!(
            file::write(&bench.text, &plan.changes).unwrap_err().to_string().contains("field of its own")
        );
    }
}
