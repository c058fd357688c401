//! The driver under probe rules: one repair from start to end.

use std::sync::Arc;

use mesh_core::{
    Change, NodeId, OneWayRule, Plan, Side, World,
    edit::changes_between,
    health::{self, Summary},
};
use rustc_hash::FxHashSet;

use crate::{
    graph::{
        Sea,
        board::{Board, Stage},
    },
    repair::{
        error::RepairError,
        job::Job,
        layout::{Joined, lay_out},
        options::RepairOptions,
        p1_contract::{contract, one_way},
        p7_emit::{self, Network, check_missing_targets, emit, verify},
        progress::{Observer, Phase, Watch},
        report::{RepairReport, WrittenLink},
        scope,
        shortcuts::{ShortcutCause, shortcuts},
    },
};

/// Pruning is worth a word if it would clear this many junctions, and one for every ten places.
const MANY_JUNCTIONS: usize = 10;

pub(super) fn repair(
    world: &World,
    options: &RepairOptions,
    observer: Observer,
) -> Result<Plan<RepairReport>, RepairError> {
    let (changes, converted) = match world.rules().one_way {
        OneWayRule::Portal => one_way::to_portals(world, options.prune),
        _ => Default::default(),
    };
    if changes.is_empty() {
        return repair_links(world, options, observer);
    }
    let with_portals = applied(world, &changes)?;
    let Plan { changes, mut report } = repair_links(&with_portals, options, observer)?;
    report.before = health::check(world).summary();
    for (id, side, targets) in converted {
        report.made_portals.extend(targets.into_iter().map(|to| written(world, (id, side, to))));
    }
    Ok(Plan { changes: changes_between(world, &applied(&with_portals, &changes)?), report })
}

fn applied(world: &World, changes: &[Change]) -> Result<World, RepairError> {
    world.apply(changes).map_err(|error| RepairError::Unverified(error.to_string()))
}

fn written(world: &World, (id, side, to): (NodeId, Side, NodeId)) -> WrittenLink {
    WrittenLink { node: world[id].code().clone(), side, target: world[to].code().clone() }
}

/// The repair in which every link gets a way back.
fn repair_links(
    world: &World,
    options: &RepairOptions,
    observer: Observer,
) -> Result<Plan<RepairReport>, RepairError> {
    let mut constraints = scope::constraints(world, options)?;
    check_missing_targets(world)?;
    let health = health::check(world);
    let before = health.summary();
    let mut report = RepairReport { before, after: before, ..RepairReport::default() };
    if needs_nothing(world, options, &before) {
        report.optimal = before.junctions == 0;
        return Ok(Plan { changes: Vec::new(), report });
    }

    constraints.sea = Sea::of(world).map(Arc::new);
    constraints.sound = scope::sound_links(world, options, &health);
    drop(health);

    // 1. Contract links into two-way edges.
    let has_cells = before.faults.unplaced < world.len()
        && (before.faults.collision == 0 || !scope::has_placeholder_cells(world));
    let options = &options.clone().fresh(options.fresh || !has_cells);
    let contracted = contract(world, options, &mut constraints);
    report.made_two_way = contracted.one_way.iter().map(|link| written(world, *link)).collect();
    let watch = |phase| Watch::new(observer, phase, contracted.graph.len());
    let (placing, joining, verifying) =
        (watch(Phase::Placing), watch(Phase::Joining), watch(Phase::Verifying));
    let job = Job { world, options, constraints: &constraints, watch: &placing, mending: false };

    // 2 to 6. Align, place, route and improve each part, and put the parts together.
    let spare = constraints.sea.is_some().then(|| contracted.graph.clone());
    let (Joined { mut graph, reasons }, lower_bound) = match (lay_out(job, contracted.graph, &joining), spare)
    {
        // Land is a preference, and must not be why a search gives up.
        (Err(RepairError::Conflict { .. } | RepairError::TooManyJunctions { .. }), Some(graph)) => {
            lay_out(Job { constraints: &constraints.without_sea(), ..job }, graph, &joining)?
        }
        (laid_out, _) => laid_out?,
    };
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
    (report.bridges, report.lower_bound) = (p7_emit::bridges(world, &graph, &reasons), lower_bound);
    report.bridge_junctions = graph.vertices().filter(|vertex| graph[*vertex].is_on_bridge()).count();
    let changes = emit((world, constraints.sea.as_deref()), &graph, &networks, options.prune, &mut report);
    drop((graph, networks));

    // Verify by the health check, which shares nothing with the solver.
    let after = applied(world, &changes)?;
    report.after = verify(&after, options)?;
    if is_pointless_tidy(world, &after, options, &report) {
        let optimal = before.junctions == lower_bound;
        return Ok(Plan {
            changes: Vec::new(),
            report: RepairReport { before, after: before, lower_bound, optimal, ..RepairReport::default() },
        });
    }
    if !report.made_two_way.is_empty() || !(report.bridges.is_empty() || world.portals().is_empty()) {
        let bridged = FxHashSet::from_iter(report.bridges.iter().map(|bridge| &bridge.to));
        let added =
            |[_, to]: [NodeId; 2]| bridged.contains(world[to].code()).then_some(ShortcutCause::Bridge);
        report.shortcuts = shortcuts([world, &after], options.prune, added);
    }
    report.prunable = (!options.prune).then(|| prunable(world, &report)).flatten();
    report.optimal = report.after.junctions == lower_bound;
    Ok(Plan { changes, report })
}

/// The hand-made junctions that pruning would clear, if they are many and the repair had to add more.
fn prunable(world: &World, report: &RepairReport) -> Option<usize> {
    let is_by_hand = |node: &mesh_core::Node| node.is_junction() && !node.is_generated();
    let anchored = (report.junctions_added > 0 && world.nodes().any(|(_, node)| is_by_hand(node)))
        .then(|| world.anchored())?;
    let count = world.nodes().filter(|(id, node)| is_by_hand(node) && !anchored[id.index()]).count();
    (count >= MANY_JUNCTIONS.max(report.before.places.saturating_sub(count) / 10)).then_some(count)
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
