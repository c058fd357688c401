//! The driver under probe rules: one repair from start to end.

use std::sync::atomic::AtomicUsize;

use mesh_core::{
    Cell, NodeId, Plan, Side, World,
    health::{self, Summary},
};
use rayon::prelude::*;

use crate::{
    graph::{Graph, NodeIndex, Parts, board::Board},
    repair::{
        error::RepairError,
        job::Job,
        options::RepairOptions,
        p1_contract::contract,
        p4_join::{Piece, assemble, reach},
        p7_emit::{self, Network, check_missing_targets, emit, verify},
        part::place,
        progress::{Observer, Phase, Watch},
        report::{RepairReport, WrittenLink},
        scope,
        search::Search,
    },
};

pub(super) fn attempt(
    world: &World,
    options: &RepairOptions,
    observer: Observer,
) -> Result<Plan<RepairReport>, RepairError> {
    let mut constraints = scope::constraints(world, options)?;
    check_missing_targets(world)?;
    let before = health::check(world).summary();
    let mut report = RepairReport { before, after: before, ..RepairReport::default() };
    if needs_nothing(world, options, &before) {
        return Ok(Plan { changes: Vec::new(), report });
    }

    // 1. Contract links into two-way edges.
    let options = &options.clone().fresh(options.fresh || scope::has_placeholder_cells(world));
    let contracted = contract(world, options, &mut constraints);
    let code = |id: NodeId| world[id].code().clone();
    report.made_two_way = contracted
        .one_way
        .iter()
        .map(|&(id, side, to)| WrittenLink { node: code(id), side, target: code(to) })
        .collect();
    let watch = |phase| Watch::new(observer, phase, contracted.graph.len());
    let (placing, joining, verifying) =
        (watch(Phase::Placing), watch(Phase::Joining), watch(Phase::Verifying));
    let job = Job { world, options, constraints: &constraints, watch: &placing };

    // 2 to 5. Align and place each part, put the parts together, and route the bridges.
    let (mut board, lower_bound) = lay_out(job, contracted.graph, &joining)?;
    verifying.check()?;

    // 6. Explain the answer and write it as changes.
    let networks = Network::all(&board);
    let routed: Vec<bool> = (0..board.len())
        .map(|index| board[NodeIndex::new(index)])
        .map(|node| node.origin.is_none() || node.disturbed)
        .collect();
    report.bent = p7_emit::bent_corridors(world, &mut board, &networks, |network| {
        network.junctions.iter().any(|vertex| routed[vertex.index()])
    });
    let graph = at_origin(job, board.into_graph());
    (report.bridges, report.lower_bound) = (p7_emit::bridges(world, &graph), lower_bound);
    report.bridge_junctions = graph.vertices().filter(|vertex| graph[*vertex].is_on_bridge()).count();
    let changes = emit(world, &graph, &networks, options.prune, &mut report);
    drop((graph, networks));

    // 7. Verify by the health check, which shares nothing with the solver.
    let after = world.apply(&changes).map_err(|error| RepairError::Unverified(error.to_string()))?;
    report.after = verify(&after, options)?;
    if is_pointless_tidy(world, &after, options, &report) {
        return Ok(Plan {
            changes: Vec::new(),
            report: RepairReport { before, after: before, lower_bound, ..RepairReport::default() },
        });
    }
    Ok(Plan { changes, report })
}

fn needs_nothing(world: &World, options: &RepairOptions, health: &Summary) -> bool {
    let appeared = |node: &mesh_core::Node| {
        Side::ALL.into_iter().filter_map(|side| node.unresolved(side)).any(|code| world.id(code).is_some())
    };
    let asked = options.fresh || options.prune || options.tidy;
    world.is_empty()
        || (!asked
            && health.faults.total() == if options.bridge { 0 } else { health.faults.unreachable }
            && world.stray_cells().is_empty()
            && !world.nodes().any(|(_, node)| appeared(node)))
}

/// The whole world on one board without a fault, and a lower bound on its junctions.
fn lay_out<'a>(
    job: Job<'a>,
    graph: Graph,
    joining: &'a Watch<'a>,
) -> Result<(Board<'a>, usize), RepairError> {
    let parts = Parts::of(&graph);
    let spent = AtomicUsize::new(0);
    let solve = |part: usize| {
        let board = place(job, || parts.extract(&graph, part), part, &spent)?;
        let bound = if board.has_junctions() {
            p7_emit::lower_bound(parts.extract(&graph, part), job.constraints)
        } else {
            0
        };
        Ok((board, bound))
    };
    if parts.len() == 1 {
        return solve(0);
    }
    let reach = reach(job.world, &parts, job.options.bridge);
    let solved: Vec<Result<_, RepairError>> = (0..parts.len())
        .into_par_iter()
        .map(|part| {
            solve(part).map(|(board, bound): (Board, usize)| {
                (Piece { graph: board.into_graph().calmed(), reach: reach[part] }, bound)
            })
        })
        .collect();
    drop((graph, parts));
    let (pieces, bounds): (Vec<Piece>, Vec<usize>) = solved.into_iter().collect::<Result<_, _>>()?;

    let job = Job { watch: joining, ..job };
    let steps = job.steps().for_joining(pieces.len());
    let mut search = Search::new(job, assemble(job, pieces), job.seed(u64::MAX));
    search.sketch_bridges(steps.sketch)?;
    job.afford(&search.board, job.junction_limit().saturating_sub(spent.into_inner()))?;
    let mut search = Search::new(job, search.finish(steps)?, job.seed(u64::MAX - 1));
    search.polish(steps.polish)?;
    Ok((search.board, bounds.into_iter().sum()))
}

/// Moves a layout that nothing ties to the grid so that it starts at row and column 0.
fn at_origin(job: Job, mut graph: Graph) -> Graph {
    let tied = job.world.rules().size.is_some()
        || graph.vertices().any(|vertex| graph[vertex].confined || graph[vertex].home.is_some());
    if let Some(extent) = graph.extent().filter(|_| !tied) {
        graph.translate(Cell::default() - extent.min);
    }
    graph
}

/// Whether all that was asked was to tidy, and the result has neither fewer junctions nor fewer crossings.
fn is_pointless_tidy(before: &World, after: &World, options: &RepairOptions, report: &RepairReport) -> bool {
    options.tidy
        && needs_nothing(before, &options.clone().tidy(false), &report.before)
        && (after.len(), health::crossings(after)) >= (before.len(), health::crossings(before))
}
