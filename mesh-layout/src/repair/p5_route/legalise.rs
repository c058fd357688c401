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

/// How often the nodes are spread. Each time reaches twice as far.
const SPREADS: u32 = 6;

/// With this many clashes, and one for every few nodes, routing on or untangling is a waste.
const HOPELESS: i64 = 300;
const NODES_PER_CLASH: i64 = 12;

/// The steps that untangling may go without progress, beside some for each node.
const PATIENCE: u64 = 30_000;

/// The search for a large board may fail once more for each this many nodes before they are spread.
const NODES_PER_FAILURE: usize = 1500;

/// About how many steps one turn at moving classes takes on a board of middling size.
const CLASS_STEPS: u64 = 100_000;

/// The steps that laying a road may take for each of its junctions.
const ROUTING: u64 = 500;

/// After spreading, clashes start dear, or the board would draw together again.
const FIRST_COOLING: Cooling = Cooling { temperature: [250, 80], clash: [100, 500], clash_moves: 6 };
const LATER_COOLING: Cooling = Cooling { temperature: [150, 80], clash: [400, 1000], clash_moves: 6 };

/// The budget of one round: some steps outright, and some for each node and each junction that the roads need.
struct Allowance(u64, u64);

/// Fewer nodes and junctions than this get only their share of the outright steps.
const SMALL: u64 = 30;

/// Mending gives up early, since a fresh layout stands behind it. Under limits nothing does.
const MENDING: Allowance = Allowance(100_000, 30);
const FREE: Allowance = Allowance(400_000, 300);
const LIMITED: Allowance = Allowance(600_000, 600);

impl Search<'_> {
    /// Routes every loose edge and clears every fault, or names the places whose faults resisted.
    pub(crate) fn legalise(&mut self, steps: Steps) -> Result<(), RepairError> {
        let (job, constraints) = (self.job, self.board.constraints);
        let is_free = !self.board.is_held() && !constraints.has_size && constraints.gap > 1;
        let Allowance(outright, each) = if job.mending {
            MENDING
        } else if is_free {
            FREE
        } else {
            LIMITED
        };
        let roads = job.afford(&self.board, job.junction_limit())? as u64;
        // Each round has a share of its own, or a near miss would lead straight to the lattice.
        let size = self.board.len() as u64 + roads;
        let share = outright * size.min(SMALL) / SMALL + each * size;
        let mut budget = share + ROUTING * roads;
        let mut fewest: Option<Vec<NodeIndex>> = None;
        let mut refusal = None;
        for round in 0..=SPREADS {
            let clash = Constraints::JUNCTION * i64::from(3 + round) / 3;
            let mut deadline = self.work() + budget;
            if self.route_all(if round == 0 && !job.mending { clash / 2 } else { 2 * clash }, deadline)? {
                let moves_classes = !job.mending || round > 0;
                if moves_classes {
                    self.move_classes()?;
                }
                // Annealing has a budget of its own.
                let before = self.work();
                if self.board.faults() > 0 && (roads > 0 || round > 0) {
                    let (steps, cooling) = if round == 0 {
                        (steps.route, FIRST_COOLING)
                    } else {
                        (steps.route / 3, LATER_COOLING)
                    };
                    self.anneal(steps, cooling)?;
                }
                deadline += self.work() - before;
                if self.clear_faults(clash, deadline, moves_classes)? {
                    return Ok(());
                }
            }
            budget = deadline.saturating_sub(self.work()) + share;
            let faulty = Vec::from_iter(self.board.vertices().filter(|vertex| self.board.has_fault(*vertex)));
            if fewest.as_ref().is_none_or(|fewest| faulty.len() < fewest.len()) {
                refusal = Some(job.conflict(&self.board, &faulty));
                fewest = Some(faulty.clone());
            }
            let is_lost = is_free && round >= 2 && faulty.len() as i64 > HOPELESS;
            if is_lost || round == SPREADS || job.afford(&self.board, job.junction_limit()).is_err() {
                break;
            }
            if !self.spread(&faulty, round) {
                break;
            }
        }
        if !job.mending && constraints.gap > 1 && self.move_to_lattice()? {
            return Ok(());
        }
        refusal.map_or(Ok(()), Err)
    }

    /// Moves classes, if `moves_classes`, and single nodes in turn, for as long as the faults get fewer. Each
    /// search mends what the other cannot. Says whether none is left.
    fn clear_faults(&mut self, clash: i64, deadline: u64, moves_classes: bool) -> Result<bool, RepairError> {
        let (mut fewest, mut failures) = (i64::MAX, 0);
        let patience = PATIENCE + self.board.len() as u64 * 10;
        while self.board.faults() > 0
            && failures <= self.board.len() / NODES_PER_FAILURE
            && self.work() < deadline
        {
            if moves_classes {
                self.move_classes()?;
            }
            self.untangle(patience, deadline.saturating_sub(self.work()), clash, true)?;
            failures += usize::from(self.board.faults() >= fewest - fewest / 8);
            fewest = fewest.min(self.board.faults());
        }
        Ok(self.board.faults() == 0)
    }

    fn move_classes(&mut self) -> Result<(), RepairError> {
        self.separate_classes((CLASS_STEPS / (self.board.len() as u64 + 1)).clamp(10, 100), true)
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
