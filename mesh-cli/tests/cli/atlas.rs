//! `mesh atlas`

use std::{collections::BTreeMap, fs};

use crate::sandbox::{DIAGONAL, Run, Sandbox, WALKABLE};

const GULLHAVEN: &str = include_str!("../../../examples/worlds/gullhaven.json");

fn site(sandbox: &Sandbox, folder: &str) -> BTreeMap<String, String> {
    let entries = fs::read_dir(sandbox.path().join(folder)).unwrap().map(Result::unwrap);
    let file = |entry: fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())
    };
    entries.map(file).collect()
}

fn mentions(site: &BTreeMap<String, String>, text: &str) -> bool {
    site.iter().any(|(name, own)| name.contains(text) || own.contains(text))
}

#[test]
fn the_same_world_gives_the_same_bytes_on_any_number_of_threads() {
    let sandbox = Sandbox::with(GULLHAVEN);
    for threads in ["1", "4"] {
        let run = Run::of(
            sandbox.command(&format!("atlas -o site{threads} --json")).env("RAYON_NUM_THREADS", threads),
        );
        assert_eq!((run.status, &run.json()["zones"], &run.json()["hidden"]), (0, &6.into(), &0.into()));
    }
    assert!(site(&sandbox, "site1").contains_key("index.html"));
    assert!(site(&sandbox, "site1") == site(&sandbox, "site4"));
}

#[test]
fn what_is_hidden_is_in_no_file_even_of_an_earlier_atlas() {
    // A title, a description and a code of each, a zone's name, and what is seen through an exit to each kind.
    let secrets = [
        "The Blowhole",
        "next wave",
        "BLOW",
        "booms below",
        "Shop Storage",
        "Smugglers' Run",
        "KEGS",
        "Wet boot prints",
    ];
    let sandbox = Sandbox::with(GULLHAVEN);
    assert_eq!(sandbox.run("atlas -o site").status, 0);
    let whole = site(&sandbox, "site");
    assert!(secrets.iter().all(|secret| mentions(&whole, secret)));

    for folder in ["site", "fresh"] {
        let mut command = sandbox.command(&format!("atlas -o {folder} --hide death --hide storeroom --hide"));
        assert!(Run::of(command.arg("smugglers' run")).stdout.contains("Hid 7 rooms."));
    }
    let shown = site(&sandbox, "site");
    assert_eq!(Vec::from_iter(secrets.iter().filter(|secret| mentions(&shown, secret))), [""; 0].each_ref());
    assert!(mentions(&shown, "Market Cross") && shown == site(&sandbox, "fresh"));
}

#[test]
fn a_word_that_hides_nothing_writes_nothing() {
    let sandbox = Sandbox::with(GULLHAVEN);
    let run = sandbox.run("atlas -o site --hide deth");
    assert!(run.status == 2 && run.stderr.contains(r#"nothing to hide: "deth""#), "{}", run.stderr);
    assert_eq!(sandbox.file_count(), 1);
}

#[test]
fn a_folder_that_holds_anything_else_is_refused_and_left_alone() {
    let sandbox = Sandbox::with(WALKABLE);
    assert_eq!(sandbox.run("atlas -o earlier").status, 0);
    for (folder, name) in [("earlier", "notes.txt"), ("blog", "index.html"), ("other", "mesh-files.txt")] {
        sandbox.write(&format!("{folder}/{name}"), "mine");
        let before = site(&sandbox, folder);
        let run = sandbox.run(&format!("atlas -o {folder} --title New"));
        let message = format!("error: {folder}: this folder holds {name:?}");
        assert!(run.status == 2 && run.stderr.starts_with(&message), "{}", run.stderr);
        assert!(site(&sandbox, folder) == before);
    }
    for output in [".", "world.json"] {
        assert_eq!(sandbox.run(&format!("atlas -o {output}")).status, 2);
    }
    assert_eq!(sandbox.text("world.json"), WALKABLE);
}

#[test]
fn an_atlas_that_was_cut_short_is_replaced() {
    let sandbox = Sandbox::with(WALKABLE);
    sandbox.run("atlas -o site");
    let whole = site(&sandbox, "site");
    fs::remove_file(sandbox.path().join("site/index.html")).unwrap();
    sandbox.write("site/rooms.js", "atlasD");
    assert_eq!(sandbox.run("atlas -o site").status, 0);
    assert!(site(&sandbox, "site") == whole);
}

#[test]
fn a_link_that_the_probe_does_not_find_is_left_out_and_counted() {
    for (world, unwalkable) in [(WALKABLE, 0), (DIAGONAL, 2), (r#"{"nodes": {}}"#, 0)] {
        let run = Sandbox::with(world).run("atlas -o site --json");
        assert_eq!((run.status, &run.json()["unwalkableExits"]), (0, &unwalkable.into()));
    }
}
