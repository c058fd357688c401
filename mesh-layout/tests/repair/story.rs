//! Where a stray belongs, and what the roads to it say.

use mesh_layout::{BridgeReason, Corridor, RepairOptions};
use serde_json::json;

use crate::{case::Draft, chart::members};

/// A street from `A` to `F`, whose first half is of act 1 and whose second is of act 3. The file is in the
/// order of the codes.
fn street() -> Draft {
    let acts = ["A", "B", "C", "D", "E", "F"].into_iter().zip([1, 1, 1, 3, 3, 3]);
    let street = Draft::of("A E B, B E C, C E D, D E E, E E F");
    acts.fold(street, |world, (code, act)| world.set(&format!("nodes.{code}.act"), act))
}

fn bridge(world: &Draft, stray: &str) -> Corridor {
    world.repair().report.bridges.into_iter().find(|bridge| bridge.to == stray).unwrap()
}

#[test]
fn each_kind_of_reason_gives_way_to_the_one_before() {
    let world = street().set("nodes.Z", json!({"act": 3, "label": "Lisbon Harbor"}));
    let near = |code: &str| code.into();
    assert_eq!(bridge(&world, "Z").reason, Some(BridgeReason::File { near: near("F") }));
    let world = world.set("nodes.D.label", "Old Town — Lisbon");
    assert_eq!(bridge(&world, "Z").reason, Some(BridgeReason::Label { near: near("D") }));
    let world = world.set("quests.q", json!({"activateNode": "Z", "waypointNode": "B"}));
    assert_eq!(bridge(&world, "Z").reason, Some(BridgeReason::Quest { near: near("B") }));
    let chosen = bridge(&world.set("meshBridges", json!([{"stray": "Z", "near": "E"}])), "Z");
    assert_eq!((chosen.from.as_str(), chosen.reason), ("E", Some(BridgeReason::Chosen { near: near("E") })));
}

#[test]
fn no_act_is_reached_through_a_later_one() {
    let world =
        street().set("nodes.F.label", "Lisbon").set("nodes.Z", json!({"act": 1, "label": "Lisbon Harbor"}));
    assert!(["A", "B", "C"].contains(&bridge(&world, "Z").from.as_str()));
}

#[test]
fn a_word_that_many_labels_have_names_no_place() {
    let harbours = ["A", "B", "C", "D", "E"].into_iter();
    let world = harbours.fold(street(), |world, code| {
        world.set(&format!("nodes.{code}.label"), format!("Port {code} — Harbor"))
    });
    let world = world.set("nodes.Z", json!({"act": 3, "label": "Lisbon Harbor"}));
    assert!(matches!(bridge(&world, "Z").reason, Some(BridgeReason::File { .. })));
}

#[test]
fn a_refused_place_is_no_host_even_for_a_pinned_stray() {
    let world = Draft::of("A E B, Z").nailed(&[("A", 0, 0), ("B", 0, 3), ("Z", 0, 6)]);
    assert_eq!(bridge(&world, "Z").from, "B");
    let world = world.nailed(&[("Z", 1, 9)]).set("meshBridges", json!([{"stray": "Z", "not": ["B"]}]));
    assert_eq!(bridge(&world, "Z").from, "A");
    let error =
        world.set("meshBridges", json!([{"stray": "Z", "not": ["A", "B"]}])).refusal(&RepairOptions::new());
    assert!(error.to_string().contains("refused"), "{error}");
}

#[test]
fn many_strays_make_no_long_chain() {
    let world = (10..50).fold(street(), |world, number| world.set(&format!("nodes.S{number}.act"), 3));
    let bridges = world.repair().report.bridges;
    let host =
        |code: &&str| bridges.iter().find(|bridge| bridge.to == *code).map(|bridge| bridge.from.as_str());
    let chains = bridges.iter().map(|bridge| std::iter::successors(Some(bridge.from.as_str()), host).count());
    assert_eq!(bridges.len(), 40);
    assert!(chains.max() <= Some(6));
}

#[test]
fn the_signposts_of_a_long_road_count_down_and_follow_a_change() {
    let texts = |file: &serde_json::Value| {
        let mut texts = Vec::from_iter(
            members(&file["nodes"]).filter_map(|(_, node)| Some(node["text"].as_str()?.to_owned())),
        );
        texts.sort();
        texts
    };
    let counts = |counts: &[&str]| {
        Vec::from_iter(
            counts.iter().map(|count| format!("Signpost says: The road between A and B. {count}.")),
        )
    };
    let first = Draft::of("A E B").nailed(&[("A", 0, 0), ("B", 0, 16)]).repair();
    assert_eq!(
        texts(&first.new.file),
        counts(&["1 step to A, 3 to B", "1 step to B, 3 to A", "2 steps to A, 2 to B"])
    );
    let longer = first.draft().nailed(&[("B", 0, 20)]).repair();
    let expected =
        ["1 step to A, 4 to B", "1 step to B, 4 to A", "2 steps to A, 3 to B", "2 steps to B, 3 to A"];
    assert_eq!(texts(&longer.new.file), counts(&expected));
}

#[test]
fn many_junctions_made_by_hand_bring_a_word_on_pruning() {
    let links = Vec::from_iter((0..12).map(|number| format!("J{number} N> A"))).join(", ");
    let codes = Vec::from_iter((0..12).map(|number| format!("J{number}"))).join(" ");
    let world = Draft::of("A E B").and(&links);
    assert_eq!(world.repair().report.prunable, None);
    assert_eq!(world.flag("junction", &codes).repair().report.prunable, Some(12));
}
