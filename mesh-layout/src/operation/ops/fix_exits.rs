//! `fix-exits`: correcting the exits that are surely wrong.

use crate::operation::{
    planner::{Planned, Planner},
    request::{Request, request},
};

request! {
    /// Corrects the suspect exits that the [diagnosis](mesh_core::diagnosis) is confident about.
    FixExits {}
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
            site.report.corrected = site.draft.correct_exits();
            Ok(())
        })
    }
}
