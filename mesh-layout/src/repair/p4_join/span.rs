//! Bridges between the parts that hold their cells: Prim's spanning tree over their nearest nodes.
//!
//! It grows from what is reached, because what a bridge costs depends on which of its ends is the host.

use std::{cmp::Reverse, collections::BinaryHeap, ops::Range};

use delaunator::{Point, triangulate};
use mesh_core::NodeId;
use rustc_hash::FxHashMap;

use super::{Assembly, Map, Reach, Wish, link::OBJECTION_PER_JUNCTION};
use crate::{
    graph::{Kind, NodeIndex},
    repair::{error::RepairError, report::BridgeReason},
};

/// In a larger world only some nodes stand for their part. The ends of a bridge are refined afterwards.
const SAMPLE: usize = 10_000;

impl Assembly<'_> {
    /// Returns the islands that have to wait for a place which is not joined yet.
    pub(super) fn span(
        &mut self,
        islands: &[(Range<usize>, Reach)],
    ) -> Result<Vec<(Range<usize>, Wish)>, RepairError> {
        let wish = |(slots, reach): &(Range<usize>, Reach)| {
            (*reach == Reach::ByBridge).then(|| self.story.wish(&self.places_in(slots.clone())))
        };
        let mut wishes = Vec::from_iter(islands.iter().map(wish));
        if wishes.iter().all(Option::is_none) {
            return Ok(Vec::new());
        }
        let stride = (self.board.len() / SAMPLE).clamp(1, 12);
        let mut points: Vec<(NodeIndex, usize)> = Vec::new();
        for (island, (slots, _)) in
            islands.iter().enumerate().filter(|(_, (_, reach))| *reach != Reach::Later)
        {
            let vertices =
                slots.clone().map(NodeIndex::new).filter(|vertex| self.board[*vertex].kind != Kind::Spare);
            points.extend(vertices.step_by(stride).map(|vertex| (vertex, island)));
        }
        let mut pairs = vec![Vec::new(); islands.len()];
        for (distance, a, b) in self.neighbouring(&points) {
            [(a, b), (b, a)]
                .into_iter()
                .for_each(|(host, own)| pairs[points[host].1].push((distance, host, own)));
        }
        // A pinned part is where it belongs, and follows only its author's choice.
        let mut awaited = FxHashMap::<NodeId, Vec<usize>>::default();
        let mut waits = vec![false; islands.len()];
        for (island, wish) in
            wishes.iter().enumerate().filter_map(|(island, wish)| Some((island, wish.as_ref()?)))
        {
            let is_pinned = islands[island].0.clone().any(|slot| self.board[NodeIndex::new(slot)].confined);
            waits[island] = wish.chosen.is_some();
            let named = wish.named().take(if waits[island] {
                1
            } else if is_pinned {
                0
            } else {
                usize::MAX
            });
            named.for_each(|id| awaited.entry(id).or_default().push(island));
        }

        // Each offer is a cost, the stray, and the points at its two ends unless it is from a place that is named.
        let mut offers = BinaryHeap::new();
        let mut joined =
            Vec::from_iter((0..islands.len()).filter(|island| islands[*island].1 == Reach::Already));
        loop {
            for island in joined.drain(..) {
                let places = (!awaited.is_empty()).then(|| self.places_in(islands[island].0.clone()));
                let named = places.iter().flatten().filter_map(|id| awaited.remove(id)).flatten();
                offers.extend(named.map(|stray| Reverse((0, stray, None))));
                for &(distance, host, own) in pairs[island].iter().filter(|(.., own)| !waits[points[*own].1])
                {
                    let stray = points[own].1;
                    let objection = wishes[stray]
                        .as_ref()
                        .and_then(|wish| self.board.objection(&self.story, wish, points[host].0));
                    let cells = objection
                        .map(|cost| cost * i64::from(self.job.constraints.gap) / OBJECTION_PER_JUNCTION);
                    offers.extend(
                        cells.map(|cells| {
                            Reverse((1 + i64::from(distance) + cells, stray, Some([host, own])))
                        }),
                    );
                }
            }
            let Some(Reverse((_, stray, ends))) = offers.pop() else { break };
            if let Some(wish) = wishes[stray].take() {
                let approach =
                    ends.map(|[host, own]| (points[host].0, BridgeReason::Distance, Some(points[own].0)));
                self.link_island(islands[stray].0.clone(), wish, approach)?;
                joined.push(stray);
            }
        }
        Ok(islands.iter().zip(wishes).filter_map(|((slots, _), wish)| Some((slots.clone(), wish?))).collect())
    }

    /// Pairs of points in different parts, each after its distance. They include a minimum spanning tree.
    fn neighbouring(&self, points: &[(NodeIndex, usize)]) -> Vec<(u32, usize, usize)> {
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
