//! Phase 7: from the finished graph to the changes that make the world match it, and their report.

mod bound;
mod bridges;
mod cause;
mod names;
mod networks;
mod signposts;
mod verify;

use mesh_core::{Change, Code, Link, NodeId, NodeRecord, Side, World};

use crate::{
    graph::{Graph, Kind, NodeIndex, Sea},
    repair::{
        error::RepairError,
        report::{Moved, RepairReport, WrittenLink},
    },
};
pub(crate) use bound::{joint_bound, lower_bound};
pub(crate) use bridges::bridges;
pub(crate) use cause::bent_corridors;
pub(crate) use names::free_codes;
use names::{Identity, Names};
pub(crate) use networks::Network;
pub(crate) use signposts::{Signpost, nearest_two};
pub(crate) use verify::verify;

/// The changes, with their part of the report written to `report`.
pub(crate) fn emit(
    (world, sea): (&World, Option<&Sea>),
    graph: &Graph,
    networks: &[Network],
    prune: bool,
    report: &mut RepairReport,
) -> Vec<Change> {
    let names = Names::assign(world, graph, networks, prune);
    let mut changes = Vec::new();
    for (id, _) in world.nodes() {
        match names.vertex(id) {
            Some(vertex) => revise(world, graph, &names, (id, vertex), &mut changes, report),
            None => {
                report.junctions_removed += 1;
                changes.push(Change::Remove(Box::new(world.record(id))));
            }
        }
    }
    for (code, cell) in world.stray_cells() {
        report.dropped_coords.push(code.clone());
        changes.push(Change::Move { node: code.clone(), from: Some(*cell), to: None });
    }
    let added = signposts::for_junctions((world, sea), graph, networks, &names, |vertex, fields| {
        let mut record = NodeRecord::new(names.code(world, vertex).clone()).at(graph[vertex].cell);
        record.links = Side::ALL.map(|side| target(world, graph, &names, vertex, side).cloned());
        record.fields = fields;
        Change::Add(Box::new(record))
    });
    report.junctions_added = added.iter().filter(|change| matches!(change, Change::Add(_))).count();
    changes.reserve_exact(added.len());
    changes.extend(added);
    changes
}

/// Refuses the one input that a repair could not record: two missing targets for one side.
pub(crate) fn check_missing_targets(world: &World) -> Result<(), RepairError> {
    for (node, side) in world.nodes().flat_map(|(_, node)| Side::ALL.map(|side| (node, side))) {
        if let (Some(unresolved), Some(Link::Dangling(dangling))) = (node.unresolved(side), node.link(side))
            && unresolved != dangling
            && world.id(unresolved).is_none()
        {
            let (node, dangling, unresolved) = (node.code().clone(), dangling.clone(), unresolved.clone());
            return Err(RepairError::TwoMissingTargets { node, side, dangling, unresolved });
        }
    }
    Ok(())
}

fn target<'a>(
    world: &'a World,
    graph: &Graph,
    names: &'a Names,
    vertex: NodeIndex,
    side: Side,
) -> Option<&'a Code> {
    graph.far(vertex.port(side)).map(|far| names.code(world, far.vertex()))
}

/// The changes to a node that stays.
fn revise(
    world: &World,
    graph: &Graph,
    names: &Names,
    (id, vertex): (NodeId, NodeIndex),
    changes: &mut Vec<Change>,
    report: &mut RepairReport,
) {
    let (old, cell) = (&world[id], graph[vertex].cell);
    let node = || old.code().clone();
    if old.cell() != Some(cell) {
        changes.push(Change::Move { node: node(), from: old.cell(), to: Some(cell) });
        match old.cell() {
            _ if graph[vertex].kind != Kind::Place => {}
            Some(from) => report.moved.push(Moved { node: node(), from, to: cell }),
            None => report.placed += 1,
        }
    }
    for side in Side::ALL {
        let unchanged = match (old.link(side), graph.far(vertex.port(side))) {
            (Some(Link::To(was)), Some(far)) => names.identity(far.vertex()) == Identity::Old(was),
            (was, now) => was.is_none() && now.is_none(),
        };
        if !unchanged {
            let (from, to) =
                (world.link_code(id, side).cloned(), target(world, graph, names, vertex, side).cloned());
            changes.push(Change::Link { node: node(), side, from, to });
        }
        let exit = |target: &Code| WrittenLink { node: node(), side, target: target.clone() };
        let restored = old.unresolved(side).filter(|code| world.id(code).is_some());
        report.restored.extend(restored.map(exit));
        let waiting = match old.link(side) {
            Some(Link::Dangling(code)) => {
                report.set_aside.push(exit(code));
                Some(code)
            }
            _ => old.unresolved(side).filter(|_| restored.is_none()),
        };
        if waiting != old.unresolved(side) {
            changes.push(Change::Unresolved {
                node: node(),
                side,
                from: old.unresolved(side).cloned(),
                to: waiting.cloned(),
            });
        }
    }
}
