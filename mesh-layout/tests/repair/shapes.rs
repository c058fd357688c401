//! The shapes that authors bring, at sizes where a search from their own cells gets stuck.

use mesh_benches::{Planted, Shape};
use mesh_layout::{Effort, RepairOptions};
use serde_json::json;

use crate::case::{Draft, Flags, Repaired};

fn repair(text: &str, fresh: bool) -> Repaired {
    let flags = Flags { fresh, ..Flags::default() };
    Repaired::judged(text, flags, &flags.options())
}

#[test]
fn rooms_one_cell_apart_need_no_more_junctions_than_starting_over() {
    for (shape, side) in [(Shape::Wrong, 55), (Shape::Maze, 50), (Shape::Holes, 40)] {
        let text = shape.of(side).coords().json();
        let [mended, fresh] = [false, true].map(|fresh| repair(&text, fresh).new.junctions().len());
        assert!(mended <= fresh, "{shape:?}: {mended} against {fresh}");
    }
}

#[test]
fn rooms_heaped_on_one_cell_are_laid_out_as_by_fresh() {
    let text = Shape::Holes.of(20).heap().json();
    assert_eq!(repair(&text, false).text, repair(&text, true).text);
}

#[test]
fn a_heap_among_placed_rooms_is_all_that_moves() {
    let mut world = Draft::of("A E B, B E C, C E D, D E F, F S G, G S H, H S I, I S K");
    world = world.at(&[("A", 9, 0), ("B", 9, 2), ("C", 9, 4), ("D", 9, 6), ("F", 9, 8)]);
    let repaired = world.at(&["G", "H", "I", "K"].map(|code| (code, 0, 0))).repair();
    assert_eq!((repaired.moved(), repaired.new.junctions().len()), (vec!["G", "H", "I", "K"], 0));
}

#[test]
fn a_grid_fills_the_least_size_that_holds_it() {
    let text = Shape::Grid.of(30).rules(|rules| rules.size = Some(30)).json();
    assert!(repair(&text, false).new.junctions().is_empty());
}

#[test]
fn a_dense_core_is_unfolded_with_few_junctions() {
    for recipe in [Planted::new(5000), Planted::new(3000).seed(2).boxed()] {
        let junctions = repair(&recipe.json(), false).new.junctions().len();
        assert!(junctions <= 30, "{recipe:?}: {junctions}");
    }
}

#[test]
fn a_sea_that_is_too_crowded_for_the_search_still_ends_walkable() {
    for max_gap in [2, 3, 4] {
        let world = Draft(serde_json::from_str(&Shape::Torus.of(20).json()).unwrap());
        let repaired = world
            .set("rules", json!({"maxGap": max_gap}))
            .repair_with(&RepairOptions::new().effort(Effort::Fast));
        assert!(repaired.report.lower_bound > 0 && !repaired.report.optimal);
    }
}

#[test]
fn a_link_that_a_restored_one_shares_a_road_with_keeps_its_target() {
    let world = Draft::of("A S> B, B S> C, B E> D, B N> B, C N> A, C E> A, C S> A, C W> A, A N> A, C, D");
    let world = world.set("nodes.B.unresolved.S", "B");
    for seed in 0..40 {
        world.repair_with(&RepairOptions::new().effort(Effort::Fast).seed(seed));
    }
}
