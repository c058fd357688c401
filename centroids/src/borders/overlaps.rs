//! Edges that run along each other without having the same ends, as where two regions abut one long side.

use std::ops::Range;

use geo::{BoundingRect, Coord, Intersects, Line, Rect, Vector2DOps};
use rstar::{
    RTree,
    primitives::{GeomWithData, Rectangle},
};

use super::{Border, join, twins::Edge};
use crate::shape::{grown, union};

/// Edges that follow each other are indexed together, which keeps the index small.
const EDGES_IN_A_RUN: usize = 32;

type Run = GeomWithData<Rectangle<Coord>, Range<usize>>;

/// Joins the regions whose edges overlap, and gives a coast to those with any border left over.
pub(super) fn pair(edges: &[Edge], tolerance: f64, borders: &mut [Border]) {
    let runs = RTree::bulk_load(runs(edges, tolerance));
    // Each edge's shared stretches, as distances from its start.
    let mut shared: Vec<(usize, [f64; 2])> = Vec::new();
    for (run, other) in runs.intersection_candidates_with_other_tree(&runs) {
        if edges[run.data.start].part >= edges[other.data.start].part {
            continue;
        }
        let reach = Rect::new(other.geom().lower(), other.geom().upper());
        for a in run.data.clone() {
            let bounds = grown(edges[a].ends.bounding_rect(), tolerance);
            if !bounds.intersects(&reach) {
                continue;
            }
            for b in other.data.clone().filter(|&b| edges[b].ends.bounding_rect().intersects(&bounds)) {
                for (own, other) in [(a, b), (b, a)] {
                    if let Some(stretch) = overlap(edges[own].ends, edges[other].ends, tolerance) {
                        shared.push((own, stretch));
                        join(borders, edges[own].region as usize, edges[other].region as usize);
                    }
                }
            }
        }
    }
    shared.sort_by(|a, b| a.0.cmp(&b.0).then(a.1[0].total_cmp(&b.1[0])));

    let mut shared = shared.into_iter().peekable();
    for (index, edge) in edges.iter().enumerate() {
        let mut covered = 0.0_f64;
        while let Some((_, [from, to])) = shared.next_if(|(own, _)| *own == index) {
            if from <= covered + slack(tolerance) {
                covered = covered.max(to);
            }
        }
        borders[edge.region as usize].coast |= length(edge.ends) > covered + slack(tolerance);
    }
}

/// A stretch this short is neither border nor coast: both of its ends may be off by the tolerance.
fn slack(tolerance: f64) -> f64 {
    4.0 * tolerance
}

fn runs(edges: &[Edge], tolerance: f64) -> Vec<Run> {
    let chains = edges.chunk_by(|a, b| a.part == b.part && a.ends.end == b.ends.start);
    let mut end = 0;
    let run = |edges: &[Edge]| {
        let bounds = grown(union(edges.iter().map(|edge| edge.ends.bounding_rect())), tolerance);
        end += edges.len();
        Run::new(Rectangle::from_corners(bounds.min(), bounds.max()), end - edges.len()..end)
    };
    chains.flat_map(|chain| chain.chunks(EDGES_IN_A_RUN)).map(run).collect()
}

fn length(edge: Line) -> f64 {
    edge.delta().magnitude_squared().sqrt()
}

/// The stretch of `edge` that `other` runs along.
fn overlap(edge: Line, other: Line, tolerance: f64) -> Option<[f64; 2]> {
    let length = length(edge);
    let heading = edge.delta() / length;
    let offsets = [other.start, other.end].map(|point| point - edge.start);
    let [start, end] = offsets.map(|at| heading.dot_product(at));
    let aside = offsets.map(|at| heading.wedge_product(at));
    let [from, to] = [start.min(end).max(0.0), start.max(end).min(length)];
    let is_close =
        |at: f64| (aside[0] + (at - start) / (end - start) * (aside[1] - aside[0])).abs() <= tolerance;
    (to - from > slack(tolerance) && is_close(from) && is_close(to)).then_some([from, to])
}
