//! Moving single nodes into their bounds.

use std::cmp::Reverse;

use mesh_core::{Axis, Cell, NodeId};

use crate::{
    graph::Constraints,
    grid::{Rect, Search, Vacancies},
    repair::p3_place::plot::Plot,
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
