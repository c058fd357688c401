//! Mending faults one at a time, each by routing one link or moving one node.

use mesh_core::{
    World,
    health::{self, Fault, FaultKind},
};

use super::Site;

/// The faults other than unreachability.
pub fn local_faults(world: &World) -> Vec<Fault> {
    health::check(world)
        .faults()
        .iter()
        .copied()
        .filter(|fault| fault.kind != FaultKind::Unreachable)
        .collect()
}

impl Site<'_> {
    /// Mends a fault, unless there is no room or mending another has dealt with it.
    pub fn mend_fault(&mut self, fault: &Fault) -> Option<()> {
        let (world, id) = (self.draft.world(), fault.node);
        let cell = self.draft.cell(id).filter(|cell| world[id].cell() == Some(*cell));
        match (fault.kind, fault.side) {
            (FaultKind::Broken, Some(side)) if self.draft.walks_to(id, side).is_some() => None,
            (FaultKind::Broken, Some(side)) => self.mend(id, side, false),
            (FaultKind::Phantom, Some(side)) => {
                let seen = self.draft.probe(cell?, side).filter(|_| self.draft.link(id, side).is_none())?;
                match self.draft.target(seen, side.opposite()) == Some(id) {
                    true => self.mend(seen, side.opposite(), false),
                    false => self.reseat(id, cell?),
                }
            }
            (FaultKind::Collision, _) if self.is_alone(id) => None,
            _ if self.draft.cell(id) != world[id].cell() => None,
            _ => {
                let near = world[id]
                    .pin()
                    .or(cell)
                    .or_else(|| self.around(id, false).find_map(|(id, _)| self.draft.cell(id)))?;
                let last = world.rules().size.map(|size| size as i32 - 1);
                self.reseat(
                    id,
                    mesh_core::Cell::from_fn(|axis| {
                        last.map_or(near[axis], |last| near[axis].clamp(0, last))
                    }),
                )
            }
        }
    }
}
