//! Mending a few faults, one at a time. The solver cannot stop halfway, since it clears one fault by pushing
//! others about.

use mesh_core::{
    NodeId, World,
    health::{self, Fault, FaultKind},
};

use crate::operation::{OperationError, site::Site};

/// How many faults may be tried for each that is asked for.
const TRIES: usize = 20;

/// The faults other than unreachability, if there are more than `limit`.
pub(crate) fn more_faults_than(world: &World, limit: usize) -> Option<Vec<Fault>> {
    let health = health::check(world);
    let faults: Vec<Fault> =
        health.faults().iter().copied().filter(|fault| fault.kind != FaultKind::Unreachable).collect();
    (faults.len() > limit).then_some(faults)
}

pub(crate) fn mend_some(site: &mut Site, faults: &[Fault], limit: usize) {
    let tried = faults.iter().take(limit.saturating_mul(TRIES).max(1_000));
    let mended = tried.filter(|fault| mend(site, fault).is_some()).take(limit).count();
    site.note(format!("Took up {mended} of {} faults, one at a time.", faults.len()));
    if mended < limit {
        site.note(
            "The others tried need several places to move at once, which takes a run with no limit.".into(),
        );
    }
}

/// Mends the faults that a node has or is the other party to.
pub(crate) fn mend_at(site: &mut Site, id: NodeId) -> Result<(), OperationError> {
    let mut faults = more_faults_than(site.draft.world(), 0).unwrap_or_default();
    faults.retain(|fault| fault.node == id || fault.other == Some(id));
    let mended = faults.iter().filter(|fault| mend(site, fault).is_some()).count();
    if mended == 0 && !faults.is_empty() {
        let code = site.code(id);
        let cause = format!("the faults at {code} need several places to move at once; `repair` does that");
        return Err(site.no_room(&[id], cause));
    }
    Ok(())
}

/// Mends a fault, unless there is no room or mending another has dealt with it.
fn mend(site: &mut Site, fault: &Fault) -> Option<()> {
    let (world, id) = (site.draft.world(), fault.node);
    let cell = site.draft.cell(id).filter(|cell| world[id].cell() == Some(*cell));
    match (fault.kind, fault.side) {
        (FaultKind::Broken, Some(side)) if site.draft.walks_to(id, side).is_some() => None,
        (FaultKind::Broken, Some(side)) => site.mend(id, side, false),
        (FaultKind::Phantom, Some(side)) => {
            let seen = site.draft.probe(cell?, side).filter(|_| site.draft.link(id, side).is_none())?;
            match site.draft.target(seen, side.opposite()) == Some(id) {
                true => site.mend(seen, side.opposite(), false),
                false => site.reseat(id, cell?),
            }
        }
        (FaultKind::Collision, _) if site.is_alone(id) => None,
        _ if site.draft.cell(id) != world[id].cell() => None,
        _ => {
            let near = world[id]
                .pin()
                .or(cell)
                .or_else(|| site.around(id, false).find_map(|(id, _)| site.draft.cell(id)))?;
            let last = world.rules().size.map(|size| size as i32 - 1);
            site.reseat(
                id,
                mesh_core::Cell::from_fn(|axis| last.map_or(near[axis], |last| near[axis].clamp(0, last))),
            )
        }
    }
}
