//! `smart-connect`: joining the surroundings of two nodes where they come closest.

use mesh_core::{Code, NodeId};
use rustc_hash::FxHashMap;

use crate::operation::{
    NoRoom, PlanError,
    planner::{Planned, Planner},
    request::{Request, request, yes},
    site::{PAIRS, Site},
};

const RADIUS: u32 = 6;

request! {
    /// Joins the surroundings of two nodes, where they come closest and have room.
    SmartConnect {
        /// The first node.
        from: Code,
        /// The second node.
        to: Code,
    } => {
        /// How many links from each the road may begin. The default is 6.
        radius: Option<u32>,
        /// Whether a new link on a node with three goes through a new junction.
        auto_junction: bool = "yes",
    }
}

impl Request for SmartConnect {
    fn title(&self) -> String {
        format!("smart-connect {} {}", self.from, self.to)
    }

    fn lays_nodes(&self) -> bool {
        true
    }

    fn plan(&self, planner: Planner) -> Planned {
        let (from, to) = (planner.find(&self.from)?, planner.find(&self.to)?);
        planner.edit(|site| match planner.is_declared() {
            true => site.link_facing(from, to),
            false => smart_connect(site.auto(self.auto_junction), from, to, self.radius.unwrap_or(RADIUS)),
        })
    }
}

fn smart_connect(site: &mut Site, from: NodeId, to: NodeId, radius: u32) -> Result<(), PlanError> {
    let [a, b] = site.two_places(from, to)?;
    let meshes: [FxHashMap<NodeId, u32>; 2] =
        [from, to].map(|city| site.around(city, true).take_while(|(_, hops)| *hops <= radius).collect());
    let cell = |id| site.draft.cell(id).unwrap_or_default();
    // Each hop inside a mesh counts for a cell, and a last free side for two hops of road.
    let burden =
        |id, hops: u32| u64::from(hops) + 2 * site.gap as u64 * u64::from(site.draft.degree(id) == 3);
    let [near, far] = [(0, to), (1, from)].map(|(own, goal)| {
        let nearer =
            meshes[own].iter().filter(|(id, hops)| meshes[1 - own].get(id).is_none_or(|other| *hops < other));
        let open = nearer.filter(|(id, _)| !site.open(site.end(**id), goal).sides.is_empty());
        let mut open: Vec<_> = open.map(|(id, hops)| (burden(*id, *hops), *id)).collect();
        open.sort_by_key(|(burden, id)| (burden + u64::from(cell(*id).manhattan(cell(goal))), *id));
        open.truncate(PAIRS);
        open
    });
    let mut pairs: Vec<_> =
        near.iter().flat_map(|near| far.iter().map(move |far| (near.0 + far.0, near.1, far.1))).collect();
    pairs.retain(|(_, near, far)| !site.is_beside(*near, *far));
    pairs.sort_by_key(|(burden, near, far)| burden + u64::from(cell(*near).manhattan(cell(*far))));
    let signposts = site.signposts([from, to], None);
    let laid = pairs.into_iter().take(PAIRS).find_map(|(_, near, far)| {
        site.new_link([near, far], |site| site.lay([site.end(near), site.end(far)], &signposts))
    });
    laid.ok_or_else(|| NoRoom::WithinRadius { from: a, to: b, radius }.into())
}
