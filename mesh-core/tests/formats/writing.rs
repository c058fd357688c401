//! Edits in place: what they change, and that they change nothing else.

use mesh_core::{Cell, Change, NodeRecord, Side, World, formats, store};
use proptest::{
    array::uniform2,
    collection::vec,
    prelude::*,
    sample::{Index, select},
};

use crate::{property::for_any, scratch::*};

fn patched(text: &str, plan: impl FnOnce(&World) -> Vec<Change>) -> String {
    let document = formats::open(text.into()).unwrap();
    String::from_utf8(document.patch(&plan(document.world())).unwrap().apply(text.as_bytes())).unwrap()
}

#[test]
fn a_new_target_changes_its_own_bytes_alone_in_any_encoding() {
    for (format, text) in SAMPLES.into_iter().filter(|(_, text)| *text != TRIZBORT) {
        let expected = match text {
            RANVIER => text.replace("900", "mill:901"),
            _ => text.replace("900", "901"),
        };
        for ((variant, bytes), (_, expected)) in variants(text).into_iter().zip(variants(&expected)) {
            let document = formats::open(bytes).unwrap();
            let patch = document.patch(&[link(document.world(), "10", Side::W, Some("901"))]).unwrap();
            let written = patch.apply(document.source());
            assert!(written == expected, "{format}, {variant}: {}", String::from_utf8_lossy(&written));
        }
    }
}

#[test]
fn mud_exits_are_added_removed_and_turned() {
    let add = |world: &World| vec![link(world, "12", Side::N, Some("10"))];
    assert_eq!(patched(WLD, add), WLD.replace("D5", "D0\n~\n~\n0 -1 10\nD5"));
    let block = "Direction north~\nToRoom    10\n#ENDEXIT\n\n#EXIT\nDirection down";
    assert_eq!(patched(KEYWORDS, add), KEYWORDS.replace("Direction down", block));

    let remove = |world: &World| vec![link(world, "10", Side::W, None), link(world, "10", Side::E, None)];
    assert_eq!(patched(WLD, remove), WLD.replace("D3\n~\n~\n0 -1 900\n", "").replace("1 -1 11", "1 -1 -1"));

    let turn = |world: &World| vec![link(world, "10", Side::E, None), link(world, "10", Side::N, Some("11"))];
    assert_eq!(patched(ARE, turn), ARE.replace("D1", "D0"));
    assert_eq!(patched(KEYWORDS, turn), KEYWORDS.replace("east~", "north~"));
    assert_eq!(patched(MUDLET, turn), MUDLET.replace("east", "north"));

    let open = |world: &World| vec![link(world, "10", Side::S, Some("12"))];
    assert_eq!(patched(WLD, open), WLD.replace("0 -1 -1", "0 -1 12"));
}

#[test]
fn a_script_keeps_its_comments_and_its_habits() {
    let junction =
        NodeRecord::new("J-1").field("label", "It's </script>").link(Side::N, "12").at(Cell::new(2, 3));
    let written = patched(PAGE, |world| {
        vec![
            Change::Add(Box::new(junction)),
            link(world, "10", Side::E, None),
            link(world, "11", Side::W, None),
            shift(world, "11", 4, 1),
        ]
    });
    let expected = PAGE
        .replace("E:'11'", "E:null")
        .replace("    W:'10',\n", "")
        .replace("] } // last", "] }, // last\n  'J-1':{ label:'It\\'s \\u003c/script>', N:'12' }")
        .replace("11:{ r:0", "11:{ r:4")
        .replace("c:9 },\n", "c:9 },\n  'J-1':{ r:2, c:3 },\n");
    assert_eq!(written, expected);
}

#[test]
fn a_removed_node_takes_its_earlier_namesake_with_it() {
    let written =
        patched(PAGE, |world| vec![Change::Remove(Box::new(world.record(world.id("10").unwrap())))]);
    assert!(
        !written.contains("first draft")
            && written.contains("/* the yard, */")
            && written.contains("  11:{ r:0, c:1 },")
    );
}

#[test]
fn a_trizbort_room_moves_by_whole_cells() {
    let written = patched(TRIZBORT, |world| vec![shift(world, "12", -2, 0)]);
    assert_eq!(written, TRIZBORT.replace(r#"x="160" y="-128""#, r#"x="0" y="-256""#));
}

#[test]
fn mudlet_holds_bends_as_custom_lines() {
    let corners = vec![Cell::new(0, 1), Cell::new(2, 1)];
    let bend = Change::Bends { node: "10".into(), side: Side::E, from: vec![], to: corners.clone() };
    let bent = patched(MUDLET, |world| vec![shift(world, "11", 2, 3), bend]);
    let map: serde_json::Value = serde_json::from_str(&bent).unwrap();
    let line =
        |room: usize| map["areas"][0]["rooms"][room]["exits"][0]["customLine"]["coordinates"].to_string();
    assert_eq!([line(0), line(1)], ["[[1,0],[1,-2],[3,-2]]", "[[1,-2]]"]);
    let straighten = Change::Bends { node: "10".into(), side: Side::E, from: corners, to: vec![] };
    assert_eq!(patched(&bent, |world| vec![shift(world, "11", 0, 1), straighten]), MUDLET);
}

#[test]
fn ranvier_gets_the_coordinates_that_open_no_exit() {
    let scratch = Scratch::with("rooms.yml", RANVIER);
    scratch
        .edit(|world| vec![shift(world, "10", 0, -1), shift(world, "11", 0, 5), shift(world, "12", 0, 5)])
        .unwrap();
    let expected = RANVIER.replace("[0, 0, 0]", "[5, 0, 0]").replace("    - 0\n    - 0", "    - 5\n    - 0");
    assert_eq!(
        scratch.text("rooms.yml"),
        expected.replace("id: 10\n", "id: 10\n  coordinates: [-1, 0, 0]\n")
    );
    assert!(!scratch.at("rooms.mesh.json").exists());

    let before = scratch.text("rooms.yml");
    scratch.edit(|world| vec![shift(world, "10", 1, 4)]).unwrap();
    assert_eq!(scratch.text("rooms.yml"), before);
    assert!(scratch.text("rooms.mesh.json").contains(r#""10": {"r":1,"c":4}"#));
}

#[test]
fn a_table_gains_the_columns_and_rows_that_it_needs() {
    let shed = NodeRecord::new("007").field("label", "=1+1").link(Side::N, "12").at(Cell::new(-1, 2));
    let written = patched("id,title,E\n12,\"Loft\",\nX,Gone,12", |world| {
        vec![Change::Add(Box::new(shed)), Change::Remove(Box::new(world.record(world.id("X").unwrap())))]
    });
    assert_eq!(written, "id,title,E,N,r,c\n12,\"Loft\",,,,\n'007,'=1+1,,12,-1,2");
}

#[test]
fn what_neither_file_can_hold_is_refused_whole() {
    for text in [WLD, KEYWORDS, TRIZBORT, MUDLET, RANVIER] {
        let scratch = Scratch::with("map", text);
        let field = Change::Field { node: "10".into(), key: "act".into(), from: None, to: Some(2.into()) };
        for (change, words) in
            [(Change::Add(Box::new(NodeRecord::new("no:13"))), "add no:13"), (field, "set act of 10")]
        {
            let error = scratch.edit(|world| vec![shift(world, "12", 7, 7), change]).unwrap_err().to_string();
            assert!(error.contains(&format!("cannot hold this change: {words}")), "{error}");
        }
        assert_eq!(
            (scratch.text("map").as_str(), scratch.folder.path().read_dir().unwrap().count()),
            (text, 1)
        );
    }
}

#[test]
fn any_run_of_edits_is_kept_or_refused_and_then_undone_byte_for_byte() {
    for (format, text) in SAMPLES {
        let kept = std::cell::Cell::new(0);
        for_any(2, vec(uniform2(step()), 25), |rounds| {
            let scratch = Scratch::with("map", text);
            for (round, [first, second]) in rounds.into_iter().enumerate() {
                let edit = scratch.edit(|world| {
                    let mut changes = vec![change(world, first, round), change(world, second, round + 100)];
                    changes.truncate(1 + usize::from(world.apply(&changes).is_ok()));
                    changes
                });
                match edit {
                    Ok(()) => kept.set(kept.get() + 1),
                    Err(error) => assert!(
                        error.to_string().contains("cannot hold") && text != PAGE && text != CSV,
                        "{format}: {error}"
                    ),
                }
            }
            while store::undo(&scratch.path).is_ok() {}
            assert_eq!((scratch.text("map").as_str(), scratch.at("map.mesh.json").exists()), (text, false));
        });
        assert!(kept.get() > 6, "{format}");
    }
}

/// A kind of change, two nodes, a side, a cell, a level, and whether it sets or clears.
type Step = (u8, [Index; 2], Side, [i32; 2], i32, bool);

fn step() -> impl Strategy<Value = Step> {
    (0..10u8, any::<[Index; 2]>(), select(&Side::ALL), uniform2(-2..3), -1..2, any::<bool>())
}

fn change(world: &World, (kind, nodes, side, [r, c], level, sets): Step, round: usize) -> Change {
    let [(id, node), (_, other)] = nodes.map(|node| world.nodes().nth(node.index(world.len())).unwrap());
    let (code, cell) = (node.code().clone(), Cell::new(r, c));
    match kind {
        0 | 1 => link(world, &code, side, sets.then_some(other.code())),
        2 => Change::Level { node: code, from: node.level(), to: level },
        3 => Change::Pin { node: code, from: node.pin(), to: sets.then_some(cell) },
        4 => Change::Bends { node: code, side, from: node.bends(side).to_vec(), to: vec![cell; sets.into()] },
        5 => Change::Field {
            node: code,
            key: "label".into(),
            from: node.fields().get("label"),
            to: Some("\"A\"; 'b' \\ é".into()),
        },
        6 => Change::Add(Box::new(NodeRecord::new(format!("N{round}")).link(side, code).at(cell))),
        7 if world.len() > 3 && id.index() > 0 => Change::Remove(Box::new(world.record(id))),
        _ => shift(world, &code, cell.r, cell.c),
    }
}

#[test]
fn a_new_cell_is_spaced_like_the_others() {
    let text = "NODE_MAP = { A:{N:'B'}, B:{} };\nNODE_COORDS = {\n  A:{r:1,c:0},\n};";
    let written = patched(text, |world| vec![shift(world, "B", 0, 0)]);
    assert_eq!(written, text.replace("c:0},\n", "c:0},\n  B:{r:0,c:0},\n"));
}

#[test]
fn quotes_and_brackets_may_go_on_at_any_indentation_as_in_ranvier() {
    let text = r#"- id: yard
  description: >
    "Mind the [step
  title: "The café's
  \"yard\"
and well"
  exits: [ # it's one
  {direction: north, roomId: 'mill:loft'}
  ]
- id: loft
  title: 'It''s
  high'
"#;
    for text in [text.to_owned(), text.replace('\n', "\r\n")] {
        let world = formats::open(text.clone().into()).unwrap().into_world();
        let labels = Vec::from_iter(world.nodes().map(|(_, node)| node.label()));
        assert_eq!(labels, ["The café's \"yard\" and well", "It's high"]);
        let written = patched(&text, |world| vec![link(world, "yard", Side::N, Some("yard"))]);
        assert_eq!(written.replace(['"', '\''], ""), text.replace(":loft", ":yard").replace(['"', '\''], ""));
    }
    assert!(formats::open("- id: a\n  title: \"A\n- id: b\n  title: B\"\n".into()).is_err());
}
