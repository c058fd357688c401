//! The generated worlds are what their recipes say.

use mesh_benches::{Planted, Shape, grid, grid_json};
use mesh_core::{Cell, ExitRule, Side, World, formats::json, health};

fn records(world: &World) -> Vec<String> {
    world.nodes().map(|(id, _)| format!("{:?}", world.record(id))).collect()
}

fn links(world: &World) -> usize {
    world.nodes().map(|(_, node)| node.targets().count()).sum::<usize>() / 2
}

#[test]
fn an_intact_world_is_walkable_and_has_loops() {
    for seed in 0..10 {
        let world = Planted::new(600).seed(seed).intact().world();
        assert_eq!(world.len(), 600);
        assert_eq!(health::check(&world).faults().len(), 0, "seed {seed}");
        assert!((650..770).contains(&links(&world)), "seed {seed} has {} links", links(&world));
    }
}

#[test]
fn damage_touches_coordinates_alone() {
    let recipe = Planted::new(300).seed(4);
    let (intact, dented, erased) = (recipe.intact().world(), recipe.dent(10).world(), recipe.world());
    assert_eq!(intact.nodes().filter(|(id, node)| dented[*id].cell() != node.cell()).count(), 10);
    for (id, node) in intact.nodes() {
        assert_eq!(erased[id].cell(), None);
        assert!(node.targets().eq(erased[id].targets()) && node.targets().eq(dented[id].targets()));
    }
}

#[test]
fn each_town_has_one_pin() {
    let world = Planted::new(410).towns(40).world();
    assert_eq!((world.len(), world.nodes().filter(|(_, node)| node.pin().is_some()).count()), (410, 10));
}

#[test]
fn the_file_holds_the_same_world() {
    for recipe in
        [Planted::new(0), Planted::new(1).dent(5), Planted::new(90), Planted::new(200).towns(40).dent(3)]
    {
        let (read, built) = (json::read(&recipe.json()).unwrap(), recipe.world());
        assert_eq!((read.hub(), read.len()), (built.hub(), built.len()));
        for (id, node) in built.nodes() {
            assert_eq!(
                (read[id].label(), read[id].cell(), read[id].pin()),
                (node.label(), node.cell(), node.pin())
            );
            assert!(read[id].targets().eq(node.targets()));
        }
    }
}

#[test]
fn the_seed_decides_the_world() {
    let world = |seed| records(&Planted::new(50).seed(seed).world());
    assert_eq!(world(2), world(2));
    assert_ne!(world(2), world(3));
}

#[test]
fn a_grid_links_all_neighbours() {
    assert_eq!((grid(5).len(), links(&grid(5))), (25, 40));
    assert_eq!(links(&json::read(&grid_json(5)).unwrap()), 40);
}

#[test]
fn a_box_is_the_least_that_holds_the_world() {
    for recipe in [Planted::new(300).seed(3).boxed(), Planted::new(120).towns(40).boxed()] {
        let (intact, erased) = (recipe.intact().world(), json::read(&recipe.json()).unwrap());
        let faults = health::check(&intact).summary().faults;
        assert_eq!((faults.total(), erased.rules()), (faults.unreachable, intact.rules()));
        let cells = || intact.nodes().filter_map(|(_, node)| node.cell());
        assert!(cells().any(|cell| cell.r == 0) && cells().any(|cell| cell.c == 0));
        assert_eq!(cells().map(|cell| cell.r.max(cell.c) as u32 + 1).max(), intact.rules().size);
    }
}

#[test]
fn each_shape_has_its_rooms_and_exits() {
    use Shape::*;
    // Its rooms, its exits, and those exits that are broken when the rooms stand one cell apart.
    let shapes = [
        (Grid, [144, 528, 0]),
        (Wrong, [144, 528, 1]),
        (Holes, [140, 496, 0]),
        (Maze, [144, 286, 0]),
        (Torus, [144, 576, 48]),
        (Loose, [144, 0, 0]),
    ];
    for (shape, expected) in shapes {
        let world = shape.of(12).coords().world();
        let exits = world.nodes().map(|(_, node)| node.targets().count()).sum();
        let faults = health::check(&world).summary().faults;
        assert_eq!([world.len(), exits, faults.broken], expected, "{shape:?}");
        assert_eq!(faults.unreachable, if shape == Loose { 143 } else { 0 }, "{shape:?}");
    }
    let funnel = Funnel.of(12).world();
    assert!(funnel.nodes().skip(1).all(|(_, node)| node.targets().map(|(_, to)| to).eq(funnel.hub())));
    assert!(Side::ALL.iter().all(|side| funnel.nodes().any(|(_, node)| node.link(*side).is_some())));
    assert_ne!(records(&Maze.of(6).world()), records(&Maze.of(6).seed(2).world()));
}

#[test]
fn the_file_of_a_shape_has_its_cells_and_rules() {
    let recipe =
        Shape::Torus.of(4).heap().rules(|rules| (rules.exits, rules.max_gap) = (ExitRule::Declared, 2));
    let (read, built) = (json::read(&recipe.json()).unwrap(), recipe.world());
    assert_eq!((read.rules(), read.rules().max_gap), (built.rules(), 2));
    for (id, node) in built.nodes() {
        assert!(read[id].targets().eq(node.targets()) && read[id].cell() == Some(Cell::new(0, 0)));
    }
    assert!(Shape::Maze.of(0).world().is_empty());
}
