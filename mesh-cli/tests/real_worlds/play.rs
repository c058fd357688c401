//! Whether the repaired codex is fit to play, by the checker in `../shared`.

use std::{fs, path::Path, process::Command};

use mesh_benches::Shared;
use serde_json::{Value, json};

use crate::shared;

fn mesh(folder: &Path, args: &[&str]) {
    let output = Command::new(env!("CARGO_BIN_EXE_mesh")).args(args).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn measure(shared: &Shared, folder: &Path, tool: &str, args: &[&str]) -> Value {
    let mut command = Command::new("python3");
    command.arg(shared.tools().join(tool)).args(["world.json", "--from", "old.json", "--prune"]).args(args);
    serde_json::from_slice(&command.current_dir(folder).output().unwrap().stdout).unwrap()
}

#[test]
fn with_portals_codex_has_no_shortcut_and_its_strays_keep_to_their_acts() {
    let Some(shared) = shared("codex with portals") else { return };
    let folder = tempfile::tempdir().unwrap();
    let mut world: String = fs::read_to_string(shared.codex("world")).unwrap();
    world.insert_str(world.find('{').unwrap() + 1, &format!(r#""rules": {},"#, json!({"oneWay": "portal"})));
    fs::write(folder.path().join("old.json"), world).unwrap();
    mesh(folder.path(), &["repair", "old.json", "--prune", "-o", "world.json"]);

    assert_eq!(measure(&shared, folder.path(), "check_world.py", &[])["examples"], json!({}));
    let play = measure(&shared, folder.path(), "check_play.py", &[]);
    let saved = |row: &Value| row[1].as_u64().unwrap() - row[2].as_u64().unwrap();
    assert!(play["shortcuts"]["worst"].as_array().unwrap().iter().all(|row| saved(row) <= 1), "{play}");
    assert!(
        play["chain"].as_u64().unwrap() <= 6 && play["crossAct"]["count"].as_u64().unwrap() <= 8,
        "{play}"
    );
}

#[test]
fn on_the_real_map_codex_keeps_to_land_and_gets_its_roads() {
    let Some(shared) = shared("codex on the real map") else { return };
    let (folder, codex) = (tempfile::tempdir().unwrap(), shared.codex("world"));
    let [cities, land] =
        ["cities.csv", "../regions/countries.geojson"].map(|name| codex.with_file_name(name));
    let [cities, land] = [&cities, &land].map(|path| path.to_str().unwrap());
    fs::write(folder.path().join("old.json"), fs::read(&codex).unwrap()).unwrap();
    let within = |limits: &[(&str, f64)]| {
        let play = measure(&shared, folder.path(), "check_play.py", &["--land", land]);
        limits.iter().for_each(|(path, most)| {
            assert!(play.pointer(path).unwrap().as_f64().unwrap() <= *most, "{path}: {play}")
        });
    };

    mesh(
        folder.path(),
        &["repair", "old.json", "--prune", "--geo", cities, "--land", land, "-o", "world.json"],
    );
    within(&[("/chain", 6.0), ("/crossAct/count", 8.0), ("/atSea/places", 13.0), ("/torn/count", 4.0)]);
    mesh(folder.path(), &["highway", "--network", "--execute"]);
    within(&[("/detour/max", 2.5), ("/detour/median", 1.4), ("/junctions", 1000.0)]);
    mesh(folder.path(), &["check"]);
}
