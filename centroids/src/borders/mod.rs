//! Neighbours and coasts.
//!
//! Two regions are neighbours if they share a stretch of border; a corner is not enough. Border that is
//! shared with nothing is coast. On most maps neighbours have the very same edges, so those are paired
//! first, and only the rest are compared by position.

mod overlaps;
mod twins;

use std::collections::BTreeSet;

use geo::{Coord, Line};

use crate::{
    Region, Space,
    shape::{
        self,
        globe::{ANTIMERIDIAN, POLE, whole_turns},
    },
};

/// Borders this close are one: about a metre, or this share of a flat map's width.
const TOLERANCE_IN_DEGREES: f64 = 1e-5;
const PLANAR_TOLERANCE: f64 = 1e-6;

#[derive(Clone, Default)]
pub(crate) struct Border {
    /// Their places in the list of regions.
    pub neighbours: BTreeSet<usize>,
    pub coast: bool,
}

pub(crate) fn find(regions: &[Region], space: Space) -> Vec<Border> {
    let tolerance = match space {
        Space::Degrees => TOLERANCE_IN_DEGREES,
        Space::Planar => {
            let parts = regions.iter().flat_map(|region| &region.geometry);
            shape::longer_side(shape::union(parts.map(shape::bounds))) * PLANAR_TOLERANCE
        }
    };
    let mut borders = vec![Border::default(); regions.len()];
    let lone = twins::pair(regions, space, &mut borders);
    overlaps::pair(&lone, tolerance, &mut borders);
    borders
}

fn join(borders: &mut [Border], a: usize, b: usize) {
    if a != b {
        borders[a].neighbours.insert(b);
        borders[b].neighbours.insert(a);
    }
}

/// An edge as its neighbour would have it too: 180° is -180°. An edge along a pole has no length.
#[inline]
fn comparable(edge @ Line { start: a, end: b }: Line, space: Space) -> Option<Line> {
    let is_ordinary = |Coord { x, y }: Coord| x.abs() < ANTIMERIDIAN && y.abs() < POLE;
    if space == Space::Planar || (is_ordinary(a) && is_ordinary(b)) {
        return Some(edge);
    }
    let shift = Coord { x: whole_turns((a.x + b.x) / 2.0 + TOLERANCE_IN_DEGREES), y: 0.0 };
    (a.y.abs() < POLE || a.y != b.y).then(|| Line::new(a - shift, b - shift))
}
