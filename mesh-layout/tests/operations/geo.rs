//! Geo-seeding, and the file of cities.

use mesh_examples::ARCHIPELAGO;
use mesh_layout::{read_cities, read_routes};
use serde_json::json;

use crate::bench::Bench;

#[test]
fn cities_are_projected_and_parted_and_the_bounds_are_kept() {
    let mut bench = Bench::places(&[("A", 0, 0), ("B", 0, 9), ("C", 0, 20)]);
    let city = |code, lat, lon| json!({"code": code, "lat": lat, "lon": lon});
    let projection =
        json!({"minLat": 0, "maxLat": 10, "minLon": -10, "maxLon": 10, "gridMin": 0, "gridMax": 100});
    let cities = [city("A", 8, 5), city("b", 8, 5), city("GONE", 1, 1)];
    let report = bench.run(json!({"geo-seed": {"cities": cities, "projection": projection}}));
    assert_eq!((bench.cell("A"), report.after.faults.collision), ((20, 75), 0));
    assert_ne!(bench.node("A").pin(), bench.node("B").pin());
    assert!(report.notes.iter().any(|note| note.contains("GONE")));

    bench.run(json!({"geo-seed": {"cities": [city("C", 0, 0)]}}));
    assert_eq!(bench.cell("C"), (100, 50));
    assert!(bench.refusal(json!({"geo-seed": {"cities": [city("C", 91, 0)]}})).contains("latitude"));
}

#[test]
fn a_repair_can_seed_from_the_nodes_own_fields() {
    let mut bench = Bench::of(ARCHIPELAGO);
    bench.run(json!({"repair": {"geo": {}, "options": {"effort": "fast"}}}));
    let [salt, thor] = ["SALT", "THOR"].map(|code| bench.node(code).pin().unwrap());
    assert!(bench.is_walkable() && salt.r == thor.r && salt.c > thor.c);
    assert!(bench.world.settings().projection.is_some());
}

#[test]
fn any_spreadsheet_gives_the_same_city() {
    let utf16: Vec<u8> =
        "\u{feff}code\tlat\tlon\r\nQUAY\t51.5\t-0.25".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [&[u8]; 8] = [
        b"code,lat,lon\nQUAY,51.5,-0.25\n",
        b"sep=;\nPorts of call;;\n\nLongitude;Latitude (deg);Code\n-0,25;51,5;QUAY\n;;\n",
        b"\xef\xbb\xbfID,Lat,Lng\r\"QUAY\",\"51,5N\",0.25 W\r",
        b"Name|LAT|LONG\nQUAY | 51\xb030'N | W 0\xb015'",
        "node_code,lat_deg,lon_deg\nQUAY,+51.5,−0.25".as_bytes(),
        b"name,code,y,x\nFish Quay,QUAY,5.15E1,-.25",
        &utf16,
        &utf16[2..],
    ];
    for file in files {
        let cities = read_cities(file).unwrap();
        assert_eq!(
            (cities.len(), cities[0].code.as_str(), cities[0].lat, cities[0].lon),
            (1, "QUAY", 51.5, -0.25)
        );
    }
}

#[test]
fn a_bad_row_is_named_by_its_line() {
    for row in ["A,51,5,-0,25", "A,51.5E,0", "A,,0", "A,NaN,0", "A,-51.5S,0", "A,95,0", ",1,1"] {
        let error = read_cities(format!("code,lat,lon\nB,1,1\n\n{row}").as_bytes()).unwrap_err();
        assert_eq!(error.line, 4, "{row}: {error}");
    }
    assert!(read_routes(b"code,lat\nA,1").unwrap_err().cause.contains("from and to"));
}
