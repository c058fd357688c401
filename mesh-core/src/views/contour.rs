//! The shores of a height field, by marching squares.

use std::collections::BTreeMap;

/// A column and a row, which need not be whole.
pub type Position = [f64; 2];

/// Closed outlines at `level`, with land always on the same hand so that lakes come out as holes. `heights` has
/// rows of `columns` samples, of which the outermost must be under water.
pub(super) fn shores(heights: &[f32], columns: usize, level: f32) -> Vec<Vec<Position>> {
    let dry = |sample: usize| heights[sample] > level;
    let position = |sample: usize| [sample % columns, sample / columns].map(|line| line as f64);
    // A crossing of the shore is named by the dry and the wet sample that it lies between.
    let mut next = BTreeMap::new();
    for sample in 0..heights.len() - columns - 1 {
        let corners = [sample, sample + 1, sample + 1 + columns, sample + columns];
        let corner = |at: usize| corners[at % 4];
        for start in (0..4).filter(|at| dry(corner(*at)) && !dry(corner(at + 1))) {
            if let Some(end) = (start + 2..=start + 4).find(|at| dry(corner(*at))) {
                next.insert((corner(start), corner(start + 1)), (corner(end), corner(end - 1)));
            }
        }
    }
    let mut shores = Vec::new();
    while let Some(mut crossing) = next.keys().next().copied() {
        let mut shore = Vec::new();
        while let Some(following) = next.remove(&crossing) {
            let (land, sea) = crossing;
            let share = f64::from((heights[land] - level) / (heights[land] - heights[sea]));
            let (from, to) = (position(land), position(sea));
            shore.push([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share));
            crossing = following;
        }
        shores.push(shore);
    }
    shores
}
