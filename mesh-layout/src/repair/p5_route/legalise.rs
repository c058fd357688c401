//! From a sketch to a board without faults.
//!
//! Each round routes every loose edge and untangles. Where that fails there is too little room, so it makes
//! some and tries again. Nodes that are far enough apart can always be joined, since roads may cross. So the
//! rounds end in success unless pins or bounds forbid it, and tightening takes back the room not needed.

use mesh_core::Cell;

use crate::{
    graph::{
        Constraints, NodeIndex,
        board::{Congestion, Stage},
        router::Budget,
    },
    repair::{error::RepairError, search::Search},
};

const ROUNDS: u32 = 10;

/// The last rounds keep all the room that spreading made, instead of sketching again.
const ROUNDS_WITH_SKETCH: u32 = 7;

/// In the first rounds, a congestion cost alone is tried where few nodes are at fault.
const GENTLE_ROUNDS: u32 = 4;
const FEW: usize = 12;

/// With this many clashes, and one for every twelve nodes, routing on or untangling is a waste.
const HOPELESS: i64 = 300;

/// A board with more nodes than this gets too few steps for each to sketch a whole crowd again.
const LARGE: usize = 3000;

/// The steps that untangling may go without progress in the first round, beside some for each node.
const PATIENCE: u64 = 15_000;

impl Search<'_> {
    /// Routes every loose edge and clears every fault, or names the places whose faults resisted.
    pub(crate) fn legalise(&mut self) -> Result<(), RepairError> {
        let mut congestion = std::mem::take(&mut self.board.congestion);
        let mut fewest: Option<(usize, RepairError)> = None;
        let mut spreads = 0;
        let large = self.board.len() > LARGE;
        let few = FEW.max(self.board.len() / 400);
        if large && self.board.tally().clashes as usize > few && !self.board.mostly_at_home() {
            let faulty = self.faulty();
            self.spread(&faulty, 0);
            self.untangle(PATIENCE, Constraints::JUNCTION / 3, false)?;
        }
        for round in 0..ROUNDS {
            let clash = Constraints::JUNCTION + Constraints::JUNCTION / 3 * i64::from(round);
            let routed = self.route_all(clash.max(2 * Constraints::JUNCTION))?;
            let patience = (PATIENCE + self.board.len() as u64 * 10) << (round / 3);
            if routed && self.untangle(patience, clash, true)? {
                return Ok(());
            }
            let faulty = self.faulty();
            if fewest.as_ref().is_none_or(|(count, _)| faulty.len() < *count) {
                fewest = Some((faulty.len(), self.job.conflict(&self.board, &faulty)));
            }
            let cells: Vec<Cell> = faulty.iter().map(|vertex| self.board[*vertex].cell).collect();
            let crowded = faulty.len() > few || round >= GENTLE_ROUNDS;
            if crowded {
                self.spread(&faulty, spreads);
                spreads += 1;
            }
            // A sketch draws the map together again, which a crowd that is large or lasting cannot afford.
            let lasting = round >= GENTLE_ROUNDS - 1 && faulty.len() > 8 * few;
            if routed && round < ROUNDS_WITH_SKETCH && !lasting && !(large && crowded) {
                congestion = self.sketch_with_congestion(congestion, &cells, round)?;
            }
            if self.job.afford(&self.board, self.job.junction_limit()).is_err() {
                break;
            }
        }
        fewest.map_or(Ok(()), |(_, error)| Err(error))
    }

    /// Gives every loose edge a road, clashes or not. Stops and says so if that is hopeless.
    fn route_all(&mut self, clash: i64) -> Result<bool, RepairError> {
        self.board.enter(Stage::Routed);
        if self.board.tally().loose == 0 {
            return Ok(!self.is_hopeless());
        }
        let mut loose: Vec<_> = self.board.edges().filter(|(near, _)| !self.board.is_tight(*near)).collect();
        // Short roads have the fewest ways to go, so they choose first.
        loose.sort_by_cached_key(|(near, far)| {
            self.board[near.vertex()].cell.manhattan(self.board[far.vertex()].cell)
        });
        for (near, _) in loose {
            self.job.watch.check()?;
            if self.is_hopeless() {
                return Ok(false);
            }
            let budgets = [clash, 1].map(|clash| Budget { cost: i64::MAX / 2, clash, patience: 100 });
            if let Some(road) = budgets
                .into_iter()
                .find_map(|budget| self.router.route(&self.board, near, budget, &mut self.rng))
            {
                self.board.lay(near, &road);
                self.board.settle();
                self.board.commit();
            }
        }
        Ok(true)
    }

    fn is_hopeless(&self) -> bool {
        self.board.tally().clashes >= HOPELESS.max(self.board.len() as i64 / 12)
    }

    /// The nodes that have a fault, in order.
    fn faulty(&mut self) -> Vec<NodeIndex> {
        let Self { board, rng, .. } = self;
        board
            .vertices()
            .filter(|vertex| {
                (board.stage() != Stage::Sketch && !board[*vertex].loose().is_empty())
                    || board.pick_clash(*vertex, rng).is_some()
            })
            .collect()
    }

    /// Raises the congestion cost around some cells, rips up the roads there and sketches again.
    fn sketch_with_congestion(
        &mut self,
        mut congestion: Congestion,
        cells: &[Cell],
        round: u32,
    ) -> Result<Congestion, RepairError> {
        let mut troubled = Congestion::new(self.board.constraints.gap, self.board.len(), 0);
        if congestion.is_free() {
            congestion = troubled.clone();
        }
        troubled.raise(cells, 1);
        congestion.raise(cells, Congestion::RATE << round);
        congestion.lower_capacity();
        let inside: Vec<NodeIndex> =
            self.board.vertices().filter(|vertex| troubled.charges(self.board[*vertex].cell)).collect();
        for vertex in inside {
            self.board.rip_around(vertex);
        }
        self.board.congestion = congestion;
        self.board.rescore(Stage::Sketch);
        self.sketch(self.job.steps().sketch * 3 / 4)?;
        Ok(std::mem::take(&mut self.board.congestion))
    }
}
