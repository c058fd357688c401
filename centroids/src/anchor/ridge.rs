//! The middle of a tie.
//!
//! Between two parallel sides, every point of the centre line has the same clearance, and the search for a
//! pole ends on whichever it met first.

use geo::{Coord, Line, Polygon, Vector2DOps};

use crate::shape::{clearance::Clearance, distance_squared, edges, longer_side};

/// Clearances within this share of each other are the same.
const TIE: f64 = 1e-5;
/// The sides of a pole's ridge are within this many times its clearance.
const REACH: f64 = 1.05;
/// A round region has every edge within reach, and no ridge.
const MOST_SIDES: usize = 8;
/// A ridge is followed in steps of half its clearance, or of this share of the polygon if that is more.
const LEAST_STEP: f64 = 1.0 / 1024.0;
const BISECTIONS: usize = 40;

/// The line through one edge, with distances counted from the point on it that is nearest the pole.
struct Side<'a> {
    clearance: &'a Clearance<'a>,
    foot: Coord,
    along: Coord,
    inward: Coord,
    reach: f64,
}

/// The middle of the ridge that a pole is on, with its clearance, if it is on one.
pub(super) fn middle(
    polygon: &Polygon,
    clearance: &Clearance,
    pole: Coord,
    distance: f64,
) -> Option<(Coord, f64)> {
    let reach = distance * REACH;
    let mut near =
        Vec::from_iter(edges(polygon).filter(|edge| distance_squared(*edge, pole) <= reach * reach));
    near.dedup_by(|a, b| a.delta().wedge_product(b.delta()) == 0.0);
    let sides = near.into_iter().filter_map(|edge| Side::new(clearance, edge, pole, reach));
    sides.take(MOST_SIDES).find_map(|side| {
        // The pole may lie just past either end.
        [0.0, -distance / 4.0, distance / 4.0].into_iter().find_map(|start| side.middle(start, distance))
    })
}

impl<'a> Side<'a> {
    fn new(clearance: &'a Clearance, edge: Line, pole: Coord, reach: f64) -> Option<Self> {
        // `geo` would take the length from the platform's `hypot`.
        let length = libm::hypot(edge.dx(), edge.dy());
        let along = Some(edge.delta() / length).filter(|along| along.is_finite() && length.is_finite())?;
        let inward = along.left() * along.wedge_product(pole - edge.start).signum();
        let foot = edge.start + along * along.dot_product(pole - edge.start);
        Some(Self { clearance, foot, along, inward, reach })
    }

    /// The middle of the ridge that passes `start`, if its clearance is no less than `least`.
    fn middle(&self, start: f64, least: f64) -> Option<(Coord, f64)> {
        let height = self.half_width(start);
        let is_level = |at: f64| {
            let is_same = |other: f64| (other - height).abs() <= height * TIE;
            is_same(self.half_width(at)) && is_same(self.clearance.at(self.point(at, height)))
        };
        let has_opposite = height < self.reach * (1.0 - 4.0 * TIE);
        if !has_opposite || height < least * (1.0 - TIE) || !is_level(start) {
            return None;
        }
        let step = (height / 2.0).max(longer_side(self.clearance.bounds()) * LEAST_STEP);
        let [from, to] = [-step, step].map(|step| last_where(is_level, start, step));
        let middle = (from + to) / 2.0;
        (to - from > height / 8.0 && is_level(middle)).then(|| (self.point(middle, height), height))
    }

    /// Half the way across, measured from just beyond the centre line to the opposite side.
    fn half_width(&self, at: f64) -> f64 {
        (self.reach + self.clearance.at(self.point(at, self.reach))) / 2.0
    }

    fn point(&self, at: f64, height: f64) -> Coord {
        self.foot + self.along * at + self.inward * height
    }
}

/// Where a test that holds at `at` stops holding, in the direction of `step`.
fn last_where(holds: impl Fn(f64) -> bool, mut at: f64, mut step: f64) -> f64 {
    while holds(at + step) {
        at += step;
    }
    for _ in 0..BISECTIONS {
        step /= 2.0;
        if holds(at + step) {
            at += step;
        }
    }
    at
}
