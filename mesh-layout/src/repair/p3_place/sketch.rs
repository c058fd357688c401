//! Improving a sketch: annealing the cells of places and forks, with each road priced and not yet routed.

use crate::{
    graph::{Constraints, NodeIndex, board::Board},
    repair::{
        error::RepairError,
        search::{Search, Tolerance, moves::Give, schedule::is_costly},
    },
};

/// The temperature at the start and at the end.
const START_TEMPERATURE: i64 = Constraints::JUNCTION / 2;
const END_TEMPERATURE: i64 = Constraints::JUNCTION / 10;

/// The price of a clash at the start and at the end. It stays below a junction's, as most clear for free.
const CHEAP_CLASH: i64 = Constraints::JUNCTION / 10;
const DEAR_CLASH: i64 = Constraints::JUNCTION / 2;

impl Search<'_> {
    /// Clashes are allowed at a rising price, and then cleared where that costs no junction.
    pub fn sketch(&mut self, steps: u64) -> Result<(), RepairError> {
        let max_temperature = self.max_temperature();
        let mut schedule = self.schedule(steps, |board, vertex| {
            (is_costly(board, vertex) && !board[vertex].is_plain_junction()) || board.is_congested(vertex)
        });
        while let Some(vertex) = schedule.next(self)? {
            let temperature = schedule.between(self, START_TEMPERATURE, END_TEMPERATURE).min(max_temperature);
            let clash = schedule.between(self, CHEAP_CLASH, DEAR_CLASH);
            let start = self.board.mark();
            let tolerance = Tolerance { rise: self.thermal(temperature), clash, ceiling: i64::MAX };
            self.attempt(tolerance, |search| search.improve(vertex));
            if let Some((vertex, other)) = self.board.pick_fault(&mut self.rng) {
                let tolerance = Tolerance { rise: self.thermal(temperature), ..tolerance };
                let give = if self.chance(70) { Give::ROADS } else { self.any_give() };
                self.attempt(tolerance, |search| search.address(vertex, other, give));
            }
            self.refocus(start);
            self.board.commit();
        }
        let patience = 4000 + 30 * self.board.faults() as u64;
        self.untangle(patience, Constraints::JUNCTION / 3, false).map(drop)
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
