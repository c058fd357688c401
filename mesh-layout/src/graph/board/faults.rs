//! Finding a fault to work on, without a search of the whole board.

use super::{Board, Stage};
use crate::graph::{Kind, Spot};

impl Board<'_> {
    /// Clashes and, once routing has begun, loose edges.
    #[inline]
    pub fn faults(&self) -> i64 {
        self.tally.faults(self.stage)
    }

    #[inline]
    pub fn suspect(&mut self, spot: Spot) {
        if !std::mem::replace(&mut self.listed[spot.index()].suspect, true) {
            self.suspects.push(spot);
        }
    }

    /// A node that has a fault, with the node that it clashes with if that is the fault.
    pub fn pick_fault(&mut self, rng: &mut fastrand::Rng) -> Option<(Spot, Option<Spot>)> {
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
                (0..self.len()).for_each(|index| self.suspect(Spot::new(index)));
            }
            let index = rng.usize(..self.suspects.len());
            let spot = self.suspects[index];
            let other = self.pick_clash(spot, rng);
            if other.is_some() || (self.stage != Stage::Sketch && !self[spot].loose().is_empty()) {
                return Some((spot, other));
            }
            self.listed[spot.index()].suspect = false;
            self.suspects.swap_remove(index);
        }
    }

    pub fn pick_clash(&self, spot: Spot, rng: &mut fastrand::Rng) -> Option<Spot> {
        let (mut picked, mut count) = (None, 0);
        if self[spot].kind != Kind::Spare {
            let closed = self.closed(spot);
            self.sight.around(self[spot].cell, |seen| {
                if seen.spot != spot && seen.clashes(closed) {
                    count += 1;
                    picked = if rng.u32(..count) == 0 { Some(seen.spot) } else { picked };
                }
            });
        }
        picked
    }
}
