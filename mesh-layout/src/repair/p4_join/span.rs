//! Bridges between the parts that hold their cells: a minimum spanning tree over their nearest nodes.

use std::ops::Range;

use delaunator::{Point, triangulate};
use petgraph::{algo::min_spanning_tree, data::Element, graph::UnGraph};

use super::{Assembly, Reach};
use crate::graph::{Kind, NodeIndex};

/// In a larger world only some nodes stand for their part. The ends of a bridge are refined afterwards.
const SAMPLE: usize = 10_000;

impl Assembly<'_> {
    pub(super) fn span(&mut self, islands: &[(Range<usize>, Reach)]) {
        if islands.iter().all(|(_, reach)| *reach != Reach::ByBridge) {
            return;
        }
        let stride = (self.board.len() / SAMPLE).clamp(1, 12);
        let mut points: Vec<(NodeIndex, u32)> = Vec::new();
        for (island, (slots, reach)) in
            islands.iter().enumerate().filter(|(_, (_, reach))| *reach != Reach::Later)
        {
            let vertices =
                slots.clone().map(NodeIndex::new).filter(|vertex| self.board[*vertex].kind != Kind::Spare);
            // All that is reached counts as one part, so no bridge is a shortcut within it.
            let part = if *reach == Reach::Already { islands.len() } else { island } as u32;
            points.extend(vertices.step_by(stride).map(|vertex| (vertex, part)));
        }
        let pairs =
            self.neighbouring(&points).into_iter().map(|pair| (points[pair.1].1, points[pair.2].1, pair));
        for element in min_spanning_tree(&UnGraph::<(), _>::from_edges(pairs)) {
            if let Element::Edge { weight: (_, a, b), .. } = element {
                self.link(points[a].0, points[b].0);
            }
        }
    }

    /// Pairs of points in different parts, each after its distance. They include a minimum spanning tree.
    fn neighbouring(&self, points: &[(NodeIndex, u32)]) -> Vec<(u32, usize, usize)> {
        let cell = |point: usize| self.board[points[point].0].cell;
        let plane: Vec<Point> =
            (0..points.len()).map(cell).map(|cell| Point { x: cell.c.into(), y: cell.r.into() }).collect();
        let triangles = triangulate(&plane).triangles;
        let sides =
            triangles.chunks_exact(3).flat_map(|corner| [0, 1, 2].map(|i| (corner[i], corner[(i + 1) % 3])));
        // Points on one line or one cell are in no triangle. Their neighbours in reading order stand in.
        let mut in_order: Vec<usize> = (0..points.len()).collect();
        in_order.sort_by_key(|point| cell(*point));
        let pairs = sides
            .filter(|(a, b)| a < b || triangles.len() < SAMPLE)
            .chain(in_order.windows(2).map(|pair| (pair[0], pair[1])));
        pairs
            .filter(|(a, b)| points[*a].1 != points[*b].1)
            .map(|(a, b)| (cell(a).manhattan(cell(b)), a, b))
            .collect()
    }
}
