//! `set`: changing the fields of a node.

use mesh_core::{Code, Fields};

use crate::operation::{
    InvalidRequest,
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
        /// What fields must hold now, as the same JSON text, with `null` for nothing. Otherwise nothing is set.
        expect: Fields,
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
        let (world, id) = (planner.world, planner.find(&self.node)?);
        let holds = |key: &str, raw: &str| match world.rules().side(key) {
            Some(side) => world.link_code(id, side).map(Code::as_str) == self.expect.text(key).as_deref(),
            None => world[id].fields().raw(key).unwrap_or("null") == raw,
        };
        if let Some((key, _)) = self.expect.iter().find(|(key, raw)| !holds(key, raw)) {
            return Err(InvalidRequest::FieldChanged { node: self.node.clone(), key: key.into() }.into());
        }
        planner.edit(|site| site.auto(auto_junction).set(id, &self.fields))
    }
}
