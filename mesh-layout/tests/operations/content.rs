//! Adding, editing, deleting and placing.

use serde_json::json;

use crate::bench::Bench;

#[test]
fn refusals_name_the_near_match_and_the_occupant() {
    let mut bench = Bench::city("N E");
    bench.run(json!({"set": {"node": "AE", "fields": {"label": "Tide Mill"}}}));
    let cases = [
        (json!({"unpin": {"node": "ae"}}), "did you mean AE (Tide Mill)"),
        (json!({"unpin": {"node": "mill"}}), "did you mean AE (Tide Mill)"),
        (json!({"connect": {"from": "A", "side": "N", "to": "AE"}}), "already leads to AN"),
        (json!({"move": {"node": "A", "cell": {"r": 0, "c": 3}}}), "AE already stands"),
        (json!({"add": {"node": "B", "cell": {"r": 0, "c": 5}}}), "finds AE"),
        (json!({"add": {"node": "AE"}}), "already a node"),
        (json!({"set": {"node": "A", "fields": {"D": "CRYPT"}}}), "no node has the code \"CRYPT\""),
        (json!({"delete": {"node": "A"}}), "is the hub"),
        (json!({"rules": {"maxGap": 0}}), "from 1 to 1000"),
    ];
    for (request, expected) in cases {
        let refusal = bench.refusal(request);
        assert!(refusal.contains(expected), "{refusal}");
    }
}

#[test]
fn a_move_says_what_it_broke_and_the_command_that_it_names_mends_it() {
    let mut bench = Bench::city("E");
    let report = bench.run(json!({"move": {"node": "AE", "cell": {"r": 2, "c": 3}}}));
    assert_eq!(report.new_faults, 3);
    assert_eq!(report.broke[0].mend, ["elbow", "A", "E", "AE", "--execute"]);
    bench.run(json!({"elbow": {"from": "A", "side": "E", "to": "AE"}}));
    assert_eq!(bench.walk("A", "AE"), [(0, 0), (0, 3), (2, 3)]);

    bench.run(json!({"move": {"node": "A", "cell": {"r": 0, "c": 3}, "swap": true}}));
    assert_eq!((bench.cell("J1"), bench.node("J1").is_generated()), ((0, 0), false));
}

#[test]
fn deleting_clears_roads_and_portals_unless_a_quest_starts_there() {
    let mut bench = Bench::of(
        r#"{"nodes": {"A": {"D": "B"}, "B": {}, "Q": {}}, "rules": {"entries": ["B", "Q"]},
        "coords": {"A": {"r": 0, "c": 0}, "B": {"r": 20, "c": 20}}, "quests": {"q1": {"activateNode": "Q"}}}"#,
    );
    bench.run(json!({"highway": {"routes": [{"from": "A", "to": "B"}]}}));
    assert!(bench.refusal(json!({"delete": {"node": "Q"}})).contains("q1"));
    bench.run(json!({"delete": {"node": "B"}}));
    assert!(
        bench.text.starts_with(r#"{"nodes": {"A": {}, "Q": {}}, "rules": {"entries": ["Q"]}"#),
        "{}",
        bench.text
    );
}

#[test]
fn disconnecting_two_cities_removes_their_road() {
    let mut bench = Bench::places(&[("A", 0, 0), ("B", 20, 20)]);
    bench.run(json!({"highway": {"routes": [{"from": "A", "to": "B"}]}}));
    let after = bench.run(json!({"disconnect": {"from": "B", "to": "A"}})).after;
    assert_eq!((after.nodes, after.links), (2, 0));
}

#[test]
fn setting_rules_keeps_the_games_own() {
    let mut bench = Bench::of(r#"{"rules": {"fog": 1, "size": 9}, "nodes": {"A": {}, "B": {}}}"#);
    bench.run(json!({"rules": {"hub": "B", "maxGap": 6, "size": 0}}));
    assert_eq!(bench.text, r#"{"rules": {"fog": 1, "maxGap": 6}, "nodes": {"A": {}, "B": {}}, "hub": "B"}"#);
}

#[test]
fn each_kind_of_place_lands_at_its_distance() {
    let kinds = [
        ("building", 1..=1),
        ("district", 1..=2),
        ("wilderness", 2..=4),
        ("remote", 6..=7),
        ("dungeon", 1..=1),
        ("quest-start", 1..=1),
    ];
    for (kind, hops) in kinds {
        let mut bench = Bench::city("N");
        bench.run(json!({"add": {"node": "B", "cell": {"r": 0, "c": 44}}}));
        bench.run(json!({"highway": {"routes": [{"from": "A", "to": "B"}]}}));
        bench.run(json!({"add": {"node": "X"}}));
        bench.run(json!({"place": {"node": "X", "near": "A", "kind": kind}}));
        assert!(
            bench.is_walkable() && hops.contains(&bench.hops("A", "X")),
            "{kind}: {:?}",
            bench.walk("A", "X")
        );
        let (_, host) = bench.node("X").targets().next().unwrap();
        assert_eq!(bench.world[host].is_junction(), ["wilderness", "remote"].contains(&kind), "{kind}");
    }
}

#[test]
fn a_set_is_refused_if_a_field_is_not_what_it_expects() {
    let mut bench = Bench::city("N");
    let set = |expect| json!({"set": {"node": "A", "fields": {"act": 2}, "expect": expect}});
    for stale in [json!({"act": 1}), json!({"name": null}), json!({"N": null}), json!({"E": "AN"})] {
        assert!(bench.refusal(set(stale)).contains("has changed meanwhile"));
    }
    bench.run(set(json!({"act": null, "name": "a", "N": "AN", "E": null})));
    assert_eq!(bench.node("A").fields().raw("act"), Some("2"));
}
