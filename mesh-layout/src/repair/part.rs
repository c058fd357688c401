//! The driver for one part under probe rules: each part laid out on its own, as if it were alone on the grid.
//!
//! Leaves true: every node of the part is placed, every edge is tight and no two nodes clash. Parts are
//! independent, so they run on all threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use mesh_core::Cell;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{
    graph::{
        Constraints, Graph, Kind, NodeIndex,
        board::{Board, Congestion, Stage},
    },
    repair::{
        error::RepairError,
        job::{Job, Steps},
        p1_contract::unroute,
        p2_align::align,
        search::Search,
    },
};

/// A part up to this size is searched from the most starts. Which of its edges bend is settled early and
/// matters most, and in a larger part good and bad luck even out.
const SMALL: usize = 200;

const FEW_CLASHES: i64 = 8;

/// A sketch with this many loose edges has a congestion cost from the start, as its roads will need room.
const MANY_ROADS: i64 = 24;

/// Lays out one part. `spent` counts the junctions that all parts have asked for.
pub(crate) fn place<'a>(
    job: Job<'a>,
    part: impl Fn() -> Graph + Sync,
    index: usize,
    spent: &AtomicUsize,
) -> Result<Board<'a>, RepairError> {
    let steps = job.steps();
    let seed = |start: u64| job.seed((index as u64) << 8 | start);
    let mut first = sketch(job, &part, seed(0))?;
    let size = first.board.len();
    // A sketch that needs no road and has a few clashes left has had bad luck more often than not.
    for start in 1..steps.starts {
        let tally = first.board.tally();
        if tally.loose == 0 && (1..=FEW_CLASHES).contains(&tally.clashes) {
            first = std::cmp::min_by_key(first, sketch(job, &part, seed(start))?, promise);
        }
    }
    let needed = job.afford(&first.board, job.junction_limit())?;
    job.afford(&first.board, job.junction_limit().saturating_sub(spent.fetch_add(needed, Relaxed)))?;

    let starts = match first.board.tally().loose {
        0 => 1,
        _ if size > 10 * SMALL => 1,
        _ if size > SMALL => steps.starts / 2,
        _ => steps.starts,
    };
    let mut sketches = vec![first];
    if starts > 1 {
        sketches.extend(
            (1..starts)
                .into_par_iter()
                .map(|start| sketch(job, &part, seed(start)))
                .collect::<Result<Vec<_>, _>>()?,
        );
        sketches.sort_by_key(promise);
        sketches.truncate(if size > SMALL { steps.finalists.div_ceil(2) } else { steps.finalists });
    }
    let boards: Vec<_> = sketches.into_par_iter().map(|sketch| sketch.finish(steps)).collect();
    let best =
        boards.into_iter().min_by_key(|board| board.as_ref().map_or(i64::MAX, |board| board.tally().cost));

    let mut search = Search::new(job, best.unwrap_or(Err(RepairError::Cancelled))?, seed(0xFF));
    search.polish(steps.polish)?;
    job.watch.advance(size);
    Ok(search.board)
}

/// What a sketch is likely to cost in the end.
fn promise(sketch: &Search) -> i64 {
    sketch.board.tally().cost + Constraints::JUNCTION * sketch.board.tally().clashes
}

/// Cells for the places, chosen as if every road could be laid with the fewest junctions.
///
/// It starts from the author's cells. If mending those costs so much that starting over might be cheaper,
/// it tries that too.
fn sketch<'a>(job: Job<'a>, part: &impl Fn() -> Graph, seed: u64) -> Result<Search<'a>, RepairError> {
    let mended = start(job, part(), seed, false)?;
    let homes = mended.board.vertices().filter(|vertex| mended.board[*vertex].home.is_some()).count() as i64;
    if homes < 2 || 2 * mended.board.disturbed_cost() <= homes * job.constraints.move_cost {
        return Ok(mended);
    }
    let mut graph = part();
    for vertex in (0..graph.len()).map(NodeIndex::new) {
        (graph[vertex].placed, graph[vertex].disturbed) = (false, true);
    }
    unroute(&mut graph, job.constraints);
    let anew = start(job, graph, seed, true)?;
    Ok(if promise(&anew) < promise(&mended) { anew } else { mended })
}

fn start(job: Job<'_>, mut graph: Graph, seed: u64, anew: bool) -> Result<Search<'_>, RepairError> {
    align(&mut graph, job.constraints, &mut fastrand::Rng::with_seed(seed));
    if anew {
        overlay_homes(&mut graph, job.constraints);
    }
    let mut search = Search::new(job, Board::new(graph, job.constraints, Stage::Sketch), seed);
    search.snap_back();
    if search.board.tally().loose >= MANY_ROADS && !search.board.mostly_at_home() {
        search.board.congestion = Congestion::new(job.constraints.gap, search.board.len(), Congestion::RATE);
        search.board.rescore(Stage::Sketch);
    }
    search.sketch(job.steps().sketch)?;
    Ok(search)
}

/// Slides a new layout to where the most places land on their old cells, unless pins hold it.
fn overlay_homes(graph: &mut Graph, constraints: &Constraints) {
    if graph.vertices().any(|vertex| graph[vertex].confined) {
        return;
    }
    let mut votes: FxHashMap<Cell, usize> = FxHashMap::default();
    for offset in graph.vertices().filter_map(|vertex| Some(graph[vertex].home? - graph[vertex].cell)) {
        *votes.entry(offset).or_default() += 1;
    }
    let offset = votes.into_iter().max_by_key(|(offset, count)| (*count, *offset)).map(|(offset, _)| offset);
    graph.translate(offset.unwrap_or_default());
    for vertex in (0..graph.len()).map(NodeIndex::new) {
        if graph[vertex].kind != Kind::Spare {
            graph[vertex].cell = constraints.bounds.clamp(graph[vertex].cell);
        }
    }
}

impl<'t> Search<'t> {
    /// Turns a sketch into a board without faults, and tightens it.
    pub fn finish(mut self, steps: Steps) -> Result<Board<'t>, RepairError> {
        self.legalise()?;
        self.tighten(steps.tighten)?;
        Ok(self.board)
    }
}
