//! From a sketch to a board without faults.
//!
//! Every loose edge is routed, clashes or not, and a search clears the clashes. Where there is too little room
//! for that, the nodes are spread apart. If the budget runs out first, the lattice gives a valid layout outright.

use mesh_core::Cell;

use super::lattice;
use crate::{
    graph::{
        Constraints, Graph, NodeIndex,
        board::{Board, Stage},
        router::Budget,
    },
    repair::{
        error::RepairError,
        job::Steps,
        search::{Search, anneal::Cooling},
    },
};

/// How often the nodes are spread. Each time doubles their distances.
const SPREADS: u32 = 6;

/// With this many clashes, and one for every few nodes, routing on or untangling is a waste.
const HOPELESS: i64 = 300;
const NODES_PER_CLASH: i64 = 6;

/// The steps that untangling may go without progress, beside some for each node.
const PATIENCE: u64 = 30_000;

/// The budget: some steps outright, and some for each node and each junction that the roads need.
struct Allowance(u64, u64);

/// Mending gives up early, since a fresh layout stands behind it. Under limits nothing does.
const MENDING: Allowance = Allowance(150_000, 60);
const FREE: Allowance = Allowance(1_500_000, 600);
const LIMITED: Allowance = Allowance(4_000_000, 1_500);

impl Search<'_> {
    /// Routes every loose edge and clears every fault, or names the places whose faults resisted.
    pub(crate) fn legalise(&mut self, steps: Steps) -> Result<(), RepairError> {
        let (job, constraints) = (self.job, self.board.constraints);
        let confined = self.board.vertices().filter(|vertex| self.board[*vertex].confined).count();
        let is_free = confined < 2 && job.world.rules().size.is_none() && constraints.gap > 1;
        let Allowance(outright, each) = if job.mending {
            MENDING
        } else if is_free {
            FREE
        } else {
            LIMITED
        };
        let roads = job.afford(&self.board, job.junction_limit())? as u64;
        let mut budget = outright + each * self.board.len() as u64 + FREE.1 * roads;
        let mut fewest: Option<Vec<NodeIndex>> = None;
        let mut refusal = None;
        for round in 0..=SPREADS {
            let deadline = self.work() + budget;
            let clash = Constraints::JUNCTION * i64::from(3 + round) / 3;
            if self.route_all(if round == 0 { 100 } else { 2 * clash }, deadline)? {
                budget = deadline.saturating_sub(self.work());
                if round == 0 && self.board.faults() > 0 {
                    let cooling = Cooling { temperature: [250, 80], clash: [100, 500], clash_moves: 6 };
                    self.anneal(steps.route, cooling)?;
                }
                let (start, patience) = (self.work(), PATIENCE + self.board.len() as u64 * 10);
                if self.untangle(patience << (round / 2), budget, clash, true)? {
                    return Ok(());
                }
                budget = budget.saturating_sub(self.work() - start);
            } else {
                budget = deadline.saturating_sub(self.work());
            }
            let faulty = Vec::from_iter(self.board.vertices().filter(|vertex| self.board.has_fault(*vertex)));
            if fewest.as_ref().is_none_or(|fewest| faulty.len() < fewest.len()) {
                refusal = Some(job.conflict(&self.board, &faulty));
                fewest = Some(faulty.clone());
            }
            if budget == 0 || round == SPREADS || job.afford(&self.board, job.junction_limit()).is_err() {
                break;
            }
            self.spread(&faulty, round);
        }
        if !job.mending && constraints.gap > 1 && self.move_to_lattice()? {
            return Ok(());
        }
        refusal.map_or(Ok(()), Err)
    }

    /// Gives every loose edge a road, clashes or not. Stops and says so if that is hopeless.
    fn route_all(&mut self, clash: i64, deadline: u64) -> Result<bool, RepairError> {
        self.board.enter(Stage::Routed);
        let mut loose: Vec<_> = self.board.edges().filter(|(near, _)| !self.board.is_tight(*near)).collect();
        // Short roads have the fewest ways to go, so they choose first.
        loose.sort_by_cached_key(|(near, far)| {
            self.board[near.vertex()].cell.manhattan(self.board[far.vertex()].cell)
        });
        for (near, _) in loose {
            self.job.watch.check()?;
            if self.is_hopeless() || self.work() > deadline {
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
        Ok(!self.is_hopeless())
    }

    fn is_hopeless(&self) -> bool {
        self.board.tally().clashes >= HOPELESS.max(self.board.len() as i64 / NODES_PER_CLASH)
    }

    /// Replaces the board by its drawing on the lattice, if that can be slid to where every node is in range.
    fn move_to_lattice(&mut self) -> Result<bool, RepairError> {
        let (constraints, mut graph) = (self.board.constraints, Graph::clone(&self.board));
        self.job.watch.check()?;
        lattice::draw(&mut graph, constraints);
        let Some(offsets) = constraints.slides(&graph) else { return Ok(false) };
        graph.translate(offsets.clamp(Cell::default()));
        self.job.afford(&graph, self.job.junction_limit())?;
        lattice::add_junctions(&mut graph, constraints);
        self.board = Board::new(graph, constraints, Stage::Routed);
        Ok(true)
    }
}
