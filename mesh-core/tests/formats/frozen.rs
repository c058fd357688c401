//! Files as the first version wrote them, which every later version must open. Never change the samples.

use mesh_core::{Cell, ExitRule, Side, store};

use crate::scratch::*;

const WORLD: &str = include_str!("samples/world-1.txt");

#[test]
fn a_world_file_of_the_first_version_is_read() {
    let world = Scratch::with("world.json", WORLD).world();
    let [inn, well, loft] = ["INN", "WELL", "LOFT"].map(|code| &world[world.id(code).unwrap()]);
    let (settings, rules) = (world.settings(), world.rules());
    assert_eq!(exits(&world), ["INN E WELL", "INN U LOFT", "LOFT rope WELL", "WELL N INN"]);
    assert_eq!((inn.pin(), inn.bends(Side::E)), (Some(Cell::new(0, 0)), &[Cell::new(0, 2)][..]));
    assert_eq!(
        (well.cell(), well.unresolved(Side::S), loft.level()),
        (Some(Cell::new(2, 2)), Some(&"PIT".into()), 1)
    );
    assert_eq!(
        (rules.exits, rules.max_gap, rules.pin_slack, rules.size),
        (ExitRule::Declared, 6, 1, Some(50))
    );
    assert_eq!((world.hub(), world.entries().count()), (world.id("WELL"), 2));
    assert_eq!(
        (world.quests()[0].start(), settings.waivers[0].reason.as_str()),
        (Some("INN".into()), "a slide")
    );
}

/// Its first step mended an exit, its second made the sidecar, and that one was then undone.
#[test]
fn a_journal_of_the_first_version_is_undone_and_redone() {
    let mended = WLD.replace("900", "12").replace("D5", "D1\n~\n~\n0 -1 10\nD5");
    let journal = include_bytes!("samples/journal-1.bin");
    let scratch =
        Scratch::of(&[("mill.wld", mended.as_bytes()), (".mill.wld.mesh-journal", journal)], "mill.wld");
    let history = store::history(&scratch.path).unwrap();
    assert_eq!((history.steps.len(), history.steps[1].undone, history.edited_since), (2, true, false));
    store::redo(&scratch.path).unwrap();
    assert!(scratch.text("mill.mesh.json").contains(r#""10": {"r":3,"c":4}"#));
    (0..2).for_each(|_| _ = store::undo(&scratch.path).unwrap());
    assert_eq!(scratch.text("mill.wld"), WLD);
}

#[test]
fn its_land_and_its_choices_are_read() {
    let world = Scratch::with("world.json", include_str!("samples/world-1-geography.txt")).world();
    let (geography, [inn, raft]) =
        (world.geography().unwrap(), ["INN", "RAFT"].map(|code| &world[world.id(code).unwrap()]));
    let land = geography.land.as_ref().unwrap();
    let rows = [0, 2, 4].map(|r| [0, 2, 4].map(|c| u8::from(land.contains(Cell::new(r, c)))));
    assert_eq!(rows, [[0, 1, 0], [1, 1, 1], [0, 0, 0]]);
    assert!(geography.planar && geography.is_of_the_sea(raft) && geography.name_of(inn) == Some("Ferry"));
    let choice = &world.settings().bridges[0];
    assert_eq!(
        (choice.near.as_deref(), choice.not[0].as_str(), world.portals().len()),
        (Some("INN"), "PIT", 1)
    );
}
