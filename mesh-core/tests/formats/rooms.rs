//! Whole rooms, edited at random in each format that builders keep them in.

use mesh_core::{
    Cell, Change, Direction, Json, NodeId, NodeRecord, World,
    edit::Draft,
    formats::Format,
    store::{self, Destination},
};
use proptest::{collection::vec, prelude::any, sample::select};

use crate::{property::share_of, scratch::*};

const TEXTS: [&str; 6] = [
    "Bare stone.",
    "Two lines,\nand <a> \"quote\" & it's: done",
    "#12 is chalked here.\nS\n- x: [1]",
    "Café",
    "true",
    "12",
];

/// A room that passes nothing on to others, and has no coordinates that make exits.
const PLAIN_RANVIER: &str = "\
- id: 10 # the yard
  title: The Mill Yard
  description: >-
    Flour lies
    on the cobbles.
  exits:
  - roomId: \"mill:11\"
    direction: east
  doors:
    \"mill:11\":
      closed: true
- id: 11
  exits: [{direction: west, roomId: \"mill:10\"}, {direction: up, roomId: \"mill:12\"}]
  title: 'Café'
- {id: 12, title: Loft, exits: [{direction: down, roomId: \"mill:11\"}]}
";

type Step = (u8, usize, usize, usize, &'static str);

/// The changes of one step, unless it makes no sense in this world.
fn plan(world: &World, (kind, a, b, way, text): Step) -> Option<Vec<Change>> {
    let (mut draft, [from, to]) = (Draft::new(world), [a, b].map(|index| NodeId::new(index % world.len())));
    let direction = Direction::all().nth(way % 10)?;
    let exits = Vec::from_iter(world.exits(from).filter(|exit| exit.to.is_some()));
    let exit = exits.iter().cycle().nth(way).and_then(|exit| Direction::of_key(&exit.key));
    let free = world.free_code(world.filed_zone(from))?;
    match kind {
        0 | 1 => {
            let cell = world[from].cell().map(|_| Cell::new(world.len() as i32 + 3, way as i32 % 4));
            let mut room = NodeRecord::new(free).field("label", "Cell").field("text", text);
            room.cell = cell;
            let id = draft.add(room).ok()?;
            draft.connect_by(from, direction, id).ok()?;
        }
        2 => draft.delete(from).ok()?,
        3 => draft.set_field(from, "label", Some(&Json::from(text.replace('\n', " ")))).ok()?,
        4 => draft.set_field(from, "text", Some(&Json::from(text)).filter(|_| b % 4 > 0)).ok()?,
        5 => draft
            .set_field(
                from,
                &format!("{}.door", exit?),
                [None, Some("closed"), Some("locked")][b % 3].map(Json::from).as_ref(),
            )
            .ok()?,
        6 => draft.set_field(from, &format!("{}.text", exit?), Some(&text.into())).ok()?,
        7 => draft.connect_by(from, direction, to).ok()?,
        8 => draft.disconnect_by(from, exit?).ok()?,
        _ => return Some(vec![Change::Rename { node: world[from].code().clone(), to: free }]),
    }
    Some(draft.changes())
}

/// Each room's title and text, and each exit.
fn contents(world: &World) -> Vec<String> {
    let rooms = world.nodes().map(|(_, node)| {
        format!("{} {:?} {:?}", node.code(), node.fields().text("label"), node.fields().text("text"))
    });
    let mut all = Vec::from_iter(rooms.chain(exits(world)));
    all.sort();
    all
}

#[test]
fn random_edits_are_read_back_and_undone_to_the_same_bytes() {
    let keywords = KEYWORDS.replace("Reset M 0 10 1 10\n", "");
    let area = ARE.replace("R M 0 10 1 11\n", "");
    let samples = [WLD, &area, &keywords, TRIZBORT, MUDLET, PLAIN_RANVIER];
    let steps = vec((0..10_u8, 0..60_usize, 0..60_usize, 0..60_usize, select(&TEXTS[..])), 1..9);
    let share = share_of(150, (0..samples.len(), any::<bool>(), steps), |(sample, is_crlf, steps)| {
        let text = samples[sample].replace('\n', if is_crlf { "\r\n" } else { "\n" });
        let (scratch, mut done) = (Scratch::with("mill/rooms", &text), 0);
        for step in steps {
            let edit = store::begin(&scratch.path, Destination::InPlace).unwrap();
            let Some(changes) = plan(edit.world(), step).filter(|changes| !changes.is_empty()) else {
                continue;
            };
            let (wanted, before) = (edit.world().apply(&changes).unwrap(), scratch.text("mill/rooms"));
            let files = edit
                .commit_as("step", &changes)
                .unwrap_or_else(|error| panic!("{error}\n{changes:?}\n{before}"))
                .files;
            done += usize::from(!files.is_empty());
            let (opened, now) = (store::open(&scratch.path).unwrap(), scratch.text("mill/rooms"));
            let world = opened.world();
            assert_eq!(contents(world), contents(&wanted), "{now}");
            for change in &changes {
                if let Change::Field { node, key, to, .. } = change {
                    assert_eq!(world[world.id(node).unwrap()].fields().get(key), *to, "{now}");
                }
            }
            assert_eq!(now.matches('\n').count(), now.matches(if is_crlf { "\r\n" } else { "\n" }).count());
            let numbers = world.nodes().map(|(_, node)| node.code().parse::<u32>().unwrap());
            assert!(opened.format() != Format::Wld || numbers.is_sorted(), "{now}");
        }
        (0..done).for_each(|_| _ = store::undo(&scratch.path).unwrap());
        assert_eq!(scratch.text("mill/rooms"), text);
        done > 1
    });
    assert!(share > 0.6, "{share}");
}

#[test]
fn a_renamed_room_keeps_its_records_and_moves_to_its_number() {
    let scratch = Scratch::with("mill.wld", WLD);
    scratch.edit(|_| vec![Change::Rename { node: "10".into(), to: "13".into() }]).unwrap();
    let (yard, rest) = WLD.split_at(WLD.find("#11\n").unwrap());
    let expected = rest.replace("1 -1 10", "1 -1 13").replace("$~", &(yard.replace("#10", "#13") + "$~"));
    assert_eq!(scratch.text("mill.wld"), expected);
}

#[test]
fn a_text_that_would_stop_the_server_is_refused() {
    let scratch = Scratch::with("mill.wld", WLD);
    for text in ["It ends~\nhere".to_owned(), "word ".repeat(900)] {
        let from = |world: &World| world[world.id("11").unwrap()].fields().get("text");
        let refused = scratch.edit(|world| {
            vec![Change::Field {
                node: "11".into(),
                key: "text".into(),
                from: from(world),
                to: Some(text.into()),
            }]
        });
        assert!(refused.is_err() && scratch.text("mill.wld") == WLD);
    }
}

#[test]
fn a_diagonal_that_the_other_exits_contradict_keeps_its_meaning() {
    // 13 lies north of 10, and so north-west of 11.
    let scratch = Scratch::with("mill.are", ARE);
    for step in [(0, 0, 0, 0, "Bare stone."), (7, 1, 3, 6, "")] {
        let edit = store::begin(&scratch.path, Destination::InPlace).unwrap();
        let changes = plan(edit.world(), step).unwrap();
        edit.commit(&changes).unwrap();
    }
    assert!(exits(&scratch.world()).contains(&"11 NE 13".into()));
    assert!(scratch.text("mill.mesh.json").contains(r#""D6":"NE""#));
}

#[test]
fn a_file_keeps_what_its_format_says_that_it_holds() {
    for text in [WLD, ARE, TRIZBORT, MUDLET, PLAIN_RANVIER] {
        let scratch = Scratch::with("mill/rooms", text);
        let holds = store::open(&scratch.path).unwrap().format().holds().unwrap();
        let world = scratch.world();
        let room = NodeId::new(0);
        let exit = world.exits(room).find(|exit| exit.to.is_some()).unwrap().key;
        let terrains = holds.terrains.unwrap().iter().map(|name| ("name".to_owned(), *name));
        let doors = holds.doors.iter().map(|state| (format!("{exit}.door"), *state));
        let key = holds.keys.then(|| (format!("{exit}.key"), "7"));
        for (field, value) in terrains.chain(doors).chain(key) {
            let edit = store::begin(&scratch.path, Destination::InPlace).unwrap();
            let mut draft = Draft::new(edit.world());
            let json = value.parse::<i64>().map_or(Json::from(value), Json::from);
            draft.set_field(room, &field, Some(&json)).unwrap();
            let changes = draft.changes();
            edit.commit(&changes).unwrap_or_else(|error| panic!("{field}={value}: {error}\n{text}"));
            let alone = Scratch::with("mill/rooms", scratch.text("mill/rooms")).world();
            let kept = alone[room].fields().raw(&field).map(|raw| raw.trim_matches('"'));
            assert_eq!(kept, Some(value), "{field} in {text}");
        }
    }
}
