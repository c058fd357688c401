//! Joining the surroundings of two nodes where they come closest.

use mesh_core::NodeId;
use rustc_hash::FxHashMap;

use super::{Site, highway::PAIRS};
use crate::operation::OperationError;

impl Site<'_> {
    pub fn smart_connect(&mut self, from: NodeId, to: NodeId, radius: u32) -> Result<(), OperationError> {
        let [a, b] = self.two_places(from, to)?;
        let meshes: [FxHashMap<NodeId, u32>; 2] =
            [from, to].map(|city| self.around(city, true).take_while(|(_, hops)| *hops <= radius).collect());
        let cell = |id| self.draft.cell(id).unwrap_or_default();
        // Each hop inside a mesh counts for a cell, and a last free side for two hops of road.
        let burden =
            |id, hops: u32| u64::from(hops) + 2 * self.gap as u64 * u64::from(self.draft.degree(id) == 3);
        let [near, far] = [(0, to), (1, from)].map(|(own, goal)| {
            let nearer = meshes[own]
                .iter()
                .filter(|(id, hops)| meshes[1 - own].get(id).is_none_or(|other| *hops < other));
            let open = nearer.filter(|(id, _)| !self.open(self.end(**id), goal).sides.is_empty());
            let mut open: Vec<_> = open.map(|(id, hops)| (burden(*id, *hops), *id)).collect();
            open.sort_by_key(|(burden, id)| (burden + u64::from(cell(*id).manhattan(cell(goal))), *id));
            open.truncate(PAIRS);
            open
        });
        let mut pairs: Vec<_> =
            near.iter().flat_map(|near| far.iter().map(move |far| (near.0 + far.0, near.1, far.1))).collect();
        pairs.retain(|(_, near, far)| !self.is_beside(*near, *far));
        pairs.sort_by_key(|(burden, near, far)| burden + u64::from(cell(*near).manhattan(cell(*far))));
        let signposts = self.signposts([from, to], None);
        let laid = pairs.into_iter().take(PAIRS).find_map(|(_, near, far)| {
            self.new_link([near, far], |site| site.lay([site.end(near), site.end(far)], &signposts))
        });
        let cause = format!(
            "no free sides within {radius} links of {a} and of {b} can be joined; try a larger radius"
        );
        laid.ok_or_else(|| self.no_room(&[from, to], cause))
    }
}
