//! Area and centroid.
//!
//! `geo` measures a polygon unless a ring crosses itself. There its sums let one lobe of a figure of eight
//! cancel the other, so such a polygon is measured in strips.

use std::borrow::Cow;

use geo::{
    Area, Centroid, Coord, Densify, Euclidean, Length, LineString, MapCoordsInPlace, Polygon, Vector2DOps,
};

use super::{bounds, rings, spans};
use crate::Space;

/// A polygon whose rings cross themselves is measured in this many slices.
const SLICES: u32 = 256;
/// A straight edge curves on a map that keeps areas, so it is cut into steps of this many degrees.
const STEP: f64 = 0.25;
/// On a very long border the steps are longer, so that they add no more points than this.
const MOST_STEPS: f64 = 8192.0;

/// The parts of a region, with the largest first. Of several that tie, that is the earliest.
pub(crate) fn largest_first(parts: &[Polygon], space: Space) -> Vec<&Polygon> {
    if let [only] = parts {
        return vec![only];
    }
    let limits = Vec::from_iter(parts.iter().map(|part| area_limits(part, space)));
    let floor = limits.iter().fold(0.0, |floor, [least, _]| least.max(floor));
    // The true area is slow to measure, and most regions have one part that is plainly the largest.
    let is_close = limits.iter().filter(|[_, most]| *most >= floor).count() > 1;
    let size = |(part, [least, most]): (_, [f64; 2])| {
        (if is_close && most >= floor { area(part, space) } else { least }, part)
    };
    let mut ranked = Vec::from_iter(parts.iter().zip(limits).map(size));
    // With fewer digits, parts of one size tie wherever they lie.
    ranked.sort_by(|a, b| (b.0 as f32).total_cmp(&(a.0 as f32)));
    ranked.into_iter().map(|(_, part)| part).collect()
}

/// The least and the most that [`area`] can be, with a margin for rounding.
fn area_limits(polygon: &Polygon, space: Space) -> [f64; 2] {
    let (flat, bounds) = (area(polygon, Space::Planar), bounds(polygon));
    let (south, north) = (bounds.min().y, bounds.max().y);
    [0.99 * flat * scale(north.max(-south), space), 1.01 * flat * scale(0.0_f64.clamp(south, north), space)]
}

/// On a globe, a degree of longitude is shorter near a pole.
fn scale(y: f64, space: Space) -> f64 {
    if space == Space::Degrees { libm::cos(y.to_radians()) } else { 1.0 }
}

/// A figure that grows with the true area.
fn area(polygon: &Polygon, space: Space) -> f64 {
    if !rings(polygon).all(turns_once) {
        return strips(polygon).map(|(area, centre)| area * scale(centre.y, space)).sum();
    }
    let polygon = outline_first(polygon);
    if space == Space::Planar {
        return area_less_holes(&polygon);
    }
    // This is Lambert's cylindrical equal-area projection. The spherical areas of `geo` depend on winding.
    let border: f64 = rings(&polygon).map(|ring| Euclidean.length(ring)).sum();
    let mut projected = Euclidean.densify(&*polygon, STEP.max(border / MOST_STEPS));
    projected.map_coords_in_place(|Coord { x, y }| Coord { x, y: libm::sin(y.to_radians()).to_degrees() });
    area_less_holes(&projected)
}

/// The centre of the area as a flat map shows it, unless there is no area.
pub(crate) fn centroid(polygon: &Polygon) -> Option<Coord> {
    if rings(polygon).all(turns_once) {
        let polygon = outline_first(polygon);
        return polygon.centroid().filter(|_| area_less_holes(&polygon) > 0.0).map(Coord::from);
    }
    let pieces = Vec::from_iter(strips(polygon));
    let (total, origin) = (pieces.iter().map(|(area, _)| area).sum::<f64>(), pieces.first()?.1);
    let moment = pieces.iter().fold(Coord::zero(), |sum, &(area, at)| sum + (at - origin) * area);
    (total > 0.0).then(|| origin + moment / total)
}

/// It is negative if the holes are the larger, which `unsigned_area` would hide.
fn area_less_holes(polygon: &Polygon) -> f64 {
    match polygon.interiors() {
        [] => polygon.unsigned_area(),
        holes => ring_area(polygon.exterior()) - holes.iter().map(ring_area).sum::<f64>(),
    }
}

fn ring_area(ring: &LineString) -> f64 {
    Polygon::new(ring.clone(), Vec::new()).unsigned_area()
}

/// `geo` takes the first ring for the outline, and some maps have a hole there.
fn outline_first(polygon: &Polygon) -> Cow<'_, Polygon> {
    if polygon.interiors().is_empty() {
        return Cow::Borrowed(polygon);
    }
    let areas = rings(polygon).map(ring_area).enumerate();
    match areas.max_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((outline @ 1.., _)) => {
            let mut holes = Vec::from_iter(rings(polygon).cloned());
            Cow::Owned(Polygon::new(holes.remove(outline), holes))
        }
        _ => Cow::Borrowed(polygon),
    }
}

/// The inside as thin strips, each with its area and centre.
fn strips(polygon: &Polygon) -> impl Iterator<Item = (f64, Coord)> {
    let bounds = bounds(polygon);
    let thickness = bounds.height() / f64::from(SLICES);
    (0..SLICES).flat_map(move |slice| {
        let y = bounds.min().y + thickness * (f64::from(slice) + 0.5);
        let strip = move |[from, to]: [f64; 2]| ((to - from) * thickness, Coord { x: (from + to) / 2.0, y });
        spans(polygon, y).into_iter().map(strip)
    })
}

/// Whether a walk round the ring makes one full turn. On a figure of eight it makes none.
fn turns_once(ring: &LineString) -> bool {
    let is_upward = |Coord { x, y }: Coord| y > 0.0 || (y == 0.0 && x > 0.0);
    let mut before = ring[ring.0.len() - 1] - ring[ring.0.len() - 2];
    let mut half_turns = 0_i64;
    for heading in ring.lines().map(|edge| edge.delta()) {
        let side = if before.wedge_product(heading) > 0.0 { 1 } else { -1 };
        half_turns += side * i64::from(is_upward(before) != is_upward(heading));
        before = heading;
    }
    half_turns.abs() == 2
}
