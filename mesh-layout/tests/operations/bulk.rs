//! The operations on many nodes.

use mesh_benches::Shape;
use mesh_examples::ARCHIPELAGO;
use serde_json::json;

use crate::bench::Bench;

#[test]
fn a_stray_lands_beside_the_city_of_its_quest() {
    let mut bench = Bench::of(ARCHIPELAGO);
    let ties: Vec<Vec<_>> = bench.world.quests().iter().map(|quest| quest.nodes().collect()).collect();
    let report = bench.run(json!({"rip-and-connect": {}}));
    assert_eq!(report.after.faults.unplaced, 0);
    let mut strays = 0;
    for [stray, city] in ties.iter().filter_map(|nodes| nodes.first_chunk()) {
        let ((r, c), (city_r, city_c)) = (bench.cell(stray), bench.cell(city));
        let hops = bench.hops(city, stray);
        assert!(
            hops <= 3 && r.abs_diff(city_r) + c.abs_diff(city_c) <= 12,
            "{stray} is {hops} hops from {city}"
        );
        strays += 1;
    }
    assert_eq!(strays, 6);
    bench.run(json!({"fix-all-broken": {}}));
    assert!(bench.is_walkable());
}

const ISLANDS: &str = r#"{"nodes": {"A": {"D": "CELLAR"}, "CELLAR": {}, "LONE": {},
    "X": {"E": "Y"}, "Y": {"W": "X", "S": "Z"}, "Z": {"N": "Y"}},
    "coords": {"A": {"r": 0, "c": 0}, "CELLAR": {"r": -20, "c": 9}, "LONE": {"r": 50, "c": 9},
    "X": {"r": 90, "c": 90}, "Y": {"r": 90, "c": 92}, "Z": {"r": 91, "c": 92}}}"#;

#[test]
fn a_part_moves_in_one_piece_and_one_behind_a_portal_stays() {
    let mut bench = Bench::of(ISLANDS);
    assert_eq!(bench.run(json!({"rip-and-connect": {"limit": 1}})).roads.len(), 1);
    assert_eq!(bench.run(json!({"rip-and-connect": {}})).roads.len(), 1);
    let (r, c) = bench.cell("X");
    assert_eq!(
        [bench.cell("Y"), bench.cell("Z"), bench.cell("CELLAR")],
        [(r, c + 2), (r + 1, c + 2), (-20, 9)]
    );
    assert!(bench.is_walkable() && r < 10);
}

#[test]
fn fix_all_broken_builds_no_bridge_and_stops_at_its_limit() {
    let mut bench = Bench::of(ARCHIPELAGO);
    let some = bench.run(json!({"fix-all-broken": {"limit": 20}}));
    let [before, after] =
        [some.before, some.after].map(|health| health.faults.total() - health.faults.unreachable);
    assert!(after + 20 <= before && after > 0, "{before} to {after}");
    let all = bench.run(json!({"fix-all-broken": {}}));
    assert!(all.after.faults.unreachable > 0 && all.after.faults.unreachable == all.after.faults.total());
}

#[test]
fn layout_adds_no_node_and_sets_out_other_parts_below() {
    let mut bench = Bench::of(ISLANDS.replace(r#""Y": {"r": 90"#, r#""Y": {"r": 70"#));
    let after = bench.run(json!({"layout": {}})).after;
    assert_eq!(
        (after.nodes, after.faults.total() - after.faults.unreachable, bench.cell("A")),
        (6, 0, (0, 0))
    );
    assert!(["CELLAR", "LONE", "X", "Y", "Z"].iter().all(|code| (5..30).contains(&bench.cell(code).0)));
}

#[test]
fn fix_broken_mends_one_nodes_links_and_no_others() {
    let mut bench = Bench::places(&[("A", 0, 0), ("B", 2, 9), ("X", 40, 0), ("Y", 42, 9)]);
    bench.run(json!({"connect": {"from": "A", "side": "E", "to": "B"}}));
    bench.run(json!({"connect": {"from": "X", "side": "E", "to": "Y"}}));
    let report = bench.run(json!({"fix-broken": {"node": "B"}}));
    assert_eq!((report.before.faults.broken, report.after.faults.broken), (4, 2));
    assert!(bench.hops("A", "B") > 1);
}

#[test]
fn thousands_of_loose_rooms_are_joined_directly_and_close_together() {
    let loose = Shape::Loose.of(50);
    for recipe in [loose.clone(), loose.clone().coords(), loose.heap()] {
        for request in [json!({"rip-and-connect": {"autoJunction": false}}), json!({"repair": {}})] {
            let mut bench = Bench::of(recipe.json());
            let after = bench.run(request.clone()).after;
            assert_eq!((after.nodes, after.faults.total()), (2500, 0), "{request}");
            // Rooms three cells apart would fill a square of 150.
            let (r, c) = bench.cell("P0");
            let cells = || bench.world.nodes().filter_map(|(_, node)| node.cell());
            assert!(cells().all(|cell| cell.r.abs_diff(r).max(cell.c.abs_diff(c)) < 200), "{request}");
        }
    }
}
