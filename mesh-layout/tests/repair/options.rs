//! What each option does to a repair.

use std::{ops::ControlFlow, sync::Mutex};

use mesh_benches::Planted;
use mesh_core::{formats::json, health};
use mesh_examples::ARCHIPELAGO;
use mesh_layout::{Effort, Phase, RepairError, RepairOptions, repair, repair_observed};

use crate::{
    case::{Draft, Flags, Repaired},
    strategies::some_tangles,
};

/// Two streets of six places that run opposite ways, joined at their ends by one link that is too long.
pub fn two_streets() -> Draft {
    let mut world = Draft::of("L0 E R0");
    for (street, column, back, step) in [('L', 0, 'N', 1), ('R', 7, 'S', -1)] {
        for row in 0..6 {
            world = world.at(&[(&format!("{street}{row}"), row * step, column)]);
            if row > 0 {
                world = world.and(&format!("{street}{row} {back} {street}{}", row - 1));
            }
        }
    }
    world
}

fn diagonal() -> Draft {
    Draft::of("A E B").at(&[("A", 0, 0), ("B", 2, 3)])
}

#[test]
fn a_walkable_world_is_left_alone_at_any_effort() {
    let world = Planted::new(200).intact().world();
    for effort in [Effort::Fast, Effort::Normal, Effort::Best] {
        assert_eq!(repair(&world, &RepairOptions::new().effort(effort)).unwrap().changes, []);
    }
}

#[test]
fn every_effort_keeps_the_promises() {
    for effort in [Effort::Fast, Effort::Best] {
        for world in some_tangles(5) {
            Draft(world).repair_with(&RepairOptions::new().effort(effort));
        }
    }
}

#[test]
fn the_cost_of_a_junction_decides_between_building_and_moving() {
    let outcome = |cost| {
        let repaired = two_streets().repair_with(&RepairOptions::new().junction_cost(cost));
        (repaired.new.junctions().len(), repaired.moved().len())
    };
    assert_eq!([outcome(3), outcome(10)], [(1, 0), (0, 6)]);
}

#[test]
fn fresh_ignores_the_coordinates() {
    let fresh = Flags { fresh: true, ..Flags::default() };
    let recipe = Planted::new(60);
    let [erased, dented] =
        [recipe, recipe.dent(20)].map(|recipe| Repaired::judged(&recipe.json(), fresh, &fresh.options()));
    assert_eq!(erased.new.file, dented.new.file);
}

#[test]
fn kept_places_stay() {
    assert_eq!(diagonal().repair_with(&RepairOptions::new().keep(["A"])).moved(), ["B"]);
    assert_eq!(diagonal().repair_with(&RepairOptions::new().keep(["B"])).moved(), ["A"]);
    for fresh in [false, true] {
        let both = diagonal().repair_with(&RepairOptions::new().keep(["A", "B"]).fresh(fresh));
        assert_eq!((both.moved().len(), both.new.junctions().len()), (0, 2));
    }
}

#[test]
fn only_places_within_the_radius_move() {
    let moved = |radius| {
        let repaired = two_streets().repair_with(&RepairOptions::new().junction_cost(100).only("R3", radius));
        repaired.moved().join(" ")
    };
    assert_eq!([moved(2), moved(3)], ["", "R0 R1 R2 R3 R4 R5"]);
}

#[test]
fn tidying_straightens_a_needless_detour() {
    let world = Draft::of("A E J1, J1 S J2, J2 E B").flag("generated", "J1 J2");
    let world = world.at(&[("A", 0, 0), ("J1", 0, 2), ("J2", 2, 2), ("B", 2, 4)]);
    assert_eq!(world.repair().new.file, world.0);
    assert_eq!(world.repair_with(&RepairOptions::new().tidy(true)).new.link("A", "E"), Some("B"));
}

#[test]
fn tidying_never_makes_a_world_worse() {
    let badness = |repaired: &Repaired| {
        (repaired.new.junctions().len(), health::crossings(&json::read(&repaired.text).unwrap()))
    };
    for world in some_tangles(30).map(Draft) {
        let rough = world.repair_with(&RepairOptions::new().effort(Effort::Fast));
        let tidy = rough.draft().repair_with(&RepairOptions::new().tidy(true));
        assert!(badness(&tidy) < badness(&rough) || tidy.new.file == rough.new.file, "{}", world.0);
    }
}

#[test]
fn an_observer_sees_each_phase_and_can_cancel_in_it() {
    let world = json::read(ARCHIPELAGO).unwrap();
    for stop in [Phase::Placing, Phase::Joining, Phase::Verifying] {
        let last = Mutex::new(None);
        let result = repair_observed(&world, &RepairOptions::new().effort(Effort::Fast), &|progress| {
            assert!(progress.done <= progress.total, "{progress:?}");
            *last.lock().unwrap() = Some(progress.phase);
            if progress.phase == stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert_eq!((result.unwrap_err(), last.into_inner().unwrap()), (RepairError::Cancelled, Some(stop)));
    }
}
