//! Removing faults: focused Metropolis search, which only ever tries moves against a fault that exists.
//!
//! Each move that fails to help heats the two nodes of its clash, which makes their clashes dearer. So a
//! stubborn clash is passed on to cooler nodes until it reaches room, and junctions are bought only where
//! that has failed too.

use super::{Search, Tolerance, moves::Give};
use crate::{
    graph::{Spot, Terms},
    repair::error::RepairError,
};

/// What one fruitless move adds to the price of a node's clashes.
const HEAT: u16 = 6;

/// Below this heat only small shifts are tried. They clear most clashes, at a third of the work.
const STUBBORN: i64 = 200;

/// After this many fruitless moves for each hot node, all cool by a tenth.
const HEATINGS_PER_COOLING: usize = 20;

impl Search<'_> {
    /// Works until no fault is left, or about `patience` steps pass without a new low in their number.
    /// With `pays`, it may add junctions. Says whether it succeeded.
    pub(crate) fn untangle(&mut self, patience: u64, clash: i64, pays: bool) -> Result<bool, RepairError> {
        let (mut fewest, mut deadline) = (i64::MAX, 0);
        let (mut hot, mut heatings) = (Vec::new(), 0);
        while let Some((spot, other)) = self.board.pick_fault(&mut self.rng) {
            let faults = self.board.faults();
            if faults < fewest {
                // Giving up means making room all round, which is a waste when the end is near.
                let last_few = patience * if pays { 16 } else { 32 } / faults as u64;
                (fewest, deadline) = (faults, self.work() + patience + last_few);
            } else if self.work() > deadline {
                break;
            }
            let heat = i64::from(self.board[spot].heat);
            let tolerance = Tolerance {
                rise: self.thermal(clash * if pays { 18 } else { 30 } / 100),
                clash: clash + if other.is_none() { heat } else { 0 },
                ceiling: if pays { i64::MAX } else { self.board.tally().cost + Terms::JUNCTION / 2 },
            };
            let give = match heat {
                _ if pays && heat > 0 => self.any_give(),
                ..STUBBORN => Give::LIGHT,
                _ => Give::ROADS,
            };
            self.attempt(tolerance, |search| search.address(spot, other, give));
            if self.board.faults() >= faults {
                [Some(spot), other].into_iter().flatten().for_each(|spot| self.heat(spot, &mut hot));
                heatings += 1;
            }
            if heatings > hot.len() * HEATINGS_PER_COOLING {
                heatings = 0;
                self.job.watch.check()?;
                self.cool(&mut hot, |heat| heat - heat.div_ceil(10));
            }
            self.board.settle();
            self.board.commit();
        }
        self.cool(&mut hot, |_| 0);
        self.board.settle();
        self.board.commit();
        Ok(self.board.faults() == 0)
    }

    fn heat(&mut self, spot: Spot, hot: &mut Vec<Spot>) {
        let node = self.board.lift(spot);
        hot.extend((node.heat == 0).then_some(spot));
        node.heat = node.heat.saturating_add(HEAT);
    }

    fn cool(&mut self, hot: &mut Vec<Spot>, cooled: impl Fn(u16) -> u16) {
        hot.sort_unstable();
        hot.dedup();
        hot.retain(|spot| {
            let node = self.board.lift(*spot);
            node.heat = cooled(node.heat);
            node.heat > 0
        });
    }
}
