//! A world drawn zone by zone.

use std::collections::HashSet;

use mesh_core::{ExitRule, World, formats::json, health};
use mesh_layout::{Effort, zone_laid_out, zone_map};

/// A ring of zones with two rooms each, and two zones that join nothing.
fn ring(zones: usize) -> World {
    let nodes = (0..zones).map(|at| {
        let (next, last) = ((at + 1) % zones, (at + zones - 1) % zones);
        format!(
            r#""A{at}": {{"zone": "Z{at}", "E": "B{at}", "S": "B{last}"}},
            "B{at}": {{"zone": "Z{at}", "W": "A{at}", "N": "A{next}"}},"#
        )
    });
    let text = format!(r#"{{"nodes": {{{} "X": {{"zone": "Isle"}}, "Y": {{}}}}}}"#, String::from_iter(nodes));
    json::read(&text).unwrap().with_exits(ExitRule::Declared)
}

#[test]
fn each_zone_has_a_cell_of_its_own_near_those_that_it_joins() {
    let map = zone_map(&ring(12));
    assert_eq!((map.zones.len(), map.joins.len()), (14, 12));
    assert_eq!(HashSet::<_>::from_iter(map.zones.iter().map(|zone| zone.cell)).len(), 14);
    for join in &map.joins {
        let [first, second] = join.zones.map(|zone| map.zones[zone].cell);
        assert!(first.chebyshev(second) <= 3 && join.exits == [1, 1], "{join:?}");
    }
    assert_eq!(map.zones[13].zone.name, "Elsewhere");
}

#[test]
fn a_zone_is_laid_out_with_its_own_rooms_only() {
    let world = ring(3);
    let zone = zone_laid_out(&world, &zone_map(&world).zones[1].rooms, Effort::Fast).unwrap();
    assert_eq!(Vec::from_iter(zone.nodes().map(|(_, node)| node.code().as_str())), ["A1", "B1"]);
    let faults = health::check(&zone).summary().faults;
    assert_eq!(faults.unplaced + faults.collision + faults.broken, 0);
}
