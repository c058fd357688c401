//! The driver for a whole world under probe rules: the cheaper of mending its layout and starting over.

use std::sync::{
    OnceLock,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use rayon::prelude::*;

use crate::{
    graph::{Constraints, Graph, Kind, Node, Parts, board::Board},
    repair::{
        error::RepairError,
        job::Job,
        p1_contract::{contract, vertex_of},
        p3_place::overlay::{overlay, to_origin},
        p4_join::{Piece, Reach, Reasons, assemble, reach},
        p7_emit::{joint_bound, lower_bound},
        part::{Part, place},
        progress::Watch,
        search::Search,
    },
};

/// What a fresh layout may gain by luck: this many places and a quarter of all left on their old cells, and this
/// many junctions and a third of all saved from the old roads that are sound.
const LUCK: i64 = 24;

/// A world's graph, to be laid out part by part.
pub(crate) struct Layout<'a> {
    job: Job<'a>,
    joining: &'a Watch<'a>,
    graph: Graph,
    parts: Parts,
    reach: Vec<Reach>,
    bounds: Vec<OnceLock<usize>>,
    /// The junctions that the parts have asked for.
    spent: AtomicUsize,
}

/// The layout that `--fresh` would make, with each part solved when it is first needed.
struct Fresh<'a> {
    layout: Layout<'a>,
    solved: Vec<OnceLock<Result<Graph, RepairError>>>,
}

/// Parts that are laid out on one grid, and why the bridges between them are where they are.
#[derive(Clone)]
pub(crate) struct Joined {
    pub graph: Graph,
    pub reasons: Reasons,
}

impl From<Graph> for Joined {
    fn from(graph: Graph) -> Self {
        Self { graph, reasons: Reasons::default() }
    }
}

/// The whole world without a fault, and a lower bound on its junctions.
pub(crate) fn lay_out<'a>(
    job: Job<'a>,
    graph: Graph,
    joining: &'a Watch<'a>,
) -> Result<(Joined, usize), RepairError> {
    if job.options.fresh {
        let layout = Layout::new(job, graph, joining);
        let solved = layout.each_part(|part| layout.place(part).inspect(|_| layout.advance(part)))?;
        let (bound, joiner) = (layout.bound(&solved), layout.joiner());
        drop(layout);
        let mut joined = joiner.join(solved)?;
        to_origin(job.world, &mut joined.graph);
        return Ok((joined, bound));
    }
    let (anew, fresh) = (job.options.clone().fresh(true), OnceLock::new());
    let fresh = || fresh.get_or_init(|| Fresh::new(Job { options: &anew, ..job }, joining));

    // Each part takes the cheaper of the two ways, and then so does the whole.
    let layout = Layout::new(Job { mending: true, ..job }, graph, joining);
    let solved = layout.each_part(|part| {
        let mut members = layout.parts.members(part).iter().map(|vertex| &layout.graph[*vertex]);
        let place = members.clone().find_map(|node| node.origin.filter(|_| node.kind == Kind::Place));
        let mended = members.any(|node| node.placed).then(|| layout.place(part).map(Joined::from));
        let anew = || {
            fresh()
                .part(place.map_or(part, |id| fresh().layout.parts.part_of(vertex_of(id))))
                .map(Joined::from)
        };
        cheaper(job, mended, || layout.part_bound(part), anew)
            .map(|laid| laid.graph)
            .inspect(|_| layout.advance(part))
    })?;
    let (bound, is_one_part) = (layout.bound(&solved), solved.len() == 1);
    let mended = layout.joiner().join(solved);
    let anew = || fresh().layout.joiner().join(fresh().layout.each_part(|part| fresh().part(part))?);
    Ok((if is_one_part { mended? } else { cheaper(job, Some(mended), || bound, anew)? }, bound))
}

/// The mended layout or a fresh one. The fresh one is made only if it could be the cheaper.
fn cheaper(
    job: Job,
    mended: Option<Result<Joined, RepairError>>,
    bound: impl Fn() -> usize,
    anew: impl Fn() -> Result<Joined, RepairError>,
) -> Result<Joined, RepairError> {
    let count = |graph: &Graph, counts: &dyn Fn(&Node) -> bool| {
        graph.vertices().filter(|vertex| counts(&graph[*vertex])).count() as i64
    };
    let cost = |graph: &Graph| {
        let junctions = count(graph, &|node| node.kind != Kind::Place);
        let sea = job.constraints.sea.as_ref().filter(|_| graph.is_held());
        let each = |vertex| {
            job.constraints.stretch(graph, vertex)
                + sea.map_or(0, |sea| sea.cost(&graph[vertex], graph[vertex].cell))
        };
        graph.vertices().map(each).sum::<i64>()
            + Constraints::JUNCTION * junctions
            + job.constraints.move_cost * count(graph, &Node::is_displaced)
    };
    let is_cheap = |graph: &Graph| {
        let homes = count(graph, &|node| node.home.is_some());
        let moves = job.constraints.move_cost * (homes - LUCK - homes / 4).max(0);
        let old =
            count(graph, &|node| node.kind != Kind::Place && node.origin.is_some() && !job.options.prune);
        let spare = cost(graph) - moves - Constraints::JUNCTION * ((old - LUCK).max(0) * 2 / 3);
        spare <= 0 || spare <= Constraints::JUNCTION * bound() as i64
    };
    let mended = match mended {
        Some(Ok(mended)) if is_cheap(&mended.graph) => return Ok(mended),
        Some(Err(RepairError::Cancelled)) => return Err(RepairError::Cancelled),
        mended => mended.and_then(Result::ok),
    };
    let fresh = anew().map(|mut fresh| {
        overlay(job.world, job.constraints, &mut fresh.graph);
        fresh
    });
    match (mended, fresh) {
        (_, Err(RepairError::Cancelled)) => Err(RepairError::Cancelled),
        (Some(mended), Ok(fresh)) if cost(&mended.graph) <= cost(&fresh.graph) => Ok(mended),
        (Some(mended), Err(_)) => Ok(mended),
        (_, fresh) => fresh,
    }
}

impl<'a> Fresh<'a> {
    fn new(job: Job<'a>, joining: &'a Watch<'a>) -> Self {
        let graph = contract(job.world, job.options, &mut job.constraints.clone()).graph;
        let layout = Layout::new(job, graph, joining);
        Self { solved: (0..layout.parts.len()).map(|_| OnceLock::new()).collect(), layout }
    }

    fn part(&self, part: usize) -> Result<Graph, RepairError> {
        self.solved[part].get_or_init(|| self.layout.place(part)).clone()
    }
}

impl<'a> Layout<'a> {
    fn new(job: Job<'a>, graph: Graph, joining: &'a Watch<'a>) -> Self {
        let parts = Parts::of(&graph);
        let reach = reach(job.world, &parts, job.options.bridge);
        let bounds = (0..parts.len()).map(|_| OnceLock::new()).collect();
        Self { job, joining, graph, parts, reach, bounds, spent: AtomicUsize::new(0) }
    }

    /// Parts are independent, so they run on all threads.
    fn each_part(
        &self,
        solve: impl Fn(usize) -> Result<Graph, RepairError> + Send + Sync,
    ) -> Result<Vec<Graph>, RepairError> {
        let solved: Vec<_> = (0..self.parts.len()).into_par_iter().map(solve).collect();
        solved.into_iter().collect()
    }

    fn place(&self, index: usize) -> Result<Graph, RepairError> {
        let (graph, bound) = (&|| self.parts.extract(&self.graph, index), &|| self.part_bound(index));
        place(self.job, &Part { graph, bound, index, spent: &self.spent }).map(Board::into_graph)
    }

    fn advance(&self, part: usize) {
        self.job.watch.advance(self.parts.members(part).len());
    }

    fn part_bound(&self, part: usize) -> usize {
        *self.bounds[part]
            .get_or_init(|| lower_bound(self.parts.extract(&self.graph, part), self.job.constraints))
    }

    fn bound(&self, solved: &[Graph]) -> usize {
        let bound =
            |(part, graph): (usize, &Graph)| if graph.has_junctions() { self.part_bound(part) } else { 0 };
        let bounds: Vec<usize> = solved.par_iter().enumerate().map(bound).collect();
        joint_bound(&bounds, &self.reach, |part| self.parts.extract(&self.graph, part), self.job.constraints)
    }

    fn joiner(&self) -> Joiner<'a> {
        let job = Job { watch: self.joining, ..self.job };
        Joiner { job, reach: self.reach.clone(), spent: self.spent.load(Relaxed) }
    }
}

/// What joining the parts needs, which outlives the graph that they came from.
struct Joiner<'a> {
    job: Job<'a>,
    reach: Vec<Reach>,
    spent: usize,
}

impl Joiner<'_> {
    /// Puts the parts together, and routes the bridges.
    fn join(self, mut parts: Vec<Graph>) -> Result<Joined, RepairError> {
        let Self { job, reach, spent } = self;
        if parts.len() == 1 {
            return Ok(parts.swap_remove(0).into());
        }
        let steps = job.steps().for_joining(parts.len());
        let pieces =
            parts.into_iter().zip(reach).map(|(graph, reach)| Piece { graph: graph.calmed(), reach });
        let (board, reasons) = assemble(job, pieces.collect())?;
        let mut search = Search::new(job, board, job.seed(u64::MAX));
        search.sketch_bridges(steps.sketch)?;
        job.afford(&search.board, job.junction_limit().saturating_sub(spent))?;
        let mut search = Search::new(job, search.finish(steps, 0)?.board, job.seed(u64::MAX - 1));
        search.polish(steps.polish)?;
        Ok(Joined { graph: search.board.into_graph(), reasons })
    }
}
