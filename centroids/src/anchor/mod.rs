//! A region's anchor.
//!
//! With [`Method::Safe`], the disc lies inside the region as written: its clearance is measured after the
//! centre is rounded, and its radius is rounded down.

mod pole;
mod ridge;

use geo::{BoundingRect, Coord, Polygon, Vector2DOps};

use crate::{
    Anchor, Method, Space,
    shape::{
        self,
        clearance::Clearance,
        globe::{ANTIMERIDIAN, whole_turns},
        measure,
    },
};

/// A part's shorter side is this many spreads.
const SPREADS_IN_A_SIDE: f64 = 10.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fit {
    AtCentroid,
    Moved,
    Shrunk,
    NoArea,
}

/// There is at least one part.
pub(crate) fn place(parts: &[Polygon], space: Space, method: Method) -> (Anchor, Fit) {
    let ranked = measure::largest_first(parts, space);
    let in_part = |part| match method {
        Method::Safe => safe(part),
        Method::Centroid => plain(part),
    };
    let (mut anchor, fit) =
        ranked.iter().find_map(|part| in_part(part)).unwrap_or_else(|| on_outline(ranked[0]));
    // A part that spans the antimeridian runs on past it. A map that lies wholly beyond keeps its numbers.
    let spans_antimeridian = |part: &Polygon| {
        let bounds = shape::bounds(part);
        let (west, east) = (bounds.min().x, bounds.max().x);
        (west..=east).contains(&anchor.lon) && west <= ANTIMERIDIAN && east >= -ANTIMERIDIAN
    };
    if space == Space::Degrees && anchor.lon.abs() > ANTIMERIDIAN && parts.iter().any(spans_antimeridian) {
        anchor.lon = Digits::enough_for(anchor.spread).round(anchor.lon - whole_turns(anchor.lon));
    }
    (anchor, fit)
}

fn plain(part: &Polygon) -> Option<(Anchor, Fit)> {
    let spread = shape::shorter_side(shape::bounds(part)) / SPREADS_IN_A_SIDE;
    Some((rounded(measure::centroid(part)?, spread), Fit::AtCentroid))
}

fn safe(part: &Polygon) -> Option<(Anchor, Fit)> {
    let bounds = shape::bounds(part);
    let wanted = shape::shorter_side(bounds) / SPREADS_IN_A_SIDE;
    // Whoever checks the disc makes rounding errors of their own.
    let magnitude =
        [bounds.min(), bounds.max()].iter().fold(0.0, |most, at| at.x.abs().max(at.y.abs()).max(most));
    let margin = 16.0 * f64::EPSILON * magnitude;

    let fits = |anchor: &Anchor| {
        let is_clear =
            |edge| shape::distance_squared(edge, centre(anchor)) >= (anchor.spread + margin).powi(2);
        anchor.spread > 0.0 && shape::contains(part, centre(anchor)) && shape::edges(part).all(is_clear)
    };
    if let Some(anchor) = measure::centroid(part).map(|centroid| rounded(centroid, wanted)).filter(fits) {
        return Some((anchor, Fit::AtCentroid));
    }
    let clearance = Clearance::new(part);
    let (pole, distance) = pole::find(part, &clearance)?;
    let (pole, distance) = ridge::middle(part, &clearance, pole, distance).unwrap_or((pole, distance));
    let digits = Digits::enough_for(distance.min(wanted));
    let full =
        Anchor { spread: Digits::enough_for(wanted).round(wanted), ..rounded(pole, distance.min(wanted)) };
    let (spread, fit) = match clearance.at(centre(&full)) - margin {
        room if full.spread <= room => (full.spread, Fit::Moved),
        room => (digits.round_down(room), Fit::Shrunk),
    };
    (spread > 0.0).then_some((Anchor { spread, ..full }, fit))
}

/// The vertex nearest the middle, unrounded so that it stays on the outline.
fn on_outline(part: &Polygon) -> (Anchor, Fit) {
    let middle = shape::union(part.exterior().bounding_rect()).center();
    let gap = |point: &&Coord| (**point - middle).magnitude_squared();
    let nearest = part.exterior().coords().min_by(|a, b| gap(a).total_cmp(&gap(b)));
    let Coord { x: lon, y: lat } = nearest.copied().unwrap_or(middle);
    (Anchor { lat, lon, spread: 0.0 }, Fit::NoArea)
}

fn centre(anchor: &Anchor) -> Coord {
    Coord { x: anchor.lon, y: anchor.lat }
}

fn rounded(Coord { x: lon, y: lat }: Coord, spread: f64) -> Anchor {
    let digits = Digits::enough_for(spread);
    Anchor { lat: digits.round(lat), lon: digits.round(lon), spread: digits.round(spread) }
}

/// A number of decimal places, as the steps in one unit.
struct Digits(f64);

impl Digits {
    /// Six places, or more for a speck, so that a radius is at least a hundred steps.
    fn enough_for(radius: f64) -> Self {
        let mut steps = 1e6;
        while radius * steps < 100.0 && steps < 1e15 {
            steps *= 10.0;
        }
        Self(steps)
    }

    /// Adding zero turns -0 into 0.
    fn round(&self, value: f64) -> f64 {
        (value * self.0).round() / self.0 + 0.0
    }

    fn round_down(&self, value: f64) -> f64 {
        (value * self.0).floor() / self.0
    }
}
