//! Improving a sketch: annealing the cells of places and forks, with each road priced and not yet routed.

use crate::{
    graph::{Spot, Terms, board::Board},
    repair::{
        error::RepairError,
        search::{Search, Tolerance, moves::Give, schedule::is_costly},
    },
};

/// The temperature at the start and at the end.
const HOT: i64 = Terms::JUNCTION / 2;
const COLD: i64 = Terms::JUNCTION / 10;

/// The price of a clash at the start and at the end. It stays below a junction's, as most clear for free.
const CHEAP_CLASH: i64 = Terms::JUNCTION / 10;
const DEAR_CLASH: i64 = Terms::JUNCTION / 2;

impl Search<'_> {
    /// Clashes are allowed at a rising price, and then cleared where that costs no junction.
    pub fn sketch(&mut self, steps: u64) -> Result<(), RepairError> {
        let hottest = self.hottest();
        let mut schedule = self.schedule(steps, |board, spot| {
            (is_costly(board, spot) && !board[spot].is_plain_junction()) || board.pays_rent(spot)
        });
        while let Some(spot) = schedule.next(self)? {
            let temperature = schedule.between(self, HOT, COLD).min(hottest);
            let clash = schedule.between(self, CHEAP_CLASH, DEAR_CLASH);
            let start = self.board.mark();
            let tolerance = Tolerance { rise: self.thermal(temperature), clash, ceiling: i64::MAX };
            self.attempt(tolerance, |search| search.improve(spot));
            if let Some((spot, other)) = self.board.pick_fault(&mut self.rng) {
                let tolerance = Tolerance { rise: self.thermal(temperature), ..tolerance };
                let give = if self.chance(70) { Give::ROADS } else { self.any_give() };
                self.attempt(tolerance, |search| search.address(spot, other, give));
            }
            self.refocus(start);
            self.board.commit();
        }
        let patience = 4000 + 30 * self.board.faults() as u64;
        self.untangle(patience, Terms::JUNCTION / 3, false).map(drop)
    }

    /// Shortens loose bridges, by moves that cause no clash and leave every other edge as it is.
    pub fn sketch_bridges(&mut self, steps: u64) -> Result<(), RepairError> {
        let has_loose_edge = |board: &Board, spot: Spot| !board[spot].loose().is_empty();
        let mut schedule = self.schedule(steps, has_loose_edge);
        self.only_bridges = true;
        while let Some(spot) = schedule.next(self)? {
            let start = self.board.mark();
            let tolerance = Tolerance { rise: 0, clash: 4 * Terms::JUNCTION, ceiling: i64::MAX };
            self.attempt(tolerance, |search| search.improve(spot));
            self.refocus(start);
            self.board.commit();
        }
        self.only_bridges = false;
        Ok(())
    }

    /// Mends the loose edges of each place that can do so by moving alone. Where a few places have strayed
    /// from a sound map that is the whole repair, and annealing would only stir up their neighbours.
    pub fn snap_back(&mut self) {
        let strayed = |spot: &Spot| self.board[*spot].home.is_some() && !self.board[*spot].loose().is_empty();
        let mut strays: Vec<Spot> = self.board.spots().filter(strayed).collect();
        strays.sort_by_key(|spot| self.board[*spot].tight.len());
        for spot in strays {
            let lengths = 1..=self.board.terms.gap.min(8);
            let berths = self
                .board
                .edges_at(spot)
                .flat_map(|(_, far)| lengths.clone().map(move |length| (far, length)));
            for (far, length) in berths {
                let offset = self.board[far.spot()].cell + far.side().offset(length) - self.board[spot].cell;
                let start = self.board.mark();
                let tolerance = Tolerance { rise: -1, clash: Terms::JUNCTION, ceiling: start.tally.cost };
                let moved = self.attempt(tolerance, |search| search.shift(spot, offset, None, Give::ALL));
                if moved && !self.board[spot].loose().is_empty() {
                    self.board.undo(start);
                }
                self.board.commit();
            }
        }
    }
}
