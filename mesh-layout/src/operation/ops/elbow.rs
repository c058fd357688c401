//! `elbow`: a road with a turn.

use mesh_core::{Code, NodeId, Side};

use crate::operation::{
    InvalidRequest, PlanError,
    planner::{Planned, Planner},
    request::{Request, request},
    site::Site,
};

request! {
    /// Routes a link between nodes that share no row or column, with a turn where their lines meet.
    Elbow {
        /// The first node.
        from: Code,
        /// The side by which the link leaves it.
        side: Side,
        /// The second node.
        to: Code,
    }
}

impl Request for Elbow {
    fn title(&self) -> String {
        format!("elbow {} {} {}", self.from, self.side, self.to)
    }

    fn lays_nodes(&self) -> bool {
        true
    }

    fn plan(&self, planner: Planner) -> Planned {
        if planner.is_declared() {
            return planner.draw_line(&self.from, self.side, &self.to);
        }
        planner.edit(|site| elbow(site, planner.find(&self.from)?, self.side, planner.find(&self.to)?))
    }
}

fn elbow(site: &mut Site, from: NodeId, side: Side, to: NodeId) -> Result<(), PlanError> {
    let offset = site.draft.placed(to)? - site.draft.placed(from)?;
    if offset[side.axis().other()] == 0 && side.along(offset) > 0 {
        return Err(InvalidRequest::InLine { from: site.code(from), side, to: site.code(to) }.into());
    }
    site.route(from, side, to)
}
