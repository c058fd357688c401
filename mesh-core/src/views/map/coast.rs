//! The land: the real one if the world has it, and else one made up so that parts which no road joins read as islands.
//! A map of rooms has none.
//!
//! For that, every node and road raises a height field, noise roughens it, and marching squares trace the shore.

use super::{
    canvas::Canvas,
    geometry::{Point, Rect},
    palette, roads,
    scene::{Rank, Scene},
};
use crate::{
    ExitRule, Node,
    views::{self, contour},
};

/// Pixels between samples of the field.
const GRAIN: f64 = 8.0;
/// A map that would need more samples has no sea.
const MOST_SAMPLES: f64 = 6e6;
/// How far land reaches from a place, and from a road.
const PLACE_REACH: f64 = 128.0;
const ROAD_REACH: f64 = 74.0;
const SEA_LEVEL: f32 = 0.42;
/// In square pixels. Anything smaller is a speck.
const SMALLEST_LAKE: f64 = 14_000.0;
const SMALLEST_ISLAND: f64 = 900.0;

struct Field {
    columns: usize,
    heights: Vec<f32>,
}

pub fn draw(canvas: &mut Canvas, scene: &Scene) {
    let real = |land| {
        let points = |coast: Vec<[f64; 2]>| coast.into_iter().map(|at| scene.true_point(at)).collect();
        views::coasts(land).into_iter().map(points).collect()
    };
    let Some(shores) = scene.land().map(real).or_else(|| invented(scene)) else {
        let sheet = scene.bounds;
        write!(canvas, r#"<defs><clipPath id="ashore"><path d="{sheet}"/></clipPath></defs>"#);
        return writeln!(canvas, r#"<path class="land" d="{sheet}"/>"#);
    };
    let style = if scene.land().is_some() { " real" } else { "" };
    write!(canvas, r#"<path class="sea{style}" d="{}"/><defs><path id="shore" d=""#, scene.bounds);
    for shore in shores {
        write!(canvas, "M");
        shore.iter().for_each(|point| write!(canvas, "{point} "));
        write!(canvas, "z");
    }
    write!(canvas, r##""/><clipPath id="ashore"><use href="#shore"/></clipPath>"##);
    writeln!(canvas, r#"<clipPath id="sheet"><path d="{}"/></clipPath></defs>"#, scene.bounds);
    writeln!(canvas, r#"<g clip-path="url(#sheet)">"#);
    let (land, coast) =
        (&format!("land coast{style}")[..], if scene.land().is_some() { scene.zoom } else { 1.0 });
    for (class, width) in [("shallows", 52.0), ("shallows", 30.0), ("shallows", 13.0), (land, coast)] {
        writeln!(canvas, r##"<use href="#shore" class="{class}" stroke-width="{width:.1}"/>"##);
    }
    writeln!(canvas, "</g>");
}

/// A world that follows its links is a map of rooms. So is one that lies mostly indoors or underground.
fn is_overland(scene: &Scene) -> bool {
    let places = || scene.world.nodes().map(|(_, node)| node).filter(|node| !node.is_junction());
    let enclosed = places().filter_map(Node::terrain).filter(|terrain| palette::is_enclosed(terrain));
    scene.whole.rules().exits == ExitRule::Probe && 2 * enclosed.count() <= places().count()
}

fn invented(scene: &Scene) -> Option<Vec<Vec<Point>>> {
    let samples = scene.bounds.max * (1.0 / GRAIN) + Point::new(1.0, 1.0);
    if !scene.detailed || samples.x * samples.y > MOST_SAMPLES || !is_overland(scene) {
        return None;
    }
    let columns = samples.x as usize;
    let mut field = Field { columns, heights: vec![0.0; columns * samples.y as usize] };
    for spot in scene.spots() {
        field.raise(
            Rect::around(spot.at, 0.0),
            if spot.rank == Rank::Junction { ROAD_REACH } else { PLACE_REACH },
        );
    }
    for [from, to] in roads::stretches(scene) {
        field.raise(Rect::spanning(from, to), ROAD_REACH);
    }
    field.roughen();
    let mut shores = field.shores();
    shores.retain(|shore| !(-SMALLEST_LAKE..SMALLEST_ISLAND).contains(&area(shore)));
    Some(shores)
}

impl Field {
    fn point(&self, sample: usize) -> Point {
        Point::new((sample % self.columns) as f64, (sample / self.columns) as f64) * GRAIN
    }

    /// Raises a ridge along `crest`. The outermost samples stay under water, so every shore closes.
    fn raise(&mut self, crest: Rect, reach: f64) {
        let Rect { min, max } = crest.grown(reach);
        let range = |from: f64, to: f64, count: usize| {
            ((from / GRAIN) as usize).max(1)..((to / GRAIN) as usize + 1).min(count - 1)
        };
        for row in range(min.y, max.y, self.heights.len() / self.columns) {
            for column in range(min.x, max.x, self.columns) {
                let at = Point::new(column as f64, row as f64) * GRAIN;
                let nearest =
                    Point::from_fn(|axis| at.get(axis).clamp(crest.min.get(axis), crest.max.get(axis)));
                let height = &mut self.heights[row * self.columns + column];
                *height = height.max(1.0 - ((at - nearest).length() / reach) as f32);
            }
        }
    }

    fn roughen(&mut self) {
        for sample in 0..self.heights.len() {
            if self.heights[sample] > 0.0 {
                let at = self.point(sample);
                let octaves = [(110.0, 0.17), (41.0, 0.1), (17.0, 0.05)];
                let swell: f64 = octaves.iter().map(|(size, weight)| noise(at * (1.0 / size)) * weight).sum();
                self.heights[sample] += swell as f32;
            }
        }
    }

    fn shores(&self) -> Vec<Vec<Point>> {
        let points =
            |shore: Vec<[f64; 2]>| shore.into_iter().map(|[x, y]| Point::new(x, y) * GRAIN).collect();
        contour::shores(&self.heights, self.columns, SEA_LEVEL).into_iter().map(points).collect()
    }
}

/// Positive for an island and negative for a lake.
fn area(shore: &[Point]) -> f64 {
    let edges = shore.iter().zip(shore.iter().cycle().skip(1));
    edges.map(|(from, to)| from.x * to.y - to.x * from.y).sum::<f64>() / 2.0
}

/// Smooth noise from -1 to 1, with features about one unit across.
fn noise(at: Point) -> f64 {
    let lattice = |x: f64, y: f64| {
        let seed = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77);
        f64::from((seed ^ seed >> 15).wrapping_mul(0x2c1b_3c6d)) / f64::from(u32::MAX) * 2.0 - 1.0
    };
    let blend = |from: f64, to: f64, share: f64| from + (to - from) * share * share * (3.0 - 2.0 * share);
    let row = |y| blend(lattice(at.x, y), lattice(at.x + 1.0, y), at.x.fract());
    blend(row(at.y), row(at.y + 1.0), at.y.fract())
}
