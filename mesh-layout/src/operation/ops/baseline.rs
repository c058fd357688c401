//! `check --baseline`: waiving the present suspects.

use mesh_core::diagnosis::Choice;

use crate::operation::{
    planner::{Planned, Planner},
    request::{Request, request},
};

request! {
    /// Waives every present suspect, so that only new ones are reported.
    Baseline {} => {
        /// The suspects to waive instead.
        only: Vec<Choice>,
        /// The one kind of those to waive, such as `no-way-in`.
        kind: Option<String>,
        /// Why, as the waivers are to say.
        reason: Option<String>,
    }
}

impl Request for Baseline {
    fn title(&self) -> String {
        self.only.first().map_or_else(|| "check --baseline".into(), |first| format!("waive {first}"))
    }

    fn lays_nodes(&self) -> bool {
        false
    }

    fn plan(&self, planner: Planner) -> Planned {
        planner.edit_settings(|site| {
            let reason = self.reason.as_deref().unwrap_or("accepted as the baseline");
            if self.only.is_empty() {
                site.draft.waive_suspects(reason);
            } else {
                site.draft.waive_chosen(&self.only, self.kind.as_deref(), reason)?;
            }
            Ok(())
        })
    }
}
