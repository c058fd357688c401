//! Routing links and building highways.

use mesh_core::Side;
use serde_json::json;

use crate::bench::Bench;

#[test]
fn a_free_road_has_a_junction_at_every_step_and_its_elbow_where_the_lines_meet() {
    let mut bench = Bench::places(&[("A", 0, 0), ("B", -6, 10)]);
    bench.run(json!({"connect": {"from": "A", "side": "E", "to": "B"}}));
    bench.run(json!({"fill-gap": {"from": "A", "side": "E", "to": "B"}}));
    assert_eq!(bench.walk("A", "B"), [(0, 0), (0, 4), (0, 8), (0, 10), (-4, 10), (-6, 10)]);
    assert!(bench.is_walkable());

    let before = bench.text.clone();
    bench.run(json!({"fill-gap": {"from": "A", "side": "E", "to": "B"}}));
    bench.run(json!({"highway": {"routes": [{"from": "A", "to": "B"}]}}));
    assert_eq!(bench.text, before);
}

#[test]
fn a_road_goes_round_a_node_near_its_line() {
    let mut bench = Bench::places(&[("A", 0, 0), ("B", 0, 20), ("ROCK", 0, 10), ("TREE", 2, 4)]);
    let report = bench.run(json!({"connect": {"from": "A", "side": "E", "to": "B", "route": true}}));
    assert_eq!((report.after.faults.total(), report.after.faults.unreachable), (2, 2));
    assert!(bench.walk("A", "B").iter().any(|(r, _)| *r != 0));
}

#[test]
fn a_highway_has_its_step_its_name_and_the_terrain_of_the_nearer_city() {
    let mut bench = Bench::places(&[("A", 0, 0), ("B", 0, 9)]);
    bench.run(json!({"highway": {"routes": [{"from": "A", "to": "B"}], "step": 3, "name": "Salt Road"}}));
    assert_eq!(bench.walk("A", "B"), [(0, 0), (0, 3), (0, 6), (0, 9)]);
    let field = |code, key| bench.node(code).fields().text(key).unwrap().into_owned();
    assert_eq!([field("J1", "name"), field("J2", "name"), field("J1", "road")], ["a", "b", "Salt Road"]);
    assert_eq!(field("J2", "label"), "A ↔ B Junction");
    assert!(field("J1", "text").starts_with("Signpost says: The Salt Road."));
}

#[test]
fn a_highway_leaves_a_full_city_at_a_t() {
    let mut bench = Bench::city("N E S W");
    bench.run(json!({"add": {"node": "B", "cell": {"r": 30, "c": 30}}}));
    let road = bench.run(json!({"highway": {"routes": [{"from": "A", "to": "B"}]}})).roads.remove(0);
    assert!(bench.is_walkable() && bench.node(&road.from).is_junction());
    assert_eq!((bench.hops("A", &road.from), bench.node(&road.from).targets().count()), (1, 3));
}

#[test]
fn the_spine_is_a_tree_over_the_pinned_cities() {
    let mut bench = Bench::places(&[("A", 0, 0), ("B", 9, 30), ("C", 40, 35), ("D", 33, -8), ("E", 70, 0)]);
    ["A", "B", "C", "D", "E"].iter().for_each(|node| _ = bench.run(json!({"pin": {"node": node}})));
    let after = bench.run(json!({"highway": {}})).after;
    assert_eq!((after.faults.total(), after.links), (0, 2 * (after.nodes - 1)));
    assert!(bench.run(json!({"highway": {}})).roads.is_empty());
}

#[test]
fn smart_connect_starts_from_the_nearest_edge_of_a_city() {
    let mut bench = Bench::city("N E S W");
    bench.run(json!({"add": {"node": "B", "cell": {"r": 0, "c": 20}}}));
    assert!(
        bench.refusal(json!({"smart-connect": {"from": "A", "to": "B", "radius": 0}})).contains("radius")
    );
    assert_eq!(bench.run(json!({"smart-connect": {"from": "A", "to": "B"}})).roads[0].from, "AE");
    assert!(bench.is_walkable());
}

#[test]
fn a_fourth_link_goes_through_a_junction_that_is_a_place() {
    let requests = [
        json!({"add": {"node": "B", "fields": {"N": "A"}}}),
        json!({"connect": {"from": "A", "side": "S", "to": "C"}}),
        json!({"connect": {"from": "C", "side": "N", "to": "A", "route": true}}),
        json!({"set": {"node": "A", "fields": {"S": "C"}}}),
    ];
    for (mut request, on) in
        requests.into_iter().flat_map(|request| [(request.clone(), true), (request, false)])
    {
        let mut bench = Bench::city("N E W");
        if request.get("add").is_none() {
            bench.run(json!({"add": {"node": "C"}}));
            bench.run(json!({"move": {"node": "C", "cell": {"r": 4, "c": 0}}}));
        }
        request.as_object_mut().unwrap().values_mut().for_each(|body| body["autoJunction"] = on.into());
        let report = bench.run(request.clone());
        let next = &bench.world[bench.node("A").target(Side::S).unwrap()];
        assert_eq!((next.is_junction(), report.auto_junctions.len()), (on, on.into()), "{request}");
        assert!(bench.is_walkable() && !next.is_generated(), "{request}");
    }
}

#[test]
fn a_side_that_sees_a_stranger_is_refused_by_name() {
    let mut bench = Bench::places(&[("A", 0, 0), ("B", 0, 20), ("ROCK", 0, 2)]);
    assert!(bench.refusal(json!({"fill-gap": {"from": "A", "side": "E", "to": "B"}})).contains("finds ROCK"));
    assert!(
        bench.refusal(json!({"elbow": {"from": "A", "side": "E", "to": "B"}})).contains("needs no elbow")
    );
}

#[test]
fn a_road_past_the_limit_on_junctions_is_refused() {
    let mut bench = Bench::places(&[("A", 0, 0), ("B", 99_000_000, -99_000_000)]);
    assert!(bench.refusal(json!({"highway": {"routes": [{"from": "A", "to": "B"}]}})).contains("no room"));
}
