//! The author's word on where a stray is joined, which a plan checks and records.

use mesh_core::{Code, NodeId};

use crate::operation::{InvalidRequest, PlanError, planner::Planner, request::request, site::Site};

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

impl Bridge {
    /// The stray, the chosen place and the refused ones.
    pub(super) fn checked(
        &self,
        planner: Planner,
    ) -> Result<(NodeId, Option<NodeId>, Vec<NodeId>), PlanError> {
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

    pub(super) fn record(&self, site: &mut Site) {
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
