//! Rings that jump across the antimeridian or go round a pole, redrawn as ordinary flat ones.

use geo::{BoundingRect, Coord, Line, LineString, Rect};

use super::{close, union};

pub(crate) const TURN: f64 = 360.0;
pub(crate) const ANTIMERIDIAN: f64 = 180.0;
pub(crate) const POLE: f64 = 90.0;

/// GeoJSON draws every edge straight, however long. But an edge that spans this many degrees of longitude
/// is far more likely to be a short step across the antimeridian.
const JUMP: f64 = 270.0;

/// Leaves no ring of a polygon that jumps. Longitudes run on past ±180° instead, or a polar cap is cut open there.
pub(crate) fn flatten(rings: &mut Vec<LineString>) {
    if !rings.iter().any(jumps) {
        return;
    }
    let laps = Vec::from_iter(rings.iter_mut().map(|ring| if jumps(ring) { unwrap(ring) } else { 0.0 }));
    if let Some(widest) = widest_lap(rings, &laps) {
        let pole = POLE.copysign(mean_latitude(widest));
        *rings = (rings.iter().zip(laps))
            .flat_map(|(ring, lap)| if lap == 0.0 { copies(ring) } else { vec![cap(ring, lap, pole)] })
            .collect();
        // Spherical tools give a cap as a tiny ring round the pole, with the coast as its hole.
        rings.sort_by(|a, b| bounds(b).height().total_cmp(&bounds(a).height()));
    } else {
        let middle = bounds(&rings[0]).center().x;
        for ring in rings {
            *ring = shifted(ring, whole_turns(middle - bounds(ring).center().x)).collect();
        }
    }
}

/// The multiple of 360° that is nearest.
pub(crate) fn whole_turns(degrees: f64) -> f64 {
    (degrees / TURN).round() * TURN
}

fn bounds(ring: &LineString) -> Rect {
    union(ring.bounding_rect())
}

fn jumps(ring: &LineString) -> bool {
    let span = |edge: Line| edge.dx().abs();
    if ring.lines().all(|edge| span(edge) < JUMP) {
        return false;
    }
    let is_full_width = |edge| (span(edge) - TURN).abs() < 1e-6;
    // An edge from -180° to 180° is a side of a belt or a cap, if the ring also runs along the map's edge.
    let runs_along_edge =
        ring.lines().any(|edge| span(edge) < 1e-6 && edge.start.x.abs() > ANTIMERIDIAN - 1e-6);
    !runs_along_edge || ring.lines().any(|edge| span(edge) >= JUMP && !is_full_width(edge))
}

/// Takes each edge the short way. Returns how far from its start the ring then ends: ±360° round a pole.
fn unwrap(ring: &mut LineString) -> f64 {
    let (mut shift, mut before) = (0.0, ring[0].x);
    for Coord { x, .. } in ring.coords_mut() {
        if (*x - before).abs() > ANTIMERIDIAN {
            shift -= whole_turns(*x - before);
        }
        before = *x;
        *x += shift;
    }
    shift
}

/// Of the rings that go round a pole, the one that is nearest the equator.
fn widest_lap<'a>(rings: &'a [LineString], laps: &[f64]) -> Option<&'a LineString> {
    let rings = rings.iter().zip(laps).filter(|(_, lap)| **lap != 0.0).map(|(ring, _)| ring);
    rings.min_by(|a, b| mean_latitude(a).abs().total_cmp(&mean_latitude(b).abs()))
}

fn mean_latitude(ring: &LineString) -> f64 {
    let weighted: f64 = ring.lines().map(|edge| edge.dx() * (edge.start.y + edge.end.y) / 2.0).sum();
    weighted / (ring[ring.0.len() - 1].x - ring[0].x)
}

fn shifted(ring: &LineString, by: f64) -> impl Iterator<Item = Coord> {
    ring.coords().map(move |&Coord { x, y }| Coord { x: x + by, y })
}

/// Everything between a ring and the pole: enough laps to cross the whole map, cut to its width.
fn cap(ring: &LineString, lap: f64, pole: f64) -> LineString {
    let home = -whole_turns(ring[0].x);
    let mut laps = Vec::from_iter((-2..2).flat_map(|count| shifted(ring, home + f64::from(count) * lap)));
    laps.extend([Coord { y: pole, ..laps[laps.len() - 1] }, Coord { y: pole, ..laps[0] }, laps[0]]);
    clip(&LineString(laps))
}

/// A hole in a cap, in two pieces if the antimeridian runs through it.
fn copies(ring: &LineString) -> Vec<LineString> {
    let home = -whole_turns(ring[0].x);
    let pieces = [-TURN, 0.0, TURN].map(|by| clip(&shifted(ring, home + by).collect()));
    pieces.into_iter().filter(|piece| bounds(piece).width() > 0.0).collect()
}

/// The part of a ring from -180° to 180°. The boolean operations of `geo` would move its points to a grid.
fn clip(ring: &LineString) -> LineString {
    let mut clipped = LineString(Vec::new());
    for Line { start: a, end: b } in ring.lines() {
        clipped.0.extend((a.x.abs() <= ANTIMERIDIAN).then_some(a));
        for x in [-ANTIMERIDIAN, ANTIMERIDIAN].map(|x| if a.x < b.x { x } else { -x }) {
            if a.x.min(b.x) < x && x < a.x.max(b.x) {
                clipped.0.push(Coord { x, y: a.y + (x - a.x) / (b.x - a.x) * (b.y - a.y) });
            }
        }
    }
    close(&mut clipped);
    clipped
}
