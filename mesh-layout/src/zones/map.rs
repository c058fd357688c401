//! A cell for each zone.

use std::cmp::Reverse;

use mesh_core::{Cell, World, query::ZoneMap, traverse};
use rayon::prelude::*;

use super::anneal::{Edge, arrange};
use crate::grid::Rect;

/// The map of a world's zones, with a cell of its own for each. A join is meant to be drawn as a straight line.
///
/// Joined zones lie close, the way that their exits lead where that can be, and few lines cross or pass over a
/// zone. The largest group comes first, and the others lie in rows below it. The zones that join nothing are
/// last, in the order of their names.
///
/// ```
/// use mesh_core::formats::json;
///
/// let world = json::read(r#"{"nodes": {"GATE": {"zone": "Town", "N": "PATH"}, "PATH": {"zone": "Wood"}}}"#)?;
/// let map = mesh_layout::zone_map(&world);
/// assert_eq!(map.zones[1].cell - map.zones[0].cell, mesh_core::Cell::new(-1, 0));
/// # Ok::<(), mesh_core::formats::ReadError>(())
/// ```
pub fn zone_map(world: &World) -> ZoneMap {
    let mut map = ZoneMap::of(world);
    let cells = cells(&map);
    map.zones.iter_mut().zip(cells).for_each(|(zone, cell)| zone.cell = cell);
    map
}

pub(crate) fn cells(map: &ZoneMap) -> Vec<Cell> {
    let mut edges = vec![Vec::new(); map.zones.len()];
    for join in &map.joins {
        let [first, second] = join.zones;
        edges[first].push(Edge { to: second, bearing: join.bearing });
        edges[second].push(Edge { to: first, bearing: Cell::default() - join.bearing });
    }
    let (mut seen, mut groups) = (vec![false; edges.len()], Vec::<Vec<usize>>::new());
    for start in 0..edges.len() {
        let group = traverse::flood(&mut seen, [start], |zone| edges[zone].iter().map(|edge| edge.to));
        groups.extend(Some(Vec::from_iter(group)).filter(|group| !group.is_empty()));
    }
    groups.sort_by_cached_key(|group| (Reverse(group.len()), map.zones[group[0]].zone.name.to_lowercase()));
    let mut positions = vec![0; edges.len()];
    groups.iter().flat_map(|group| group.iter().enumerate()).for_each(|(at, zone)| positions[*zone] = at);
    let within =
        |zone: &usize| edges[*zone].iter().map(|edge| Edge { to: positions[edge.to], ..*edge }).collect();
    let shapes: Vec<_> =
        groups.par_iter().map(|group| arrange(&Vec::from_iter(group.iter().map(within)))).collect();

    let mut cells = vec![Cell::default(); edges.len()];
    for ((group, shape), offset) in groups.iter().zip(&shapes).zip(pack(&shapes)) {
        group.iter().zip(shape).for_each(|(zone, cell)| cells[*zone] = *cell + offset);
    }
    cells
}

/// The offset of each shape, in rows that make a map about half as wide again as it is high. Single zones start a
/// row, after an empty one.
fn pack(shapes: &[Vec<Cell>]) -> Vec<Cell> {
    let extents = Vec::from_iter(shapes.iter().filter_map(|shape| Rect::enclosing(shape.iter().copied())));
    let sizes = extents.iter().map(|extent| extent.span() + Cell::new(1, 1));
    let area: i64 = sizes.clone().map(|size| i64::from(size.r) * i64::from(size.c)).sum();
    let width = sizes.clone().map(|size| size.c).fold((area * 3 / 2).isqrt() as i32, i32::max);
    let (mut corner, mut next_row, mut was_single) = (Cell::default(), 0, false);
    let offsets = extents.iter().zip(sizes).map(|(extent, size)| {
        let is_single = size == Cell::new(1, 1);
        if is_single && !std::mem::replace(&mut was_single, true) && next_row > 0 {
            corner = Cell::new(next_row + 1, 0);
        } else if corner.c + size.c > width {
            corner = Cell::new(next_row, 0);
        }
        let offset = corner - extent.min;
        (next_row, corner.c) = (next_row.max(corner.r + size.r), corner.c + size.c);
        offset
    });
    offsets.collect()
}
