//! `check --baseline`: waiving the present suspects.

use crate::operation::{
    planner::{Planned, Planner},
    request::{Request, request},
};

request! {
    /// Waives every present suspect, so that only new ones are reported.
    Baseline {}
}

impl Request for Baseline {
    fn title(&self) -> String {
        "check --baseline".into()
    }

    fn lays_nodes(&self) -> bool {
        false
    }

    fn plan(&self, planner: Planner) -> Planned {
        planner.edit_settings(|site| {
            site.draft.waive_suspects("accepted as the baseline");
            Ok(())
        })
    }
}
