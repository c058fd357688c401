//! The driver for one part under probe rules, which is laid out as if it were alone on the grid.
//!
//! Leaves true: every node of the part is placed, every edge is tight and no two nodes clash.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use crate::{
    graph::{
        Constraints, Graph,
        board::{Board, Stage},
    },
    repair::{
        error::RepairError,
        job::{Job, Steps},
        p2_align::align,
        search::Search,
    },
};

/// Past this size a part is searched from one start only. Good and bad luck even out in it.
const LARGE: usize = 2000;

/// A sketch that needs no road and has this few clashes left has had bad luck more often than not.
const FEW_CLASHES: i64 = 8;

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
/// starts.
pub(crate) fn place<'a>(job: Job<'a>, part: &Part) -> Result<Board<'a>, RepairError> {
    let steps = job.steps();
    let seed = |start: u64| job.seed((part.index as u64) << 8 | start);
    let aligned = |start: u64| {
        let mut graph = (part.graph)();
        align(&mut graph, job.constraints, &mut fastrand::Rng::with_seed(seed(start)));
        let mut search = Search::new(job, Board::new(graph, job.constraints, Stage::Sketch), seed(start));
        search.snap_back();
        search
    };
    let sketched = |mut search: Search<'a>| search.sketch(steps.sketch).map(|()| search);

    // 1. Sketch, with each road priced and not yet routed.
    let first = aligned(0);
    let size = first.board.len();
    if job.mending && first.board.is_mostly_at_fault() {
        return Err(job.conflict(&first.board, &[]));
    }
    let starts = if size > LARGE { 1 } else { steps.starts };
    let mut sketches = Vec::new();
    if first.board.tally().loose == 0 {
        sketches.push(sketched(first)?);
        for start in (1..starts).filter(|_| !job.mending) {
            if sketches.iter().all(|sketch| (1..=FEW_CLASHES).contains(&sketch.board.tally().clashes)) {
                sketches.push(sketched(aligned(start))?);
            }
        }
        sketches.sort_by_key(promise);
        sketches.truncate(1);
    } else {
        let others = (1..starts).into_par_iter().map(aligned);
        sketches = rayon::iter::once(first).chain(others).map(sketched).collect::<Result<_, _>>()?;
        sketches.sort_by_key(promise);
        sketches.truncate(steps.finalists);
    }
    let needed = job.afford(&sketches[0].board, job.junction_limit())?;
    job.afford(
        &sketches[0].board,
        job.junction_limit().saturating_sub(part.spent.fetch_add(needed, Relaxed)),
    )?;

    // 2. Route and tighten the best sketches.
    let least = if needed > 0 { Constraints::JUNCTION * (part.bound)() as i64 } else { 0 };
    let boards: Vec<_> = sketches.into_par_iter().map(|sketch| sketch.finish(steps, least)).collect();
    let best =
        boards.into_iter().min_by_key(|board| board.as_ref().map_or(i64::MAX, |board| board.tally().cost));

    // 3. Polish the best of those.
    let mut search = Search::new(job, best.unwrap_or(Err(RepairError::Cancelled))?, seed(0xFF));
    search.polish(steps.polish)?;
    Ok(search.board)
}

/// What a sketch is likely to cost in the end.
fn promise(sketch: &Search) -> i64 {
    sketch.board.tally().cost + 300 * sketch.board.tally().clashes
}

impl<'t> Search<'t> {
    /// Turns a sketch into a board without faults, and tightens it. No board costs less than `least`.
    pub fn finish(mut self, steps: Steps, least: i64) -> Result<Board<'t>, RepairError> {
        self.legalise(steps)?;
        self.tighten(steps.tighten, least)?;
        Ok(self.board)
    }
}
