//! `rules`: changing the hub or the rules.

use mesh_core::edit::RulesEdit;

use crate::operation::{
    planner::{Planned, Planner},
    request::Request,
};

impl Request for RulesEdit {
    fn title(&self) -> String {
        "rules".into()
    }

    fn lays_nodes(&self) -> bool {
        false
    }

    fn plan(&self, planner: Planner) -> Planned {
        planner.edit_settings(|site| Ok(site.draft.set_rules(self)?))
    }
}
