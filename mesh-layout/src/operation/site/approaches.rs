//! How the player gets to each node, by links and portals whether or not they are sound.

use mesh_core::{NodeId, Side, edit::Draft, traverse};

/// A breadth-first search from the hub and the entries.
pub(crate) struct Approaches {
    /// The nodes that it reached, in order.
    pub order: Vec<NodeId>,
    /// For each node that it reached, the node before.
    steps: Vec<Option<Option<NodeId>>>,
}

impl Approaches {
    pub fn of(draft: &Draft) -> Self {
        let world = draft.world();
        let onward = |id: NodeId, _| {
            let links = Side::ALL.into_iter().filter_map(move |side| draft.target(id, side));
            links
                .chain(world.portals_from(id).iter().map(|portal| portal.to))
                .map(move |next| (next, Some(id)))
        };
        let mut all = Self { order: Vec::new(), steps: vec![None; world.len()] };
        for (id, before) in traverse::labelled(world.entries().map(|id| (id, None)), onward) {
            all.order.push(id);
            all.steps.resize(all.steps.len().max(id.index() + 1), None);
            all.steps[id.index()] = Some(before);
        }
        all
    }

    pub fn reaches(&self, id: NodeId) -> bool {
        self.steps.get(id.index()).is_some_and(Option::is_some)
    }

    /// The nodes on the way to one, from the last before it back to the start.
    pub fn before(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(Some(id), |id| (*self.steps.get(id.index())?)?).skip(1)
    }

    /// The last place on the way to a node.
    pub fn host(&self, draft: &Draft, id: NodeId) -> Option<NodeId> {
        self.before(id).find(|id| !draft.world()[*id].is_generated())
    }
}
