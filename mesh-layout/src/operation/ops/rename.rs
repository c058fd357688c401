//! `rename`: another code for a node.

use mesh_core::{
    Change, Code, Plan,
    edit::{self, EditError},
    health,
};

use crate::operation::{
    OperationReport,
    planner::{Planned, Planner},
    request::{Request, request},
};

request! {
    /// Changes a code everywhere that the world mentions it.
    Rename {
        /// The node.
        node: Code,
        /// Its new code.
        to: Code,
    }
}

impl Request for Rename {
    fn title(&self) -> String {
        format!("rename {} {}", self.node, self.to)
    }

    fn lays_nodes(&self) -> bool {
        false
    }

    fn plan(&self, planner: Planner) -> Planned {
        let (world, id) = (planner.world, planner.find(&self.node)?);
        if self.to.trim().is_empty() {
            return Err(EditError::EmptyCode.into());
        } else if world.id(&self.to).is_some() {
            return Err(EditError::CodeTaken(self.to.clone()).into());
        }
        world.filed_zone(id).map_or(Ok(()), |zone| edit::check_code(zone, &self.to))?;
        let changes = vec![Change::Rename { node: self.node.clone(), to: self.to.clone() }];
        let [before, after] = [world, &world.apply(&changes)?].map(|world| health::check(world).summary());
        Ok(Plan { changes, report: OperationReport { before, after, ..OperationReport::default() } })
    }
}
