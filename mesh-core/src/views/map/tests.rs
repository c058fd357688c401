use super::{geometry::Rect, scene::Rank, *};
use crate::{Cell, ExitRule, NodeRecord, Side, WorldBuilder};

fn world(records: impl IntoIterator<Item = NodeRecord>) -> World {
    let mut builder = WorldBuilder::new();
    for record in records {
        builder.add(record).unwrap();
    }
    builder.build().unwrap()
}

fn node(code: &str, r: i32, c: i32) -> NodeRecord {
    NodeRecord::new(code).at(Cell::new(r, c))
}

/// A walkable square of streets whose rooms have names of one to six words.
fn town(side: i32, spacing: i32) -> World {
    const WORDS: [&str; 7] = ["Western", "End", "Of", "The", "Watchmakers'", "Long", "Gallery"];
    let code = |cell: Cell| format!("{}/{}", cell.r, cell.c);
    world((0..side * side).map(|at| {
        let cell = Cell::new(at / side, at % side);
        let label: Vec<_> =
            WORDS.into_iter().cycle().skip(at as usize % 7).take(1 + at as usize % 6).collect();
        let mut record =
            node(&code(cell), cell.r * spacing, cell.c * spacing).field("label", &*label.join(" "));
        let inside = |next: &Cell| (0..side).contains(&next.r) && (0..side).contains(&next.c);
        record.links =
            Side::ALL.map(|side| Some(cell + side.offset(1)).filter(inside).map(|next| code(next).into()));
        record
    }))
}

/// How often a class is drawn on the map itself, which ends where the labels begin.
fn drawn(svg: &str, class: &str) -> usize {
    svg[..svg.find(r#"<g class="labels">"#).unwrap()].matches(&format!(r#"<path class="{class}""#)).count()
}

/// Returns the number of labels.
fn assert_labels_are_clear(world: &World) -> usize {
    let scene = Scene::new(world, world, ColourCodes::default());
    let labels: Vec<Rect> = labels::place(&scene).iter().map(|label| label.rect).collect();
    for (index, label) in labels.iter().enumerate() {
        assert!(scene.bounds.contains(*label));
        assert!(!labels[..index].iter().any(|other| other.overlaps(*label)), "{label:?} covers a label");
        assert!(!scene.spots().any(|spot| Rect::around(spot.at, spot.rank.radius()).overlaps(*label)));
    }
    labels.len()
}

#[test]
fn users_text_stays_text() {
    let text = "</text><script>\"a\" & ]]> \0\u{1b}[2J\u{ffff}";
    let hostile = |code| NodeRecord::new(code).field("label", text).field("name", text).link(Side::N, text);
    let svg = svg(&world([hostile("<b>").at(Cell::new(0, 0)).field("U", "<i>"), hostile("<i>")]));
    assert!(
        svg.contains("&lt;/text&gt;&lt;script&gt;&quot;a&quot; &amp; ]]&gt; \u{fffd}\u{fffd}[2J\u{fffd}")
    );
    for raw in ["<script", "<b>", "<i>", "]]>", "& ", "\0", "\u{1b}", "\u{ffff}"] {
        assert!(!svg.contains(raw), "{raw:?} got through");
    }
}

#[test]
fn every_room_of_a_dense_town_gets_a_clear_label() {
    for spacing in 1..=4 {
        assert_eq!(assert_labels_are_clear(&town(8, spacing)), 64);
    }
}

#[test]
fn labels_that_cannot_fit_are_left_to_tooltips() {
    let label = |at| format!("The Hall Of A Thousand Whispering Mirrors {at}");
    let crowd =
        world((0..400).map(|at| {
            node(&format!("R{at}"), at / 20, at % 20).field("label", &*label(at).replace(' ', "·"))
        }));
    assert!((1..400).contains(&assert_labels_are_clear(&crowd)));
    assert_eq!(svg(&crowd).matches("<title>The·Hall").count(), 400);
}

#[test]
fn each_fault_has_a_mark_of_its_own() {
    let mut builder = WorldBuilder::new();
    builder.settings_mut().rules.size = Some(40);
    for record in [
        node("HUB", 0, 0).link(Side::E, "ASKEW").link(Side::N, "NOWHERE"),
        node("ASKEW", 2, 9).link(Side::W, "HUB"),
        node("WALLED", 3, 0),
        node("TWIN", 20, 20),
        node("OTHER", 20, 20),
        node("ADRIFT", 30, 30).pinned(Cell::new(30, 10)),
        node("BEYOND", 45, 45),
        NodeRecord::new("LOST"),
    ] {
        builder.add(record).unwrap();
    }
    let svg = svg(&builder.build().unwrap());
    for class in ["broken", "loose", "phantom", "collision", "off-pin", "outside", "unreachable"] {
        assert!(drawn(&svg, class) > 0, "no {class} mark");
    }
    assert_eq!(drawn(&svg, "broken"), 1, "a two-way link is one line");
    assert!(svg[svg.find(r#"class="tray""#).unwrap()..].contains(">LOST</text>"));
}

#[test]
fn a_walkable_world_has_no_marks() {
    let svg = svg(&town(3, 2));
    for class in ["broken", "loose", "phantom", "collision", "off-pin", "outside", "unreachable", "tray"] {
        assert!(!svg.contains(&format!(r#"class="{class}""#)), "a {class} mark");
    }
    assert_eq!(drawn(&svg, "road"), 2);
}

#[test]
fn the_hub_and_cities_outrank_places_and_junctions() {
    let junction = |code, c| node(code, 0, c).field("junction", true);
    let world = world([
        node("A", 0, 0),
        junction("B", 4).pinned(Cell::new(0, 4)),
        node("C", 0, 8),
        junction("D", 12),
    ]);
    let scene = Scene::new(&world, &world, ColourCodes::default());
    assert!(scene.spots().map(|spot| spot.rank).eq([Rank::Hub, Rank::City, Rank::Place, Rank::Junction]));
    assert_eq!(labels::place(&scene).len(), 3);
}

#[test]
fn distance_costs_nothing() {
    let limit = crate::limits::MAX_COORDINATE;
    let svg = svg(&world([node("A", -limit, -limit).link(Side::E, "B"), node("B", limit, limit)]));
    assert!(svg.len() < 20_000, "{} bytes", svg.len());
    assert!(svg.contains("empty cells left out"));
}

#[test]
fn a_large_world_is_an_overview() {
    let world = town(80, 1);
    let svg = svg(&world);
    assert!(svg.len() < 130 * world.len(), "{} bytes", svg.len());
    assert_eq!(svg.matches("<title>").count(), 1);
}

#[test]
fn worlds_with_nothing_to_draw_still_get_a_sheet() {
    assert!(svg(&World::default()).contains("An empty world"));
    assert!(svg(&world((0..500).map(|at| NodeRecord::new(format!("R{at}"))))).contains("and 380 more"));
}

/// A row of rooms, one for each terrain.
fn terrains<'a>(names: impl IntoIterator<Item = &'a str>) -> World {
    world((0..).zip(names).map(|(at, name)| node(&format!("R{at}"), 0, at).field("name", name)))
}

#[test]
fn a_terrain_goes_by_its_last_known_word() {
    let colour = |name| terrain_colours(&terrains([name])).remove(0).1;
    assert_eq!(colour("City_Docks"), colour("harbour"));
    assert_ne!(colour("forest"), colour("desert"));
}

#[test]
fn no_two_terrains_in_the_key_share_a_colour() {
    let unknown = Vec::from_iter((0..30).map(|at| format!("zone {at}")));
    let alike = ["water_swim", "water_noswim", "lake", "field", "plain"];
    for count in [0, 7, 30] {
        let world = terrains(alike.into_iter().chain(unknown[..count].iter().map(String::as_str)));
        let svg = svg(&world);
        let key = svg[svg.rfind("on the border<").unwrap()..].split(r#"fill=""#).skip(1);
        let colours = std::collections::BTreeSet::from_iter(key.map(|rest| &rest[..7]));
        assert_eq!(colours.len(), world.len().min(26));
        assert_eq!(svg.contains(">10 more<"), count == 30);
    }
}

#[test]
fn only_an_overland_world_has_a_sea() {
    let has_sea = |world: &World| drawn(&svg(world), "sea") > 0;
    assert!(has_sea(&terrains(["forest", "town", "cave"])));
    assert!(!has_sea(&terrains(["crypt", "town", "cave"])));
    assert!(!has_sea(&terrains(["forest"]).with_exits(ExitRule::Declared)));
}

#[test]
fn doors_are_drawn_under_either_rule() {
    let door = |code, c, side: Side, to, state| {
        node(code, 0, c).link(side, to).field(&format!("{}.door", side.letter()), state)
    };
    let world = world([door("A", 0, Side::E, "B", "locked"), door("B", 1, Side::W, "A", "closed")]);
    for exits in [ExitRule::Probe, ExitRule::Declared] {
        let svg = svg(&world.clone().with_exits(exits));
        assert_eq!((drawn(&svg, "door"), drawn(&svg, "locked")), (1, 1));
    }
}

/// Rooms of one title along a diagonal. Each leads east, round a corner, to the next.
fn zigzag(rooms: i32) -> World {
    let room = |at: i32| {
        let mut record = node(&format!("R{at}"), 3 * at, 3 * at).field("label", "Maze");
        if at + 1 < rooms {
            record = record.link(Side::E, format!("R{}", at + 1));
            record.bends[Side::E as usize] = vec![Cell::new(3 * at, 3 * at + 3)];
        }
        record
    };
    world((0..rooms).map(room)).with_exits(ExitRule::Declared)
}

#[test]
fn far_exits_are_stubs_only_in_a_maze() {
    let (few, maze) = (svg(&zigzag(3)), svg(&zigzag(12)));
    assert_eq!((drawn(&few, "one-way"), drawn(&few, "far-exit")), (1, 0));
    assert_eq!((drawn(&maze, "one-way"), drawn(&maze, "far-exit")), (0, 1));
    assert_eq!(maze.matches("#R7</tspan>").count(), 2, "at the stub, and at the room that it names");
    assert_eq!(assert_labels_are_clear(&zigzag(12)), 12 + 11);
}
