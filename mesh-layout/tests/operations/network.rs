//! Networks of highways.

use mesh_benches::for_all;
use mesh_layout::ShortcutCause;
use proptest::collection::vec;
use serde_json::{Value, json};

use crate::bench::Bench;

/// Four cities on the corners of a long box, joined the long way round.
fn horseshoe() -> Bench {
    let mut bench = Bench::places(&[("A", 0, 0), ("B", 0, 80), ("C", 12, 80), ("D", 12, 0)]);
    ["A", "B", "C", "D"].into_iter().for_each(|node| _ = bench.run(json!({"pin": {"node": node}})));
    for (from, side, to) in [("A", "E", "B"), ("B", "S", "C"), ("C", "W", "D")] {
        bench.run(json!({"connect": {"from": from, "side": side, "to": to}}));
    }
    bench
}

#[test]
fn one_road_ends_the_detour_before_or_after_a_repair() {
    // A repair draws the cities together, as far as their pins allow.
    for (is_repaired, before, after) in [(true, 40, 2), (false, 43, 3)] {
        let mut bench = horseshoe();
        if is_repaired {
            bench.run(json!({"repair": {}}));
        }
        let report = bench.run(json!({"highway": {"network": true}}));
        let [road] = &report.network[..] else { panic!("{:?}", report.network) };
        assert_eq!(
            (road.from.as_str(), road.to.as_str(), road.before, road.after),
            ("A", "D", Some(before), after)
        );
        let cut = &report.shortcuts[0];
        assert_eq!(
            (cut.node.as_str(), cut.before, cut.after, cut.cause),
            ("D", 3, 1, ShortcutCause::Highway)
        );
        bench.run(json!({"repair": {}}));
        assert!(bench.is_walkable() && bench.run(json!({"highway": {"network": true}})).network.is_empty());
    }
}

#[test]
fn the_limit_decides() {
    assert!(horseshoe().run(json!({"highway": {"network": true, "maxDetour": 9}})).network.is_empty());
    assert!(
        horseshoe().refusal(json!({"highway": {"network": true, "maxDetour": 0.5}})).contains("at least 1")
    );
}

#[test]
fn any_list_of_cities_becomes_a_walkable_world() {
    for_all(25, vec((0..40_u8, 0..40_u8), 2..14), |points| {
        let city = |(index, (lat, lon))| json!({"code": format!("C{index}"), "lat": lat, "lon": lon});
        let mut bench = Bench::of(r#"{"nodes": {}}"#);
        bench.run(json!({"geo-seed": {"create": true, "cities": Value::from_iter(points.into_iter().enumerate().map(city))}}));
        let report = bench.run(json!({"highway": {"network": true}}));
        assert!(bench.is_walkable() && report.notes.is_empty(), "{:?}", report.notes);
        let built = bench.text.clone();
        bench.run(json!({"geo-seed": {}}));
        assert_eq!(bench.text, built);
    });
}
