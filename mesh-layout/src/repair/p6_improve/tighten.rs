//! Making a board cheaper: annealing over its junctions and displaced places.

use crate::{
    graph::{Constraints, NodeIndex},
    repair::{
        error::RepairError,
        search::{Search, Tolerance, moves::Give, schedule::is_costly},
    },
};

/// The temperatures at the start and at the end. Roads between pins cannot draw together, and gain less from noise.
const COOLING: [i64; 2] = [Constraints::JUNCTION * 14 / 15, Constraints::JUNCTION * 7 / 30];
const HELD_COOLING: [i64; 2] = [Constraints::JUNCTION / 2, 0];

/// The price of a clash in the first move of an episode, so that saving a junction may cause about four.
const KICK_CLASH: i64 = Constraints::JUNCTION * 2 / 9;

/// The moves that an episode may spend on clashes if its first move saved something, and if it did not.
const STEPS_FOR_A_GAIN: i32 = 40;
const STEPS_FOR_NO_GAIN: i32 = 6;

/// The moves that it earns by clearing a clash.
const STEPS_FOR_A_CLASH: i32 = 4;

/// The longest way back to the best board that is kept, in changed nodes.
const MEMORY: usize = 1 << 18;

impl Search<'_> {
    /// Anneals a board that has no fault. Every state on the way has none, and it ends on the best.
    /// It stops early at a cost of `least`.
    pub fn tighten(&mut self, steps: u64, least: i64) -> Result<(), RepairError> {
        let mut schedule = self.schedule(steps, is_costly);
        let cooling = if self.board.is_held() { HELD_COOLING } else { COOLING };
        let [first, last] = cooling.map(|temperature| temperature.min(self.max_temperature()));
        let mut best = self.board.mark();
        while best.tally.cost > least
            && let Some(vertex) = schedule.next(self)?
        {
            self.episode(vertex, schedule.between(self, [first, last]));
            if self.board.tally().cost < best.tally.cost || self.board.touched(best).len() > MEMORY {
                self.board.commit();
                best = self.board.mark();
            }
        }
        self.board.undo(best);
        Ok(())
    }

    /// Makes one move that may cause clashes, then tries to clear them. If it cannot, it undoes it all.
    fn episode(&mut self, vertex: NodeIndex, temperature: i64) {
        let start = self.board.mark();
        let ceiling = start.tally.cost + self.thermal(temperature);
        let rise = ceiling - start.tally.cost + self.thermal(Constraints::JUNCTION / 6);
        if !self.attempt(Tolerance { rise, clash: KICK_CLASH, ceiling }, |search| search.improve(vertex)) {
            return;
        }
        let mut steps =
            if self.board.tally().cost < start.tally.cost { STEPS_FOR_A_GAIN } else { STEPS_FOR_NO_GAIN };
        let mut fewest = self.board.faults();
        while let Some((vertex, other)) = self.board.pick_fault(&mut self.rng).filter(|_| steps > 0) {
            let tolerance = Tolerance {
                rise: self.thermal(Constraints::JUNCTION * 3 / 10),
                clash: Constraints::JUNCTION,
                ceiling,
            };
            self.attempt(tolerance, |search| search.address(vertex, other, Give::ROADS));
            steps += if self.board.faults() < fewest { STEPS_FOR_A_CLASH } else { -1 };
            fewest = fewest.min(self.board.faults());
        }
        if self.board.faults() > 0 {
            self.board.undo(start);
        }
        self.refocus(start);
    }
}
