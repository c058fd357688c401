//! Finding a fault to work on, without a search of the whole board.

use super::{Board, Stage};
use crate::{graph::NodeIndex, random::Draw};

impl Board<'_> {
    /// Clashes and, once routing has begun, loose edges.
    #[inline]
    pub fn faults(&self) -> i64 {
        self.tally.faults(self.stage)
    }

    #[inline]
    pub fn suspect(&mut self, vertex: NodeIndex) {
        if !std::mem::replace(&mut self.listed[vertex.index()].suspect, true) {
            self.suspects.push(vertex);
        }
    }

    /// A node that has a fault, with the node that it clashes with if that is the fault.
    pub fn pick_fault(&mut self, rng: &mut fastrand::Rng) -> Option<(NodeIndex, Option<NodeIndex>)> {
        while self.faults() > 0 {
            let index = rng.index(self.suspects.len());
            let vertex = self.suspects[index];
            if self.has_fault(vertex) {
                return Some((vertex, self.pick_clash(vertex, rng)));
            }
            self.listed[vertex.index()].suspect = false;
            self.suspects.swap_remove(index);
        }
        None
    }

    #[inline]
    pub fn has_fault(&self, vertex: NodeIndex) -> bool {
        self.occupancy.clash_count(vertex) > 0
            || (self.stage != Stage::Sketch && !self[vertex].loose().is_empty())
    }

    pub fn pick_clash(&self, vertex: NodeIndex, rng: &mut fastrand::Rng) -> Option<NodeIndex> {
        let count = Some(self.occupancy.clash_count(vertex)).filter(|count| *count > 0)?;
        let (mut picked, mut skip, closed) = (None, rng.u32(..count), self.closed(vertex));
        self.occupancy.around(self[vertex].cell, |seen| {
            if seen.vertex != vertex && seen.clashes(closed) {
                picked = if skip == 0 { Some(seen.vertex) } else { picked };
                skip = skip.wrapping_sub(1);
            }
        });
        picked
    }
}
