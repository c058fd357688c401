//! What the readers make of good files, odd files and bad files.

use mesh_core::{
    Cell, ExitRule, World,
    formats::{self, Format},
    store,
};

use crate::scratch::*;

fn read(text: &str) -> World {
    formats::open(text.into()).unwrap().into_world()
}

fn warnings(text: &str) -> Vec<String> {
    formats::open(text.into()).unwrap().warnings().iter().map(ToString::to_string).collect()
}

fn descriptions(world: &World) -> Vec<String> {
    world.nodes().filter_map(|(_, node)| Some(node.source()?.description.clone())).collect()
}

#[test]
fn every_format_gives_the_same_mill_however_it_is_saved() {
    for (format, text) in SAMPLES {
        for (variant, bytes) in variants(text) {
            let document =
                formats::open(bytes.clone()).unwrap_or_else(|error| panic!("{format}, {variant}: {error}"));
            let world = document.world();
            let mut expected = vec!["10 E 11", "10 W 900", "11 U 12", "11 W 10", "12 D 11"];
            expected.retain(|exit| format != Format::Trizbort || !exit.ends_with("900"));
            let labels = Vec::from_iter(world.nodes().map(|(_, node)| node.label()));
            assert_eq!(document.format(), format, "{variant}");
            assert_eq!(exits(world), expected, "{format}, {variant}");
            assert_eq!(labels, ["The Mill Yard", "Café Meunier", "Loft"], "{format}, {variant}");
            assert_eq!(descriptions(world), descriptions(&read(text)), "{format}, {variant}");
            assert_eq!(world.rules().exits == ExitRule::Probe, matches!(format, Format::Js | Format::Csv));
            assert_eq!(
                document.warnings().len(),
                if format == Format::Js { 2 } else { 0 },
                "{format}, {variant}"
            );
            assert_eq!(document.patch(&[]).unwrap().apply(document.source()), bytes);
        }
    }
}

#[test]
fn a_mud_room_has_its_lines_doors_and_traps() {
    for (_, text) in &SAMPLES[..4] {
        let world = read(text);
        let sources = Vec::from_iter(world.nodes().map(|(_, node)| node.source().unwrap()));
        assert_eq!(Vec::from_iter(sources.iter().map(|source| source.death_trap)), [false, false, true]);
        assert!(sources[0].description.starts_with("Flour") && sources[0].exit("E").unwrap().door);
        let line = sources[0].exit("W").unwrap().line as usize;
        assert!(text.lines().nth(line - 1).unwrap().ends_with("900"));
    }
}

#[test]
fn a_description_keeps_its_lines_whatever_ends_them() {
    for end in ["\n", "\r", "\r\n", "\n\r", "\r\r\n", " \n"] {
        let zone = "#1\nYard~\nA gate lies\nnorth.\n\nIt is shut.\n~\n0 0 0\nD0\nThe old\ngate.\n~\n~\n0 0 2\nS\n$\n";
        let world = read(&zone.replace('\n', end));
        let yard = world[world.id("1").unwrap()].source().unwrap();
        assert_eq!(yard.description, "A gate lies\nnorth.\n\nIt is shut.", "{end:?}");
        assert_eq!(yard.exit("N").unwrap().description, "The old\ngate.", "{end:?}");
    }
}

#[test]
fn each_family_numbers_the_diagonals_its_own_way() {
    assert!(exits(&read(&WLD.replace("D4", "D6"))).contains(&"11 NW 12".into()));
    assert!(exits(&read(&ARE.replace("D4", "D6"))).contains(&"11 NE 12".into()));
    let somewhere = exits(&read(&ARE.replace("D4", "D10").replace("D3", "D10")));
    assert!(somewhere.contains(&"11 portal 10".into()) && somewhere.contains(&"11 portal2 12".into()));
}

#[test]
fn a_script_gives_its_fields_cells_and_quests() {
    let world = read(PAGE);
    let loft = &world[world.id("12").unwrap()];
    assert_eq!(
        (loft.fields().raw("loot"), loft.cell()),
        (Some(r#"[1,-2.5,{"gold":16}]"#), Some(Cell::new(-5, 1)))
    );
    assert_eq!(world[world.hub().unwrap()].fields().raw("act"), Some("null"));
    assert_eq!(world.stray_cells(), [("GONE".into(), Cell::new(9, 9))]);
    assert_eq!(world.quests()[0].start(), Some("11".into()));
    let typed = "export const NODE_MAP: Record<string, Node> = Object.freeze({ A: { east: 2 }, 2: {} });";
    assert_eq!(exits(&read(typed)), ["A E 2"]);
}

#[test]
fn a_slash_in_the_code_above_does_not_hide_the_tables() {
    for code in ["if (f(a)) /`/.test(a);", "b = a++ / 2 + `/`;", "b = (a) / 2 + `/`;", "await /`/;"] {
        assert_eq!(exits(&read(&format!("{code}\nNODE_MAP = {{ A: {{ N: 'B' }} }};"))), ["A N B"], "{code}");
    }
}

#[test]
fn areas_with_their_own_origins_do_not_collide() {
    let world = read(MUDLET);
    assert_eq!(Vec::from_iter(world.nodes().map(|(_, node)| node.cell().unwrap().c)), [0, 1, 16]);
}

#[test]
fn an_area_may_have_an_id_of_any_type() {
    for id in [r#""7""#, r#""town""#, "null", "[7]"] {
        let map = format!(
            r#"{{"formatVersion": 1, "areas": [{{"id": {id}, "name": "Town", "rooms": [{{"id": 1}}]}}]}}"#
        );
        let world = read(&map);
        assert_eq!((world.len(), &*world.zones()[0].name), (1, "Town"), "{id}");
    }
}

#[test]
fn a_heading_may_say_that_it_is_an_exit() {
    let world = read("Room ID,exit_n,South Exit,to east,exitUp,tone\nA,B,C,D,E,grim\n");
    assert_eq!(exits(&world), ["A E D", "A N B", "A S C", "A U E"]);
}

#[test]
fn a_heading_may_say_that_it_holds_a_room() {
    let world = read("Location,north_id,SouthRoomID,uid\nA,B,C,D\n");
    assert_eq!(exits(&world), ["A N B", "A S C"]);
}

#[test]
fn a_zero_is_no_exit_unless_it_is_a_room() {
    let table = "id,n,s\n1,2,0\n2,0,1\n";
    assert_eq!(exits(&read(table)), ["1 N 2", "2 S 1"]);
    assert_eq!(
        warnings(table),
        ["line 2: no row has the code 0, so a 0 here and below is taken for no exit"]
    );
    assert_eq!(exits(&read(&format!("{table}0,,\n"))), ["1 N 2", "1 S 0", "2 N 0", "2 S 1"]);
}

#[test]
fn the_exits_say_which_way_a_column_of_y_grows() {
    for (y, r) in [(1, -1), (-1, -1)] {
        let world = read(&format!("id,n,s,x,y\nA,B,,0,0\nB,,A,0,{y}\n"));
        assert_eq!(world[world.id("B").unwrap()].cell(), Some(Cell::new(r, 0)));
    }
}

#[test]
fn whatever_is_left_out_gets_a_warning_with_its_line() {
    let rival =
        r#"<line id="9"><dock index="0" id="10" port="e"/><dock index="1" id="12" port="w"/></line></map>"#;
    let cases = [
        (PAGE.to_owned(), "line 10: 10 is repeated in NODE_MAP; this one wins over that on line 8"),
        ("NODE_MAP = {\n...MORE }".into(), "line 2: this part of NODE_MAP is code"),
        ("NODE_MAP = { A: {\nN: next() } }".into(), "line 2: the exit N of A is code"),
        ("NODE_MAP = {};\nNODE_MAP.B = {};".into(), "line 2: code adds to NODE_MAP"),
        ("NODE_MAP = {};\nQUEST_DB = { a: 1 2 };".into(), "line 2: QUEST_DB cannot be read"),
        (RANVIER.replace("direction: west", "direction: west."), "line 8: \"west.\" is not spelled \"west\""),
        (MUDLET.replace("east", "EAST").replace("900", "900.0"), "line 15: \"EAST\" is not spelled"),
        (CSV.replace(";900", ";1.900"), "line 4: no row has the code \"1.900\""),
        (format!("{CSV}Total;;11;910"), "line 9: the last row, \"Total\", is taken for a footer"),
        (WLD.replace("#12", "#10"), "line 41: room 10 is also on line 1"),
        (WLD.replace("D4", "D3"), "line 39: room 11 has a second exit west"),
        (WLD.replace("$~", ""), "line 50: the file ends without its $"),
        (WLD.replace("T 40", "$"), "line 27: rooms after the $"),
        (ARE.replace("H 110", "X 1\nH 110"), "line 24: the record `X 1`"),
        (TRIZBORT.replace("</map>", rival), "line 5: room 10 already leads east to 12"),
        (TRIZBORT.replace("</map>", &rival.replace(r#" port="e""#, "")), "line 19: \"\" is no port"),
        (TRIZBORT.replace(r#"id="12" port"#, r#"id="77" port"#), "line 10: this line ends at 77"),
    ];
    for (text, expected) in cases {
        assert!(warnings(&text)[0].starts_with(expected), "{expected}: {:?}", warnings(&text));
    }
}

#[test]
fn a_bad_file_gets_its_line_and_the_cause() {
    let cases = [
        (WLD.replace("0 -1 900", "0 -1 9oo"), 20, "target room, found `9oo`"),
        (WLD.replace("D3", "D12"), 17, "D12 is no direction"),
        (WLD.replace("It leans.\n~", "It leans."), 28, "expected an exit (D)"),
        (ARE.replace("S\n#12", "#12"), 46, "the end of the room (S)"),
        (KEYWORDS.replace("Name     Café Meunier~", "Name     Café"), 43, "no ~"),
        (KEYWORDS.replace("up~", "aloft~"), 50, "a direction"),
        (PAGE.replace("W:'10',", "W:'10'"), 14, "expected a comma"),
        (PAGE.replace("U:'12'", "U:'12"), 14, "no closing quote"),
        (TRIZBORT.replace(r#"y="-128""#, r#"y="up""#), 18, "a number of pixels"),
        (TRIZBORT.replace("</objects>", ""), 9, "objects"),
        (MUDLET.replace(r#""exitId": 900"#, r#""exitId": "far""#), 21, "invalid type"),
        (RANVIER.replace("[0, 0, 0]", "[0, 0]"), 12, "three whole numbers"),
        (RANVIER.replace("id: 12", "name: 12"), 16, "\"id\" is missing"),
        (CSV.replace("frost\"", "frost"), 4, "never closed"),
        (CSV.replace("Café Meunier", "Café; Meunier;;;"), 6, "put quotes"),
        ("Dear diary,".into(), 1, "no map that Worldmesh reads"),
        ("digraph world {}".into(), 1, "never read"),
    ];
    let wrong = cases.into_iter().filter_map(|(text, line, cause)| {
        let error = store::read(&Scratch::with("map", text).path).unwrap_err().to_string();
        (!error.contains(&format!("line {line},")) || !error.contains(cause)).then_some((line, cause, error))
    });
    assert_eq!(Vec::from_iter(wrong), []);
}

#[test]
fn a_malformed_file_says_in_what_way() {
    let cases = [
        ("1.wld", "#1\nA room", formats::Malformation::UnclosedText),
        ("a.csv", "id,north\n1,\"2\n2,1\n", formats::Malformation::UnclosedText),
        ("a.csv", "id,north\n1,2,3\n", formats::Malformation::ExtraCells),
        ("a.csv", "id,north,N\n", formats::Malformation::RepeatedColumn),
        ("a.csv", "PK\x03\x04", formats::Malformation::Workbook),
        ("a.trizbort", "<trizbort><map>", formats::Malformation::Syntax),
    ];
    for (name, text, kind) in cases {
        let problem = store::read(&Scratch::with(name, text).path).unwrap_err().problem;
        assert!(
            matches!(&problem, store::Problem::BadInput(error) if error.malformation == Some(kind)),
            "{problem:?}"
        );
    }
}

#[test]
fn each_format_is_found_by_its_name_and_its_extension() {
    for format in Format::all() {
        assert_eq!(
            (format.name().parse().ok(), serde_json::json!(format)),
            (Some(format), format.name().into())
        );
    }
    let of = |name: &str| Format::of_path(name.as_ref());
    assert_eq!(
        [of("a.b.JSON"), of("a.Mudlet.json"), of("mudlet.json"), of("json")],
        [Some(Format::Json), Some(Format::Mudlet), Some(Format::Json), None]
    );
}
