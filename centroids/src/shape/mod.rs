//! Polygons, and what can be measured on them.
//!
//! A point is inside a polygon if a ray from it crosses the rings an odd number of times. So winding, the
//! order of rings and rings that touch themselves make no difference.

pub(crate) mod clearance;
pub(crate) mod globe;
pub(crate) mod measure;

use geo::{
    BoundingRect, Coord, Line, LineString, Polygon, Rect, Vector2DOps,
    coordinate_position::{CoordPos, coord_pos_relative_to_ring},
};

/// Drops points that repeat the one before, and ends the ring where it starts. It then has an edge.
pub(crate) fn close(ring: &mut LineString) {
    ring.0.dedup();
    match ring.0[..] {
        [only] => ring.0.push(only),
        _ => ring.close(),
    }
}

/// The outline, then the holes.
pub(crate) fn rings(polygon: &Polygon) -> impl Iterator<Item = &LineString> + Clone {
    std::iter::once(polygon.exterior()).chain(polygon.interiors())
}

pub(crate) fn edges(polygon: &Polygon) -> impl Iterator<Item = Line> {
    rings(polygon).flat_map(LineString::lines)
}

/// `geo` counts a point as inside if the ring winds round it at all. Where it winds twice, as in the middle
/// of a pentagram, only the crossings tell that the point is outside.
pub(crate) fn contains(polygon: &Polygon, point: Coord) -> bool {
    let holds = |ring: &&LineString| {
        coord_pos_relative_to_ring(point, ring) == CoordPos::Inside && is_crossed_oddly(ring.lines(), point)
    };
    rings(polygon).filter(holds).count() % 2 == 1
}

/// Whether a ray east from the point crosses an odd number of the edges.
fn is_crossed_oddly(edges: impl Iterator<Item = Line>, point: Coord) -> bool {
    edges.filter(|edge| crossing(*edge, point.y).is_some_and(|x| point.x < x)).count() % 2 == 1
}

/// The x at which an edge crosses the height `y`. An end at that height counts as below it.
fn crossing(Line { start: a, end: b }: Line, y: f64) -> Option<f64> {
    ((a.y > y) != (b.y > y)).then(|| a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x))
}

/// The stretches of the line at height `y` that are inside, each as its first and last x.
pub(crate) fn spans(polygon: &Polygon, y: f64) -> Vec<[f64; 2]> {
    let mut xs = Vec::new();
    edges(polygon).filter_map(|edge| crossing(edge, y)).for_each(|x| xs.push(x));
    xs.sort_by(f64::total_cmp);
    xs.as_chunks().0.to_vec()
}

/// Searches compare millions of distances, so they do without the root.
pub(crate) fn distance_squared(edge: Line, point: Coord) -> f64 {
    let (along, offset) = (edge.delta(), point - edge.start);
    let share = (offset.dot_product(along) / (along.magnitude_squared() + f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    (offset - along * share).magnitude_squared()
}

/// The box round all the rings. `geo` looks at the first alone, which need not be the outline.
pub(crate) fn bounds(polygon: &Polygon) -> Rect {
    union(rings(polygon).filter_map(LineString::bounding_rect))
}

/// The box round some boxes, or the origin if there are none.
pub(crate) fn union(boxes: impl IntoIterator<Item = Rect>) -> Rect {
    let around =
        |a: Rect, b: Rect| Rect::new(Rect::new(a.min(), b.min()).min(), Rect::new(a.max(), b.max()).max());
    boxes.into_iter().reduce(around).unwrap_or(Rect::new(Coord::zero(), Coord::zero()))
}

pub(crate) fn grown(bounds: Rect, margin: f64) -> Rect {
    let margin = Coord { x: margin, y: margin };
    Rect::new(bounds.min() - margin, bounds.max() + margin)
}

pub(crate) fn shorter_side(bounds: Rect) -> f64 {
    bounds.width().min(bounds.height())
}

pub(crate) fn longer_side(bounds: Rect) -> f64 {
    bounds.width().max(bounds.height())
}
