//! Repairs of the real worlds in `../shared`, judged by the checker there, which shares no code with us.

mod batch;
mod games;
mod play;
mod procedure;

use std::io::Write;

use mesh_benches::{Shared, ZoneKind};

use batch::{DECLARED, Judged, repair_all};

fn shared(test: &str) -> Option<Shared> {
    let shared = Shared::find();
    if shared.is_none() {
        // The test harness hides what `eprintln!` prints.
        let line = format!("skipped: {test}, because ../shared is absent\n");
        std::io::stderr().write_all(line.as_bytes()).unwrap();
    }
    shared
}

fn codex(name: &str, most_nodes: u64) {
    let Some(shared) = shared(&format!("codex {name}")) else { return };
    let ways = ["", "--fresh", "--prune", "--fresh --prune"];
    let results = repair_all(&shared, &ways.map(|flags| (shared.codex(name), flags)));
    assert!(results[3].nodes <= most_nodes, "{} nodes with both flags", results[3].nodes);
}

#[test]
fn codex_is_mended_in_all_four_ways() {
    codex("world", 520);
}

#[test]
fn pinned_codex_is_mended_in_all_four_ways() {
    codex("world-pinned", 1350);
}

/// Each map of one kind, by name.
fn zones(kind: ZoneKind) -> Option<Vec<(String, Judged)>> {
    let shared = shared(&format!("the {kind} maps"))?;
    let zones = shared.zones(kind).unwrap();
    let results = repair_all(&shared, &Vec::from_iter(zones.iter().map(|zone| (zone.path.clone(), ""))));
    Some(zones.into_iter().map(|zone| zone.name).zip(results).collect())
}

#[test]
fn ordinary_zones_need_few_junctions() {
    let Some(zones) = zones(ZoneKind::Ordinary) else { return };
    assert_eq!(zones.len(), 179);
    let junctions = |only: Option<&str>| -> u64 {
        zones
            .iter()
            .filter(|(name, _)| only.is_none_or(|only| name == only))
            .map(|(_, zone)| zone.junctions)
            .sum()
    };
    assert_eq!([junctions(Some("tbamud-30")), junctions(Some("tbamud-40"))], [0, 4]);
    assert!(junctions(None) <= 1200, "{} junctions", junctions(None));
}

#[test]
fn hard_zones_need_at_most_five_junctions_an_exit() {
    let Some(zones) = zones(ZoneKind::Hard) else { return };
    assert_eq!(zones.len(), 8);
    for (name, zone) in zones {
        assert!(
            zone.junctions <= 5 * zone.exits,
            "{name}: {} junctions for {} exits",
            zone.junctions,
            zone.exits
        );
    }
}

#[test]
fn the_maps_of_other_games_are_mended() {
    let Some(zones) = zones(ZoneKind::Other) else { return };
    assert_eq!(zones.len(), 61);
}

#[test]
fn every_map_is_drawn_under_declared_rules() {
    let Some(shared) = shared("the maps under declared rules") else { return };
    let kinds = [ZoneKind::Ordinary, ZoneKind::Hard, ZoneKind::Other];
    let zones = kinds.into_iter().flat_map(|kind| shared.zones(kind).unwrap());
    assert_eq!(repair_all(&shared, &Vec::from_iter(zones.map(|zone| (zone.path, DECLARED)))).len(), 248);
}
