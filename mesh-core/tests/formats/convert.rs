//! From each format to each other.

use mesh_core::{
    World,
    formats::{self, Format, json},
    store::{self, Destination},
};

use crate::scratch::*;

const ISLE: &str = r#"{"hub": "B", "nodes": {
    "A": {"label": "=Quay <1> & \"2\"", "name": "port", "N": "B", "E": "A", "portal": "B", "W": "FAR"},
    "B": {"E": "A", "U": "7"}, "7": {"NE": "A"}},
    "coords": {"A": {"r": 1, "c": 0}, "B": {"r": 0, "c": 0}, "7": {"r": 0, "c": 0, "z": 1}},
    "pins": {"A": {"r": 1, "c": 0}}, "quests": {"q": {}}}"#;

fn isle() -> World {
    json::read(ISLE).unwrap()
}

#[test]
fn every_sample_keeps_its_exits_in_every_format_that_is_read_back() {
    for (from, text) in SAMPLES {
        for to in [from, Format::Json, Format::Csv, Format::Mudlet, Format::Trizbort] {
            let scratch = Scratch::with("map", text);
            let opened = store::open(&scratch.path).unwrap();
            let saved = opened.save_as(&scratch.at("out"), to, &[]).unwrap();
            let (copy, mut expected) = (store::open(&scratch.at("out")).unwrap(), exits(opened.world()));
            if to == Format::Trizbort && from != to {
                expected.retain(|exit| exit != "10 W 900");
                assert_eq!(saved.conversion.lost[0], "1 exit to rooms outside this world");
            }
            assert_eq!((copy.format(), exits(copy.world())), (to, expected), "{from} to {to}");
            let places = |world: &World| {
                Vec::from_iter(
                    world.nodes().map(|(_, node)| (node.cell(), node.level(), node.label().to_string())),
                )
            };
            assert_eq!(places(copy.world()), places(opened.world()), "{from} to {to}");
            assert_eq!(copy.world().rules(), opened.world().rules());
            assert!(from != to || scratch.text("out") == text);
        }
    }
}

#[test]
fn the_report_says_what_goes_where() {
    let converted = formats::convert(&isle(), Format::Trizbort).unwrap();
    let report = converted.report;
    assert_eq!(report.in_sidecar, ["the rules", "coordinates with their levels", "pins"]);
    let lost = [
        "1 exit of a kind that it does not have",
        "1 exit to rooms outside this world",
        "the terrain of 1 node",
        "1 quest",
    ];
    assert_eq!(report.lost, lost);
    assert_eq!(Vec::from_iter(report.renumbered), [("A".into(), "8".into()), ("B".into(), "9".into())]);
    let map = formats::open(converted.text.into()).unwrap().into_world();
    assert_eq!(exits(&map), ["7 NE 8", "8 E 8", "8 N 9", "9 E 8", "9 U 7"]);
    assert_eq!((&*map[map.id("8").unwrap()].label(), map.hub()), ("=Quay <1> & \"2\"", map.id("9")));
}

#[test]
fn text_stays_text() {
    let text = |format| formats::convert(&isle(), format).unwrap().text;
    assert!(text(Format::Csv).contains("\r\nA,\"'=Quay <1> & \"\"2\"\"\",B,A,,FAR,"));
    assert!(text(Format::Dot).contains(r#""A" [label="=Quay <1> &amp; \"2\"", pos="0,-108"];"#));
    assert!(text(Format::Dot).contains(r#""A" -> "B" [tailport=n];"#));
    assert!(text(Format::Dot).contains(r#""7" -> "A" [tailport=ne];"#));
    assert!(text(Format::Dot).contains(r#""B" -> "7" [label="up", style=dashed];"#));
    assert!(text(Format::Dot).contains(r#""FAR" [shape=plaintext, pos="-90,-108"];"#));
    let map: serde_json::Value = serde_json::from_str(&text(Format::GeoJson)).unwrap();
    let features = map["features"].as_array().unwrap();
    assert_eq!((features.len(), features[0]["type"].as_str()), (10, Some("Feature")));
    assert_eq!(
        features[3]["geometry"].to_string(),
        r#"{"coordinates":[[0.0,-1.0],[0.0,0.0]],"type":"LineString"}"#
    );
}

#[test]
fn geojson_keeps_the_digits_of_a_field_where_the_geojson_crate_would_not() {
    const FIELD: &str = r#""seed":123456789012345678901234567890"#;
    let world = formats::json::read(&format!(r#"{{"nodes": {{"A": {{{FIELD}}}}}}}"#)).unwrap();
    let text = formats::convert(&world, Format::GeoJson).unwrap().text;
    assert!(text.contains(FIELD), "{text}");
    assert!(!text.parse::<geojson::FeatureCollection>().unwrap().to_string().contains(FIELD));
}

#[test]
fn a_zone_is_not_made_from_another_format_and_no_world_is_written_over() {
    assert!(formats::convert(&isle(), Format::Wld).unwrap_err().to_string().contains("edited in place"));
    let scratch = Scratch::with("mill.wld", WLD);
    assert!(store::open(&scratch.path).unwrap().save_as(&scratch.path, Format::Json, &[]).is_err());
    assert!(store::begin(&scratch.path, Destination::File(&scratch.at("mill.csv"))).is_err());
    assert_eq!(scratch.text("mill.wld"), WLD);
}

#[test]
fn an_edit_can_go_to_a_copy_or_to_json() {
    let scratch = Scratch::with("mill.wld", WLD);
    for name in ["copy.wld", "copy.json"] {
        let edit = store::begin(&scratch.path, Destination::File(&scratch.at(name))).unwrap();
        let changes = [shift(edit.world(), "10", 3, 4)];
        edit.commit(&changes).unwrap();
        let copy = store::read(&scratch.at(name)).unwrap();
        assert_eq!(copy[copy.hub().unwrap()].cell(), Some(mesh_core::Cell::new(3, 4)));
    }
    assert!(scratch.text("copy.wld") == WLD && scratch.text("copy.json").contains("Flour lies"));
}
