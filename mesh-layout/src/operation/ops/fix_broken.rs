//! `fix-broken`: mending the faults at one node.

use mesh_core::{Code, NodeId, views};

use crate::operation::{
    NoRoom, PlanError,
    declared::Redraw,
    planner::{Planned, Planner},
    request::{Request, request},
    site::{Site, local_faults},
};

request! {
    /// Mends the faults at one node, each by routing one link or moving one node.
    FixBroken {
        /// The node.
        node: Code,
    }
}

impl Request for FixBroken {
    fn title(&self) -> String {
        format!("fix-broken {}", self.node)
    }

    fn lays_nodes(&self) -> bool {
        true
    }

    fn plan(&self, planner: Planner) -> Planned {
        let id = planner.find(&self.node)?;
        if planner.is_declared() {
            let lines =
                views::lines(planner.world).into_iter().filter(|line| line.from == id || line.to == Some(id));
            let asked = lines.map(|line| (line.from, line.side)).collect();
            return planner.edit_and_redraw(|_| Ok(Redraw { homeless: Some(self.node.clone()), asked }));
        }
        planner.edit(|site| mend_at(site, id))
    }
}

/// Mends the faults that a node has or is the other party to.
fn mend_at(site: &mut Site, id: NodeId) -> Result<(), PlanError> {
    let mut faults = local_faults(site.draft.world());
    faults.retain(|fault| fault.node == id || fault.other == Some(id));
    let mended = faults.iter().filter(|fault| site.mend_fault(fault).is_some()).count();
    if mended == 0 && !faults.is_empty() {
        return Err(NoRoom::NeedsRepair(site.code(id)).into());
    }
    Ok(())
}
