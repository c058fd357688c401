//! `move`: another cell for a node.

use mesh_core::{Cell, Code};

use crate::operation::{
    planner::{Planned, Planner},
    request::{Request, request},
};

request! {
    /// Moves a node, and leaves its links as they are. Under declared rules their lines follow it.
    Move {
        /// The node.
        node: Code,
        /// Its new cell.
        cell: Cell,
    } => {
        /// Its new level, if that changes.
        level: Option<i32>,
        /// Whether a node in that cell takes the old one.
        swap: bool,
    }
}

impl Request for Move {
    fn title(&self) -> String {
        format!("move {} {} {}", self.node, self.cell.r, self.cell.c)
    }

    fn lays_nodes(&self) -> bool {
        false
    }

    fn plan(&self, planner: Planner) -> Planned {
        let id = planner.find(&self.node)?;
        let level = self.level.unwrap_or(planner.world[id].level());
        planner.edit(|site| Ok(site.draft.move_to_level(id, self.cell, level, self.swap)?))
    }
}
