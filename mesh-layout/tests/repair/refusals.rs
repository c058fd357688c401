//! Worlds and requests that have no repair, and those that only just have one.

use mesh_layout::{RepairError, RepairOptions};

use crate::case::Draft;

/// The nodes in conflict. The message must name them, and the limit.
#[track_caller]
fn conflict(world: &Draft, options: &RepairOptions, limit: &str) -> Vec<String> {
    let error = world.refusal(options);
    assert!(matches!(error, RepairError::Conflict { .. }) && !error.is_bad_input(), "{error:?}");
    let (message, mut nodes) =
        (error.to_string(), Vec::from_iter(error.nodes().iter().map(ToString::to_string)));
    assert!(message.contains(limit) && nodes.iter().all(|code| message.contains(code)), "{message}");
    nodes.sort();
    nodes
}

#[track_caller]
fn proof(world: &Draft, options: &RepairOptions) -> String {
    let error = world.refusal(options);
    let proof = error.proof().unwrap_or_else(|| panic!("{error}"));
    assert!(error.to_string().starts_with("there is no") && error.to_string().ends_with(proof), "{error}");
    proof.to_owned()
}

#[test]
fn proofs_that_hold_under_both_rules() {
    let street = || Draft::of("INN E WELL, WELL E MILL");
    let crowd = [("INN", 0, 0), ("WELL", 0, 0), ("MILL", 0, 0), ("A", 0, 0), ("B", 0, 0)];
    let cases = [
        (
            street().nailed(&[("WELL", 3, 30)]).set("rules.size", 10),
            "it is pinned at (3, 30), and the map runs from (0, 0) to (9, 9)",
        ),
        (street().set("rules.size", 1), "they are 3, and the map has 1 cell"),
        (street().set("rules.size", 2), "links to the east and west leave 0 cells for 1 place"),
        (street().nailed(&[("INN", 5, 5), ("MILL", 5, 5)]), "each must stand at (5, 5)"),
        (
            street().and("MILL S A, A S B").nailed(&crowd).set("rules.pinSlack", 1).set("rules.size", 9),
            "they are 5, and must stand on the 4 cells from (0, 0) to (1, 1)",
        ),
        (
            street().nailed(&[("WELL", 3, 0)]).set("rules.size", 10),
            "it must stand on the west edge, and has a link to the west",
        ),
        (
            street().nailed(&[("INN", 0, 0), ("MILL", 0, 1)]),
            "INN at (0, 0) has a link east to WELL, and MILL must stand in the next cell",
        ),
    ];
    for (world, why) in cases {
        for exits in ["probe", "declared"] {
            assert_eq!(
                proof(&world.clone().set("rules.exits", exits), &RepairOptions::new()),
                format!("because {why}")
            );
        }
    }
    let (world, keep) = (street().at(&[("INN", 0, 20)]), RepairOptions::new().keep(["INN"]));
    assert_eq!(
        proof(&world.clone().nailed(&[("INN", 0, 0)]), &keep),
        "because it is kept at (0, 20), and pinned at (0, 0)"
    );
    assert!(
        proof(&world.set("rules.size", 9), &keep).starts_with("because it is kept at (0, 20), and the map")
    );
}

#[test]
fn places_that_must_see_each_other() {
    let apart = Draft::of("INN, WELL").nailed(&[("INN", 0, 0), ("WELL", 0, 3)]);
    assert_eq!(
        proof(&apart.clone().set("nodes.INN.D", "WELL"), &RepairOptions::new()),
        "because INN would see WELL to the east, and a link there would join two parts that the player reaches already"
    );
    assert!(
        proof(&apart.clone().and("INN S> WELL, WELL S> INN"), &RepairOptions::new())
            .ends_with("would add a loop")
    );
    // A bridge may run there, and so may a way back.
    apart.repair();
    apart.and("INN E> WELL").repair();
}

#[test]
fn a_map_too_full_for_so_few_loops() {
    let world = Draft::of("A, B, C, D, F, G").set("rules.size", 3);
    assert_eq!(
        proof(&world, &RepairOptions::new()),
        "because nodes in line are linked unless over 4 cells apart, so 6 places on 3 rows and columns make at least 1 loop, and the world has 0"
    );
}

#[test]
fn unlinked_places_may_share_a_cell_on_two_levels() {
    let world = Draft::of("INN, CELLAR")
        .set("nodes.INN.D", "CELLAR")
        .set("rules.exits", "declared")
        .set("rules.size", 1);
    mesh_layout::repair(
        &mesh_core::formats::json::read(&world.0.to_string()).unwrap(),
        &RepairOptions::new(),
    )
    .unwrap();
}

#[test]
fn pins_on_one_cell() {
    let world = Draft::of("INN E WELL, INN W MILL").nailed(&[("INN", 5, 5), ("WELL", 5, 5)]);
    assert_eq!(conflict(&world, &RepairOptions::new(), "pins"), ["INN", "WELL"]);
    world.set("rules.pinSlack", 1).repair();
}

#[test]
fn pins_that_see_each_other_without_a_link() {
    let world = Draft::of("INN, WELL").set("nodes.INN.D", "WELL").nailed(&[("INN", 0, 0), ("WELL", 0, 1)]);
    assert_eq!(conflict(&world, &RepairOptions::new(), "pins"), ["INN", "WELL"]);
}

#[test]
fn a_pin_beyond_the_size() {
    let world = Draft::of("INN E WELL").nailed(&[("WELL", 3, 30)]).set("rules.size", 10);
    assert_eq!(conflict(&world, &RepairOptions::new(), "size of 10"), ["WELL"]);
}

#[test]
fn a_size_too_small() {
    let world = Draft::of("INN E WELL, WELL E MILL");
    assert!(!conflict(&world.clone().set("rules.size", 2), &RepairOptions::new(), "size of 2").is_empty());
    assert!(world.set("rules.size", 3).repair().new.junctions().is_empty());
}

#[test]
fn a_crossing_that_a_gap_of_one_forbids() {
    // Each ring leaves the inn by opposite sides, so one must cross the other.
    let world = Draft::of("INN E WELL, WELL E INN, INN N MILL, MILL N INN");
    let nodes = conflict(&world.clone().set("rules.maxGap", 1), &RepairOptions::new(), "maxGap of 1");
    assert!(!nodes.is_empty());
    let error = world.clone().set("rules.maxGap", 1).refusal(&RepairOptions::new());
    assert!(
        error.proof().is_none() && ["gave up", "try"].iter().all(|word| error.to_string().contains(word)),
        "{error}"
    );
    world.set("rules.maxGap", 2).repair();
}

#[test]
fn a_gap_of_one_is_enough_where_nothing_crosses() {
    Draft::of("INN E WELL, WELL E MILL, MILL E INN, INN S> INN, STRAY").set("rules.maxGap", 1).repair();
}

#[test]
fn kept_places_on_one_cell() {
    let world = Draft::of("INN E WELL").at(&[("INN", 1, 1), ("WELL", 1, 1)]);
    assert_eq!(conflict(&world, &RepairOptions::new().keep(["INN", "WELL"]), "may move"), ["INN", "WELL"]);
}

#[test]
fn a_road_beyond_the_junction_limit() {
    for world in [Draft::of("INN E WELL"), Draft::of("INN, WELL")] {
        let error = world.nailed(&[("INN", 0, 0), ("WELL", 0, 1_000_000)]).refusal(&RepairOptions::new());
        assert!(matches!(error, RepairError::TooManyJunctions { .. }) && error.is_bad_input(), "{error:?}");
        assert!(["INN", "WELL"].iter().all(|code| error.to_string().contains(code)), "{error}");
    }
}

#[test]
fn an_option_that_names_no_node() {
    for options in [RepairOptions::new().keep(["TYPO"]), RepairOptions::new().only("TYPO", 1)] {
        assert_eq!(Draft::of("INN").refusal(&options), RepairError::UnknownNode("TYPO".into()));
    }
}

#[test]
fn a_side_that_would_wait_for_two_codes() {
    let error = Draft::of("INN N> NEW").set("nodes.INN.unresolved.N", "OLD").refusal(&RepairOptions::new());
    assert!(matches!(error, RepairError::TwoMissingTargets { .. }), "{error:?}");
    assert!(["INN", "NEW", "OLD"].iter().all(|code| error.to_string().contains(code)), "{error}");
}
