//! Moving single nodes: into their bounds, back into line, and out of a crowd.

use std::cmp::Reverse;

use mesh_core::{
    Axis, Cell, NodeId, Side,
    views::{self, LineState},
};

use crate::{
    graph::Constraints,
    grid::{Rect, Search, Vacancies, scaled},
    repair::{p1_contract::ties::Kind, p3_place::plot::Plot},
};

/// The cells where a node may stand.
pub(crate) fn range(constraints: &Constraints, id: NodeId) -> Rect {
    *constraints.ranges.get(&id).unwrap_or(&constraints.bounds)
}

fn room(range: Rect) -> u64 {
    Axis::ALL.into_iter().map(|axis| u64::from(range.max[axis].abs_diff(range.min[axis])) + 1).product()
}

/// Seats the nodes that `wanted` gives a cell for, each on the nearest free one in its range. Those with the
/// least room choose first, and may evict a node that has more. The error is a node that finds no cell.
pub(crate) fn seat_all(
    plot: &mut Plot,
    constraints: &Constraints,
    mut wanted: Vec<(NodeId, Cell)>,
) -> Result<(), NodeId> {
    wanted.iter().for_each(|(id, _)| plot.lift(*id));
    wanted.sort_by_key(|(id, _)| Reverse((room(range(constraints, *id)), *id)));
    let mut vacancies = Vacancies::default();
    while let Some((id, cell)) = wanted.pop() {
        let own = range(constraints, id);
        let roomier = |other: NodeId| room(range(constraints, other)) > room(own);
        let search = Search { level: plot.levels[id.index()], ..Search::new(cell, own) };
        let cell = (vacancies.first(search, |cell| plot.occupant(id, cell).is_none()))
            .or_else(|| {
                Vacancies::default().first(search, |cell| plot.occupant(id, cell).is_some_and(roomier))
            })
            .ok_or(id)?;
        if let Some(evicted) = plot.occupant(id, cell) {
            plot.lift(evicted);
            wanted.push((evicted, cell));
        }
        plot.put(id, cell);
    }
    Ok(())
}

/// Moves each node that one move brings into line with all its neighbours, which spares its links their bends.
pub(crate) fn straighten(plot: &mut Plot, constraints: &Constraints, pitch: i32) {
    let (world, ties) = (plot.world, plot.ties);
    let mut broken = vec![0; world.len()];
    for line in views::lines(world).iter().filter(|line| line.state == LineState::Broken) {
        [line.from].into_iter().chain(line.to).for_each(|id| broken[id.index()] += 1);
    }
    let mut dented = Vec::from_iter(world.nodes().map(|(id, _)| id).filter(|id| broken[id.index()] > 0));
    dented.sort_by_key(|id| (Reverse(broken[id.index()]), ties.from(*id).len()));
    for id in dented {
        let Some(cell) = plot.cell(id) else { continue };
        let straight = ties.from(id).iter().filter(|tie| tie.kind <= Kind::Straight);
        let held: Vec<_> = straight.filter_map(|tie| Some((tie, plot.cell(tie.to)?))).collect();
        plot.lift(id);
        let in_line = |cell: &Cell| held.iter().all(|(tie, _)| plot.is_straight(tie, *cell));
        let beside =
            || held.iter().flat_map(|(tie, other)| [pitch, 1].map(|by| *other - scaled(tie.step, by)));
        let options = || [cell].into_iter().chain(beside());
        let better = (options().flat_map(|a| options().map(move |b| Cell::new(a.r, b.c))))
            .filter(|to| range(constraints, id).contains(*to) && plot.is_free(id, *to) && in_line(to))
            .min_by_key(|to| held.iter().map(|(tie, _)| plot.cost(tie, *to, pitch)).sum::<u32>());
        plot.put(id, better.filter(|_| !in_line(&cell)).unwrap_or(cell));
    }
}

/// Frees a side by moving its node, or else the node next to it, to a cell with nothing around it.
pub(crate) fn loosen(plot: &mut Plot, constraints: &Constraints, id: NodeId, side: Side) {
    let neighbour = plot.cell(id).and_then(|cell| plot.occupant(id, cell + side.offset(1)));
    for id in neighbour.into_iter().chain([id]) {
        let Some(cell) = plot.cell(id) else { continue };
        let is_open = |to| Rect::around(to, 1).cells().all(|near| plot.occupant(id, near).is_none());
        if let Some(to) = Vacancies::default().first(Search::new(cell, range(constraints, id)), is_open) {
            return plot.put(id, to);
        }
    }
}
