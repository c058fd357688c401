//! What a program can get wrong gives an error or nothing, and no panic.

use mesh_core::{
    Cell, Change, ExitRule, Fields, NodeId, NodeRecord, Side, Source, World, WorldBuilder, WorldError,
    edit::{Draft, EditError},
    formats::json,
    health, views,
};

fn pair() -> World {
    let text = r#"{"nodes": {"A": {"E": "B"}, "B": {"W": "A"}, "C": {}},
        "coords": {"A": {"r": 0, "c": 0}, "B": {"r": 0, "c": 2}}}"#;
    json::read(text).unwrap()
}

#[test]
fn a_world_knows_nothing_of_an_id_past_its_last() {
    let world = pair();
    for id in [3, u32::MAX as usize, usize::MAX - u32::MAX as usize, usize::MAX].map(NodeId::new) {
        assert!(world.get(id).is_none() && world.zone(id).is_none() && world.portals_from(id).is_empty());
        assert_eq!((world.link_code(id, Side::E), world.way_back(id, Side::E)), (None, None));
        assert_eq!(world.exits(id).count(), 0);
    }
    assert_eq!((world.record_of("C"), world.record_of("D")), (Some(NodeRecord::new("C")), None));
}

#[test]
fn a_draft_refuses_an_id_past_its_last() {
    let world = pair();
    let (own, foreign, cell) = (NodeId::new(0), NodeId::new(3), Cell::new(5, 5));
    let mut draft = Draft::new(&world);
    let results = [
        draft.set_field(foreign, "label", None),
        draft.move_to(foreign, cell, true),
        draft.move_to_level(foreign, cell, 1, true),
        draft.pin(foreign, None),
        draft.unpin(foreign),
        draft.delete(foreign),
        draft.connect(own, Side::N, foreign),
        draft.connect(foreign, Side::N, own),
        draft.disconnect(foreign, Side::N),
        draft.placed(foreign).map(drop),
        draft.check_side(own, Side::E, Some(foreign)),
    ];
    results.into_iter().for_each(|result| assert_eq!(result, Err(EditError::UnknownId(foreign))));
    assert!(draft.exists(own) && !draft.exists(foreign));
    assert_eq!(draft.changes(), []);
}

#[test]
fn a_rewound_draft_forgets_its_new_nodes() {
    let world = pair();
    let mut draft = Draft::new(&world);
    let (mark, a) = (draft.mark(), draft.find("A").unwrap());
    let well = draft.add(NodeRecord::new("WELL").at(Cell::new(2, 0))).unwrap();
    draft.join(a, Side::S, well);
    assert_eq!(draft.walks_to(a, Side::S), Some(well));

    draft.rewind(mark);
    assert_eq!((draft.exists(well), draft.probe(Cell::new(0, 0), Side::S)), (false, None));
    assert_eq!(draft.unpin(well), Err(EditError::UnknownId(well)));
    assert_eq!(draft.changes(), []);
}

#[test]
fn a_builder_passes_over_an_id_that_it_has_not_given_out() {
    let (mut builder, id) = (WorldBuilder::new(), NodeId::new(0));
    builder.set_level(id, 1);
    builder.set_bends(id, Side::N, vec![Cell::default()]);
    builder.set_source(id, Source::at(1));
    assert_eq!(builder.build(), Ok(World::default()));
}

#[test]
fn the_faults_and_lines_of_another_world_are_left_out() {
    let (world, empty) = (pair(), World::default());
    let health = health::check(&world);
    assert_eq!([&world, &empty].map(|world| health.report(world).findings().count()), [2, 0]);
    assert_eq!([&world, &empty].map(|other| views::lines(&world)[0].course(other).len()), [2, 0]);
}

#[test]
fn cells_wrap_at_the_ends_of_their_range() {
    let (least, most) = (Cell::new(i32::MIN, i32::MIN), Cell::new(i32::MAX, i32::MAX));
    assert_eq!([most + Cell::new(1, 1), least - Cell::new(1, 1), -least], [least, most, least]);
    assert_eq!(Side::N.offset(i32::MIN), Cell::new(i32::MIN, 0));
    assert_eq!(Side::W.along(least), i32::MIN);
}

#[test]
fn rules_that_no_file_could_hold_make_no_world() {
    for (size, pin_slack, error) in [
        (Some(0), 0, WorldError::BadSize(0)),
        (Some(1 << 31), 0, WorldError::BadSize(1 << 31)),
        (None, u32::MAX, WorldError::BadPinSlack(u32::MAX)),
    ] {
        let mut builder = WorldBuilder::new();
        let rules = &mut builder.settings_mut().rules;
        (rules.size, rules.pin_slack) = (size, pin_slack);
        assert_eq!(builder.build(), Err(error));
    }
}

#[test]
fn a_change_of_settings_is_of_no_node() {
    let setup = Change::Setup { from: Box::default(), to: Box::default() };
    assert_eq!(setup.node(), None);
    assert_eq!(Change::Add(NodeRecord::new("A").into()).node(), Some(&"A".into()));
}

#[test]
fn text_that_is_no_value_says_what_was_expected() {
    assert_eq!("walk".parse::<ExitRule>().unwrap_err().to_string(), "expected probe or declared");
    assert_eq!(Fields::parse("[]").unwrap_err().to_string(), "expected an object");
}
