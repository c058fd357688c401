//! The health check, on small worlds and against an oracle that walks the grid.

mod property;

use std::collections::{HashMap, HashSet};

use mesh_core::{
    Axis, Cell, NodeId, NodeRecord, Side, World, WorldBuilder,
    formats::json,
    health::{self, Breakage, FaultKind},
};
use proptest::{array::uniform4, collection::vec, prelude::*, sample::Index};

fn causes(world: &World, kind: FaultKind) -> Vec<String> {
    let health = health::check(world);
    let findings = health.report(world).findings().filter(|finding| finding.kind() == kind);
    findings.map(|finding| finding.cause().to_string()).collect()
}

#[test]
fn each_way_that_a_link_breaks_is_told_apart() {
    let cases = [
        ("B", Some((0, 2)), None),
        ("B", Some((1, 2)), Some(Breakage::Diagonal)),
        ("B", Some((1, 5)), Some(Breakage::DiagonalAndGap)),
        ("B", Some((0, 5)), Some(Breakage::GapTooLarge)),
        ("B", Some((0, -1)), Some(Breakage::WrongSide)),
        ("B", Some((2, 0)), Some(Breakage::WrongSide)),
        ("B", Some((0, 4)), Some(Breakage::Blocked)),
        ("B", None, Some(Breakage::EndUnplaced)),
        ("A", None, Some(Breakage::WrongSide)),
        ("X", None, Some(Breakage::NoSuchTarget)),
    ];
    for (target, cell, expected) in cases {
        let mut builder = WorldBuilder::new();
        builder.add(NodeRecord::new("A").link(Side::E, target).at(Cell::new(0, 0))).unwrap();
        builder.add(NodeRecord::new("C").at(Cell::new(0, 3))).unwrap();
        builder.add(NodeRecord::new("B")).unwrap();
        cell.into_iter().for_each(|(r, c)| builder.place("B", Cell::new(r, c)));
        let health = health::check(&builder.build().unwrap());
        assert_eq!(health.faults().iter().find_map(|fault| fault.breakage), expected, "{target} at {cell:?}");
    }
}

#[test]
fn faults_of_position_name_their_nodes() {
    let world = json::read(
        r#"{"rules": {"size": 20, "pinSlack": 1},
            "nodes": {"A": {}, "B": {}, "C": {}, "D": {}},
            "coords": {"A": {"r": 0, "c": 0}, "B": {"r": 0, "c": 0}, "C": {"r": 20, "c": 9}},
            "pins": {"A": {"r": 1, "c": 1}, "B": {"r": 0, "c": 2}, "D": {"r": 5, "c": 5}}}"#,
    )
    .unwrap();
    assert_eq!(causes(&world, FaultKind::Unplaced), ["D has no coordinates."]);
    assert_eq!(
        causes(&world, FaultKind::Collision),
        ["A shares the cell (0, 0) with B.", "B shares the cell (0, 0) with A."]
    );
    assert_eq!(causes(&world, FaultKind::Outside), ["C is at (20, 9), beyond the grid of size 20."]);
    assert_eq!(
        causes(&world, FaultKind::OffPin),
        ["B is at (0, 0), 2 from its pin at (0, 2), and pinSlack is 1."]
    );
}

#[test]
fn portals_and_entries_reach_and_phantoms_do_not() {
    let world = json::read(
        r#"{"rules": {"entries": ["JAIL"], "portals": ["ferry"]},
            "nodes": {"A": {"D": "CRYPT"}, "CRYPT": {"ferry": "ISLE"}, "ISLE": {}, "JAIL": {}, "VAULT": {"U": "A"}},
            "coords": {"A": {"r": 0, "c": 0}, "VAULT": {"r": 0, "c": 1}}}"#,
    )
    .unwrap();
    assert_eq!(causes(&world, FaultKind::Unreachable), ["No walk leads to VAULT."]);
}

#[test]
fn the_report_serializes_with_codes_and_words() {
    let world = json::read(r#"{"nodes": {"A": {"N": "X"}}, "coords": {"A": {"r": 0, "c": 0}}}"#).unwrap();
    let report = serde_json::to_value(health::check(&world).report(&world)).unwrap();
    let expected = serde_json::json!({
        "walkable": false,
        "summary": {
            "nodes": 1, "places": 1, "junctions": 0, "links": 1, "reachable": 1,
            "faults": {"unplaced": 0, "collision": 0, "outside": 0, "off-pin": 0, "broken": 1, "phantom": 0, "unreachable": 0},
        },
        "faults": [{
            "kind": "broken", "node": "A", "side": "N", "other": "X", "breakage": "no-such-target",
            "cause": "A links north to X, but no node has that code.",
            "fix": "Correct the code, add that node, or remove the link.",
        }],
    });
    assert_eq!(report, expected);
}

#[test]
fn an_empty_world_is_walkable() {
    assert!(health::check(&World::default()).is_walkable());
}

/// The game's own way: a map from cells to nodes, and one step at a time.
struct Game {
    occupant: HashMap<Cell, NodeId>,
    max_gap: i32,
}

impl Game {
    fn step(&self, from: Cell, side: Side) -> Option<(i32, NodeId)> {
        (1..=self.max_gap).find_map(|steps| Some((steps, *self.occupant.get(&(from + side.offset(steps)))?)))
    }
}

#[derive(Clone, Debug)]
enum Link {
    None,
    /// To any node, or to the code after the last.
    Any(Index),
    AsFound,
}

/// Nodes on a small grid. Most sides declare what the game finds there.
fn crowded_nodes() -> impl Strategy<Value = Vec<(Cell, [Link; 4])>> {
    let link =
        prop_oneof![1 => Just(Link::None), 1 => any::<Index>().prop_map(Link::Any), 8 => Just(Link::AsFound)];
    vec(((-6..6, -6..6).prop_map(|(r, c)| Cell::new(r, c)), uniform4(link)), 1..40)
}

fn build(nodes: &[(Cell, [Link; 4])], max_gap: i32) -> (World, Game) {
    let occupant = nodes.iter().enumerate().map(|(index, (cell, _))| (*cell, NodeId::new(index))).collect();
    let game = Game { occupant, max_gap };
    let mut builder = WorldBuilder::new();
    builder.settings_mut().rules.max_gap = max_gap.unsigned_abs();
    for (index, (cell, links)) in nodes.iter().enumerate() {
        let mut record = NodeRecord::new(index.to_string()).at(*cell);
        record.links = Side::ALL.map(|side| match &links[side as usize] {
            Link::None => None,
            Link::Any(target) => Some(target.index(nodes.len() + 1).to_string().into()),
            Link::AsFound => game.step(*cell, side).map(|(_, id)| id.index().to_string().into()),
        });
        builder.add(record).unwrap();
    }
    (builder.build().unwrap(), game)
}

#[test]
fn the_check_agrees_with_walking_the_grid() {
    property::for_any(500, (crowded_nodes(), 1..9), |(nodes, max_gap)| {
        let (world, game) = build(&nodes, max_gap);
        let mut expected = Vec::new();
        let mut passed_over = Axis::ALL.map(|_| HashSet::new());
        let mut sound = Vec::new();
        for (id, node) in world.nodes() {
            let cell = node.cell().unwrap();
            if world.nodes().any(|(other, neighbour)| other != id && neighbour.cell() == Some(cell)) {
                expected.push((FaultKind::Collision, id, None));
            }
            for side in Side::ALL {
                match (node.link(side), game.step(cell, side)) {
                    (Some(_), Some((steps, found))) if node.target(side) == Some(found) => {
                        passed_over[side.axis() as usize]
                            .extend((1..steps).map(|step| cell + side.offset(step)));
                        sound.push((id, found));
                    }
                    (Some(_), _) => expected.push((FaultKind::Broken, id, Some(side))),
                    (None, Some(_)) => expected.push((FaultKind::Phantom, id, Some(side))),
                    (None, None) => {}
                }
            }
        }
        let mut reached: HashSet<NodeId> = world.hub().into_iter().collect();
        while let Some((_, next)) =
            sound.iter().find(|(from, to)| reached.contains(from) && !reached.contains(to))
        {
            reached.insert(*next);
        }
        let unreached = world.nodes().filter(|(id, _)| !reached.contains(id));
        expected.extend(unreached.map(|(id, _)| (FaultKind::Unreachable, id, None)));
        expected.sort();

        let health = health::check(&world);
        let found: Vec<_> =
            health.faults().iter().map(|fault| (fault.kind, fault.node, fault.side)).collect();
        assert_eq!(found, expected);
        assert_eq!(
            (health.summary().faults.total(), health.summary().reachable),
            (expected.len(), reached.len())
        );
        assert_eq!(health::crossings(&world), passed_over[0].intersection(&passed_over[1]).count(),);
    });
}
