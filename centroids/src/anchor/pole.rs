//! The pole of inaccessibility: the point inside a polygon that is furthest from its border.
//!
//! Squares are split, the most promising first, until none can hold a point that is much better than the
//! best so far.

use std::{cmp::Ordering, collections::BinaryHeap, f64::consts::SQRT_2};

use geo::{Coord, Polygon};

use crate::shape::{clearance::Clearance, edges, longer_side, rings, spans};

/// The search ends within this share of the greatest clearance. Being a share, it suits a speck too.
const PRECISION: f64 = 0.01;
/// Along a sliver of even width every square promises the same, and the search would hardly end.
const MOST_SPLITS: usize = 4000;

struct Square {
    centre: Coord,
    half_side: f64,
    clearance: f64,
}

/// The point and its clearance, unless the polygon has no inside.
pub(super) fn find(polygon: &Polygon, clearance: &Clearance) -> Option<(Coord, f64)> {
    let bounds = clearance.bounds();
    let mut best = some_point_inside(polygon, clearance)?;
    let centre = bounds.center();
    let whole = Square { centre, half_side: longer_side(bounds) / 2.0, clearance: clearance.at(centre) };
    let mut queue = BinaryHeap::from([whole]);
    for _ in 0..MOST_SPLITS {
        let Some(square) = queue.pop().filter(|square| square.promise() > best.1 * (1.0 + PRECISION)) else {
            break;
        };
        let half_side = square.half_side / 2.0;
        for corner in [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]] {
            let centre = square.centre + Coord::from(corner) * half_side;
            let clearance = clearance.at_most(centre, square.clearance.abs() + half_side * SQRT_2);
            if clearance > best.1 {
                best = (centre, clearance);
            }
            queue.extend(
                Some(Square { centre, half_side, clearance }).filter(|square| square.promise() > best.1),
            );
        }
    }
    Some(best)
}

/// The middle of the widest stretch of a line across the polygon. Squares alone can miss a sliver.
fn some_point_inside(polygon: &Polygon, clearance: &Clearance) -> Option<(Coord, f64)> {
    const MOST_LINES: usize = 256;
    let edge_count: usize = rings(polygon).map(|ring| ring.0.len()).sum();
    let some_edges = edges(polygon).step_by(edge_count.div_ceil(MOST_LINES));
    let bounds = clearance.bounds();
    let halfway = bounds.min().y + bounds.height() / 2.0;
    let heights = [halfway].into_iter().chain(some_edges.map(|edge| (edge.start.y + edge.end.y) / 2.0));
    let noise = longer_side(bounds) * 1e-12;
    heights
        .filter_map(|y| {
            let [from, to] =
                spans(polygon, y).into_iter().max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])))?;
            let point = Coord { x: (from + to) / 2.0, y };
            Some((point, clearance.at(point)))
        })
        .find(|(_, distance)| *distance > noise)
}

impl Square {
    /// No point in the square has more clearance.
    fn promise(&self) -> f64 {
        self.clearance + self.half_side * SQRT_2
    }
}

impl Ord for Square {
    fn cmp(&self, other: &Self) -> Ordering {
        self.promise().total_cmp(&other.promise())
    }
}

impl PartialOrd for Square {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Square {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Square {}
