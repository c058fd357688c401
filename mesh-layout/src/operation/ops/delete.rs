//! `delete`: removing a node.

use mesh_core::{Code, NodeId, Side};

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
    let roads = Side::ALL.map(|side| site.draft.road_from(id, side));
    site.draft.delete(id)?;
    let code = site.code(id);
    for road in roads {
        let draft = &site.draft;
        let last = road.into_iter().map(|(_, id)| id).find(|id| draft.exists(*id));
        if let Some(last) = last.filter(|id| draft.fields(*id).flag("junction") && draft.degree(*id) < 2) {
            site.note(format!("The junction {} stays, and is now a dead end.", site.code(last)));
        }
    }
    for quest in site.draft.world().quests().iter().filter(|quest| quest.nodes().any(|node| node == code)) {
        site.note(format!("The quest {} still names {code}.", quest.id));
    }
    Ok(())
}
