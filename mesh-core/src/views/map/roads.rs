//! Walkable links as roads, and portals as faint arcs.

use rustc_hash::FxHashSet;

use super::{canvas::Canvas, exits, geometry::Point, scene::Scene};
use crate::{Axis, ExitRule, Portal, views::LineState};

/// A portal that leads further than this many pixels has no arc, only the badge on its node.
const LONGEST_ARC: f64 = 320.0;
/// While a map has no more exits up and down than this, they all have arcs.
const FEW_STAIRS: usize = 32;

pub struct Road {
    pub from: Point,
    pub to: Point,
    axis: Axis,
    at_sea: bool,
}

/// The sound lines that are straight and good for both ways.
fn roads<'a>(scene: &'a Scene) -> impl Iterator<Item = Road> + 'a {
    let plain =
        scene.lines.iter().filter(|line| line.state == LineState::Sound && exits::is_road(scene, line));
    plain.filter_map(|line| {
        let end = |id| Some(scene.point(id, scene.world[id].cell()?));
        let at_sea = [line.from, line.to?].into_iter().any(|id| scene.is_sea_crossing(id));
        Some(Road { at_sea, from: end(line.from)?, to: end(line.to?)?, axis: line.side.axis() })
    })
}

/// The ends of each straight stretch of any line. A diagonal comes in short pieces, so that their boxes hug it.
pub fn stretches<'a>(scene: &'a Scene) -> impl Iterator<Item = [Point; 2]> + 'a {
    let legs = scene.exits.strokes.iter().flat_map(|stroke| stroke.points.windows(2));
    let pieces = legs.flat_map(|leg| {
        let span = leg[1] - leg[0];
        let count = (span.x.abs().min(span.y.abs()) / 8.0).clamp(1.0, 200.0) as u32;
        (0..count).map(move |piece| {
            [piece, piece + 1].map(|end| leg[0] + span * (f64::from(end) / f64::from(count)))
        })
    });
    roads(scene).map(|road| [road.from, road.to]).chain(pieces)
}

pub fn draw(canvas: &mut Canvas, scene: &Scene) {
    if scene.land().is_some() {
        // A real map is not spread, so its lines must show when the whole sheet is in view.
        let [road, leader] = [1.6, 0.8].map(|width| width * scene.zoom.clamp(1.6, 2.8));
        writeln!(
            canvas,
            "<style>.road, .crossing {{ stroke-width: {road:.1} }} .leader {{ stroke-width: {leader:.1}; stroke-opacity: .8 }}</style>"
        );
    }
    if scene.detailed {
        canvas.paths("portal-arc", arcs(scene));
    }
    scene.exits.draw(canvas);
    let (crossings, roads): (Vec<Road>, Vec<Road>) = roads(scene).partition(|road| road.at_sea);
    let path = |road: &Road| format!("M{} {}", road.from, road.to);
    canvas.paths("crossing", crossings.iter().map(path));
    // The verge of one axis is drawn over the roads of the other, so that a crossing looks like a bridge.
    for axis in Axis::ALL {
        for class in ["verge", "road"].into_iter().skip(usize::from(!scene.detailed)) {
            let along = roads.iter().filter(|road| road.axis == axis);
            canvas.paths(class, along.map(path));
        }
    }
    scene.exits.draw_marks(canvas);
}

fn arcs<'a>(scene: &'a Scene) -> impl Iterator<Item = String> + 'a {
    let world = scene.world;
    let climbs =
        |portal: &Portal| world.rules().exits == ExitRule::Declared && ["U", "D"].contains(&&*portal.key);
    let few_stairs = world.portals().iter().filter(|portal| climbs(portal)).count() <= FEW_STAIRS;
    let mut seen = FxHashSet::default();
    world.portals().iter().filter(|portal| exits::diagonal(scene, portal).is_none()).filter_map(
        move |portal| {
            let (from, to) = (scene.spot(portal.from)?.at, scene.spot(portal.to)?.at);
            let chord = to - from;
            let bow = 0.25 * (LONGEST_ARC / chord.length()).min(1.0);
            let bulge = from + chord * 0.5 + Point::new(chord.y, -chord.x) * bow;
            let pair = (portal.from.min(portal.to), portal.from.max(portal.to));
            let is_shown = chord.length() <= LONGEST_ARC || (few_stairs && climbs(portal));
            (is_shown && seen.insert(pair)).then(|| format!("M{from}Q{bulge} {to}"))
        },
    )
}
