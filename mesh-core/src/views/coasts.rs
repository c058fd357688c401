//! The outlines of a world's land.

use super::contour::{Position, shores};
use crate::{Cell, Land};

/// How much of a sample's height is its own. Its neighbours give the rest, which evens out the steps of the
/// mask. At more than half, no island or lake is lost.
const OWN: f32 = 0.56;

/// The coasts as closed rings of columns and rows, to be filled by the even-odd rule.
pub fn coasts(land: &Land) -> Vec<Vec<Position>> {
    let (size, [origin, _]) = (land.size(), land.bounds());
    let is_land = |r: i32, c: i32| land.is_land_at(Cell::new(r.clamp(0, size.r - 1), c.clamp(0, size.c - 1)));
    let height = |r: i32, c: i32| {
        if !(0..size.r).contains(&r) || !(0..size.c).contains(&c) {
            return 0.0;
        }
        let around = (-1..=1).flat_map(|down| (-1..=1).map(move |across| (r + down, c + across)));
        OWN * f32::from(is_land(r, c))
            + (1.0 - OWN) * around.filter(|(r, c)| is_land(*r, *c)).count() as f32 / 9.0
    };
    let heights = Vec::from_iter((-1..=size.r).flat_map(|r| (-1..=size.c).map(move |c| height(r, c))));
    let on_grid = |[column, row]: Position| {
        let line = |first: i32, at: f64| f64::from(first) + (at - 1.0) * f64::from(land.step());
        [line(origin.c, column), line(origin.r, row)]
    };
    let smoothed = |ring: Vec<Position>| {
        let at = |index: usize| ring[index % ring.len()];
        let mean = |index| {
            [0, 1].map(|axis| (at(index)[axis] + 4.0 * at(index + 1)[axis] + at(index + 2)[axis]) / 6.0)
        };
        (0..ring.len()).map(mean).map(on_grid).collect()
    };
    shores(&heights, size.c as usize + 2, 0.5).into_iter().map(smoothed).collect()
}
