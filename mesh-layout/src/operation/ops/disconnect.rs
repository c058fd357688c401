//! `disconnect`: cutting links.

use mesh_core::{Code, NodeId, Side};

use crate::operation::{
    InvalidRequest, PlanError,
    planner::{Planned, Planner},
    request::{Request, request},
    site::Site,
};

request! {
    /// Cuts links both ways, with the roads that then lead nowhere. It needs a side, a target or both.
    Disconnect {
        /// The node.
        from: Code,
    } => {
        /// The side of the link.
        side: Option<Side>,
        /// Where the link or its road leads.
        to: Option<Code>,
    }
}

impl Request for Disconnect {
    fn title(&self) -> String {
        match self.side {
            Some(side) => format!("disconnect {} {side}", self.from),
            None => format!("disconnect {} {}", self.from, self.to.as_deref().unwrap_or_default()),
        }
    }

    fn lays_nodes(&self) -> bool {
        false
    }

    fn plan(&self, planner: Planner) -> Planned {
        planner.edit(|site| disconnect(site, planner.find(&self.from)?, self.side, self.to.as_ref()))
    }
}

fn disconnect(site: &mut Site, from: NodeId, side: Option<Side>, to: Option<&Code>) -> Result<(), PlanError> {
    let Some(to) = to else {
        let side = side.ok_or(InvalidRequest::NothingToDisconnect)?;
        return Ok(site.draft.disconnect(from, side)?);
    };
    let mut cut = site.cut(from, side, to)?;
    if !cut && side.is_none() {
        cut = site.cut(site.draft.find(to)?, None, &site.code(from))?;
    }
    cut.then_some(()).ok_or_else(|| InvalidRequest::NotJoined(site.code(from), to.clone()).into())
}
