//! `disconnect`: cutting links.

use mesh_core::{Code, Direction, NodeId, Side};

use crate::operation::{
    InvalidRequest, PlanError,
    planner::{Planned, Planner},
    request::{Request, request},
    site::{Approaches, Site},
};

request! {
    /// Cuts links both ways, with the roads that then lead nowhere. It needs a side, a target or both.
    ///
    /// If that was the only way to a part, the world remembers that no bridge is to go there again.
    Disconnect {
        /// The node.
        from: Code,
    } => {
        /// The side of the link.
        side: Option<Side>,
        /// Where the link, its road or a portal leads. A direction such as `up` will do too.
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
        planner.edit(|site| {
            disconnect(site, planner.find(&self.from)?, self.side, self.to.as_ref())?;
            if !planner.is_declared() {
                remember_refusal(site);
            }
            Ok(())
        })
    }
}

fn disconnect(site: &mut Site, from: NodeId, side: Option<Side>, to: Option<&Code>) -> Result<(), PlanError> {
    let Some(to) = to else {
        let side = side.ok_or(InvalidRequest::NothingToDisconnect)?;
        return Ok(site.draft.disconnect(from, side)?);
    };
    let world = site.draft.world();
    let direction = world.rules().direction(to).filter(|_| side.is_none() && world.id(to).is_none());
    if let Some(direction) = direction
        .filter(|direction| site.draft.exit(from, *direction).is_some() || direction.side().is_none())
    {
        return Ok(site.draft.disconnect_by(from, direction)?);
    }
    let mut cut = site.cut(from, side, to)?;
    if !cut && side.is_none() {
        cut = site.cut(site.draft.find(to)?, None, &site.code(from))?;
    }
    let portals = Direction::all().filter(|direction| !cut && side.is_none() && direction.side().is_none());
    for direction in
        Vec::from_iter(portals.filter(|direction| site.draft.exit(from, *direction).as_ref() == Some(to)))
    {
        site.draft.disconnect_by(from, direction)?;
        cut = true;
    }
    cut.then_some(()).ok_or_else(|| InvalidRequest::NotJoined(site.code(from), to.clone()).into())
}

fn remember_refusal(site: &mut Site) {
    let (world, mut approaches) = (site.draft.world(), Approaches::of(&site.draft));
    let stray = approaches.beyond_cuts(&site.draft).iter().copied().find(|id| !world[*id].is_generated());
    let Some((stray, host)) = stray.and_then(|stray| Some((stray, approaches.host(&site.draft, stray)?)))
    else {
        return;
    };
    let [stray, host] = [stray, host].map(|id| site.code(id));
    site.note(format!("That was the only way to {stray}, so no bridge to it will start at {host}."));
    site.draft.choose_bridge(&stray, |choice| {
        choice.near.take_if(|near| *near == host);
        choice.not.extend((!choice.not.contains(&host)).then_some(host));
    });
}
