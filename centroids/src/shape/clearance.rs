//! How far a point is from a polygon's border.

use geo::{BoundingRect, Coord, Line, Polygon, Rect};

use super::{distance_squared, is_crossed_oddly, rings, union};

/// Each box of the tree holds this many edges, or this many smaller boxes.
const EDGES_IN_A_LEAF: usize = 8;
const BRANCHES: usize = 4;

/// A polygon's edges in a tree of boxes. Edges that follow each other lie close, so no sorting is needed.
///
/// It counts crossings on its way to the nearest edge, for the reason given at [`super::contains`].
pub(crate) struct Clearance<'a> {
    leaves: Vec<&'a [Coord]>,
    /// The boxes of the leaves, then the boxes of those boxes, and so on up to a single one.
    levels: Vec<Vec<Rect>>,
}

struct Search {
    point: Coord,
    least_squared: f64,
    inside: bool,
}

impl<'a> Clearance<'a> {
    /// Each ring has at least one edge.
    pub fn new(polygon: &'a Polygon) -> Self {
        let leaves = Vec::from_iter(rings(polygon).map(|ring| &ring.0).flat_map(|ring| {
            let starts = (0..ring.len() - 1).step_by(EDGES_IN_A_LEAF);
            starts.map(|start| &ring[start..ring.len().min(start + EDGES_IN_A_LEAF + 1)])
        }));
        let around = |leaf: &&[Coord]| union(edges(leaf).map(|edge| edge.bounding_rect()));
        let mut levels = vec![Vec::from_iter(leaves.iter().map(around))];
        while let Some(below) = levels.last().filter(|level| level.len() > 1) {
            levels.push(below.chunks(BRANCHES).map(|boxes| union(boxes.iter().copied())).collect());
        }
        Self { leaves, levels }
    }

    pub fn bounds(&self) -> Rect {
        self.levels[self.levels.len() - 1][0]
    }

    /// The distance to the nearest edge, negative outside.
    pub fn at(&self, point: Coord) -> f64 {
        self.at_most(point, f64::INFINITY)
    }

    /// Like [`Self::at`], and quicker for knowing that the distance is no more than `most`.
    pub fn at_most(&self, point: Coord, most: f64) -> f64 {
        let mut search = Search { point, least_squared: most * most, inside: false };
        self.visit(self.levels.len() - 1, 0, &mut search);
        search.least_squared.sqrt() * if search.inside { 1.0 } else { -1.0 }
    }

    /// Looks into the boxes of one level that start at `first`.
    fn visit(&self, level: usize, first: usize, search: &mut Search) {
        let point @ Coord { x, y } = search.point;
        // Plain comparisons are quicker than `f64::max`, which must allow for NaN.
        let larger = |a: f64, b: f64| if a > b { a } else { b };
        let gap = |min: f64, at: f64, max: f64| larger(larger(min - at, at - max), 0.0);
        for (index, bounds) in (first..first + BRANCHES).zip(&self.levels[level][first..]) {
            let (min, max) = (bounds.min(), bounds.max());
            let is_near = gap(min.x, x, max.x).powi(2) + gap(min.y, y, max.y).powi(2) < search.least_squared;
            let is_on_ray = min.y <= y && y < max.y && x <= max.x;
            if level > 0 {
                if is_near || is_on_ray {
                    self.visit(level - 1, index * BRANCHES, search);
                }
                continue;
            }
            let leaf = self.leaves[index];
            search.inside ^= is_on_ray && is_crossed_oddly(edges(leaf), point);
            if is_near {
                let nearer = |least: f64, next: f64| if next < least { next } else { least };
                let distances = edges(leaf).map(|edge| distance_squared(edge, point));
                search.least_squared = distances.fold(search.least_squared, nearer);
            }
        }
    }
}

fn edges(points: &[Coord]) -> impl Iterator<Item = Line> {
    points.windows(2).map(|pair| Line::new(pair[0], pair[1]))
}
