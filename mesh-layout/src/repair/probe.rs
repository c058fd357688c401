//! The driver under probe rules: one repair from start to end.

use mesh_core::{
    NodeId, Plan, Side, World,
    health::{self, Summary},
};

use crate::{
    graph::board::{Board, Stage},
    repair::{
        error::RepairError,
        job::Job,
        layout::lay_out,
        options::RepairOptions,
        p1_contract::contract,
        p7_emit::{self, Network, check_missing_targets, emit, verify},
        progress::{Observer, Phase, Watch},
        report::{RepairReport, WrittenLink},
        scope,
    },
};

pub(super) fn repair(
    world: &World,
    options: &RepairOptions,
    observer: Observer,
) -> Result<Plan<RepairReport>, RepairError> {
    let mut constraints = scope::constraints(world, options)?;
    check_missing_targets(world)?;
    let before = health::check(world).summary();
    let mut report = RepairReport { before, after: before, ..RepairReport::default() };
    if needs_nothing(world, options, &before) {
        report.optimal = before.junctions == 0;
        return Ok(Plan { changes: Vec::new(), report });
    }

    // 1. Contract links into two-way edges.
    let has_cells = before.faults.unplaced < world.len()
        && (before.faults.collision == 0 || !scope::has_placeholder_cells(world));
    let options = &options.clone().fresh(options.fresh || !has_cells);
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
    let job = Job { world, options, constraints: &constraints, watch: &placing, mending: false };

    // 2 to 6. Align, place, route and improve each part, and put the parts together.
    let (mut graph, lower_bound) = lay_out(job, contracted.graph, &joining)?;
    verifying.check()?;

    // 7. Explain the answer and write it as changes.
    let networks = Network::all(&graph);
    let is_new = |network: &&Network| {
        network.junctions.iter().any(|vertex| graph[*vertex].origin.is_none() || graph[*vertex].disturbed)
    };
    let routed = Vec::from_iter(networks.iter().filter(is_new));
    if !routed.is_empty() {
        let mut board = Board::new(graph, &constraints, Stage::Routed);
        report.bent = p7_emit::bent_corridors(world, &mut board, &routed);
        graph = board.into_graph();
    }
    (report.bridges, report.lower_bound) = (p7_emit::bridges(world, &graph), lower_bound);
    report.bridge_junctions = graph.vertices().filter(|vertex| graph[*vertex].is_on_bridge()).count();
    let changes = emit(world, &graph, &networks, options.prune, &mut report);
    drop((graph, networks));

    // Verify by the health check, which shares nothing with the solver.
    let after = world.apply(&changes).map_err(|error| RepairError::Unverified(error.to_string()))?;
    report.after = verify(&after, options)?;
    if is_pointless_tidy(world, &after, options, &report) {
        let optimal = before.junctions == lower_bound;
        return Ok(Plan {
            changes: Vec::new(),
            report: RepairReport { before, after: before, lower_bound, optimal, ..RepairReport::default() },
        });
    }
    report.optimal = report.after.junctions == lower_bound;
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

/// Whether all that was asked was to tidy, and the result has neither fewer junctions nor fewer crossings.
fn is_pointless_tidy(before: &World, after: &World, options: &RepairOptions, report: &RepairReport) -> bool {
    options.tidy
        && needs_nothing(before, &options.clone().tidy(false), &report.before)
        && (after.len(), health::crossings(after)) >= (before.len(), health::crossings(before))
}
