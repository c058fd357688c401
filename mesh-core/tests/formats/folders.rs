//! A folder of zones as one world.

use std::fs;

use mesh_core::{
    Side,
    store::{self, Destination, Problem},
};

use crate::scratch::*;

const ROAD: &str = "#900\nThe Road~\nRuts.\n~\n9 0 2\nD1\n~\n~\n0 -1 11\nS\n$\n";

fn zones() -> Scratch {
    let files = [
        ("w/10.wld", ROAD),
        ("w/9.wld", WLD),
        ("w/index.mini", "9.wld\n$\n"),
        ("w/9.mob", "#10\nrat~\n"),
        ("w/old/9.wld", WLD),
    ];
    Scratch::of(&files.map(|(name, text)| (name, text.as_bytes())), "w")
}

#[test]
fn zones_are_joined_in_order_and_each_room_knows_its_file() {
    let opened = store::open(&zones().path).unwrap();
    let world = opened.world();
    assert_eq!((world.len(), opened.warnings()), (4, &[][..]));
    let road = &world[world[world.hub().unwrap()].target(Side::W).unwrap()];
    assert_eq!(road.source().unwrap().file.as_deref(), Some("10.wld"));
}

#[test]
fn a_change_to_three_files_is_one_step() {
    let scratch = zones();
    let plan = |world: &_| {
        vec![
            link(world, "900", Side::E, Some("10")),
            link(world, "10", Side::S, Some("12")),
            shift(world, "900", 1, 1),
        ]
    };
    scratch.edit(plan).unwrap();
    assert_eq!(scratch.text("w/10.wld"), ROAD.replace("11", "10"));
    let changed = scratch.world();
    assert_eq!(store::history(&scratch.path).unwrap().steps.len(), 1);
    store::undo(&scratch.path).unwrap();
    assert_eq!([scratch.text("w/9.wld"), scratch.text("w/10.wld")], [WLD, ROAD]);
    assert!(!scratch.at("w/w.mesh.json").exists());
    store::redo(&scratch.path).unwrap();
    fs::rename(&scratch.path, scratch.at("renamed")).unwrap();
    assert_eq!(store::read(&scratch.at("renamed")).unwrap(), changed);
}

#[test]
fn if_one_file_cannot_be_written_none_is() {
    for is_edited in [true, false] {
        let scratch = zones();
        let edit = store::begin(&scratch.path, Destination::InPlace).unwrap();
        let changes =
            [link(edit.world(), "10", Side::S, Some("12")), link(edit.world(), "900", Side::E, None)];
        match is_edited {
            true => fs::write(scratch.at("w/10.wld"), ROAD.replace("Ruts", "Mud")).unwrap(),
            false => fs::create_dir(scratch.at("w/.10.wld.mesh-next")).unwrap(),
        }
        let files = || fs::read_dir(&scratch.path).unwrap().count();
        let (before, error) = (files(), edit.commit_as("edit", &changes).unwrap_err());
        assert!(
            error.path.ends_with("10.wld") && matches!(error.problem, Problem::ChangedMeanwhile) == is_edited
        );
        assert_eq!((scratch.text("w/9.wld").as_str(), files()), (WLD, before));
    }
}

#[test]
fn readers_never_see_half_of_a_change_and_writers_take_turns() {
    let scratch = zones();
    let toggle = || {
        let edit = store::begin(&scratch.path, Destination::InPlace).unwrap();
        let world = edit.world();
        let count = world[world.hub().unwrap()].cell().map_or(0, |cell| cell.r) + 1;
        let target = (1000 + count).to_string();
        let changes = [
            link(world, "10", Side::N, Some(&target)),
            link(world, "900", Side::N, Some(&target)),
            shift(world, "10", count, 0),
        ];
        edit.commit_as("edit", &changes).unwrap();
        let world = scratch.world();
        let [yard, road] =
            ["10", "900"].map(|code| world.link_code(world.id(code).unwrap(), Side::N).unwrap().to_string());
        assert_eq!(
            [yard, road],
            [(); 2].map(|()| (1000 + world[world.hub().unwrap()].cell().unwrap().r).to_string())
        );
    };
    std::thread::scope(|scope| (0..6).for_each(|_| _ = scope.spawn(|| (0..5).for_each(|_| toggle()))));
    assert_eq!(store::history(&scratch.path).unwrap().steps.len(), 30);
}

#[test]
#[cfg(unix)]
fn a_linked_zone_stays_a_link_and_every_file_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let scratch = zones();
    fs::rename(scratch.at("w/10.wld"), scratch.at("road.wld")).unwrap();
    symlink("../road.wld", scratch.at("w/10.wld")).unwrap();
    fs::write(scratch.at("w/w.mesh.json"), "{}").unwrap();
    let modes = [("w/9.wld", 0o640), ("road.wld", 0o664), ("w/w.mesh.json", 0o600)];
    for (name, mode) in modes {
        fs::set_permissions(scratch.at(name), fs::Permissions::from_mode(mode)).unwrap();
    }
    let plan = |world: &_| {
        vec![
            link(world, "900", Side::E, Some("10")),
            link(world, "10", Side::W, None),
            shift(world, "10", 1, 1),
        ]
    };
    scratch.edit(plan).unwrap();
    assert!(scratch.at("w/10.wld").is_symlink());
    assert_eq!(scratch.text("road.wld"), ROAD.replace("11", "10"));
    assert_eq!(
        modes.map(|(name, _)| (name, scratch.at(name).metadata().unwrap().permissions().mode() & 0o777)),
        modes
    );
}

#[test]
fn the_cells_of_a_zone_that_is_moved_away_wait_for_it() {
    let scratch = zones();
    scratch.edit(|world| vec![shift(world, "900", 1, 1)]).unwrap();
    fs::remove_file(scratch.at("w/10.wld")).unwrap();
    scratch.edit(|world| vec![shift(world, "10", 2, 2)]).unwrap();
    assert!(scratch.text("w/w.mesh.json").contains("\"900\""));
}

#[test]
fn ranvier_areas_are_named_after_their_folders() {
    let road = "- id: 10\n  coordinates: [0, 0, 0]\n  exits: [{direction: east, roomId: 'mill:10'}]\n";
    let scratch =
        Scratch::of(&[("a/mill/rooms.yml", RANVIER.as_bytes()), ("a/road/rooms.yml", road.as_bytes())], "a");
    let world = scratch.world();
    assert_eq!(world[world.id("road:10").unwrap()].target(Side::E), world.id("mill:10"));
    scratch.edit(|world| vec![shift(world, "road:10", 0, 17)]).unwrap();
    assert_eq!(scratch.text("a/road/rooms.yml"), road.replace("[0,", "[1,"));
}

#[test]
fn a_bad_zone_a_repeated_room_and_an_empty_folder_are_named() {
    let scratch = zones();
    fs::write(scratch.at("w/11.wld"), ROAD).unwrap();
    let warning = store::open(&scratch.path).unwrap().warnings()[0].to_string();
    assert_eq!(warning, "11.wld: line 1: room 900 is also on line 1 of 10.wld, so this one is left out");
    fs::write(scratch.at("w/11.wld"), "#1\nNo tilde").unwrap();
    assert!(store::read(&scratch.path).unwrap_err().path.ends_with("w/11.wld"));
    assert!(matches!(store::read(&Scratch::of(&[], "").path).unwrap_err().problem, Problem::NoZones));
    assert_eq!(Scratch::of(&[("mill", WLD.as_bytes()), ("notes", b"Mend the roof")], "").world().len(), 3);
}

#[test]
fn a_zone_that_is_unlisted_or_a_repeated_room_is_never_written() {
    let scratch = zones();
    let twice = ROAD.replace("$", "#901\nFord~\n~\n9 0 2\nS\n$");
    for (name, text) in [("w/index", "9.wld\n10.wld\n11.wld\n$\n"), ("w/11.wld", &twice), ("w/12.wld", ROAD)]
    {
        fs::write(scratch.at(name), text).unwrap();
    }
    scratch
        .edit(|world| vec![link(world, "900", Side::E, Some("10")), link(world, "901", Side::N, Some("10"))])
        .unwrap();
    assert!(
        scratch.text("w/11.wld").starts_with(ROAD.trim_end_matches("$\n"))
            && scratch.text("w/12.wld") == ROAD
    );
}
