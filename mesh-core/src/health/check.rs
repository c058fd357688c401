//! Finding the faults.

use super::{Breakage, Fault, FaultKind, Health, Probe, Summary, Tracer};
use crate::{Axis, ExitRule, Link, Node, NodeId, Rules, Side, World, traverse};

/// Finds every fault of a world, in O(n log n) time for n nodes.
pub fn check(world: &World) -> Health {
    match world.rules().exits {
        ExitRule::Probe => {
            let probe = Probe::run(world);
            let mut faults =
                faults(world, &probe.collisions, |id, side| disagreement(world, &probe, id, side));
            let unreached = unreached(world, |id| probe.sound_links(world, id));
            let lost = world.nodes().filter(|(id, _)| unreached[id.index()]);
            faults.extend(lost.map(|(id, _)| Fault::new(FaultKind::Unreachable, id)));
            Health { summary: Summary::new(world, &faults, &unreached), faults, unreached }
        }
        ExitRule::Declared => {
            let tracer = Tracer::new(world);
            let faults = faults(world, &tracer.collisions(), |id, side| tracer.fault(id, side));
            let unreached = unreached(world, |id| world[id].targets());
            Health { summary: Summary::new(world, &faults, &unreached), faults, unreached }
        }
    }
}

/// The faults of the nodes and of their sides, in order.
fn faults(
    world: &World,
    collisions: &[(NodeId, NodeId)],
    of_side: impl Fn(NodeId, Side) -> Option<Fault>,
) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (id, node) in world.nodes() {
        faults.extend(misplacements(node, world.rules()).map(|kind| Fault::new(kind, id)));
        faults.extend(Side::ALL.into_iter().filter_map(|side| of_side(id, side)));
    }
    let collision = |&(id, other)| Fault { other: Some(other), ..Fault::new(FaultKind::Collision, id) };
    faults.extend(collisions.iter().map(collision));
    faults.sort_by_key(|fault| fault.kind);
    faults
}

/// The faults that a node has on its own.
fn misplacements(node: &Node, rules: &Rules) -> impl Iterator<Item = FaultKind> {
    let cell = node.cell();
    let outside = cell.zip(rules.size).is_some_and(|(cell, size)| {
        Axis::ALL.into_iter().any(|axis| !(0..i64::from(size)).contains(&cell[axis].into()))
    });
    let off_pin = cell.zip(node.pin()).is_some_and(|(cell, pin)| cell.chebyshev(pin) > rules.pin_slack);
    [(cell.is_none(), FaultKind::Unplaced), (outside, FaultKind::Outside), (off_pin, FaultKind::OffPin)]
        .into_iter()
        .filter_map(|(present, kind)| present.then_some(kind))
}

/// The fault of a side on which the link and the probe differ.
fn disagreement(world: &World, probe: &Probe, id: NodeId, side: Side) -> Option<Fault> {
    let found = probe.finds(id, side);
    let on_side = |kind, other| Fault { side: Some(side), other, ..Fault::new(kind, id) };
    let (target, breakage) = match world[id].link(side) {
        None => return found.map(|_| on_side(FaultKind::Phantom, found)),
        Some(Link::To(target)) if found == Some(target) => return None,
        Some(Link::To(target)) => (Some(target), breakage(world, id, side, target)),
        Some(Link::Dangling(_)) => (None, Breakage::NoSuchTarget),
    };
    Some(Fault { breakage: Some(breakage), found, ..on_side(FaultKind::Broken, target) })
}

/// Why the probe does not find `target`.
fn breakage(world: &World, id: NodeId, side: Side, target: NodeId) -> Breakage {
    let Some((from, to)) = world[id].cell().zip(world[target].cell()) else { return Breakage::EndUnplaced };
    if side.along(to - from) <= 0 {
        return Breakage::WrongSide;
    }
    let askew = (to - from)[side.axis().other()] != 0;
    match (askew, from.chebyshev(to) > world.rules().max_gap) {
        (true, true) => Breakage::DiagonalAndGap,
        (true, false) => Breakage::Diagonal,
        (false, true) => Breakage::GapTooLarge,
        (false, false) => Breakage::Blocked,
    }
}

/// For each node, whether no walk from the hub or an entry comes to it.
fn unreached<I: Iterator<Item = (Side, NodeId)>>(world: &World, links: impl Fn(NodeId) -> I) -> Vec<bool> {
    let onward = |index| {
        let id = NodeId::new(index);
        let by_portal = world.portals_from(id).iter().map(|portal| portal.to);
        links(id).map(|(_, target)| target).chain(by_portal).map(NodeId::index)
    };
    let mut reached = vec![false; world.len()];
    // Breadth first: the nodes of one wave are independent, so their loads from memory overlap.
    traverse::flood(&mut reached, world.entries().map(NodeId::index), onward).for_each(drop);
    reached.into_iter().map(|reached| !reached).collect()
}
