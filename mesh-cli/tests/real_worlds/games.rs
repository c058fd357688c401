//! Whole games, as their servers and their players keep them.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use mesh_core::{
    Change, Direction, Door, ExitDetail, diagnosis, health,
    store::{self, Destination},
};
use mesh_layout::{Operation, RepairOptions, ops, repair};
use serde_json::Value;

use crate::shared;

fn maps(test: &str) -> Option<PathBuf> {
    Some(shared(test)?.tbamud().parent()?.to_owned())
}

/// The files of a folder, without the hidden ones.
fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names
        .filter(|name| !name.starts_with('.'))
        .map(|name| (name.clone(), fs::read(folder.join(name)).unwrap()))
        .collect()
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    files(from).into_iter().for_each(|(name, bytes)| fs::write(to.join(name), bytes).unwrap());
}

#[test]
fn the_servers_load_whole_and_are_written_back_unchanged() {
    let Some(maps) = maps("the servers") else { return };
    let servers = [
        ("cwg/lib/world/wld", Some([1_614, 3_611]), None),
        ("lyonesse/lib/world/wld", Some([1_334, 3_043]), None),
        ("oblivion/area", Some([181, 386]), Some("D6 to D10 are NE, SE, SW, NW, portal")),
        ("ack/area", None, None),
    ];
    for (server, counts, numbering) in servers {
        let (path, scratch) = (maps.join("servers").join(server), tempfile::tempdir().unwrap());
        let opened = store::open(&path).unwrap();
        assert_eq!(opened.numbering(), numbering);
        opened.save_as(&scratch.path().join("copy"), opened.format(), &[]).unwrap();
        let (original, written) = (files(&path), files(&scratch.path().join("copy")));
        assert!(
            written.len() > 5 && written.iter().all(|(name, bytes)| original[name] == *bytes),
            "{server}"
        );

        // The copy has no list of zones, so all of them count.
        let world = store::read(&scratch.path().join("copy")).unwrap();
        let found = [world.len(), world.nodes().flat_map(|(id, _)| world.exits(id)).count()];
        assert!(counts.is_none_or(|counts| counts == found) && found[0] > 100, "{server}: {found:?}");
    }
}

#[test]
fn a_repair_of_a_mudlet_map_keeps_to_the_areas_that_have_faults() {
    let Some(maps) = maps("the Mudlet map") else { return };
    let (original, scratch) = (maps.join("mudlet/starmourn.json"), tempfile::tempdir().unwrap());
    let (opened, path) = (store::open(&original).unwrap(), scratch.path().join("map.json"));
    let world = opened.world();
    opened.save_as(&path, opened.format(), &[]).unwrap();
    assert!(world.len() == 6_193 && fs::read(&path).unwrap() == fs::read(&original).unwrap());

    let plan = repair(world, &RepairOptions::new()).unwrap();
    let moved =
        plan.changes.iter().filter(|change| matches!(change, Change::Move { .. } | Change::Level { .. }));
    assert!((1..=100).contains(&BTreeSet::from_iter(moved.map(Change::node)).len()));
    store::begin(&path, Destination::InPlace).unwrap().commit(&plan.changes).unwrap();
    assert!(health::check(&store::read(&path).unwrap()).is_walkable() && files(scratch.path()).len() == 1);

    let faulty = BTreeSet::from_iter(
        health::check(world).faults().iter().map(|fault| world.zone_name(fault.node).unwrap()),
    );
    let [before, after] =
        [&original, &path].map(|path| serde_json::from_slice::<Value>(&fs::read(path).unwrap()).unwrap());
    for (old, new) in before["areas"].as_array().unwrap().iter().zip(after["areas"].as_array().unwrap()) {
        assert_eq!(old != new, faulty.contains(old["name"].as_str().unwrap_or_default()), "{}", old["name"]);
    }
}

#[test]
fn a_wing_is_added_to_tbamud_and_undone() {
    let Some(maps) = maps("a wing in tbaMUD") else { return };
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join("wld");
    copy(&maps.join("tbamud"), &path);
    copy(&maps.join("zon"), &scratch.path().join("zon"));
    assert!(diagnosis::suspects(&store::read(&path).unwrap()).len() <= 250);
    let run = |operation: Operation| {
        let edit = store::begin(&path, Destination::InPlace).unwrap();
        let changes = operation.plan(edit.world()).unwrap().changes;
        edit.commit_as("step", &changes).unwrap();
        changes.iter().find(|change| matches!(change, Change::Add(_))).and_then(Change::node).cloned()
    };
    let mut wing = vec!["3002".into()];
    for room in 0..10 {
        let direction = Direction::parse(if room == 0 { "up" } else { "north" }).unwrap();
        let add = ops::Add::toward(Clone::clone(&wing[room]), direction, "")
            .numbered(true)
            .label(&format!("Cell {room}"));
        let add = add.field("text", format!("Bare stone.\nThe number {room} is on the wall."));
        wing.push(run(if room == 5 { add.field("S.key", "3099") } else { add }.into()).unwrap());
    }
    run(ops::Join::new(wing[10].clone(), Direction::DOWN, "3101").into());

    let world = store::read(&path).unwrap();
    let (ids, unreached) = (
        Vec::from_iter(wing.iter().map(|code| world.id(code).unwrap())),
        health::check(&world).unreached().to_vec(),
    );
    assert!(
        ids.iter().all(|id| world.zone_name(*id).unwrap() == "Northern Midgaard" && !unreached[id.index()])
    );
    assert_eq!(world[ids[10]].source().unwrap().description, "Bare stone.\nThe number 9 is on the wall.");
    assert_eq!(ExitDetail::of(world[ids[5]].fields(), "N").door, Some(Door::Locked));
    assert_eq!(world.exit(world.id("3101").unwrap(), "U").unwrap().to, Some(ids[10]));
    let numbers = Vec::from_iter(
        world.nodes().filter(|(id, _)| world.zone(*id).unwrap() == "30.wld").map(|(_, node)| node.code()),
    );
    assert!(numbers.is_sorted());

    (0..11).for_each(|_| _ = store::undo(&path).unwrap());
    assert!(files(&path) == files(&maps.join("tbamud")));
}
