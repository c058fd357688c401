//! How long a search runs: a budget of steps, spent in rounds over the nodes that are worth a move.

use super::Search;
use crate::{
    graph::{
        Kind, NodeIndex,
        board::{Board, Mark},
    },
    random::Draw,
    repair::error::RepairError,
};

/// Past this many nodes in focus, each gets a smaller share of steps, down to [`LEAST_SHARE`].
const CROWD: u64 = 100;

/// The smallest share, as a divisor. It keeps the cost of a large world linear.
const LEAST_SHARE: u64 = 16;

pub(crate) struct Schedule {
    start: u64,
    budget: u64,
    worthwhile: fn(&Board, NodeIndex) -> bool,
    /// What is left of this round.
    round: Vec<NodeIndex>,
}

impl Schedule {
    /// A value on the way from `first` to `last`, by how much of the budget is spent.
    pub fn between(&self, search: &Search, [first, last]: [i64; 2]) -> i64 {
        first
            + (last - first) * (search.work() - self.start).min(self.budget) as i64
                / self.budget.max(1) as i64
    }

    /// The next node to try a move at, until the budget is spent or no node is worth one.
    pub fn next(&mut self, search: &mut Search) -> Result<Option<NodeIndex>, RepairError> {
        while search.work() < self.start + self.budget {
            match self.round.pop() {
                Some(vertex) if (self.worthwhile)(&search.board, vertex) => return Ok(Some(vertex)),
                Some(_) => {}
                None => {
                    search.job.watch.check()?;
                    search.focus.sort_unstable();
                    search.focus.dedup();
                    search.focus.retain(|vertex| (self.worthwhile)(&search.board, *vertex));
                    if search.focus.is_empty() {
                        break;
                    }
                    self.round.extend(&search.focus);
                    search.rng.permute(&mut self.round);
                }
            }
        }
        Ok(None)
    }
}

impl Search<'_> {
    /// A schedule with about `steps` for each node that is worthwhile now.
    pub(crate) fn schedule(&mut self, steps: u64, worthwhile: fn(&Board, NodeIndex) -> bool) -> Schedule {
        self.focus = self.board.vertices().filter(|vertex| worthwhile(&self.board, *vertex)).collect();
        let nodes = self.focus.len() as u64;
        let budget = steps * nodes.min(CROWD + nodes / LEAST_SHARE);
        Schedule { start: self.work(), budget, worthwhile, round: Vec::new() }
    }

    /// A temperature that shakes sound places off their cells costs more than it finds.
    pub(crate) fn max_temperature(&self) -> i64 {
        if self.board.mostly_at_home() { self.board.constraints.move_cost * 2 / 5 } else { i64::MAX }
    }

    /// Brings the nodes that changed since a mark into focus.
    pub(crate) fn refocus(&mut self, since: Mark) {
        self.focus.extend(self.board.touched(since));
    }
}

/// Whether a move at this node could save anything.
pub(crate) fn is_costly(board: &Board, vertex: NodeIndex) -> bool {
    let node = &board[vertex];
    // A move rips up a stretch of road, so the middle of a long straight one is covered from its ends.
    let mid_road =
        || node.runs_straight() && board.edges_at(vertex).all(|(_, far)| board[far.vertex()].runs_straight());
    // A place that has gone far is no more likely to get home than to land on any other cell.
    let near_home = node.is_displaced()
        && node
            .home
            .is_some_and(|home| home.chebyshev(node.cell) <= 3 * board.constraints.gap.unsigned_abs());
    node.disturbed
        && (!node.loose().is_empty()
            || near_home
            || board.is_at_sea(vertex)
            || (node.kind == Kind::Junction && !mid_road()))
}
