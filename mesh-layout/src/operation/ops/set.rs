//! `set`: changing the fields of a node.

use mesh_core::{Code, Fields};

use crate::operation::{
    planner::{Planned, Planner},
    request::{Request, request, yes},
};

request! {
    /// Sets fields, and removes those that are `null`.
    Set {
        /// The node.
        node: Code,
        /// The fields. `N`, `E`, `S` and `W` among them replace links both ways, and route nothing.
        fields: Fields,
    } => {
        /// Whether a new link on a node with three goes through a new junction.
        auto_junction: bool = "yes",
    }
}

impl Request for Set {
    fn title(&self) -> String {
        self.fields
            .iter()
            .take(4)
            .fold(format!("set {}", self.node), |title, (key, _)| format!("{title} {key}"))
    }

    fn lays_nodes(&self) -> bool {
        false
    }

    fn plan(&self, planner: Planner) -> Planned {
        let auto_junction = self.auto_junction && !planner.is_declared();
        planner.edit(|site| site.auto(auto_junction).set(planner.find(&self.node)?, &self.fields))
    }
}
