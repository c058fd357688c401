//! The exports for Tiled and Evennia. `scripts/check-engines` gives them to those programs.

use mesh_core::{
    formats::{self, Format, Tileset, WriteError, json},
    store,
};
use serde_json::{Value, json};

use crate::scratch::*;

fn export(world: &str, format: Format) -> Result<String, WriteError> {
    Ok(formats::convert(&json::read(world).unwrap(), format)?.text)
}

#[test]
fn a_tiled_map_has_rooms_as_objects_over_their_tiles() {
    let world = r#"{"nodes": {"A": {"label": "Quay", "E": "B", "W": "FAR", "act": 2, "loot": [1]}, "B": {"W": "A"}},
        "coords": {"A": {"r": 5, "c": 5}, "B": {"r": 5, "c": 6}}}"#;
    let map: Value = serde_json::from_str(&export(world, Format::Tiled).unwrap()).unwrap();
    let (tiles, quay) = (map["layers"][0]["data"].as_array().unwrap(), &map["layers"][1]["objects"][0]);
    assert_eq!((&map["width"], &map["height"], tiles.len()), (&json!(5), &json!(3), 15));
    assert_eq!(tiles[5..10], [0, 66, 11, 66, 0]);
    assert_eq!([&quay["name"], &quay["x"], &quay["y"]], [&json!("Quay"), &json!(16), &json!(16)]);
    for (name, kind, value) in [
        ("E", "object", map["layers"][1]["objects"][1]["id"].clone()),
        ("W", "string", json!("FAR")),
        ("act", "int", json!(2)),
        ("loot", "string", json!("[1]")),
    ] {
        let property = json!({"name": name, "type": kind, "value": value});
        assert!(quay["properties"].as_array().unwrap().contains(&property), "{property} is not in {quay}");
    }
}

#[test]
fn a_layer_of_too_many_tiles_is_refused() {
    let world =
        r#"{"nodes": {"A": {}, "B": {}}, "coords": {"A": {"r": 0, "c": 0}, "B": {"r": 9000, "c": 9000}}}"#;
    assert!(matches!(export(world, Format::Tiled), Err(WriteError::TooManyTiles { width: 18_003, .. })));
}

#[test]
fn an_export_replaces_its_own_kind_and_is_never_read() {
    let scratch = Scratch::with("mill.wld", WLD);
    for (name, format) in [("mill.tmj", Format::Tiled), ("mill.ev", Format::Evennia)] {
        let (opened, path) = (store::open(&scratch.path).unwrap(), scratch.at(name));
        assert_eq!(opened.format_for(&path).unwrap(), format);
        opened.save_as(&path, format, &[]).unwrap();
        opened.save_as(&path, format, &[]).unwrap();
        assert!(opened.save_as(&path, Format::Json, &[]).is_err());
        assert!(store::open(&path).unwrap_err().to_string().contains("never read"));
    }
}

#[test]
fn a_repainted_tileset_stays() {
    let scratch = Scratch::with("map.tmj", "{}");
    let image = Tileset::save_beside(&scratch.path).unwrap().unwrap();
    assert!(std::fs::read(&image).unwrap().starts_with(b"\x89PNG"));
    std::fs::write(&image, "mine").unwrap();
    Tileset::save_beside(&scratch.path).unwrap();
    assert_eq!(scratch.text(Tileset::FILE), "mine");
}

#[test]
fn no_text_becomes_a_command_of_evennia() {
    let text = "a = b\n#\r@dig Planted\u{2028}#INSERT x \"|lcquit|ltgo|le";
    let world = json!({"nodes": {"A": {"label": text, "text": text, "N": "B", "N.text": text}, "B": {}}});
    let batch = export(&world.to_string(), Format::Evennia).unwrap();
    let lines = batch.split_terminator(['\n', '\r', '\u{2028}']).skip(2).filter(|line| *line != "#");
    let commands = Vec::from_iter(lines.map(|line| line.split(' ').next().unwrap()));
    let [dig, go] = ["@dig/teleport", "@teleport/quiet"];
    assert_eq!(commands, [dig, "@desc", dig, go, "@open", "@desc", "@py/noecho", go]);
    let python = batch.lines().find(|line| line.starts_with("@py")).unwrap();
    assert!(python.matches('"').count() == 2 && !batch.contains("|lc"), "{batch}");
}
