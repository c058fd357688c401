//! Which parts get a bridge, and where it goes.

use mesh_examples::ARCHIPELAGO;
use serde_json::json;

use crate::{
    case::{Draft, Flags, Repaired},
    chart::members,
};

fn bridged(repaired: &Repaired) -> Vec<&str> {
    repaired.report.bridges.iter().map(|bridge| bridge.to.as_str()).collect()
}

#[test]
fn only_what_no_portal_or_entry_reaches_gets_one() {
    let world =
        Draft::of("A, CRYPT, ISLE, JAIL, STRAY").set("nodes.A.D", "CRYPT").set("nodes.A.ferry", "ISLE");
    let world = world.set("rules", json!({"entries": ["JAIL"], "portals": ["ferry"]}));
    assert_eq!(bridged(&world.repair()), ["STRAY"]);
}

#[test]
fn a_stray_with_a_portal_brings_the_part_behind_it_along() {
    assert_eq!(bridged(&Draft::of("A, CELLAR, HUT").set("nodes.HUT.D", "CELLAR").repair()), ["HUT"]);
}

#[test]
fn a_bridge_leaves_waiting_sides_free() {
    let repaired = Draft::of("A N> X, A E> X, A S> X, B").repair();
    assert_eq!(repaired.new.link("A", "W"), Some("B"));
}

#[test]
fn a_part_with_no_free_side_is_bridged_at_a_corridor() {
    let repaired = Draft::of("A E B, B E A, A N B, B N A, STRAY").repair();
    assert_eq!(bridged(&repaired), ["STRAY"]);
}

#[test]
fn without_bridges_everything_else_is_mended() {
    let world = Draft::of("A E B, C S D").at(&[("A", 0, 0), ("B", 1, 1), ("C", 0, 0)]);
    let faults = world.repair_flagged(Flags { no_bridge: true, ..Flags::default() }).report.after.faults;
    assert_eq!((faults.unreachable, faults.total()), (2, 2));
}

#[test]
fn a_stray_of_the_example_lands_by_the_city_of_its_quest() {
    let Repaired { old, new, .. } =
        Repaired::judged(ARCHIPELAGO, Flags::default(), &Flags::default().options());
    let quests =
        members(&old.file["quests"]).map(|(_, quest)| (&quest["activateNode"], &quest["waypointNode"]));
    let pairs = quests.filter_map(|(stray, city)| Some((stray.as_str()?, city.as_str()?)));
    let strays: Vec<_> = pairs.filter(|(stray, _)| old.cell(stray).is_none()).collect();
    assert!(strays.len() >= 3);
    for (stray, city) in strays {
        let here = new.cell(stray).unwrap();
        let distance = |city: &&str| new.cell(city).map(|[r, c]| (r - here[0]).abs() + (c - here[1]).abs());
        let nearest = members(&old.file["pins"]).map(|(code, _)| code).min_by_key(distance);
        assert_eq!(nearest, Some(city), "{stray}");
    }
}

#[test]
fn an_unreached_part_with_no_other_fault_stays_where_it_is() {
    let flags = Flags { no_bridge: true, ..Flags::default() };
    let first = Draft::of("A, B S> C, B W> C, C").repair_flagged(flags);
    assert_eq!(first.draft().repair_flagged(flags).new.file, first.new.file);
}
