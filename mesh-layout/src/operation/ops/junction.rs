//! `junction`: one junction of the author's own.

use mesh_core::{Code, NodeId, Side};

use crate::operation::{
    Laying, PlanError,
    planner::{Planned, Planner},
    request::{Request, request},
    site::Site,
};

request! {
    /// Adds one junction on a side: a dead end if the side is free, and otherwise within its link.
    Junction {
        /// The node.
        from: Code,
        /// Its side.
        side: Side,
    }
}

impl Request for Junction {
    fn title(&self) -> String {
        format!("junction {} {}", self.from, self.side)
    }

    fn lays_nodes(&self) -> bool {
        true
    }

    fn plan(&self, planner: Planner) -> Planned {
        planner.lay_junctions(|site| junction(site, planner.find(&self.from)?, self.side))
    }
}

/// A junction of the author's own on a side, which is free or has a link.
fn junction(site: &mut Site, id: NodeId, side: Side) -> Result<(), PlanError> {
    site.draft.placed(id)?;
    let junction = if site.draft.link(id, side).is_some() {
        site.split(id, side)
    } else {
        site.draft.check_side(id, side, None)?;
        let [fields, _] = site.signposts([id, id], None);
        site.new_junction(&fields).filter(|junction| site.branch_off(id, side, *junction).is_some())
    };
    let junction = junction.ok_or_else(|| site.blocked(id, side, Laying::Junction))?;
    site.draft.adopt(junction);
    Ok(())
}
