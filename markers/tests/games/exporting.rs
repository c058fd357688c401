//! Exports of regions that reach past ±180°.

use geo::{Area, BoundingRect, CoordsIter, MultiPolygon, Validation, Winding};
use geojson::{FeatureCollection, GeometryValue};
use markers::{
    GameRules, MarkerType, Orders, TurnResult,
    game::{self, GameError, GameSetup, Layers, NewGame},
    store::{Store, TurnSource},
};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

const DATELINE: &str = include_str!("cases/dateline.geojson");

fn store(map: &str, planar: bool) -> Store {
    let setup =
        GameSetup::default().with_nations_from("name").with_rules(GameRules::default().with_planar(planar));
    let store = Store::in_memory().unwrap();
    NewGame::from_map(map.as_bytes(), &setup).unwrap().save(&store, "g").unwrap();
    store
}

fn map(rings: Value) -> String {
    json!({"properties": {"name": "Isle"}, "geometry": {"type": "Polygon", "coordinates": rings}}).to_string()
}

fn first(store: &Store, layers: Layers) -> GeometryValue {
    let mut all: FeatureCollection = game::export(store, "g", None, layers).unwrap().parse().unwrap();
    all.features.remove(0).geometry.unwrap().value
}

fn region(map: &str, planar: bool) -> MultiPolygon {
    first(&store(map, planar), Layers::Regions).try_into().unwrap()
}

/// The west and east of each part.
fn spans(region: &MultiPolygon) -> Vec<[f64; 2]> {
    region
        .iter()
        .flat_map(BoundingRect::bounding_rect)
        .map(|bounds| [bounds.min().x, bounds.max().x])
        .collect()
}

#[test]
fn a_region_is_cut_at_the_antimeridian_unless_the_map_is_flat() {
    let isle = region(DATELINE, false);
    assert_eq!((spans(&isle), isle.unsigned_area()), (vec![[175.0, 180.0], [-180.0, -175.0]], 50.0));
    let running_on = map(json!([[[-185, 0], [-175, 0], [-175, 5], [-185, 5]]]));
    assert_eq!(spans(&region(&running_on, false)), spans(&isle));
    assert_eq!(spans(&region(&running_on, true)), [[-185.0, -175.0]]);
}

#[test]
fn bays_and_lakes_on_the_antimeridian_give_valid_parts() {
    let outline = json!([[170, 0], [-170, 0], [-170, 2], [175, 2], [175, 4], [-170, 4], [-170, 9], [170, 9]]);
    let lakes =
        [[179, -179], [-175, -174]].map(|[west, east]| json!([[west, 6], [east, 6], [east, 7], [west, 7]]));
    let isle = region(&map(json!([outline, lakes[0], lakes[1]])), false);
    assert_eq!((isle.0.len(), isle.unsigned_area()), (3, 180.0 - 30.0 - 2.0 - 1.0));
    assert!(isle.is_valid());
    assert!(isle.iter().all(|part| part.exterior().is_ccw() && part.interiors().iter().all(Winding::is_cw)));
}

#[test]
fn what_lies_wholly_beyond_comes_round_with_its_markers() {
    let beyond = map(json!([[[200, 0], [220.1, 0], [220.1, 10], [200, 10]]]));
    assert_eq!(spans(&region(&beyond, false)), [[-160.0, -139.9]]);
    let store = store(&beyond, false);
    let turn = TurnResult::default().place(MarkerType::City, "Port", centroids::key_of("Isle"));
    store.apply("g", &turn, TurnSource::Start, Orders::default(), None).unwrap();
    let port = geo::Point::<f64>::try_from(first(&store, Layers::Markers)).unwrap();
    assert!((-160.0..-140.0).contains(&port.x()), "{port:?}");
}

#[test]
fn a_rounding_error_makes_no_second_part() {
    let isle = region(&map(json!([[[170, 0], [180.00000000000006, 0], [180, 5]]])), false);
    assert_eq!(spans(&isle), [[170.0, 180.0]]);
}

#[test]
fn a_stored_shape_that_is_no_geometry_is_named() {
    let store = store(DATELINE, false);
    let (board, state) = (store.board("g").unwrap(), store.state("g", None).unwrap());
    store.add("h", &board, &state, [("isle".into(), json!("round"))]).unwrap();
    let result = game::export(&store, "h", None, Layers::All);
    assert!(matches!(result, Err(GameError::BadShape { key, .. }) if key == "isle"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 100, ..ProptestConfig::default() })]

    #[test]
    fn any_rings_are_exported_within_the_globe(rings in vec(vec((170..190, -4..4), 1..12), 1..3)) {
        let isle = region(&map(json!(rings)), false);
        prop_assert!(!isle.0.is_empty() && isle.coords_iter().all(|at| at.x.abs() <= 180.0), "{isle:?}");
    }
}
