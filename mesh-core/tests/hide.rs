//! Leaving rooms out of a map, and colour codes out of its text.

use mesh_core::{
    ExitRule, World,
    edit::{EditError, hide},
    formats::json,
    views::ColourCodes,
};

fn world() -> World {
    let text = r#"{"nodes": {
        "HALL": {"zone": "Keep", "N": "VAULT", "N.door": "locked", "N.text": "Gold.", "E": "YARD", "D": "PIT"},
        "VAULT": {"zone": "Keep", "S": "HALL", "flags": "no_mob private"},
        "PIT": {"zone": "Keep", "deathTrap": true},
        "STOCK": {"zone": "Keep", "label": "Shop Storage", "S": "HALL"},
        "YARD": {"zone": "Farm", "W": "HALL", "E": "Farm"},
        "Farm": {"zone": "Farm", "label": "Grain Store", "W": "YARD"}}}"#;
    json::read(text).unwrap().with_exits(ExitRule::Declared)
}

fn hidden(word: &str) -> Vec<String> {
    let world = world();
    let shown = hide(&world, &[word]).unwrap();
    world.nodes().map(|(_, node)| node.code().to_string()).filter(|code| shown.id(code).is_none()).collect()
}

#[test]
fn a_word_names_a_room_a_zone_or_a_flag() {
    assert_eq!(hidden("VAULT"), ["VAULT"]);
    assert_eq!(hidden("zone:farm"), ["YARD", "Farm"]);
    assert_eq!(hidden("room:Farm"), ["Farm"]);
    assert_eq!(hidden("NOMOB"), ["VAULT"]);
    assert_eq!(hidden("death"), ["PIT"]);
    // Players can walk into the grain store.
    assert_eq!(hidden("storeroom"), ["STOCK"]);
    assert!(hidden("godroom").is_empty());
}

#[test]
fn an_exit_to_a_hidden_room_goes_with_its_door_and_its_text() {
    let world = world();
    let shown = hide(&world, &["VAULT", "PIT"]).unwrap();
    let hall = shown.id("HALL").unwrap();
    assert_eq!(Vec::from_iter(shown.exits(hall).map(|exit| exit.key)), ["E"]);
    assert_eq!(Vec::from_iter(shown[hall].fields().iter().map(|(key, _)| key)), ["zone"]);
}

#[test]
fn no_signpost_names_a_hidden_room_that_its_road_no_longer_reaches() {
    for arrow in ["↔", "<->"] {
        let fork =
            serde_json::json!({"label": format!("Quay {arrow} Lair Junction"), "text": "The road to Lair."});
        let world = serde_json::json!({"nodes": {"A": {"label": "Quay"}, "B": {"label": "Lair"}, "J": fork}});
        let world = json::read(&world.to_string()).unwrap();
        let shown = hide(&world, &["B"]).unwrap();
        assert_eq!(shown.record_of("J").unwrap().fields.get("text"), None);
        assert_eq!(shown[shown.id("J").unwrap()].label(), "Junction");
    }
}

#[test]
fn a_word_that_names_nothing_or_two_things_is_refused() {
    let error = hide(&world(), &["privat"]).unwrap_err();
    assert!(
        matches!(error, EditError::NothingToHide { .. }) && error.to_string().contains("private"),
        "{error}"
    );
    let error = hide(&world(), &["Farm"]).unwrap_err();
    assert_eq!(error.to_string(), r#""Farm" is both a room and a zone; write room:Farm or zone:Farm"#);
}

#[test]
fn only_the_colour_codes_that_a_world_uses_are_stripped() {
    let plain = |label: &str| {
        let world = json::read(&serde_json::json!({"nodes": {"A": {"label": label}}}).to_string()).unwrap();
        ColourCodes::of(&world).strip(label).into_owned()
    };
    assert_eq!(plain("@RRed@n hall, a@@b"), "Red hall, a@b");
    assert_eq!(plain("\u{1b}[1;31mRed\u{1b}[0m é"), "Red é");
    assert_eq!(
        plain("Ask ann@example.org at the B&B {upstairs}"),
        "Ask ann@example.org at the B&B {upstairs}"
    );
}
