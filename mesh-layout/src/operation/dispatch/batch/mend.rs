//! Mending the faults that a batch has added, and as little else as will do.

use mesh_core::{
    Code, NodeId, World,
    health::{self, FaultKind, Health},
    traverse,
};
use rustc_hash::FxHashSet;

use super::run::Run;
use crate::{
    operation::{
        PlanError,
        comparison::Comparison,
        ops::{FixBroken, Repair},
    },
    repair::{error::RepairError, options::RepairOptions},
};

/// How many links from a change places may move, before the whole map may.
const RADIUS: u32 = 6;

/// The most nodes that are mended one by one, since each costs a check of the whole world.
const ONE_BY_ONE: usize = 100;

/// Returns the health of the world that it leaves.
pub(super) fn mend(run: &mut Run, old: (&World, &Health), mut after: Health) -> Result<Health, PlanError> {
    // The solver would mend the older faults too, so the new ones are first tried one by one.
    if !old.1.is_walkable() {
        let new = Comparison::new(old, (&run.world, after), false).new;
        let local = new.iter().filter(|fault| fault.kind != FaultKind::Unreachable);
        let mut nodes = Vec::from_iter(local.map(|fault| run.world[fault.node].code().clone()));
        nodes.dedup();
        for node in nodes.into_iter().take(ONE_BY_ONE) {
            if let Err(error @ PlanError::Apply(_)) = run.take(&FixBroken::new(node).into()) {
                return Err(error);
            }
        }
        after = health::check(&run.world);
    }
    let comparison = Comparison::new(old, (&run.world, after), false);
    if comparison.new.is_empty() || comparison.worsening().is_none() {
        return Ok(comparison.after);
    }
    let cuts_off = comparison.new.iter().any(|fault| fault.kind == FaultKind::Unreachable);
    let options = RepairOptions::new().bridge(cuts_off);
    let repair = |options| Repair::new().options(options).into();
    let nearby = repair(options.clone().keep(far_from_changes(run)));
    match run.take(&nearby) {
        Err(PlanError::Repair(RepairError::Conflict { .. })) => run.take(&repair(options))?,
        result => result?,
    }
    Ok(health::check(&run.world))
}

fn far_from_changes(run: &Run) -> Vec<Code> {
    let world = &run.world;
    let changed = run.changed_nodes().filter_map(|code| Some((world.id(code)?, 0)));
    let onward = |id: NodeId, links: u32| world[id].targets().map(move |(_, next)| (next, links + 1));
    let near = traverse::labelled(changed, onward).take_while(|(_, links)| *links <= RADIUS);
    let near = FxHashSet::from_iter(near.map(|(id, _)| id));
    let far = world.nodes().filter(|(id, node)| !near.contains(id) && !node.is_generated());
    far.map(|(_, node)| node.code().clone()).collect()
}
