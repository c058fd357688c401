//! Removing faults: focused Metropolis search, which only ever tries moves against a fault that exists.
//!
//! Each move that fails to help raises the weight of its two nodes, as in the breakout method. So a
//! stubborn clash is passed on to lighter nodes until it reaches room, and junctions are bought only where
//! that has failed too.

use super::{Search, Tolerance, moves::Give};
use crate::{
    graph::{Constraints, NodeIndex},
    repair::error::RepairError,
};

/// What one fruitless move adds to the price of a node's clashes.
const WEIGHT_STEP: u16 = 6;

/// Below this weight only small shifts are tried. They clear most clashes, at a third of the work.
const STUBBORN: i64 = 200;

/// After this many fruitless moves for each weighted node, all weights decay by a tenth.
const FAILURES_PER_DECAY: usize = 20;

/// Once this many nodes have changed since the best board, the way back to it is forgotten.
const MEMORY: usize = 1 << 16;

impl Search<'_> {
    /// Works until no fault is left, or about `patience` steps pass without a new low in their number,
    /// or the budget is spent.
    /// With `pays`, it may add junctions. Says whether it succeeded.
    pub(crate) fn untangle(
        &mut self,
        patience: u64,
        budget: u64,
        clash: i64,
        pays: bool,
    ) -> Result<bool, RepairError> {
        let (mut fewest, mut deadline, end) = (i64::MAX, 0, self.work() + budget);
        let (mut weighted, mut failures) = (Vec::new(), 0);
        let mut best = self.board.mark();
        while let Some((vertex, other)) = self.board.pick_fault(&mut self.rng) {
            let faults = self.board.faults();
            if faults < fewest {
                self.board.commit();
                best = self.board.mark();
                // Giving up means making room all round, which is a waste when the end is near.
                let last_few = patience * if pays { 16 } else { 32 } / faults as u64;
                (fewest, deadline) = (faults, self.work() + patience + last_few);
            }
            if self.work() > deadline.min(end) {
                break;
            }
            if self.board.touched(best).len() > MEMORY {
                self.board.commit();
                best = self.board.mark();
            }
            let clash_weight = i64::from(self.board[vertex].clash_weight);
            let tolerance = Tolerance {
                rise: self.thermal(clash * if pays { 18 } else { 30 } / 100),
                clash: clash + if other.is_none() { clash_weight } else { 0 },
                ceiling: if pays { i64::MAX } else { self.board.tally().cost + Constraints::JUNCTION / 2 },
            };
            let give = match clash_weight {
                _ if pays && clash_weight > 0 => self.any_give(),
                ..STUBBORN => Give::LIGHT,
                _ => Give::ROADS,
            };
            self.attempt(tolerance, |search| search.address(vertex, other, give));
            if self.board.faults() >= faults {
                [Some(vertex), other]
                    .into_iter()
                    .flatten()
                    .for_each(|vertex| self.raise_weight(vertex, &mut weighted));
                failures += 1;
            }
            if failures > weighted.len().min(8 * faults as usize + 8) * FAILURES_PER_DECAY {
                failures = 0;
                self.job.watch.check()?;
                self.decay(&mut weighted, |clash_weight| clash_weight - clash_weight.div_ceil(10));
            }
            self.board.settle();
        }
        if self.board.faults() > best.tally.faults(self.board.stage()) {
            self.board.undo(best);
        }
        self.decay(&mut weighted, |_| 0);
        self.board.settle();
        self.board.commit();
        Ok(self.board.faults() == 0)
    }

    fn raise_weight(&mut self, vertex: NodeIndex, weighted: &mut Vec<NodeIndex>) {
        let node = self.board.lift(vertex);
        weighted.extend((node.clash_weight == 0).then_some(vertex));
        node.clash_weight = node.clash_weight.saturating_add(WEIGHT_STEP);
    }

    fn decay(&mut self, weighted: &mut Vec<NodeIndex>, decayed: impl Fn(u16) -> u16) {
        weighted.sort_unstable();
        weighted.dedup();
        // Nodes of no weight stay on the list, since going back may restore one.
        for &vertex in weighted.iter() {
            if self.board[vertex].clash_weight > 0 {
                let node = self.board.lift(vertex);
                node.clash_weight = decayed(node.clash_weight);
            }
        }
    }
}
