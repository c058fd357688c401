//! Geo-seeding with land, districts and new cities.

use mesh_core::{Cell, Land, views};
use mesh_layout::Projection;
use serde_json::{Value, json};

use crate::bench::Bench;

fn rectangle([west, south, east, north]: [f64; 4]) -> Value {
    json!([[[west, south], [east, south], [east, north], [west, north]]])
}

fn city(code: &str, lat: f64, lon: f64) -> Value {
    json!({"code": code, "lat": lat, "lon": lon})
}

/// Geo-seeding at ten cells to the degree, with `A` at row 50 and column 10 and `B` at column 90.
fn seed(land: &[[f64; 4]]) -> Value {
    json!({
        "cities": [city("A", 5.0, 1.0), city("B", 5.0, 9.0)],
        "projection": {"minLat": 0, "maxLat": 10, "minLon": 0, "maxLon": 10, "gridMin": 0, "gridMax": 100},
        "land": Value::from_iter(land.iter().copied().map(rectangle)),
    })
}

const SHORES: [[f64; 4]; 2] = [[0.0, 0.0, 3.0, 10.0], [7.0, 0.0, 10.0, 10.0]];

fn land(bench: &Bench) -> Land {
    bench.world.geography().unwrap().land.unwrap()
}

fn at_sea(bench: &Bench) -> Vec<&mesh_core::Node> {
    let land = land(bench);
    bench.world.nodes().map(|(_, node)| node).filter(|node| !land.contains(node.cell().unwrap())).collect()
}

#[test]
fn places_keep_to_land_and_the_road_over_the_sea_says_so() {
    let mut bench = Bench::of(
        r#"{"nodes": {"A": {"E": "P"}, "P": {"W": "A", "E": "Q"}, "Q": {"W": "P", "E": "R"}, "R": {"W": "Q", "E": "B"}, "B": {"W": "R"}},
        "coords": {"P": {"r": 50, "c": 40}, "Q": {"r": 50, "c": 44}, "R": {"r": 50, "c": 48}}}"#,
    );
    bench.run(json!({"repair": {"geo": seed(&SHORES)}}));
    let wet = at_sea(&bench);
    assert!(bench.is_walkable() && wet.len() >= 9);
    for (_, node) in bench.world.nodes() {
        let says_so = node.fields().text("text").is_some_and(|text| text.contains("sea crossing"));
        let is_wet = wet.iter().any(|other| other.code() == node.code());
        assert_eq!([says_so, node.terrain().as_deref() == Some("sea")], [is_wet; 2], "{}", node.code());
    }
    assert!(views::svg(&bench.world).contains(r#"<path class="crossing""#));
    let chart = views::chart(&bench.world, &views::View::Whole, 80).unwrap();
    assert!(chart.lines.iter().flatten().any(|span| span.ink == views::Ink::Sea));
}

#[test]
fn a_place_of_the_sea_may_stay_there() {
    for (terrains, stays) in [(Value::Null, "SHIP"), (json!(["Raft"]), "RAFT")] {
        let mut bench = Bench::of(
            r#"{"nodes": {"A": {"E": "B"}, "B": {"W": "A"}, "SHIP": {"name": "pirate_ship"}, "RAFT": {"name": "raft"}}}"#,
        );
        let mut seed = seed(&SHORES);
        seed["seaTerrains"] = terrains;
        bench.run(json!({"geo-seed": seed}));
        let geography = bench.world.geography().unwrap();
        assert_eq!(
            ["SHIP", "RAFT"].map(|code| geography.is_of_the_sea(bench.node(code))),
            ["SHIP", "RAFT"].map(|code| code == stays)
        );
    }
}

#[test]
fn a_road_goes_round_a_bay_and_across_a_sea() {
    let bay = [[0.0, 0.0, 3.0, 10.0], [7.0, 0.0, 10.0, 10.0], [0.0, 5.25, 10.0, 10.0]];
    for (land, is_dry) in [(&bay[..], true), (&SHORES[..], false)] {
        let mut by_highway = Bench::places(&[("A", 0, 0), ("B", 0, 9)]);
        by_highway.run(json!({"geo-seed": seed(land)}));
        let mut by_repair = Bench::of(by_highway.text.clone());
        by_highway.run(json!({"highway": {}}));
        by_repair.run(json!({"repair": {}}));
        for bench in [by_highway, by_repair] {
            assert!(bench.is_walkable());
            assert_eq!(at_sea(&bench).is_empty(), is_dry);
            assert!(at_sea(&bench).iter().all(|node| node.terrain().as_deref() == Some("sea")));
        }
    }
}

#[test]
fn bad_land_is_refused() {
    let mut bench = Bench::places(&[("A", 0, 0), ("B", 0, 9)]);
    assert!(
        bench.refusal(json!({"geo-seed": seed(&[[40.0, 40.0, 50.0, 50.0]])})).contains("misses every city")
    );
    assert!(bench.refusal(json!({"geo-seed": seed(&[[0.0, 0.0, 5e5, 5e5]])})).contains("not in degrees"));
}

#[test]
fn a_flat_map_and_one_across_the_antimeridian_work() {
    let flat = json!({"planar": true, "cities": [city("A", 900.0, 100.0), city("B", 900.0, 700.0)],
        "land": [rectangle([0.0, 0.0, 200.0, 2e3]), rectangle([600.0, 0.0, 800.0, 2e3])]});
    let across = json!({"cities": [city("A", 0.0, 177.0), city("B", 0.0, -177.0)],
        "land": [rectangle([176.0, -9.0, 178.0, 9.0]), rectangle([-178.0, -9.0, -176.0, 9.0])]});
    for seed in [flat, across] {
        let mut bench = Bench::places(&[("A", 0, 0), ("B", 0, 9)]);
        bench.run(json!({"geo-seed": seed}));
        let [(row, a), (_, b)] = ["A", "B"].map(|code| bench.cell(code));
        assert!(a < b);
        assert_eq!(
            [a, a.midpoint(b), b].map(|column| land(&bench).contains(Cell::new(row, column))),
            [true, false, true]
        );
    }
}

#[test]
fn a_second_seeding_needs_no_file_and_takes_the_land_along() {
    let mut bench = Bench::places(&[("A", 0, 0), ("B", 0, 9)]);
    bench.run(json!({"repair": {"geo": seed(&SHORES)}}));
    let repaired = bench.text.clone();
    bench.run(json!({"geo-seed": {}}));
    assert_eq!(bench.text, repaired);
    let kept: Projection =
        serde_json::from_str(bench.world.settings().projection.as_ref().unwrap().as_str()).unwrap();
    assert_eq!(kept.grid_max, Some(100));

    bench.run(json!({"geo-seed": {"projection": {"gridMax": 200}}}));
    assert_eq!(bench.cell("B"), (100, 180));
    assert_eq!(
        [50, 70, 130, 150].map(|column| land(&bench).contains(Cell::new(100, column))),
        [true, false, false, true]
    );
}

#[test]
fn a_district_goes_with_its_city_and_its_sound_links_stay_straight() {
    let mut bench = Bench::city("N S");
    bench.run(json!({"add": {"node": "B", "fields": {}, "cell": {"r": -40, "c": 40}}}));
    bench.run(json!({"connect": {"from": "AN", "side": "E", "to": "B"}}));
    bench.run(json!({"geo-seed": seed(&[[0.0, 0.0, 10.0, 10.0]])}));
    assert_eq!(["A", "AN", "AS"].map(|code| bench.cell(code)), [(50, 10), (47, 10), (53, 10)]);
    bench.run(json!({"repair": {}}));
    assert_eq!([bench.hops("A", "AN"), bench.hops("A", "AS")], [1, 1]);
}
