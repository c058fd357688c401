//! Finding a fault to work on, without a search of the whole board.

use super::{Board, Stage};
use crate::graph::{Kind, NodeIndex};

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
        if self.faults() == 0 {
            return None;
        }
        let mut searched_all = false;
        loop {
            if self.suspects.is_empty() {
                debug_assert!(!searched_all, "the score counts a fault that no node has");
                if std::mem::replace(&mut searched_all, true) {
                    return None;
                }
                // An undo can bring back a fault whose nodes have been struck off.
                (0..self.len()).for_each(|index| self.suspect(NodeIndex::new(index)));
            }
            let index = rng.usize(..self.suspects.len());
            let vertex = self.suspects[index];
            let other = self.pick_clash(vertex, rng);
            if other.is_some() || (self.stage != Stage::Sketch && !self[vertex].loose().is_empty()) {
                return Some((vertex, other));
            }
            self.listed[vertex.index()].suspect = false;
            self.suspects.swap_remove(index);
        }
    }

    pub fn pick_clash(&self, vertex: NodeIndex, rng: &mut fastrand::Rng) -> Option<NodeIndex> {
        let (mut picked, mut count) = (None, 0);
        if self[vertex].kind != Kind::Spare {
            let closed = self.closed(vertex);
            self.occupancy.around(self[vertex].cell, |seen| {
                if seen.vertex != vertex && seen.clashes(closed) {
                    count += 1;
                    picked = if rng.u32(..count) == 0 { Some(seen.vertex) } else { picked };
                }
            });
        }
        picked
    }
}
