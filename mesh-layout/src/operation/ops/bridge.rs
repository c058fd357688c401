//! `bridge`: the author's word on where a stray is joined.

use mesh_core::{Code, NodeId, Side};

use super::rip_and_connect::rip_and_connect;
use crate::operation::{
    InvalidRequest, NoRoom, PlanError,
    planner::{Planned, Planner},
    request::{Request, request},
    site::{Approaches, Site},
};

request! {
    /// Says where a stray is to be joined, or where not. The world keeps the choice for `repair` and
    /// `rip-and-connect`.
    ///
    /// If one link is all that leads to the stray, that link is its bridge, and moves if the choice rules it out.
    Bridge {
        /// The place where the bridge ends.
        stray: Code,
    } => {
        /// The place that the bridge is to start at, or as near as there is room.
        near: Option<Code>,
        /// Places that it must not start at, beside those refused before.
        not: Vec<Code>,
        /// Whether to forget the earlier choices first.
        clear: bool,
    }
}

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

impl Bridge {
    /// The stray, the chosen place and the refused ones.
    fn checked(&self, planner: Planner) -> Result<(NodeId, Option<NodeId>, Vec<NodeId>), PlanError> {
        let stray = planner.find(&self.stray)?;
        let near = self.near.as_ref().map(|code| planner.find(code)).transpose()?;
        let not = self.not.iter().map(|code| planner.find(code)).collect::<Result<Vec<_>, _>>()?;
        let refusal = match () {
            () if planner.is_declared() => Some(InvalidRequest::NoBridges),
            () if near.is_none() && not.is_empty() && !self.clear => Some(InvalidRequest::NoChoice),
            () if near == Some(stray) || not.contains(&stray) => {
                Some(InvalidRequest::RoadToItself(self.stray.clone()))
            }
            () => {
                self.near.clone().filter(|near| self.not.contains(near)).map(InvalidRequest::ChosenAndRefused)
            }
        };
        refusal.map_or(Ok(()), Err)?;
        Ok((stray, near, not))
    }

    /// A site in which these choices are recorded, for a plan that is to obey them.
    pub(super) fn recorded<'w>(choices: &[Self], planner: Planner<'w>) -> Result<Site<'w>, PlanError> {
        let mut site = Site::new(planner.world);
        choices.iter().try_for_each(|choice| choice.checked(planner).map(|_| choice.record(&mut site)))?;
        Ok(site)
    }

    fn record(&self, site: &mut Site) {
        site.draft.choose_bridge(&self.stray, |choice| {
            let is_dropped =
                |code: &Code| self.clear || self.not.contains(code) || self.near.as_ref() == Some(code);
            choice.not.retain(|refused| !is_dropped(refused));
            choice.not.extend(self.not.iter().cloned());
            choice.not.sort_unstable();
            choice.not.dedup();
            choice.near = self.near.clone().or(choice.near.take().filter(|near| !is_dropped(near)));
        });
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
