//! `bridge`: choosing where a stray is joined, and moving its bridge there.

use mesh_core::{NodeId, Side};

use super::{bridge_choice::Bridge, rip_and_connect::rip_and_connect};
use crate::operation::{
    InvalidRequest, NoRoom, PlanError,
    planner::{Planned, Planner},
    request::Request,
    site::{Approaches, Site},
};

impl Request for Bridge {
    fn title(&self) -> String {
        let near = self.near.iter().map(|near| format!(" --near {near}"));
        let flags = near
            .chain(self.not.iter().map(|not| format!(" --not {not}")))
            .chain(self.clear.then(|| " --clear".into()));
        format!("bridge {}{}", self.stray, String::from_iter(flags))
    }

    fn lays_nodes(&self) -> bool {
        true
    }

    fn plan(&self, planner: Planner) -> Planned {
        let (stray, near, not) = self.checked(planner)?;
        let mut site = Site::new(planner.world);
        self.record(&mut site);
        if !cut(&mut site, stray, near, &not)? {
            return planner.edit_settings(|own| {
                self.record(own);
                own.report.notes = site.report.notes;
                Ok(())
            });
        }
        planner.then(site, |planner| {
            planner.edit(|site| {
                rip_and_connect(
                    site.auto(true),
                    usize::MAX,
                    Some(planner.find(&self.stray)?),
                    planner.observer,
                )?;
                if site.report.bridges.is_empty() {
                    Err(NoRoom::ForPart(self.stray.clone()).into())
                } else {
                    Ok(())
                }
            })
        })
    }
}

/// Cuts the stray's bridge if it has one that the choice rules out, and says whether it did.
fn cut(site: &mut Site, stray: NodeId, near: Option<NodeId>, not: &[NodeId]) -> Result<bool, PlanError> {
    let (before, code) = (Approaches::of(&site.draft), site.code(stray));
    if !before.reaches(stray) {
        site.note(format!("Nothing reaches {code} yet. The choice holds for the bridge that it gets."));
        return Ok(false);
    }
    let host = before.host(&site.draft, stray);
    if near.is_none_or(|near| host == Some(near)) && host.is_none_or(|host| !not.contains(&host)) {
        return Ok(false);
    }
    let last = before.before(stray).next();
    let side = Side::ALL.into_iter().find(|side| last.is_some() && site.draft.target(stray, *side) == last);
    let after = site.attempt(|site| {
        site.draft.disconnect(stray, side?).ok()?;
        Some(Approaches::of(&site.draft)).filter(|after| !after.reaches(stray))
    });
    let Some((after, host)) = after.zip(host) else { return Err(InvalidRequest::NoStray(code).into()) };
    if let Some(near) = near.filter(|near| before.reaches(*near) && !after.reaches(*near)) {
        return Err(InvalidRequest::BehindStray { stray: code, near: site.code(near) }.into());
    }
    site.note(format!("The link from {} to {code} is cut.", site.code(host)));
    Ok(true)
}
