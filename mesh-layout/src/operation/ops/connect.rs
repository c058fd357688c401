//! `connect`: a two-way link.

use mesh_core::{Code, Side};

use crate::operation::{
    planner::{Planned, Planner},
    request::{Request, request, yes},
};

request! {
    /// Links two nodes both ways.
    Connect {
        /// The first node.
        from: Code,
        /// The side by which the link leaves it.
        side: Side,
        /// The second node.
        to: Code,
    } => {
        /// Whether to lay the junctions that make the link walkable.
        route: bool,
        /// Whether a new link on a node with three goes through a new junction.
        auto_junction: bool = "yes",
    }
}

impl Request for Connect {
    fn title(&self) -> String {
        format!("connect {} {} {}{}", self.from, self.side, self.to, if self.route { " --route" } else { "" })
    }

    fn lays_nodes(&self) -> bool {
        self.route
    }

    fn plan(&self, planner: Planner) -> Planned {
        let (from, to) = (planner.find(&self.from)?, planner.find(&self.to)?);
        planner.edit(|site| match self.route {
            _ if planner.is_declared() => Ok(site.draft.connect(from, self.side, to)?),
            true => site.auto(self.auto_junction).route(from, self.side, to),
            false => site.auto(self.auto_junction).connect(from, self.side, to),
        })
    }
}
