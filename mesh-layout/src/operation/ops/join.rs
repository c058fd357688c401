//! `connect` in any direction.

use mesh_core::{Code, Direction};

use super::Connect;
use crate::operation::{
    planner::{Planned, Planner},
    request::{Request, request},
};

request! {
    /// Joins two nodes both ways in any direction: by a side, or else by a pair of portals such as up and down.
    Join {
        /// The first node.
        from: Code,
        /// The direction in which the second lies.
        #[serde(rename = "dir", alias = "direction")]
        direction: Direction,
        /// The second node.
        to: Code,
    }
}

impl Request for Join {
    fn title(&self) -> String {
        format!("connect {} {} {}", self.from, self.direction, self.to)
    }

    fn lays_nodes(&self) -> bool {
        false
    }

    fn plan(&self, planner: Planner) -> Planned {
        if let Some(side) = self.direction.side() {
            return Connect::new(self.from.clone(), side, self.to.clone()).plan(planner);
        }
        let (from, to) = (planner.find(&self.from)?, planner.find(&self.to)?);
        planner.edit(|site| Ok(site.draft.connect_by(from, self.direction, to)?))
    }
}
