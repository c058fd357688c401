//! The driver for one part under probe rules, which is laid out as if it were alone on the grid.
//!
//! Leaves true: every node of the part is placed, every edge is tight and no two nodes clash.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::{
    graph::{
        Constraints, Graph,
        board::{Board, Stage},
    },
    repair::{
        error::RepairError,
        job::{Job, Steps},
        options::Effort,
        p2_align::align,
        search::Search,
    },
};

/// Past this size a part is searched from one start only. Good and bad luck even out in it.
const LARGE: usize = 2000;

/// The parts of a world share its budget for waves, and a world under this size has only part of one.
const FULL_SIZE: usize = 150;

/// The most waves in all, and for each junction by which a part is above its bound.
const MOST_WAVES: u64 = 32;
const WAVES_PER_JUNCTION: i64 = 5;

/// Waves are for closing a gap to the bound of at most this many junctions. Past that, `Effort::Best` has them.
const NEAR: i64 = 16;

/// One part, before it is laid out.
pub(crate) struct Part<'p> {
    pub graph: &'p (dyn Fn() -> Graph + Sync),
    /// The fewest junctions that it can have.
    pub bound: &'p (dyn Fn() -> usize + Sync),
    pub index: usize,
    /// The junctions that all parts have asked for.
    pub spent: &'p AtomicUsize,
}

/// Lays out one part. Which of its edges bend is settled early and matters most, so it is tried from several
/// starts, in waves, until it meets its bound or the budget is spent.
pub(crate) fn place<'a>(job: Job<'a>, part: &Part) -> Result<Board<'a>, RepairError> {
    let seed = |start: u64| job.seed((part.index as u64) << 8 | start);
    let aligned = |start: u64| {
        let mut graph = (part.graph)();
        align(&mut graph, job.constraints, &mut fastrand::Rng::with_seed(seed(start)));
        let mut search = Search::new(job, Board::new(graph, job.constraints, Stage::Sketch), seed(start));
        search.snap_back();
        search
    };
    let first = aligned(0);
    let (size, has_roads) = (first.board.len(), first.board.tally().loose > 0);
    if job.mending && first.board.is_mostly_at_fault() {
        return Err(job.conflict(&first.board, &[]));
    }
    let least = || Constraints::JUNCTION * (part.bound)() as i64;
    let solve = |mut search: Search<'a>, start: u64, steps: Steps| {
        search.sketch(steps.sketch)?;
        let needed = job.afford(&search.board, job.junction_limit())?;
        let spent = if start == 0 { part.spent.fetch_add(needed, Relaxed) } else { 0 };
        job.afford(&search.board, job.junction_limit().saturating_sub(spent))?;
        search.finish(steps, if needed > 0 { least() } else { 0 })
    };
    let cost = |result: &Result<Search, RepairError>| {
        result.as_ref().map_or(i64::MAX, |search| search.board.tally().cost)
    };
    let work = |result: &Result<Search, RepairError>| result.as_ref().map_or(u64::MAX, Search::work);

    // 1. The first wave. A part that seems to need no road most often does not.
    let mut steps = job.steps();
    let (mut best, second) = match has_roads && size <= LARGE {
        true => rayon::join(|| solve(first, 0, steps), || Some(solve(aligned(1), 1, steps))),
        false => (solve(first, 0, steps), None),
    };
    let mut spent = work(&best);
    if let Some(second) = second.filter(|_| !matches!(best, Err(RepairError::TooManyJunctions { .. }))) {
        best = std::cmp::min_by_key(best, second, cost);
    }

    // 2. If that was quick, longer waves. Each tightens the best board again, and beside that makes a sketch
    // from it or from a new start.
    let share = (3 * size as u64).min(job.world.len().max(FULL_SIZE) as u64);
    let budget = if job.mending { 0 } else { steps.waves * share / job.world.len().max(FULL_SIZE) as u64 };
    for wave in 1..if spent > budget / 4 { 0 } else { MOST_WAVES } {
        let is_near = || {
            let above = (cost(&best) - least()) / Constraints::JUNCTION;
            (above <= NEAR || job.options.effort == Effort::Best) && above * WAVES_PER_JUNCTION >= wave as i64
        };
        if cost(&best) == 0 || spent.saturating_add(spent / wave) > budget || !is_near() {
            break;
        }
        let Ok(Search { board, .. }) = &best else { break };
        let resumed =
            |graph, stage, start| Search::new(job, Board::new(graph, job.constraints, stage), seed(start));
        let sketch_again = || {
            let mut graph = Graph::clone(board);
            board.vertices().for_each(|vertex| _ = graph.splice_out(vertex));
            let search =
                if wave % 2 == 0 { aligned(2 * wave) } else { resumed(graph, Stage::Sketch, 2 * wave) };
            solve(search, 2 * wave, steps)
        };
        let tighten_again =
            || resumed(Graph::clone(board), Stage::Routed, 2 * wave + 1).finish(steps.scaled(2, 1), least());
        let (a, b) = rayon::join(sketch_again, tighten_again);
        spent = spent.saturating_add(work(&a));
        best = [a, b].into_iter().fold(best, |best, next| std::cmp::min_by_key(best, next, cost));
        steps = steps.scaled(5, 4);
    }

    // 3. Polish the best of those.
    let mut search = Search::new(job, best?.board, seed(0xFF));
    search.polish(job.steps().polish)?;
    Ok(search.board)
}

impl<'t> Search<'t> {
    /// Turns a sketch into a board without faults, and tightens it. No board costs less than `least`.
    pub fn finish(mut self, steps: Steps, least: i64) -> Result<Self, RepairError> {
        self.legalise(steps)?;
        self.tighten(steps.tighten, least)?;
        Ok(self)
    }
}
