//! Maps from the types of `geo` and `geojson`, and the inputs on which those crates need our help.

use centroids::{
    Atlas, Cause, Map, Options, RegionKeys,
    geo::{Area, BoundingRect, Centroid, Contains, LineString, MultiPolygon, Point, Polygon, Rect},
    geojson::{Feature, FeatureCollection, GeoJson, Geometry},
};
use serde_json::json;

use crate::maps::{anchor_with, atlas, block, build, collection, planar, rectangle};

fn tables(map: Map) -> RegionKeys {
    Atlas::new(map, &Options::new(), &RegionKeys::default()).unwrap().keys().clone()
}

fn polygon(rings: &[centroids::Ring]) -> Polygon {
    Polygon::new(rings[0].clone().into(), rings[1..].iter().cloned().map(LineString::from).collect())
}

#[test]
fn polygons_and_collections_give_the_tables_that_their_text_does() {
    let blocks = [("Fen", [0.0, 0.0, 4.0, 6.0]), ("Isle", [175.0, 0.0, -175.0, 5.0])];
    let features = blocks.map(|(name, sides)| block(name, sides));
    let polygons = blocks.map(|(name, sides)| ([("name", name)], polygon(&[rectangle(sides)])));
    let parsed: FeatureCollection = collection(&features).parse().unwrap();
    for map in [Map::from_polygons(polygons, &Options::new()), Map::from_geojson(parsed, &Options::new())] {
        assert_eq!(&tables(map.unwrap()), atlas(&features).keys());
    }
}

#[test]
fn a_region_comes_back_as_geo_and_as_arrays() {
    let rings = [rectangle([0.0, 0.0, 4.0, 6.0]), rectangle([1.0, 1.0, 2.0, 2.0])];
    let map = Map::from_polygons([([("name", "Fen")], polygon(&rings))], &Options::new()).unwrap();
    let [region] = map.regions() else { panic!("{map:?}") };
    assert_eq!(
        (region.property("name"), region.geometry()),
        (Some("Fen"), &MultiPolygon(vec![polygon(&rings)]))
    );
    assert_eq!(region.polygons(), [rings.to_vec()]);
}

#[test]
fn bad_values_of_those_types_are_errors() {
    for x in [f64::NAN, f64::INFINITY] {
        let regions = [([("name", "Fen")], polygon(&[rectangle([0.0, 0.0, x, 1.0])]))];
        let error = Map::from_polygons(regions, &Options::new()).unwrap_err();
        assert!(error.to_string().starts_with(r#"feature 1 ("Fen"): "#), "{error}");
        assert_eq!(error.typed_cause(), Some(Cause::TooLarge));
    }
    let short = Geometry::new_polygon([[vec![0.0, 0.0], vec![1.0]]]);
    assert_eq!(
        Map::from_geojson(short, &Options::new()).unwrap_err().typed_cause(),
        Some(Cause::BadPosition)
    );
}

#[test]
fn geo_lets_the_lobes_of_a_figure_of_eight_cancel() {
    let eight = vec![[0.0, 0.0], [10.0, 10.0], [10.0, 0.0], [0.0, 10.0]];
    assert_eq!(polygon(std::slice::from_ref(&eight)).unsigned_area(), 0.0);
    let [x, ..] = anchor_with(&planar(), json!([[rectangle([20.0, 0.0, 26.0, 6.0])], [eight]]));
    assert!(x < 10.0, "the eight has an area of 50 and the square 36, yet the anchor is at {x}");
}

#[test]
fn geo_takes_the_middle_of_a_pentagram_for_inside() {
    let star = vec![[0.0, 10.0], [6.0, -8.0], [-9.5, 3.0], [9.5, 3.0], [-6.0, -8.0]];
    assert!(polygon(std::slice::from_ref(&star)).contains(&Point::new(0.0, 0.0)));
    let [x, y, _] = anchor_with(&planar(), json!([[star]]));
    assert!(x.hypot(y) > 3.5, "{x} {y}");
}

#[test]
fn geo_takes_the_first_ring_for_the_outline() {
    let rings = [rectangle([7.0, 0.0, 9.0, 10.0]), rectangle([0.0, 0.0, 10.0, 10.0])];
    assert_eq!(polygon(&rings).bounding_rect(), Some(Rect::new((7.0, 0.0), (9.0, 10.0))));
    assert_eq!(anchor_with(&planar(), json!([rings])), [4.25, 5.0, 1.0]);
    // With no area left, it gives the centroid of the outline, where we have none.
    let filled = [rings[1].clone(), rings[1].clone()];
    assert!(polygon(&filled).centroid().is_some());
    assert_eq!(anchor_with(&planar().method(centroids::Method::Centroid), json!([filled]))[2], 0.0);
}

#[test]
fn geojson_refuses_features_that_real_maps_have() {
    let square = json!([[[0, 0], [2, 0], [2, 2], [0, 2]]]);
    let geometry = json!({"type": "Polygon", "coordinates": square});
    let with = |geometry| json!({"type": "Feature", "geometry": geometry});
    let empty_point = json!({"type": "Point", "coordinates": []});
    for feature in [
        json!({"geometry": geometry}),
        json!({"type": "feature", "geometry": geometry}),
        json!({"type": "Feature", "properties": [], "geometry": geometry}),
        json!({"type": "Feature", "id": {"row": 1}, "geometry": geometry}),
        json!({"type": "Feature", "bbox": "none", "geometry": geometry}),
        with(json!({"type": "POLYGON", "coordinates": square})),
        with(json!({"type": "Polygon", "coordinates": [[[0, 0, null], [2, 0], [2, 2], [0, 2, null]]]})),
        with(json!({"type": "MultiPolygon", "coordinates": [[], [[]], square]})),
        with(json!({"type": "GeometryCollection", "geometries": [empty_point, null, geometry]})),
        geometry.clone(),
        json!({"type": "FeatureCollection", "features": [with(geometry.clone())]}),
    ] {
        assert!(feature.to_string().parse::<Feature>().is_err(), "{feature}");
        let text = collection(&[json!(null), feature]);
        assert!(text.parse::<GeoJson>().is_err());
        let atlas = build(&text, &Options::new(), &RegionKeys::default()).unwrap();
        let anchors = Vec::from_iter(atlas.manifest().iter().map(|(_, at)| [at.lon, at.lat, at.spread]));
        assert_eq!((anchors, atlas.report().warnings.len()), (vec![[1.0, 1.0, 0.2]], 1), "{text}");
    }
}
