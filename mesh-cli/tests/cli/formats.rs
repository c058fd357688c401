//! Commands on the files of other programs.

use crate::sandbox::{Sandbox, WALKABLE};

pub const ZONE: &str =
    "#1\nHall~\nBare.\n~\n0 0 0\nD1\n~\n~\n0 -1 2\nS\n#2\nYard~\nWet.\n~\n0 0 1\nD3\n~\n~\n0 -1 1\nS\n$\n";

fn with_zone() -> Sandbox {
    let sandbox = Sandbox::with(WALKABLE);
    sandbox.write("zone.wld", ZONE);
    sandbox
}

#[test]
fn a_zone_is_laid_out_for_a_map_and_what_is_lost_is_said() {
    let sandbox = with_zone();
    let run = sandbox.run("convert zone.wld map.trizbort");
    assert!(
        run.stdout.starts_with("Wrote 2 nodes to map.trizbort, laid out as a Trizbort map.\n"),
        "{}",
        run.stdout
    );
    assert!(run.stdout.contains("Not carried over:\n  the terrain of 2 nodes\n  flags"), "{}", run.stdout);
    assert_eq!(sandbox.run("check map.trizbort").status, 0);
}

#[test]
fn the_format_is_the_flag_then_the_extension_then_that_of_the_input() {
    let sandbox = with_zone();
    for (args, format) in
        [("a.json --to mudlet", "mudlet"), ("b.mudlet.json", "mudlet"), ("c.json", "json"), ("d", "wld")]
    {
        assert_eq!(sandbox.run(&format!("convert zone.wld {args} --json")).json()["to"], format);
    }
    assert_eq!(sandbox.read("d"), ZONE.as_bytes());
    for args in ["zone.wld map.png", "world.json new.wld", "zone.wld zone.wld"] {
        assert_eq!(sandbox.run(&format!("convert {args}")).status, 2, "{args}");
    }
}

#[test]
fn a_repair_goes_to_the_sidecar_and_is_undone() {
    let sandbox = with_zone();
    let run = sandbox.run("repair zone.wld --execute");
    assert_eq!(run.status, 0);
    assert!(run.stdout.ends_with("Wrote zone.mesh.json.\n"), "{}", run.stdout);
    assert_eq!(sandbox.read("zone.wld"), ZONE.as_bytes());
    assert!(String::from_utf8(sandbox.read("zone.mesh.json")).unwrap().contains("coords"));
    assert_eq!(sandbox.run("undo zone.wld").status, 0);
    assert!(!sandbox.path().join("zone.mesh.json").exists());
}

#[test]
fn an_edit_names_the_files_that_it_wrote() {
    let sandbox = with_zone();
    for (args, files) in [
        ("set 1 label=Porch --world zone.wld", "zone.wld"),
        ("move 1 5 5 --world zone.wld", "zone.mesh.json"),
        ("repair zone.wld -o copy.wld", "copy.wld and copy.mesh.json"),
    ] {
        let run = sandbox.run(args);
        let last = run.stdout.lines().last().unwrap_or(&run.stderr);
        assert!(last.starts_with(&format!("Wrote {files}.")), "{args}: {last}");
    }
}

#[test]
fn a_warning_goes_to_standard_error_with_its_line() {
    let sandbox = Sandbox::with(WALKABLE);
    sandbox.write("game.js", "const NODE_MAP = {\nA: {},\nA: {} };");
    for args in ["check game.js --json", "move A 0 0 --world game.js --json"] {
        let run = sandbox.run(args);
        assert!(
            run.stderr.starts_with("warning: game.js:3: A is repeated") && run.json().is_object(),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn a_table_in_windows_1252_is_repaired_in_it() {
    let sandbox = Sandbox::with("");
    sandbox.write(
        "rooms.csv",
        b"id;name;north;east;south;west\r\n1;Caf\xe9 \x96 Smuggler\x92s;;2;;\r\n2;Mill \x80;1;;;\r\n",
    );
    assert_eq!(sandbox.run("repair rooms.csv --execute").status, 0);
    let label = b"Caf\xe9 \x96 Smuggler\x92s <-> Mill \x80 Junction";
    assert!(sandbox.read("rooms.csv").windows(label.len()).any(|bytes| bytes == label));
    let checked = sandbox.run("check rooms.csv --json").json();
    assert_eq!((&checked["walkable"], &checked["encodings"][0]), (&true.into(), &"windows-1252".into()));
}

#[test]
fn the_encoding_can_be_named_for_a_world_and_for_cities() {
    let sandbox = Sandbox::with(r#"{"nodes": {"Я": {}}}"#);
    sandbox.write("rooms.csv", b"id,name,north\n1,\xf1,\n");
    assert!(sandbox.run("list node --world rooms.csv --encoding koi8-r").stdout.contains('Я'));
    assert_eq!(sandbox.run("set 1 label=Ад --world rooms.csv --encoding koi8-r").status, 0);
    assert_eq!(sandbox.read("rooms.csv"), b"id,name,north\n1,\xe1\xc4,\n");

    sandbox.write("cities.csv", b"code,lat,lon\n\xf1,1,2\n");
    assert!(sandbox.run("geo-seed cities.csv --encoding koi8-r").stdout.contains("pin Я"));
    assert!(sandbox.run("check --encoding ebcdic").stderr.contains("such as utf-8"));
}

#[test]
fn a_refusal_names_the_command_that_helps() {
    let sandbox = Sandbox::with(r#"{"nodes": {"A": {}, "B": {}}}"#);
    sandbox.write("1.wld", "#1\nA~\n~\n1 0 0\nS\n$~\n");
    for (args, hint) in [
        ("delete A", "first, with `mesh rules --hub`"),
        ("pin B", "first, with `mesh move` or `mesh place`"),
        ("highway --spine", "`mesh geo-seed`"),
        ("set 1 act=2 --world 1.wld", "a JSON world holds everything, and `mesh convert` makes one"),
        ("convert 1.wld out.bin", "--to"),
    ] {
        let run = sandbox.run(args);
        assert!(run.status == 2 && run.stderr.contains(hint), "{args}: {}", run.stderr);
    }
}

#[test]
fn a_tiled_map_comes_with_its_tiles() {
    let sandbox = with_zone();
    let done = sandbox.run("convert zone.wld zone.tmj --json").json();
    assert!(
        done["to"] == "tiled" && done["laidOut"] == true && done["tileset"] == "worldmesh-tiles.png",
        "{done}"
    );
    assert!(sandbox.read("worldmesh-tiles.png").starts_with(b"\x89PNG"));
}
