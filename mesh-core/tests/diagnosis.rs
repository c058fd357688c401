//! Each kind of suspect, and the odd-looking things that are none.

use mesh_core::{
    Change, ExitRule, NodeRecord, Side, World, WorldBuilder, diagnosis, edit::Draft, formats::json,
};

fn world(nodes: &str) -> World {
    json::read(&format!(r#"{{"rules": {{"exits": "declared"}}, "nodes": {{{nodes}}}}}"#)).unwrap()
}

/// Each suspect as its kind, node, side, target, and likely target or side.
fn found(world: &World) -> Vec<String> {
    let brief = |suspect: diagnosis::Suspect| {
        let parts = [Some(suspect.node), suspect.side, suspect.target, suspect.likely, suspect.likely_side];
        parts.iter().flatten().fold(suspect.kind.name().to_owned(), |text, part| format!("{text} {part}"))
    };
    diagnosis::suspects(world).into_iter().map(brief).collect()
}

fn after(world: &World, edit: impl FnOnce(&mut Draft)) -> World {
    let mut draft = Draft::new(world);
    edit(&mut draft);
    world.apply(&draft.changes()).unwrap()
}

/// Rooms 100 to 124, five to a row.
fn town() -> World {
    let mut builder = WorldBuilder::new();
    for room in 0..25 {
        let neighbours = [(room > 4, -5), (room % 5 < 4, 1), (room < 20, 5), (room % 5 > 0, -1)];
        let mut record = NodeRecord::new((100 + room).to_string());
        record.links =
            neighbours.map(|(is_there, step)| is_there.then(|| (100 + room + step).to_string().into()));
        builder.add(record).unwrap();
    }
    builder.build().unwrap().with_exits(ExitRule::Declared)
}

#[test]
fn any_redirected_exit_of_a_town_is_the_only_suspect_and_is_corrected() {
    let town = town();
    assert_eq!(found(&town), [""; 0]);
    for (_, node) in town.nodes() {
        for (side, right) in node.targets().map(|(side, to)| (side, town[to].code())) {
            for wrong in ["100", "112", "124", "1012"].into_iter().filter(|wrong| right != wrong) {
                let (from, to) = (Some(right.clone()), Some(wrong.into()));
                let broken =
                    town.apply(&[Change::Link { node: node.code().clone(), side, from, to }]).unwrap();
                let found = found(&broken);
                let expected = format!("{} {side} {wrong} {right}", node.code());
                assert!(found.len() == 1 && found[0].ends_with(&expected), "{expected}: {found:?}");
                assert!(after(&broken, |draft| _ = draft.correct_exits()) == town, "{expected}");
            }
        }
    }
}

#[test]
fn each_kind_is_named() {
    let cases = [
        (r#""101": {"U": 120}, "102": {"D": 101}"#, "mistyped 101 U 120 102"),
        (
            r#""A": {"E": "B", "N": "C"}, "B": {"W": "A", "E": "C"}, "C": {"S": "A"}, "D": {"W": "B"}"#,
            "wrong-target B E C D",
        ),
        (r#""A": {"E": "B"}, "B": {"N": "A", "text": "A door leads west."}"#, "wrong-side B N A W"),
        (r#""101": {"E": 177}"#, "nowhere 101 E 177"),
        (r#""A": {"E": "B"}, "B": {"W": "A"}, "C": {"N": "B"}"#, "no-way-in B S C"),
        (r#""A": {"E": "B"}, "B": {"W": "A"}, "C": {"D": "B"}"#, "no-way-in C"),
        (r#""A": {"E": "B"}, "B": {}"#, "no-way-out B"),
        (r#""A": {"E": "B", "W": "C"}, "B": {"W": "A", "E": "C"}, "C": {"W": "B", "E": "A"}"#, "loop C E A"),
    ];
    for (nodes, expected) in cases {
        assert_eq!(found(&world(nodes)), [expected]);
    }
}

#[test]
fn what_is_meant_is_no_suspect() {
    for nodes in [
        r#""101": {"E": 3001}, "102": {"U": "caves:mouth"}"#,
        r#""A": {"D": "B"}, "B": {}"#,
        r#""A": {"E": "B"}, "B": {"W": "A"}, "C": {"label": "Shop Storage", "N": "B"}"#,
        r#""A": {"E": "B"}, "B": {"deathTrap": true}"#,
        r#""A": {"E": "B"}, "B": {"text": "You plunge into the dark."}"#,
        r#""A": {"E": "B", "text": "The path winds east."}, "B": {"N": "A", "text": "It comes from the north."}"#,
    ] {
        assert_eq!(found(&world(nodes)), [""; 0], "{nodes}");
    }
}

#[test]
fn a_maze_is_one_finding() {
    let mut builder = WorldBuilder::new();
    for room in 0..12 {
        let mut record = NodeRecord::new(room.to_string()).field("label", "Twisty passages");
        // No exit is answered by the opposite one.
        record.links = [1, 3, 4, 7].map(|stride| Some(((room + stride) % 12).to_string().into()));
        builder.add(record).unwrap();
    }
    assert_eq!(found(&builder.build().unwrap().with_exits(ExitRule::Declared)), ["maze 0"]);
}

#[test]
fn a_side_and_a_portal_are_corrected_in_the_spelling_that_they_had() {
    let wrong =
        world(r#""101": {"U": 120, "E": 103}, "102": {"D": 101}, "103": {"N": 101, "text": "Go west."}"#);
    let right =
        world(r#""101": {"U": 102, "E": 103}, "102": {"D": 101}, "103": {"W": 101, "text": "Go west."}"#);
    assert!(after(&wrong, |draft| assert_eq!(draft.correct_exits().len(), 2)) == right);
}

#[test]
fn a_baseline_silences_todays_suspects_and_no_new_one() {
    let cells = (1..=5).map(|cell| format!(r#", "CELL{cell}": {{"U": "HALL"}}"#));
    let jail = world(&format!(r#""HALL": {{"E": "GONE"}}{}"#, String::from_iter(cells)));
    assert_eq!(found(&jail), ["nowhere HALL E GONE", "no-way-in CELL1"]);
    let accepted = after(&jail, |draft| assert_eq!(draft.waive_suspects("old"), 6));
    assert_eq!(found(&accepted), [""; 0]);

    let changes = [
        Change::Link {
            node: "HALL".into(),
            side: Side::E,
            from: Some("GONE".into()),
            to: Some("LOST".into()),
        },
        Change::Add(Box::new(NodeRecord::new("CELL6").field("U", "HALL"))),
    ];
    assert_eq!(found(&accepted.apply(&changes).unwrap()), ["nowhere HALL E LOST", "no-way-in CELL6"]);
}

#[test]
fn an_exit_to_another_zone_is_not_corrected_for_a_one_way_arrival() {
    let zone =
        world(r#""101": {"W": 3001, "E": 102}, "102": {"W": 101, "S": 103}, "103": {"N": 102, "E": 101}"#);
    assert!(diagnosis::suspects(&zone).iter().all(|suspect| !suspect.confident));
}
