//! Shortcuts: what is reported, and what prevents them.

use mesh_benches::for_all;
use mesh_core::{formats::json, health};
use mesh_layout::{Effort, RepairOptions, ShortcutCause, repair};
use proptest::collection::vec;

use crate::case::{Draft, Flags, Repaired};

fn way_home() -> Draft {
    Draft::of("START E MID, MID S GATE, GATE W END, END N> START")
}

/// The oracle knows nothing of links that become portals.
fn with_portals(world: Draft, flags: Flags) -> Repaired {
    Repaired::unjudged(&world.set("rules.oneWay", "portal").0.to_string(), flags, &flags.options()).unwrap()
}

#[test]
fn a_way_back_that_skips_ahead_is_reported_with_its_cure() {
    let report = way_home().and("END S VAULT, MID N> START").repair().report;
    let found = Vec::from_iter(report.shortcuts.iter().map(|cut| (cut.node.as_str(), cut.before, cut.after)));
    assert_eq!(found, [("END", 3, 1), ("VAULT", 4, 2)]);
    for cut in &report.shortcuts {
        assert_eq!((cut.from.as_str(), cut.to.as_str(), cut.cause), ("START", "END", ShortcutCause::WayBack));
        assert!(cut.fix.contains("oneWay"));
    }
}

#[test]
fn under_the_rule_only_such_a_link_becomes_a_portal() {
    let repaired =
        with_portals(way_home().and("MID E> SHOP, SHOP").set("nodes.END.portal", "GATE"), Flags::default());
    let end = &repaired.new.file["nodes"]["END"];
    assert!(end["N"].is_null() && end["portal"] == "GATE" && end["portal2"] == "START", "{end}");
    assert_eq!((repaired.report.made_portals.len(), repaired.report.made_two_way.len()), (1, 1));
    assert!(repaired.report.shortcuts.is_empty());
    assert_eq!(with_portals(repaired.draft(), Flags::default()).new.file, repaired.new.file);
}

#[test]
fn so_does_a_link_through_junctions_or_from_a_place_that_nothing_reached() {
    let road = Draft::of("A E B, B E C, C E D, D N> J, J W> A").flag("junction", "J");
    let repaired = with_portals(road, Flags { prune: true, ..Flags::default() });
    assert_eq!(repaired.new.file["nodes"]["D"]["portal"], "A");

    let repaired = with_portals(Draft::of("A E B, B E C, C E D, D E E, X N> A, X E> E"), Flags::default());
    assert_eq!(repaired.new.file["nodes"]["X"]["portal"], "A");
    assert!(repaired.report.shortcuts.is_empty() && repaired.report.bridges.is_empty());
}

#[test]
fn a_t_joins_the_corridor_where_it_skips_nothing() {
    for seed in 0..8 {
        let world = Draft::of("A E H, H N P, H E Q, H S R, Q E G, G N> H");
        let report = world.repair_with(&RepairOptions::new().seed(seed)).report;
        assert!(report.shortcuts.iter().all(|cut| cut.after >= 2), "seed {seed}: {:?}", report.shortcuts);
    }
}

#[test]
fn under_the_rule_no_way_back_is_ever_a_shortcut() {
    let mut converted = 0;
    for_all(150, vec((0..9_usize, 0..4_usize, 0..9_usize), 6..16), |links| {
        let link = |(from, side, to): &(usize, usize, usize)| {
            format!("R{from} {}> R{to}, R{to}", ["N", "E", "S", "W"][*side])
        };
        let draft = Draft::of("R0").and(&Vec::from_iter(links.iter().map(link)).join(", "));
        let world = json::read(&draft.set("rules.oneWay", "portal").0.to_string()).unwrap();
        let plan = repair(&world, &RepairOptions::new().effort(Effort::Fast)).unwrap();
        assert!(health::check(&world.apply(&plan.changes).unwrap()).is_walkable());
        assert!(
            plan.report.shortcuts.iter().all(|cut| cut.cause != ShortcutCause::WayBack),
            "{:?}",
            plan.report.shortcuts
        );
        converted += plan.report.made_portals.len();
    });
    assert!(converted > 20, "{converted}");
}
