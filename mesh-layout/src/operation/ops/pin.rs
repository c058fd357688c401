//! `pin`: holding a node near a cell.

use mesh_core::{Cell, Code};

use crate::operation::{
    planner::{Planned, Planner},
    request::{Request, request},
};

request! {
    /// Pins a node.
    Pin {
        /// The node.
        node: Code,
    } => {
        /// The pin, if it is not the node's cell.
        cell: Option<Cell>,
    }
}

impl Request for Pin {
    fn title(&self) -> String {
        format!("pin {}", self.node)
    }

    fn lays_nodes(&self) -> bool {
        false
    }

    fn plan(&self, planner: Planner) -> Planned {
        planner.edit(|site| Ok(site.draft.pin(planner.find(&self.node)?, self.cell)?))
    }
}
