//! `mesh geo-seed --land` and `--create`, and `mesh game export --cities`

use serde_json::json;

use crate::sandbox::{Sandbox, WALKABLE};

fn square(side: f64) -> String {
    json!({"type": "Polygon", "coordinates": [[[0, 0], [side, 0], [side, side], [0, side], [0, 0]]]})
        .to_string()
}

#[test]
fn a_flat_map_is_refused_until_it_is_called_so_and_is_then_remembered() {
    let sandbox = Sandbox::with(WALKABLE);
    sandbox.write("land.json", square(5000.0));
    sandbox.write("cities.csv", "code,y,x\nINN,10,10\nWELL,80,100\n");
    let run = sandbox.run("geo-seed cities.csv --land land.json --execute");
    assert!(
        run.status == 2 && run.stderr.contains("land.json") && run.stderr.contains("--planar"),
        "{}",
        run.stderr
    );
    assert_eq!(sandbox.read("world.json"), WALKABLE.as_bytes());

    assert_eq!(sandbox.run("repair --geo cities.csv --land land.json --planar --execute").status, 0);
    sandbox.write("more.csv", "code,y,x\nINN,10,10\nWELL,4000,4000\n");
    assert_eq!(sandbox.run("geo-seed more.csv --refit --land land.json").status, 0);
    sandbox.run("undo");
    assert_eq!(sandbox.read("world.json"), WALKABLE.as_bytes());
}

#[test]
fn a_markers_name_stays_text_on_its_way_into_a_world() {
    let sandbox = Sandbox::with(include_str!("../../../examples/regions/four-realms.geojson"));
    let turn = include_str!("../../../examples/regions/turns/1.json");
    sandbox.write("1.json", turn.replace("Aldcrown", "=1+1, or so"));
    sandbox.run("game new isle world.json --nations-from realm");
    sandbox.run("game apply isle 1.json");
    sandbox.run("game export isle --cities -o cities.csv");
    assert!(String::from_utf8(sandbox.read("cities.csv")).unwrap().contains(r#","'=1+1, or so","#));

    let files = sandbox.file_count();
    assert_eq!(
        (sandbox.run("geo-seed cities.csv --create --world isle.json").status, sandbox.file_count()),
        (0, files)
    );
    sandbox.run("geo-seed cities.csv --create --land world.json --world isle.json --execute");
    sandbox.run("highway --network --world isle.json --execute");
    assert_eq!(sandbox.run("check isle.json").status, 0);
    assert!(String::from_utf8(sandbox.read("isle.json")).unwrap().contains(r#""label": "=1+1, or so""#));
}
