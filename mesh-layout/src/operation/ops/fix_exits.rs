//! `fix-exits`: correcting the exits that are surely wrong.

use mesh_core::{diagnosis::Choice, edit};

use crate::operation::{
    planner::{Planned, Planner},
    request::{Request, request},
};

request! {
    /// Corrects the suspect exits that the [diagnosis](mesh_core::diagnosis) is confident about.
    FixExits {} => {
        /// The zone to keep to.
        zone: Option<String>,
        /// The corrections to make instead, confident or not.
        only: Vec<Choice>,
    }
}

impl Request for FixExits {
    fn title(&self) -> String {
        "fix-exits".into()
    }

    fn lays_nodes(&self) -> bool {
        false
    }

    fn plan(&self, planner: Planner) -> Planned {
        planner.edit(|site| {
            let zone = self.zone.as_ref().map(|name| edit::find_zone(planner.world, name)).transpose()?;
            site.report.corrected = match self.only.is_empty() {
                true => site.draft.correct_exits_in(zone.as_ref()),
                false => site.draft.correct_chosen(&self.only)?,
            };
            Ok(())
        })
    }
}
