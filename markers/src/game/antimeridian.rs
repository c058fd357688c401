//! Geometry that reaches past ±180°, brought back onto the globe as RFC 7946 asks.

use geo::{
    BooleanOps, BoundingRect, Coord, CoordsIter, MapCoords, MultiPoint, MultiPolygon, Orient, Polygon, Rect,
    orient::Direction,
};

const ANTIMERIDIAN: f64 = 180.0;
const TURN: f64 = 360.0;
/// Boolean operations work on a grid of their own. Rounding to six decimals, about 10 cm, undoes that.
const STEPS_IN_A_DEGREE: f64 = 1e6;
/// No map that can be read reaches further, and a part that does is left as it is.
const MOST_LONGITUDE: f64 = 1e5;

/// The same meridian, from -180° to 180°.
pub(super) fn wrap(longitude: f64) -> f64 {
    if longitude.abs() <= ANTIMERIDIAN { longitude } else { round(longitude - turns(longitude) * TURN) }
}

/// Cuts each part that spans the antimeridian, and moves what lies beyond it by whole turns.
pub(super) fn cut(region: MultiPolygon) -> MultiPolygon {
    region.into_iter().flat_map(pieces).collect()
}

fn pieces(part: Polygon) -> Vec<Polygon> {
    let is_beyond = |bounds: &Rect| {
        let furthest = bounds.max().x.max(-bounds.min().x);
        ANTIMERIDIAN < furthest && furthest < MOST_LONGITUDE
    };
    // The bounds of a polygon leave out its holes, and a careless map may have one outside the outline.
    let bounds = MultiPoint::from_iter(part.coords_iter()).bounding_rect();
    let Some(bounds) = bounds.filter(is_beyond) else { return vec![part] };
    let (min, max) = (bounds.min(), bounds.max());
    // A part that overshoots by a rounding error is not cut.
    let [first, last] = [min.x + 1.0 / STEPS_IN_A_DEGREE, max.x - 1.0 / STEPS_IN_A_DEGREE].map(turns);
    let home = |piece: &Polygon, turn: f64| {
        piece.map_coords(|Coord { x, y }| {
            let x = if turn == 0.0 { x } else { round(x - turn * TURN) };
            Coord { x: x.clamp(-ANTIMERIDIAN, ANTIMERIDIAN), y }
        })
    };
    let mut pieces = Vec::new();
    for turn in (first as i32..=last as i32).map(f64::from).filter(|_| first < last) {
        let [west, east] =
            [-ANTIMERIDIAN, ANTIMERIDIAN].map(|x| (x + turn * TURN).clamp(min.x - 1.0, max.x + 1.0));
        let window = Rect::new((west, min.y - 1.0), (east, max.y + 1.0)).to_polygon();
        let inside =
            part.intersection(&window).map_coords(|Coord { x, y }| Coord { x: round(x), y: round(y) });
        pieces.extend(inside.iter().map(|piece| home(piece, turn).orient(Direction::Default)));
    }
    // A part with no area has no pieces, and must not be lost.
    if pieces.is_empty() { vec![home(&part, turns(bounds.center().x))] } else { pieces }
}

fn turns(longitude: f64) -> f64 {
    (longitude / TURN).round()
}

/// Adding zero turns -0 into 0.
fn round(degrees: f64) -> f64 {
    (degrees * STEPS_IN_A_DEGREE).round() / STEPS_IN_A_DEGREE + 0.0
}
