//! Clearing clashes by moving whole row and column classes, one at a time: min-conflicts search with the breakout
//! method.
//!
//! A row class keeps to itself the cells from its first node to `maxGap` past its last, and so does a column
//! class. No two nodes clash exactly when no two classes of one axis share a cell. A link may be a cell too short
//! or too long for a while, which passes a push on from class to class. Each shared cell and each such link
//! that no move mends gets dearer, and a link that stays too long gets a junction.

mod classes;
mod lines;

use self::classes::Classes;
use crate::{
    graph::{Graph, board::Board},
    repair::{error::RepairError, search::Search},
};

/// Every cell around the nodes takes memory, so a map with more than this many for each node is left alone.
const CELLS_PER_NODE: u64 = 200;
const CELLS_OUTRIGHT: u64 = 1 << 20;

/// The weights decay after this many passes over the classes at fault.
const PASSES_PER_DECAY: u32 = 50;

/// A junction takes room too, and many make a knot worse. So about this many passes follow each before the next.
const PASSES_PER_JUNCTION: u64 = 300;

/// The search ends after this many passes without a new low in the classes at fault.
const PATIENCE: u32 = 30_000;

/// The budget counts this many nodes more than there are, which is enough for a small knot.
const FEWEST_NODES: u64 = 300;

impl Search<'_> {
    /// Spends up to `steps` for each node. It keeps the shape of every road, and takes no notice of homes. The
    /// board stays as it was unless that leaves fewer faults.
    pub fn separate_classes(&mut self, steps: u64, adds_junctions: bool) -> Result<(), RepairError> {
        let (constraints, nodes) = (self.board.constraints, self.board.len() as u64);
        let area = self.board.extent().filter(|_| self.board.tally().clashes > 0);
        let area = area.and_then(|extent| extent.grown(2 * constraints.gap).intersection(constraints.bounds));
        let most_cells = CELLS_OUTRIGHT + CELLS_PER_NODE * nodes;
        let Some(mut classes) =
            area.and_then(|area| Classes::new(&self.board, constraints, area, most_cells))
        else {
            return Ok(());
        };
        let budget = steps * (nodes + FEWEST_NODES);
        let (mut spent, mut passes, mut next_junction) =
            (0, 0_u32, if adds_junctions { 0 } else { u64::MAX });
        let (mut active, mut fewest, mut last_low) = (Vec::new(), usize::MAX, 0);
        while spent < budget && classes.take_active(&mut active) {
            // The number at fault rises and falls, so a search that will not finish ends at a low.
            let is_ending = spent > budget - budget / 4 || passes - last_low > PATIENCE;
            if is_ending && active.len() <= fewest + fewest / 2 {
                break;
            } else if active.len() < fewest {
                (fewest, last_low) = (active.len(), passes);
            }
            for &class in &active {
                if classes.visit(class, spent >= next_junction, &mut self.rng) {
                    next_junction = spent + PASSES_PER_JUNCTION * active.len() as u64;
                }
                spent += 1;
            }
            passes += 1;
            if passes.is_multiple_of(PASSES_PER_DECAY) {
                self.job.watch.check()?;
                classes.decay();
            }
        }
        self.board.work += spent;
        let mut graph = Graph::clone(&self.board);
        classes.write(&mut graph);
        let mut board = Board::new(graph, constraints, self.board.stage());
        let faults = |board: &Board| board.tally().clashes + board.tally().loose;
        if faults(&board) < faults(&self.board) {
            board.work += self.board.work;
            self.board = board;
        }
        Ok(())
    }
}
