//! Why a corridor bends, and how few junctions could do.

use mesh_core::{Code, Side};
use mesh_layout::BendCause;

use crate::case::{Draft, Repaired};

/// The cause of the only bent corridor, with the nodes that it names in order of code.
#[track_caller]
fn cause(repaired: &Repaired) -> BendCause {
    let [bent] = &repaired.report.bent[..] else { panic!("{:?}", repaired.report.bent) };
    assert_eq!(bent.corridor.junctions, repaired.new.junctions().len());
    let mut cause = bent.cause.clone();
    if let BendCause::Shared { nodes }
    | BendCause::Loop { nodes }
    | BendCause::Pin { nodes }
    | BendCause::Neighbour { nodes } = &mut cause
    {
        nodes.sort();
    }
    cause
}

fn codes(text: &str) -> Vec<Code> {
    text.split(' ').map(Code::from).collect()
}

/// The lower bound, and the junctions of the result.
fn counts(repaired: &Repaired) -> (usize, usize) {
    (repaired.report.lower_bound, repaired.new.junctions().len())
}

#[test]
fn a_dead_end() {
    let repaired = Draft::of("A N> A").repair();
    assert_eq!((cause(&repaired), counts(&repaired)), (BendCause::DeadEnd, (1, 1)));
}

#[test]
fn sides_that_do_not_face_each_other() {
    let repaired = Draft::of("A E> B, B N> A").repair();
    assert!(matches!(cause(&repaired), BendCause::Sides { arrival: Side::N | Side::E }));
    assert_eq!(counts(&repaired), (1, 1));
    assert_eq!(counts(&Draft::of("A E> B, B E> A").repair()), (2, 2));
}

#[test]
fn a_shared_road() {
    let repaired = Draft::of("X N A, X E B, X S C, X W D, GUEST E> X").repair();
    let BendCause::Shared { nodes } = cause(&repaired) else { panic!("{:?}", repaired.report.bent) };
    assert!(nodes.len() == 3 && nodes.ends_with(&codes("GUEST X")), "{nodes:?}");
    assert_eq!(counts(&repaired), (1, 1));
}

#[test]
fn a_loop_that_cannot_close() {
    let ring = Draft::of("A E B, B E C, C E A, B N TAIL").repair();
    assert_eq!(cause(&ring), BendCause::Loop { nodes: codes("A B C") });
    assert_eq!((counts(&ring), ring.report.optimal), ((4, 4), true));
}

#[test]
fn pins_too_far_apart() {
    let repaired = Draft::of("A E B").nailed(&[("A", 0, 0), ("B", 0, 13)]).repair();
    assert_eq!((cause(&repaired), counts(&repaired)), (BendCause::Pin { nodes: codes("A B") }, (3, 3)));
}

#[test]
fn a_neighbour_in_the_way() {
    // Pulling B within reach of A would drag its street into sight of the rock.
    let world = Draft::of("A E B, B S C, C S D, D S F, ROCK").set("nodes.A.D", "ROCK").set("rules.maxGap", 2);
    let world = world.at(&[("A", 0, 0), ("B", 0, 4), ("C", 2, 4), ("D", 4, 4), ("F", 6, 4)]);
    let repaired = world.nailed(&[("A", 0, 0), ("ROCK", 6, 1)]).repair();
    assert_eq!(cause(&repaired), BendCause::Neighbour { nodes: codes("F ROCK") });
}

#[test]
fn too_many_places_to_move() {
    let repaired = crate::options::two_streets().repair();
    assert_eq!(cause(&repaired), BendCause::Moves { places: 6 });
    assert_eq!((counts(&repaired), repaired.report.optimal), ((0, 1), false));
}

#[test]
fn parts_that_a_bridge_joins_may_share_a_junction() {
    let world = Draft::of("A E> A, B W> B");
    assert_eq!(world.repair().report.lower_bound, 1);
    assert_eq!(world.set("nodes.A.D", "B").repair().report.lower_bound, 2);
}

#[test]
fn many_links_into_one_place_need_a_junction_each_if_they_come_one_way() {
    let links: Vec<String> = (0..40).map(|guest| format!("G{guest} E> INN")).collect();
    assert_eq!(Draft::of("INN").and(&links.join(",")).repair().report.lower_bound, 39);
}

#[test]
fn a_bridge_with_a_junction_is_not_called_optimal() {
    let repaired = Draft::of("A, B").nailed(&[("A", 0, 0), ("B", 3, 3)]).repair();
    assert_eq!((counts(&repaired), repaired.report.optimal), ((0, 1), false));
}
