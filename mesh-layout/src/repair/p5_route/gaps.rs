//! Room for lines: an empty row or column beside each side that a line cannot leave by.
//!
//! Such a row runs clear across the map, so any two sides that have one can be joined.

use mesh_core::{Axis, Cell, Change, NodeId, Side, World};
use rustc_hash::FxHashSet;

use crate::{
    graph::Constraints,
    grid::{Search, Vacancies},
    repair::p3_place::{plot::restate, seat::range},
};

/// The moves that open those rows and columns, unless they would take a node out of its range.
pub(crate) fn open(world: &World, constraints: &Constraints, ends: &[(NodeId, Side)]) -> Option<Vec<Change>> {
    let placed = || world.nodes().filter_map(|(id, node)| Some((id, node.level(), node.cell()?)));
    let shifts = Axis::ALL.map(|axis| {
        let used: FxHashSet<_> = placed().map(|(_, level, cell)| (level, cell[axis])).collect();
        let cut = |&(id, side): &(NodeId, Side)| {
            let (cell, level) = (world[id].cell()?, world[id].level());
            let next = (cell + side.offset(1))[axis];
            (side.axis() == axis && used.contains(&(level, next))).then_some(next.max(cell[axis]))
        };
        let mut cuts: Vec<i32> = ends.iter().filter_map(cut).collect();
        cuts.sort_unstable();
        cuts.dedup();
        // The band with the most nodes stays where it is, and a pinned node outweighs any number.
        let mut weights = vec![0; cuts.len() + 1];
        for (id, _, cell) in placed() {
            let weight = if constraints.ranges.contains_key(&id) { world.len() } else { 1 };
            weights[cuts.partition_point(|cut| *cut <= cell[axis])] += weight;
        }
        let heaviest = (0..weights.len()).max_by_key(|band| weights[*band]).unwrap_or_default();
        let still = if world.rules().size.is_some() { 0 } else { heaviest as i32 };
        move |line: i32| line + cuts.partition_point(|cut| *cut <= line) as i32 - still
    });
    let shifted = |cell: Cell| Cell::from_fn(|axis| shifts[axis as usize](cell[axis]));
    let mut changes = Vec::new();
    for (id, level, cell) in placed() {
        range(constraints, id).contains(shifted(cell)).then_some(())?;
        let bends = |side| world[id].bends(side).iter().copied().map(shifted).collect();
        restate(&world[id], (Some(shifted(cell)), level), bends, &mut changes);
    }
    Some(changes)
}

/// The moves that put each node on the nearest free cell of an even row and column, where its range has one. That
/// empties the odd rows and columns without making the map larger.
pub(crate) fn spread(world: &World, constraints: &Constraints) -> Vec<Change> {
    let is_even = |cell: Cell| cell.r % 2 == 0 && cell.c % 2 == 0;
    let placed = || world.nodes().filter_map(|(id, node)| Some((id, node.level(), node.cell()?)));
    let mut taken: FxHashSet<_> = placed().map(|(_, level, cell)| (level, cell)).collect();
    let (mut vacancies, mut changes) = (Vacancies::default(), Vec::new());
    for (id, level, cell) in placed().filter(|(.., cell)| !is_even(*cell)) {
        let search = Search { level, ..Search::new(cell, range(constraints, id)) };
        if let Some(to) = vacancies.first(search, |to| is_even(to) && !taken.contains(&(level, to))) {
            taken.insert((level, to));
            restate(&world[id], (Some(to), level), |_| Vec::new(), &mut changes);
        }
    }
    changes
}
