//! The forms that a map comes in, and the errors for what is not one.

use centroids::{Atlas, Cause, Encoding, MapError, Options, RegionKeys};
use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::json;

use crate::maps::{atlas, block, build, collection, named, planar, seeded, warnings};

const TOPOLOGY: &str = r#"{"arcs": [[[2, 0], [0, 2]], [[2, 2], [-2, 0], [0, -2], [2, 0]],
    [[2, 0], [2, 0], [0, 2], [-2, 0]]], "transform": {"scale": [2, 3], "translate": [10, 20]},
  "objects": {"all": {"type": "Polygon", "arcs": [[1, 2]]}, "shires": {"type": "GeometryCollection", "geometries": [
    {"type": "Polygon", "arcs": [[0, 1]], "properties": {"name": "Fen"}},
    {"type": "MultiPolygon", "arcs": [[[2, -1]]], "properties": {"name": "Mœr"}}]}}, "type": "Topology"}"#;

fn read(text: impl AsRef<[u8]>) -> Result<Atlas, MapError> {
    build(text, &Options::default(), &RegionKeys::default())
}

#[test]
fn every_form_gives_the_same_tables() {
    let [fen, moor] = [block("Fen", [10.0, 20.0, 14.0, 26.0]), block("Mœr", [14.0, 20.0, 18.0, 26.0])];
    let whole = collection(&[fen.clone(), moor.clone()]);
    let members = json!([{"type": "Point", "coordinates": [0, 0]}, moor["geometry"]]);
    let mixed = json!({"properties": moor["properties"], "geometry": {"type": "GeometryCollection", "geometries": members}});
    let texts = [
        format!("{fen}\r\n\r\n{moor}\r\n"),
        format!("\u{1e}{fen}\n\u{1e}{moor}\n"),
        format!("[{fen}, {mixed}]"),
        format!("\u{feff}{whole}"),
        TOPOLOGY.into(),
    ];
    let utf16 = Vec::from_iter(texts[3].encode_utf16().flat_map(u16::to_le_bytes));
    let big_endian = Vec::from_iter(texts[3].encode_utf16().flat_map(u16::to_be_bytes));
    let with_line_end = [&utf16[..], b"\n"].concat();
    for text in texts.map(String::into_bytes).into_iter().chain([utf16, big_endian, with_line_end]) {
        assert_eq!(read(&text).unwrap().keys(), read(&whole).unwrap().keys(), "{}", text.escape_ascii());
    }
}

#[test]
fn bare_geometries_are_regions() {
    let [a, b] = [0.0, 5.0].map(|x| block("", [x, 0.0, x + 1.0, 1.0])["geometry"].take());
    assert_eq!(read(a.to_string()).unwrap().manifest().len(), 1);
    assert_eq!(
        read(json!({"type": "GeometryCollection", "geometries": [a, b]}).to_string())
            .unwrap()
            .manifest()
            .len(),
        2
    );
}

#[test]
fn a_topojson_object_can_be_chosen() {
    assert_eq!(read(TOPOLOGY).unwrap().report().object.as_deref(), Some("shires"));
    let mut options = Options::default();
    options.object = Some("all".into());
    assert_eq!(named(&build(TOPOLOGY, &options, &RegionKeys::default()).unwrap(), "").1.anchor.lon, 14.0);
    options.object = Some("towns".into());
    let error = build(TOPOLOGY, &options, &RegionKeys::default()).unwrap_err();
    assert_eq!(error.to_string(), r#"it has no TopoJSON object "towns"; it has all, shires"#);
}

#[test]
fn a_feature_without_a_polygon_is_skipped_by_name() {
    let atlas = atlas(&[
        json!({"type": "Feature", "properties": {"name": "Well"}, "geometry": {"type": "Point", "coordinates": [1, 2]}}),
        block("Fen", [0.0, 0.0, 1.0, 1.0]),
        json!({"type": "Feature", "id": 9, "geometry": null}),
        json!({"type": "Feature", "geometry": {"type": "Polygon", "coordinates": [[]]}}),
    ]);
    assert_eq!(atlas.manifest().len(), 1);
    let skipped = [r#"1 ("Well")"#, r#"3 ("9")"#, "4"];
    assert_eq!(
        warnings(&atlas),
        skipped.map(|which| format!("feature {which} has no polygon, so it is skipped"))
    );
}

#[test]
fn other_units_need_planar() {
    let map = block("Fen", [0.0, 0.0, 4000.0, 3000.0]).to_string();
    let error = read(&map).unwrap_err().to_string();
    assert!(
        error.starts_with(r#"feature 1 ("Fen"): [4000, 0] is not"#) && error.ends_with("read it as planar"),
        "{error}"
    );
    assert_eq!(named(&build(map, &planar(), &RegionKeys::default()).unwrap(), "Fen").1.anchor.spread, 300.0);
}

#[test]
fn an_error_names_the_place_and_the_cause() {
    let polygon = |coordinates: &str| format!("{{\"type\": \"Polygon\",\n\"coordinates\": {coordinates}}}");
    let second =
        |member: &str| format!("{{\"features\": [{},\n  {member}]}}", block("Fen", [0.0, 0.0, 1.0, 1.0]));
    for (text, cause, expected) in [
        (polygon("[[[0, 0], [1]]]"), Cause::BadPosition, "line 2, column 26: expected a position"),
        (polygon(r#"[[[0, 0], ["1", 2]]]"#), Cause::BadPosition, r#"two or more numbers: ["1",2]"#),
        (
            polygon("[[0, 0], [1, 0], [1, 1]]"),
            Cause::BadNesting,
            "feature 1: the coordinates of a Polygon must be a list of rings",
        ),
        (polygon("[[[0, 1e300]]]"), Cause::TooLarge, "[0e0, 1e300] is beyond ±1e15"),
        (polygon(&("[".repeat(9999) + &"]".repeat(9999))), Cause::NotJson, "recursion limit"),
        (
            polygon("[]").replace("Polygon", "Polygone"),
            Cause::UnknownType,
            r#""Polygone" is not a type of geometry"#,
        ),
        (second(r#"{"coordinates": []}"#), Cause::NoType, "feature 2: its geometry has no type"),
        (second(r#"{"type" "Feature"}"#), Cause::NotJson, "line 2, column 11: this is not valid JSON"),
        (second(r#"{"type": "Feature}"#), Cause::CutShort, "line 2, column 22"),
        (
            second(r#"{"id": 1e999}"#),
            Cause::NotJson,
            "line 2, column 14: this is not valid JSON: number out of range",
        ),
        (second(r#"null], "crs": [{"a" 1}"#), Cause::NotJson, "line 2, column 23"),
        (second("7"), Cause::NotAnObject, "expected a GeoJSON or TopoJSON object: 7"),
        ("[{},\n 7]".into(), Cause::NotAnObject, "line 2, column 2"),
        (TOPOLOGY[..40].into(), Cause::CutShort, "line 1, column 40: the text ends too soon"),
        (
            TOPOLOGY.replace("[2, -1]", "[2, -4]"),
            Cause::UnknownArc,
            r#"feature 2 ("Mœr"): there is no arc -4"#,
        ),
        (TOPOLOGY.replace("[2, -1]", "2"), Cause::BadArcNumbers, "feature 2"),
        (TOPOLOGY.replace("[2, 3]", "2"), Cause::BadTransform, "its transform must have"),
        (TOPOLOGY.replacen("[0, 2]", "[0]", 1), Cause::BadMember, "line 1, column 22"),
        (TOPOLOGY.replacen("arcs", "arks", 1), Cause::NoArcs, "the topology is broken"),
    ] {
        let error = read(&text).unwrap_err();
        assert!(error.to_string().contains(expected) && error.typed_cause() == Some(cause), "{error}");
    }
    assert!(matches!(read(""), Err(MapError::NoRegions)));
    assert!(read(b"{\n\"\xe9\"").unwrap_err().to_string().starts_with("line 2, column 2: this is not UTF-8"));
}

#[test]
fn another_encoding_can_be_named() {
    let (latin, text) =
        (Encoding::for_label(b"latin1").unwrap(), block("Île", [0.0, 0.0, 1.0, 1.0]).to_string());
    let bytes = latin.encode(&text).0;
    assert_eq!(read(&bytes).unwrap_err().typed_cause(), Some(Cause::Encoding));
    let atlas = build(&bytes, &Options::new().encoding(latin), &RegionKeys::default()).unwrap();
    assert_eq!(atlas.keys(), read(&text).unwrap().keys());
}

#[test]
fn a_foreign_member_may_have_any_name_and_value() {
    assert_eq!(read(include_str!("../cases/foreign-member.geojson")).unwrap().manifest().len(), 1);
    let fen = block("Fen", [0.0, 0.0, 1.0, 1.0]);
    let plain = json!({"type": "FeatureCollection", "features": [fen]});
    let values =
        [json!(1), json!("}\\\"{"), json!(["a", {"": 0}]), json!({"": 7, "type": "Topology"}), json!([fen])];
    for name in ["objects", "arcs", "transform", "crs", "", "geometries", "coordinates", "features"] {
        for (value, place) in
            values.iter().flat_map(|value| ["", "/features/0", "/features/0/geometry"].map(|at| (value, at)))
        {
            let mut map = plain.clone();
            map.pointer_mut(place).unwrap().as_object_mut().unwrap().entry(name).or_insert(value.clone());
            for text in [map.to_string(), map["features"][0].to_string()] {
                assert_eq!(read(&text).unwrap().keys(), read(plain.to_string()).unwrap().keys(), "{text}");
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn awkward_coordinates_give_finite_anchors([outline, hole, other] in [awkward_ring(), awkward_ring(), awkward_ring()]) {
        let map = json!([{"type": "Polygon", "coordinates": [outline, hole]}, {"type": "Polygon", "coordinates": [other]}]);
        for (_, anchor) in read(map.to_string()).unwrap().manifest().iter() {
            prop_assert!(anchor.lon.abs() <= 900.0 && anchor.lat.abs() <= 90.0 && anchor.spread >= 0.0);
        }
    }

    #[test]
    fn damage_is_a_syntax_error_at_the_place_that_a_parser_names(
        at in any::<prop::sample::Index>(),
        cut in 0..3_usize,
        put in r#"[\[\]{}",:\\\n0a]{0,2}"#,
    ) {
        let features = [block("}{\"", [0.0, 0.0, 1.0, 1.0]), block("\\", [1.0, 0.0, 2.0, 1.0])];
        let mut text = json!({"crs": {"a": {}}, "features": features}).to_string();
        let at = at.index(text.len() - cut);
        text.replace_range(at..at + cut, &put);
        let mut values = serde_json::Deserializer::from_str(&text).into_iter::<serde::de::IgnoredAny>();
        match (values.find_map(Result::err), read(&text)) {
            (Some(error), Err(MapError::Syntax { line, column, .. })) => {
                prop_assert_eq!([line, column], [error.line(), error.column()]);
            }
            (Some(error), other) => prop_assert!(false, "{error}, and yet {other:?}"),
            (None, Err(error)) => prop_assert!(!matches!(error.typed_cause(), Some(Cause::NotJson | Cause::CutShort))),
            (None, Ok(_)) => {}
        }
    }
}

fn awkward_ring() -> impl Strategy<Value = Vec<(f64, f64)>> {
    const XS: &[f64] = &[-540.0, -180.0, -179.0, -90.0, 0.0, 1e-300, 90.0, 179.0, 180.0, 360.0, 540.0];
    const YS: &[f64] = &[-90.0, -70.0, 0.0, 1e-300, 70.0, 90.0];
    vec((select(XS), select(YS)), 1..7)
}
