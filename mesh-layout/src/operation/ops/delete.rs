//! `delete`: removing a node.

use mesh_core::{Code, NodeId};

use crate::operation::{
    PlanError,
    planner::{Planned, Planner},
    request::{Request, request},
    site::Site,
};

request! {
    /// Removes a node, the links and portals to it, and the roads that then lead nowhere.
    Delete {
        /// The node.
        node: Code,
    }
}

impl Request for Delete {
    fn title(&self) -> String {
        format!("delete {}", self.node)
    }

    fn lays_nodes(&self) -> bool {
        false
    }

    fn plan(&self, planner: Planner) -> Planned {
        planner.edit(|site| delete(site, planner.find(&self.node)?))
    }
}

fn delete(site: &mut Site, id: NodeId) -> Result<(), PlanError> {
    site.draft.delete(id)?;
    let code = site.code(id);
    for quest in site.draft.world().quests().iter().filter(|quest| quest.nodes().any(|node| node == code)) {
        site.note(format!("The quest {} still names {code}.", quest.id));
    }
    Ok(())
}
