//! `unpin`: letting a node go.

use mesh_core::Code;

use crate::operation::{
    planner::{Planned, Planner},
    request::{Request, request},
};

request! {
    /// Removes a pin.
    Unpin {
        /// The node.
        node: Code,
    }
}

impl Request for Unpin {
    fn title(&self) -> String {
        format!("unpin {}", self.node)
    }

    fn lays_nodes(&self) -> bool {
        false
    }

    fn plan(&self, planner: Planner) -> Planned {
        planner.edit(|site| Ok(site.draft.unpin(planner.find(&self.node)?)?))
    }
}
