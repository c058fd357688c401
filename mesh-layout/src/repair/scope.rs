//! Where each place may stand: its pin, the size of the map, and the caller's limits on what moves.

use mesh_core::{
    Code, ExitRule, NodeId, Side, World,
    health::{FaultKind, Health},
    limits,
};
use petgraph::{
    algo::{dijkstra, toposort},
    graph::{DiGraph, UnGraph},
    visit::EdgeRef,
};

use crate::{
    graph::{Constraints, Sides},
    grid::Rect,
    repair::{
        error::{BECAUSE, RepairError},
        options::RepairOptions,
        p1_contract::{heaps, replaceable, target},
        proofs,
    },
};

pub(crate) fn constraints(world: &World, options: &RepairOptions) -> Result<Constraints, RepairError> {
    let rules = world.rules();
    let mut constraints = Constraints::new(rules.max_gap, rules.size, options.junction_cost);
    constraints.one_way_circuit = rules.exits == ExitRule::Probe && has_one_way_circuit(world);
    let slack = rules.pin_slack.min(2 * limits::MAX_COORDINATE.unsigned_abs()) as i32;
    let pins = world.nodes().filter_map(|(id, node)| Some((id, node.pin()?, slack, "pinned")));
    let held = held(world, options)?.into_iter().filter_map(|id| Some((id, world[id].cell()?, 0, "kept")));
    for (id, cell, slack, how) in pins.chain(held) {
        let (wanted, bounds) = (Rect::around(cell, slack), constraints.bounds);
        let Some(range) = wanted.intersection(*constraints.ranges.get(&id).unwrap_or(&bounds)) else {
            let why = match world[id].pin().filter(|_| wanted.intersection(bounds).is_some()) {
                Some(pin) => format!("it is kept at {cell}, and pinned at {pin}"),
                None => {
                    format!("it is {how} at {cell}, and the map runs from {} to {}", bounds.min, bounds.max)
                }
            };
            return Err(refusal(world, options, vec![id], Some(why)));
        };
        constraints.ranges.insert(id, range);
    }
    match proofs::find(world, &constraints, options.prune) {
        Some((nodes, why)) => Err(refusal(world, options, nodes, Some(why))),
        None => Ok(constraints),
    }
}

/// For each node, the sides whose links to other places are sound. Only pins can pull those far apart, so without
/// two of them the list is empty.
pub(crate) fn sound_links(world: &World, options: &RepairOptions, health: &Health) -> Vec<Sides> {
    let is_pinned = |id: NodeId| world[id].pin().is_some();
    if options.fresh || world.nodes().filter(|(id, _)| is_pinned(*id)).nth(1).is_none() {
        return Vec::new();
    }
    // A road is made to be long, whoever laid it.
    let is_road = |id: NodeId| world[id].is_junction() || world[id].is_generated();
    let mut sound = vec![Sides::NONE; world.len()];
    for (id, node) in world.nodes().filter(|(id, _)| !is_road(*id)) {
        for (side, to) in node.targets() {
            sound[id.index()].set(side, !(is_road(to) || (is_pinned(id) && is_pinned(to))));
        }
    }
    for fault in health.faults().iter().filter(|fault| fault.kind == FaultKind::Broken) {
        fault.side.inspect(|side| sound[fault.node.index()].set(*side, false));
    }
    sound
}

/// Whether links that outnumber their ways back lead round in a circle.
fn has_one_way_circuit(world: &World) -> bool {
    let targets = |id: NodeId| Side::ALL.into_iter().filter_map(move |side| target(world, &world[id], side));
    let count = |from: NodeId, to: NodeId| targets(from).filter(|other| *other == to).count();
    let unpaired = |from: NodeId, side: Side| {
        let to = target(world, &world[from], side)?;
        (world[to].target(side.opposite()) != Some(from)).then_some((from, to))
    };
    let links = world
        .nodes()
        .flat_map(|(from, _)| Side::ALL.into_iter().filter_map(move |side| unpaired(from, side)));
    let one_way = links.filter(|&(from, to)| count(from, to) > count(to, from));
    let arcs = one_way.map(|(from, to)| (from.index() as u32, to.index() as u32));
    toposort(&DiGraph::<(), ()>::from_edges(arcs), None).is_err()
}

pub(crate) fn find(world: &World, code: &Code) -> Result<NodeId, RepairError> {
    world.id(code).ok_or_else(|| RepairError::UnknownNode(code.clone()))
}

/// The nodes that must not move.
pub(crate) fn held(world: &World, options: &RepairOptions) -> Result<Vec<NodeId>, RepairError> {
    let mut held = options.keep.iter().map(|code| find(world, code)).collect::<Result<Vec<_>, _>>()?;
    if let Some(only) = &options.only {
        let replaceable = replaceable(world, options.prune);
        let near = within(world, find(world, &only.node)?, only.radius, &replaceable);
        held.extend(
            world.nodes().map(|(id, _)| id).filter(|id| !near[id.index()] && !replaceable[id.index()]),
        );
    }
    Ok(held)
}

/// Which nodes lie within `radius` links of `centre`, in either direction. Junctions are free to pass.
fn within(world: &World, centre: NodeId, radius: u32, junction: &[bool]) -> Vec<bool> {
    let mut graph = UnGraph::<(), ()>::default();
    let nodes = Vec::from_iter(world.nodes().map(|_| graph.add_node(())));
    for (id, node) in world.nodes() {
        graph.extend_with_edges(node.targets().map(|(_, target)| (nodes[id.index()], nodes[target.index()])));
    }
    let links =
        dijkstra(&graph, nodes[centre.index()], None, |link| u32::from(!junction[link.target().index()]));
    nodes.iter().map(|node| links.get(node).is_some_and(|links| *links <= radius)).collect()
}

/// The error for places that a search found no room for, which proves nothing.
pub(crate) fn conflict(world: &World, options: &RepairOptions, nodes: Vec<NodeId>) -> RepairError {
    refusal(world, options, nodes, None)
}

/// A conflict with every limit that may be to blame, and its proof if it has one.
fn refusal(
    world: &World,
    options: &RepairOptions,
    mut nodes: Vec<NodeId>,
    proof: Option<String>,
) -> RepairError {
    nodes.sort_unstable_by_key(|id| (world[*id].pin().is_none(), *id));
    nodes.dedup();
    let rules = world.rules();
    let pinned = world.nodes().any(|(_, node)| node.pin().is_some());
    let limits = [
        pinned.then(|| format!("the pins (pinSlack {})", rules.pin_slack)),
        rules.size.map(|size| format!("a size of {size}")),
        (!options.keep.is_empty() || options.only.is_some())
            .then(|| "the limits on what may move".to_owned()),
    ];
    let mut limits: Vec<String> = limits.into_iter().flatten().collect();
    if limits.is_empty() || rules.max_gap == 1 {
        limits.push(format!("a maxGap of {}", rules.max_gap));
    }
    limits.extend(proof.map(|why| format!("{BECAUSE}{why}")));
    RepairError::Conflict { nodes: nodes.into_iter().map(|id| world[id].code().clone()).collect(), limits }
}

/// Whether the world's coordinates are placeholders: most nodes that have a cell share it with several others.
pub(crate) fn has_placeholder_cells(world: &World) -> bool {
    let heaps = heaps(world);
    let cells = world.nodes().filter(|(_, node)| node.cell().is_some()).count();
    let heaped: usize = heaps.values().sum();
    2 * heaped > cells
}
