//! Which of the links between two nodes share a line, and how often a line must bend.

use mesh_core::{Cell, NodeId, Side, World};

use crate::grid::{Rect, scaled};

/// The node that a line starts at, as 0 or 1, its side there, and the other node's side if that shares it.
pub(crate) type Pairing = (usize, Side, Option<Side>);

/// The fewest bends on an empty grid, for a line that leaves by `side` and enters a node at `offset`.
#[inline]
pub(crate) fn fewest_bends(side: Side, offset: Cell, arrival: Option<Side>) -> i32 {
    let (ahead, in_line) = (side.along(offset), offset[side.axis().other()] == 0);
    match arrival {
        None if ahead > 0 => i32::from(!in_line),
        None => 2 + i32::from(in_line),
        Some(arrival) if arrival == side => 2 + 2 * i32::from(in_line),
        Some(arrival) if arrival.axis() != side.axis() => {
            3 - 2 * i32::from(ahead > 0 && arrival.along(offset) < 0)
        }
        Some(_) if ahead > 0 && in_line => 0,
        Some(_) => 4 - 2 * i32::from(ahead > 1),
    }
}

/// The lines for the `sides` by which two nodes lead to each other. As many links as can are paired, in the way
/// that bends least if the second node lies at the best of `offsets` from the first.
pub(crate) fn pair_sides(sides: &[Vec<Side>; 2], offsets: &[Cell]) -> Vec<Pairing> {
    let start = usize::from(sides[1].len() > sides[0].len());
    let mut ways = vec![Vec::from_iter(sides[start].iter().map(|side| (start, *side, None)))];
    for &back in &sides[1 - start] {
        let with_back = |way: &Vec<Pairing>, line: usize| {
            let mut way = way.clone();
            way[line].2.replace(back).is_none().then_some(way)
        };
        ways =
            ways.iter().flat_map(|way| (0..way.len()).filter_map(move |line| with_back(way, line))).collect();
    }
    let cost = |way: &Vec<Pairing>| {
        let bends = |offset: &Cell| -> i32 {
            let offset = if start == 0 { *offset } else { -*offset };
            way.iter().map(|&(_, side, back)| fewest_bends(side, offset, back)).sum()
        };
        let not_opposite = way.iter().filter(|(_, side, back)| *back != Some(side.opposite())).count();
        (offsets.iter().map(bends).min(), not_opposite)
    };
    ways.into_iter().min_by_key(cost).unwrap_or_default()
}

/// The lines that start at a node, before any has a cell: side, target and way back. Each link between two nodes
/// is in one line.
pub(crate) fn lines_from(world: &World, from: NodeId) -> impl Iterator<Item = (Side, NodeId, Option<Side>)> {
    let sides = move |from: NodeId, to| {
        Side::ALL.into_iter().filter(move |side| world[from].target(*side) == Some(to))
    };
    world[from].targets().filter(move |(_, to)| *to != from).filter_map(move |(side, to)| {
        let (out, back) = (sides(from, to).count(), sides(to, from).count());
        if out < back || (out == back && to < from) {
            None
        } else if out == 1 || back == 0 {
            Some((side, to, sides(to, from).next()))
        } else {
            let around = Vec::from_iter(
                Rect::around(Cell::default(), 1)
                    .cells()
                    .filter(|step| *step != Cell::default())
                    .map(|step| scaled(step, 2)),
            );
            let lines = pair_sides(&[sides(from, to).collect(), sides(to, from).collect()], &around);
            lines.into_iter().find(|line| line.1 == side).map(|(.., back)| (side, to, back))
        }
    })
}
