//! Repairs and edits under declared rules, judged by an oracle that walks each line cell by cell.

use std::{
    collections::HashSet,
    ops::ControlFlow,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use mesh_benches::for_all;
use mesh_core::{
    Cell, Change, ExitRule, NodeId, NodeRecord, Side, World, WorldBuilder,
    formats::json,
    health,
    views::{self, LineState},
};
use mesh_layout::{Operation, RepairError, RepairOptions, laid_out, repair, repair_observed};
use proptest::{bool::weighted, collection::vec, option, prelude::*, sample::select};

fn world(members: &str) -> World {
    json::read(&format!("{{{members}}}")).unwrap().with_exits(ExitRule::Declared)
}

fn repaired(world: &World) -> World {
    world.apply(&repair(world, &RepairOptions::new()).unwrap().changes).unwrap()
}

fn edited(world: &World, operation: &str) -> World {
    let plan = serde_json::from_str::<Operation>(operation).unwrap().plan(world).unwrap();
    world.apply(&plan.changes).unwrap()
}

/// Where `to` lies from `from`: rows, columns and levels.
fn offset(world: &World, from: &str, to: &str) -> (i32, i32, i32) {
    let [from, to] = [from, to].map(|code| &world[world.id(code).unwrap()]);
    let offset = to.cell().unwrap() - from.cell().unwrap();
    (offset.r, offset.c, to.level() - from.level())
}

fn corners(world: &World) -> usize {
    world.nodes().flat_map(|(_, node)| Side::ALL.map(|side| node.bends(side).len())).sum()
}

/// The links that have no line.
fn lineless(world: &World) -> Vec<(NodeId, Side)> {
    let taken: HashSet<_> =
        world.nodes().filter_map(|(_, node)| Some((node.level(), node.cell()?))).collect();
    let last_heading = |id: NodeId, side: Side, to: NodeId| {
        let (mut at, level, mut steps) = (world[id].cell()?, world[id].level(), Vec::new());
        for corner in world[id].bends(side).iter().copied().chain([world[to].cell()?]) {
            let heading = Side::towards(corner - at)?;
            while at != corner {
                at = at + heading.offset(1);
                steps.push((heading, at));
            }
        }
        let ((last, _), before) = steps.split_last()?;
        let is_clear = before.iter().all(|(_, cell)| !taken.contains(&(level, *cell)));
        (steps[0].0 == side && level == world[to].level() && is_clear).then_some(*last)
    };
    let links = world.nodes().flat_map(|(id, node)| node.targets().map(move |(side, to)| (id, side, to)));
    let has_line = |&(id, side, to): &(NodeId, Side, NodeId)| {
        let shares = |(back, target)| target == id && last_heading(to, back, id) == Some(side.opposite());
        id == to || last_heading(id, side, to).is_some() || world[to].targets().any(shares)
    };
    links.filter(|link| !has_line(link)).map(|(id, side, _)| (id, side)).collect()
}

/// A tangle of links and portals, with some, all or none of its coordinates.
fn tangles() -> impl Strategy<Value = World> {
    let shape = (1..30_usize, select(&[0, 50, 100][..]), select(&[0, 0, 10][..]), weighted(0.2));
    shape.prop_flat_map(|(count, placed, pinned, has_size)| {
        let cell = |size| (0..size, 0..size).prop_map(|(r, c)| Cell::new(r, c));
        let side = || select(&Side::ALL[..]);
        let percent = |share| (0..100).prop_map(move |draw| draw < share);
        let link = (0..count, 0..=count, side(), option::weighted(0.75, select(&[2, 2, 2, 1, 0][..])));
        let portal = option::weighted(0.25, (select(&["U", "D", "NE", "SE", "IN"][..]), 0..count as i64));
        let bend = option::weighted(0.1, (side(), cell(7)));
        let node = (portal, (percent(placed), cell(7), 0..8), bend, (percent(pinned), cell(30)));
        (vec(link, 0..3 * count), vec(node, count)).prop_map(move |(links, nodes)| {
            let mut records = Vec::from_iter((0..count).map(|index| NodeRecord::new(index.to_string())));
            for (from, to, side, turns) in links {
                records[from].links[side as usize] = Some(to.to_string().into());
                if let Some((record, turns)) = records.get_mut(to).zip(turns) {
                    record.links[side.turned(turns) as usize] = Some(from.to_string().into());
                }
            }
            let mut builder = WorldBuilder::new();
            builder.settings_mut().rules.size = has_size.then_some(40);
            for (mut record, (portal, (is_placed, cell, level), bend, (is_pinned, pin))) in
                records.into_iter().zip(nodes)
            {
                if let Some((key, to)) = portal {
                    record = record.field(key, to);
                }
                if is_placed {
                    record = record.at(cell).on_level(level / 7);
                }
                if let Some((side, corner)) = bend {
                    record = record.bent(side, [corner]);
                }
                record.pin = is_pinned.then_some(pin);
                builder.add(record).unwrap();
            }
            builder.build().unwrap().with_exits(ExitRule::Declared)
        })
    })
}

#[test]
fn the_health_check_and_the_lines_agree_with_the_oracle() {
    for_all(500, tangles(), |world| {
        let health = health::check(&world);
        let broken =
            Vec::from_iter(health.faults().iter().filter_map(|fault| Some((fault.node, fault.side?))));
        assert_eq!(broken, lineless(&world));
        let lines = views::lines(&world);
        let links: usize = lines.iter().map(|line| 1 + usize::from(line.back.is_some())).sum();
        assert_eq!(links, health.summary().links);
        assert_eq!(lines.iter().any(|line| line.state == LineState::Broken), !broken.is_empty());
    });
}

#[test]
fn a_repair_draws_every_link_changes_nothing_else_and_converges() {
    for_all(500, (tangles(), weighted(0.2), weighted(0.15)), |(world, fresh, tidy)| {
        let options = RepairOptions::new().fresh(fresh).tidy(tidy);
        let plan = repair(&world, &options).unwrap();
        let is_drawing = |change: &Change| {
            matches!(change, Change::Move { .. } | Change::Level { .. } | Change::Bends { .. })
        };
        assert!(plan.changes.iter().all(is_drawing));
        assert_eq!(plan, repair(&world, &options).unwrap());
        let after = world.apply(&plan.changes).unwrap();
        assert!(lineless(&after).is_empty() && health::check(&after).is_walkable());
        assert_eq!(repair(&after, &RepairOptions::new()).unwrap().changes, []);
        assert!(!views::svg(&laid_out(&world).unwrap()).contains("NaN"));
    });
}

#[test]
fn stairs_change_level_and_diagonals_lie_on_their_diagonal() {
    let map = repaired(&world(
        r#""nodes": {"HALL": {"U": "LOFT", "D": "PIT", "NE": "YARD", "W": "AWAY"}, "LOFT": {"D": "HALL", "E": "NOOK"},
        "NOOK": {"W": "LOFT"}, "PIT": {}, "YARD": {"SW": "HALL"}}"#,
    ));
    let offsets = ["LOFT", "NOOK", "PIT", "YARD"].map(|code| offset(&map, "HALL", code));
    assert_eq!((offsets, corners(&map)), ([(0, 0, 1), (0, 2, 1), (0, 0, -1), (-2, 2, 0)], 0));
}

#[test]
fn links_stretch_rather_than_bend() {
    // Two wings would meet in the cell between them.
    let map = repaired(&world(
        r#""nodes": {"A": {"E": "B", "S": "C"}, "B": {"W": "A", "S": "D"}, "C": {"N": "A", "E": "X"},
        "D": {"N": "B", "W": "Y"}, "X": {"W": "C"}, "Y": {"E": "D"}}"#,
    ));
    assert_eq!((corners(&map), health::crossings(&map)), (0, 0));
}

const ROW: &str = r#""nodes": {"A": {"E": "B"}, "B": {"W": "A", "E": "C"}, "C": {"W": "B"}},
    "coords": {"A": {"r": 0, "c": 0}, "B": {"r": 0, "c": 9}, "C": {"r": 0, "c": 20}}"#;

#[test]
fn a_node_out_of_line_moves_back_unless_it_is_kept() {
    let dented = world(&ROW.replace(r#""r": 0, "c": 9"#, r#""r": 3, "c": 9"#));
    let report = repair(&dented, &RepairOptions::new()).unwrap().report;
    assert_eq!((report.moved.len(), report.moved[0].node.as_str(), report.bends), (1, "B", 0));
    let report = repair(&dented, &RepairOptions::new().keep(["A", "B", "C"])).unwrap().report;
    assert_eq!((report.moved.len(), report.bends), (0, 4));
}

#[test]
fn a_side_that_kept_nodes_wall_in_is_a_conflict() {
    let walled = world(
        r#""nodes": {"A": {"E": "FAR"}, "WALL": {}, "FAR": {}},
        "coords": {"A": {"r": 0, "c": 0}, "WALL": {"r": 0, "c": 1}, "FAR": {"r": 0, "c": 5}}"#,
    );
    let kept = repair(&walled, &RepairOptions::new().keep(["A", "WALL", "FAR"]));
    assert!(matches!(kept, Err(RepairError::Conflict { .. })), "{kept:?}");
    assert_eq!(lineless(&repaired(&walled)), []);
}

#[test]
fn lines_follow_a_node_that_is_moved() {
    let row = world(ROW);
    let away = edited(&row, r#"{"move": {"node": "B", "cell": {"r": 4, "c": 30}}}"#);
    assert_eq!((lineless(&away), offset(&away, "A", "C")), (vec![], (0, 20, 0)));
    assert!(edited(&away, r#"{"move": {"node": "B", "cell": {"r": 0, "c": 9}}}"#) == row);

    let in_the_way = edited(&row, r#"{"add": {"node": "ROCK", "cell": {"r": 0, "c": 4}}}"#);
    assert_eq!((lineless(&in_the_way), corners(&in_the_way)), (vec![], 4));
    assert_eq!(corners(&edited(&in_the_way, r#"{"disconnect": {"from": "B", "side": "W"}}"#)), 0);
    assert_eq!(corners(&edited(&in_the_way, r#"{"delete": {"node": "B"}}"#)), 0);
}

#[test]
fn new_nodes_and_links_need_no_junction() {
    let mut map = world(ROW);
    for operation in [
        r#"{"add": {"node": "UP", "fields": {"S": "B"}}}"#,
        r#"{"add": {"node": "LOFT", "fields": {"D": "A"}}}"#,
        r#"{"connect": {"from": "B", "side": "S", "to": "C", "route": true}}"#,
        r#"{"smart-connect": {"from": "A", "to": "UP"}}"#,
    ] {
        map = edited(&map, operation);
        assert!(health::check(&map).is_walkable(), "{operation}");
    }
    assert_eq!((map.len(), offset(&map, "B", "UP"), offset(&map, "A", "LOFT")), (5, (-2, 0, 0), (0, 0, 1)));
}

#[test]
fn coordinates_far_apart_cost_no_more_than_near_ones() {
    let far = world(&ROW.replace(r#""r": 0, "c": 9"#, r#""r": 100000000, "c": -99999990"#));
    let plan = repair(&far, &RepairOptions::new().keep(["A", "B", "C"])).unwrap();
    assert_eq!(plan.report.after.faults.total(), 0);
}

#[test]
fn sides_are_paired_so_that_their_lines_bend_least() {
    let nodes = r#""nodes": {"GATE": {"N": "SHED", "E": "SHED"}, "SHED": {"S": "GATE", "W": "GATE"}}"#;
    for coords in ["", r#", "coords": {"GATE": {"r": 1, "c": 0}, "SHED": {"r": 0, "c": 1}}"#] {
        let before = world(&format!("{nodes}{coords}"));
        let report = repair(&before, &RepairOptions::new()).unwrap().report;
        assert_eq!((report.bends, report.moved.len()), (2, 0));
        let lines =
            Vec::from_iter(views::lines(&repaired(&before)).iter().map(|line| (line.side, line.back)));
        assert_eq!(lines, [(Side::N, Some(Side::W)), (Side::E, Some(Side::S))]);
    }
}

#[test]
fn a_collision_is_parted_by_pushing_a_wing_aside() {
    // 5 - 1 - 2
    // |       |
    // 6 - 7,4 - 3
    let keep = world(
        r#""nodes": {"1": {"E": "2", "W": "5"}, "2": {"S": "3", "W": "1"}, "3": {"N": "2", "W": "4"}, "4": {"E": "3"},
        "5": {"S": "6", "E": "1"}, "6": {"N": "5", "E": "7"}, "7": {"W": "6"}},
        "coords": {"1": {"r": 0, "c": 0}, "2": {"r": 0, "c": 1}, "3": {"r": 1, "c": 1}, "4": {"r": 1, "c": 0},
        "5": {"r": 0, "c": -1}, "6": {"r": 1, "c": -1}, "7": {"r": 1, "c": 0}}"#,
    );
    let moves = |options: RepairOptions| {
        let report = repair(&keep, &options).unwrap().report;
        assert_eq!(report.bends, 0);
        Vec::from_iter(report.moved.iter().map(|moved| (moved.node.to_string(), moved.to - moved.from)))
    };
    let all =
        |codes: &[&str], by: Side| Vec::from_iter(codes.iter().map(|code| (code.to_string(), by.offset(1))));
    assert_eq!(moves(RepairOptions::new()), all(&["6", "7"], Side::S));
    assert_eq!(moves(RepairOptions::new().keep(["6"])), all(&["3", "4"], Side::S));
}

/// A square of rooms, numbered in steps of `stride`. `link` gives the room that a side leads to.
fn square(size: i32, stride: i32, cell: Option<Cell>, link: impl Fn(Cell, Side) -> Option<Cell>) -> World {
    let mut builder = WorldBuilder::new();
    for number in (0..size * size).map(|index| index * stride % (size * size)) {
        let at = Cell::new(number / size, number % size);
        let mut record = NodeRecord::new(at.to_string());
        record.links = Side::ALL.map(|side| Some(link(at, side)?.to_string().into()));
        record.cell = cell;
        builder.add(record).unwrap();
    }
    builder.build().unwrap().with_exits(ExitRule::Declared)
}

fn torus(size: i32, stride: i32, cell: Option<Cell>) -> World {
    square(size, stride, cell, |at, side| {
        Some(Cell::from_fn(|axis| (at + side.offset(1))[axis].rem_euclid(size)))
    })
}

#[test]
fn a_torus_bends_only_one_link_of_each_row_and_column() {
    for (size, stride) in [(5, 1), (12, 1), (12, 55), (36, 1), (35, 401)] {
        let bends = corners(&repaired(&torus(size, stride, None)));
        assert!((8..9).contains(&(bends / size as usize)), "{bends} bends at {size} a side");
    }
}

#[test]
fn one_way_lines_into_one_room_merge_and_bend_little() {
    let funnel = square(30, 1, None, |at, side| ((at.r + at.c) % 4 == side as i32).then(Cell::default));
    let map = repaired(&funnel);
    assert!(lineless(&map).is_empty() && corners(&map) < 31 * map.len() / 10, "{}", corners(&map));
}

#[test]
fn a_tangle_fits_a_size_that_leaves_a_lane_between_its_rooms() {
    let (mut builder, mut rng) = (WorldBuilder::new(), fastrand::Rng::with_seed(1));
    builder.settings_mut().rules.size = Some(17);
    for index in 0..81 {
        let mut record = NodeRecord::new(index.to_string());
        record.links = Side::ALL.map(|_| Some(rng.u32(..81).to_string().into()));
        builder.add(record).unwrap();
    }
    let map = repaired(&builder.build().unwrap().with_exits(ExitRule::Declared));
    assert!(lineless(&map).is_empty() && health::check(&map).is_walkable());
}

#[test]
fn placeholder_coordinates_count_as_none() {
    let cells = |map: World| Vec::from_iter(map.nodes().map(|(_, node)| node.cell()));
    assert_eq!(cells(repaired(&torus(6, 1, Some(Cell::new(7, 7))))), cells(repaired(&torus(6, 1, None))));
}

#[test]
fn a_repair_never_costs_more_than_starting_over() {
    for_all(200, tangles(), |world| {
        let [default, fresh] = [false, true].map(|fresh| {
            let report = repair(&world, &RepairOptions::new().fresh(fresh)).unwrap().report;
            3 * report.bends + report.moved.len()
        });
        assert!(default <= fresh || health::check(&world).is_walkable());
    });
}

#[test]
fn a_mistyped_exit_in_a_full_grid_gets_a_line() {
    let mut builder = WorldBuilder::new();
    let cells = || (0..400).map(|number| Cell::new(number / 20, number % 20));
    for at in cells() {
        let mut record = NodeRecord::new(at.to_string()).at(at);
        let target = |side: Side| {
            if (at, side) == (Cell::new(10, 10), Side::E) { Cell::new(4, 5) } else { at + side.offset(1) }
        };
        record.links = Side::ALL.map(|side| Some(target(side).to_string().into()));
        builder.add(record).unwrap();
    }
    let map = repaired(&builder.build().unwrap().with_exits(ExitRule::Declared));
    assert!(lineless(&map).is_empty() && corners(&map) <= 4, "{}", corners(&map));
}

#[test]
fn a_repair_stops_whenever_it_is_cancelled() {
    let world = torus(6, 1, None);
    let calls_until = |last: usize| {
        let calls = AtomicUsize::new(0);
        let observer = |_| {
            if calls.fetch_add(1, Relaxed) < last {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        (repair_observed(&world, &RepairOptions::new(), &observer).err(), calls.into_inner())
    };
    let (error, calls) = calls_until(usize::MAX);
    assert!(error.is_none() && calls > 20, "{calls}");
    for last in 0..calls {
        assert!(
            matches!(calls_until(last), (Some(RepairError::Cancelled), made) if made == last + 1),
            "{last}"
        );
    }
}
