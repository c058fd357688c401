//! Improving a sketch: annealing the cells of places and forks, with each road priced and not yet routed.

use crate::{
    graph::{Constraints, NodeIndex, board::Board},
    repair::{
        error::RepairError,
        search::{Search, Tolerance, anneal::Cooling, moves::Give},
    },
};

/// In a smaller part, annealing moves whole branches out of a knot.
const LARGE: usize = 1000;

/// The steps for each node that separating the classes may take.
const CLASS_STEPS: u64 = 150;

/// A clash stays cheaper than a junction, as most clear for free.
const COOLING: Cooling = Cooling {
    temperature: [Constraints::JUNCTION * 4 / 3, Constraints::JUNCTION * 4 / 15],
    clash: [Constraints::JUNCTION / 15, Constraints::JUNCTION * 17 / 30],
    clash_moves: 1,
};

impl Search<'_> {
    /// Clashes are allowed at a rising price, and then cleared where that costs no junction.
    pub fn sketch(&mut self, steps: u64) -> Result<(), RepairError> {
        if !self.job.mending && (self.board.tally().loose == 0 || self.board.len() > LARGE) {
            self.separate_classes(CLASS_STEPS, false)?;
        }
        self.anneal(steps, COOLING)?;
        // Roads will stir a sketch up again, so only one that has none is worth clearing to the end.
        let patience =
            if self.board.tally().loose > 0 { 4000 } else { 8000 } + 30 * self.board.faults() as u64;
        let budget = 100_000 + self.board.len() as u64 * if self.job.mending { 30 } else { 300 };
        self.untangle(patience, budget, Constraints::JUNCTION / 3, false).map(drop)
    }

    /// Shortens loose bridges, by moves that cause no clash and leave every other edge as it is.
    pub fn sketch_bridges(&mut self, steps: u64) -> Result<(), RepairError> {
        let has_loose_edge = |board: &Board, vertex: NodeIndex| !board[vertex].loose().is_empty();
        let mut schedule = self.schedule(steps, has_loose_edge);
        self.only_bridges = true;
        while let Some(vertex) = schedule.next(self)? {
            let start = self.board.mark();
            let tolerance = Tolerance { rise: 0, clash: 4 * Constraints::JUNCTION, ceiling: i64::MAX };
            self.attempt(tolerance, |search| search.improve(vertex));
            self.refocus(start);
            self.board.commit();
        }
        self.only_bridges = false;
        Ok(())
    }

    /// Mends the loose edges of each place that can do so by moving alone. Where a few places have strayed
    /// from a sound map that is the whole repair, and annealing would only stir up their neighbours.
    pub fn snap_back(&mut self) {
        let strayed = |vertex: &NodeIndex| {
            self.board[*vertex].home.is_some() && !self.board[*vertex].loose().is_empty()
        };
        let mut strays: Vec<NodeIndex> = self.board.vertices().filter(strayed).collect();
        strays.sort_by_key(|vertex| self.board[*vertex].tight.len());
        for vertex in strays {
            let lengths = 1..=self.board.constraints.gap.min(8);
            let dockings = self
                .board
                .edges_at(vertex)
                .flat_map(|(_, far)| lengths.clone().map(move |length| (far, length)));
            for (far, length) in dockings {
                let offset =
                    self.board[far.vertex()].cell + far.side().offset(length) - self.board[vertex].cell;
                let start = self.board.mark();
                let tolerance =
                    Tolerance { rise: -1, clash: Constraints::JUNCTION, ceiling: start.tally.cost };
                let moved = self.attempt(tolerance, |search| search.shift(vertex, offset, None, Give::ALL));
                if moved && !self.board[vertex].loose().is_empty() {
                    self.board.undo(start);
                }
                self.board.commit();
            }
        }
    }
}
