//! Simulated annealing with clashes allowed at a rising price (a penalty method).

use super::{Search, Tolerance, moves::Give, schedule::is_costly};
use crate::{
    graph::board::{Board, Stage},
    repair::error::RepairError,
};

/// The values at the start and at the end of one annealing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cooling {
    pub temperature: [i64; 2],
    pub clash: [i64; 2],
    /// The moves against clashes for each move against cost.
    pub clash_moves: u32,
}

impl Search<'_> {
    /// Spends about `steps` for each costly node.
    pub fn anneal(&mut self, steps: u64, cooling: Cooling) -> Result<(), RepairError> {
        let max_temperature = self.max_temperature();
        let mut schedule = self.schedule(steps, |board: &Board, vertex| {
            // The junctions in a sketch are those of the roads that were sound.
            is_costly(board, vertex) && !(board.stage() == Stage::Sketch && board[vertex].is_plain_junction())
        });
        while let Some(vertex) = schedule.next(self)? {
            let temperature = schedule.between(self, cooling.temperature).min(max_temperature);
            let clash = schedule.between(self, cooling.clash);
            let tolerance =
                |search: &mut Self| Tolerance { rise: search.thermal(temperature), clash, ceiling: i64::MAX };
            let (start, first) = (self.board.mark(), tolerance(self));
            self.attempt(first, |search| search.improve(vertex));
            for _ in 0..cooling.clash_moves {
                let Some((vertex, other)) = self.board.pick_fault(&mut self.rng) else { break };
                let give = if self.chance(70) { Give::ROADS } else { self.any_give() };
                let next = tolerance(self);
                self.attempt(next, |search| search.address(vertex, other, give));
            }
            self.refocus(start);
            self.board.commit();
        }
        Ok(())
    }
}
