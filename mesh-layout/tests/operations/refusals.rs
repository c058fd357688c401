//! Digging, and the typed causes of a refusal.

use mesh_core::{Cell, Side, edit::EditError};
use mesh_layout::{
    Angle, City, GeoError, GeoSeed, InvalidRequest, NoRoom, Obstacle, Operation, OperationError, PlanError,
    apply, dig, ops,
};

use crate::bench::Bench;

#[test]
fn a_dug_room_is_linked_both_ways_and_takes_the_terrain() {
    let world = Bench::places(&[("A", 0, 0)]).world;
    let dug = apply(&world, ops::Add::dig("A", Side::S, "WELL").label("Old Well")).unwrap();
    let (a, well) = (dug.id("A"), dug.id("WELL"));
    let room = &dug[well.unwrap()];
    assert_eq!((dug[a.unwrap()].target(Side::S), room.target(Side::N)), (well, a));
    assert_eq!((&*room.label(), room.terrain().as_deref()), ("Old Well", Some("a")));
    assert!(mesh_core::health::check(&dug).is_walkable());
    assert!(matches!(dig(&dug, "A", Side::S, "PIT"), Err(PlanError::Edit(EditError::SideTaken { .. }))));
}

#[test]
fn no_room_names_its_obstacle() {
    let world = Bench::places(&[("A", 0, 0), ("B", 0, 1)]).world;
    let Err(PlanError::NoRoom(NoRoom::Blocked { side, obstacle, .. })) = dig(&world, "A", Side::E, "C")
    else {
        panic!("there is room");
    };
    assert_eq!((side, obstacle), (Side::E, Obstacle::Ahead("B".into())));

    let cause = "no room for C east of A: a step that way finds B".into();
    let as_text = Operation::from(ops::Add::dig("A", Side::E, "C")).plan(&world).unwrap_err();
    assert_eq!(as_text, OperationError::NoRoom { nodes: vec!["A".into(), "B".into()], cause });
}

#[test]
fn an_invalid_request_has_a_type_and_the_same_text_without_it() {
    let world = Bench::places(&[("A", 0, 0), ("B", 0, 9)]).world;
    let twice = GeoSeed::default().cities(vec![City::new("A", 1.0, 1.0), City::new("A", 2.0, 1.0)]);
    let cases: [(Operation, InvalidRequest); 5] = [
        (
            ops::Elbow::new("A", Side::E, "B").into(),
            InvalidRequest::InLine { from: "A".into(), side: Side::E, to: "B".into() },
        ),
        (ops::Highway::new().into(), InvalidRequest::TooFewPins),
        (ops::Highway::new().step(0).into(), InvalidRequest::StepOutOfRange { step: 0, max_gap: 4 }),
        (
            ops::Add::new("C").cell(Cell::new(5, 5)).field("N", "A").field("north", "B").into(),
            InvalidRequest::SideRepeated(Side::N),
        ),
        (twice.into(), GeoError::Repeated("A".into()).into()),
    ];
    for (operation, cause) in cases {
        assert_eq!(operation.plan(&world).unwrap_err(), EditError::Invalid(cause.to_string()).into());
        assert_eq!(operation.try_plan(&world).unwrap_err(), cause.into());
    }
    let off_the_globe =
        apply(&world, GeoSeed::default().cities(vec![City::new("A", 0.0, 200.0)])).unwrap_err();
    assert_eq!(off_the_globe.to_string(), "A: a longitude is from -180 to 180, not 200");
    assert!(matches!(
        off_the_globe,
        PlanError::Invalid(InvalidRequest::Geography(GeoError::AngleOutOfRange {
            angle: Angle::Longitude,
            ..
        }))
    ));
}
