//! Other people's maps, which lie beside the repository.

use std::{fs, path::Path};

use mesh_core::{Side, formats::json, store};

use crate::scratch::exits;

#[test]
fn real_maps_have_the_rooms_and_exits_of_their_index() {
    let maps = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data/maps");
    let Ok(index) = fs::read_to_string(maps.join("INDEX.tsv")) else {
        return eprintln!("skipped: there is no ../shared");
    };
    let (scratch, mut wrong, mut zone_rooms) = (tempfile::tempdir().unwrap(), Vec::new(), 0);
    for row in index.lines().skip(1).map(|line| Vec::from_iter(line.split('\t'))) {
        let (path, copy) = (maps.join(row[0]), scratch.path().join("copy"));
        let opened = store::open(&path).unwrap();
        let world = opened.world();
        let mut counts = [world.len(), 0, 0, 0];
        for exit in world.nodes().flat_map(|(id, _)| world.exits(id)) {
            counts[if exit.to.is_none() { 3 } else { 1 + usize::from(Side::parse(&exit.key).is_none()) }] +=
                1;
        }
        if counts.map(|count| count.to_string()) != row[2..] {
            wrong.push(format!("{row:?}: {counts:?}"));
        }
        if let Ok(expected) = fs::read_to_string(maps.join("json").join(row[1])) {
            let mut inner = exits(world);
            inner.retain(|exit| world.id(exit.rsplit(' ').next().unwrap()).is_some());
            assert_eq!(inner, exits(&json::read(&expected).unwrap()), "{}", row[0]);
        }
        let _ = fs::remove_file(&copy);
        opened.save_as(&copy, opened.format(), &[]).unwrap();
        assert!(fs::read(&copy).unwrap() == fs::read(&path).unwrap(), "{}", row[0]);
        zone_rooms += if row[0].starts_with("tbamud") { world.len() } else { 0 };
    }
    assert_eq!(wrong, [""; 0]);
    assert_eq!(store::read(&maps.join("tbamud")).unwrap().len(), zone_rooms);
}
