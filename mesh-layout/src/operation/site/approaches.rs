//! How the player gets to each node, by links and portals whether or not they are sound.

use mesh_core::{NodeId, Side, World, edit::Draft};

/// A breadth-first search from the hub and the entries. It covers the world at each `disconnect`, so it keeps its
/// marks in a list and not in a set.
pub(crate) struct Approaches {
    /// The nodes that it reached, in order.
    pub order: Vec<NodeId>,
    /// By the [slot](NodeId::slot) of each node that it reached, the node before. For a start that is itself.
    steps: Vec<Option<NodeId>>,
}

impl Approaches {
    pub fn of(draft: &Draft) -> Self {
        let (world, targets) = (draft.world(), draft.all_targets());
        let mut all = Self { order: Vec::with_capacity(targets.len()), steps: vec![None; targets.len() + 1] };
        // A side with no link leads to nothing new.
        all.steps[0] = Some(NodeId::new(0));
        world.entries().for_each(|id| all.reach(id, id));
        all.spread(world, 0, |id| targets[id.index()]);
        all
    }

    /// Goes on by the links that the draft has cut, and returns the nodes that only they led to.
    pub fn beyond_cuts(&mut self, draft: &Draft) -> &[NodeId] {
        let (world, reached) = (draft.world(), self.order.len());
        let mut ends =
            Vec::from_iter(draft.edited_ids().filter(|id| id.index() < world.len() && self.reaches(*id)));
        ends.sort_by_cached_key(|id| self.before(*id).count());
        for id in ends {
            world[id].targets().for_each(|(_, to)| self.reach(to, id));
        }
        self.spread(world, reached, |id| Side::ALL.map(|side| world[id].target(side)));
        &self.order[reached..]
    }

    fn reach(&mut self, id: NodeId, before: NodeId) {
        if let step @ None = &mut self.steps[NodeId::slot(Some(id))] {
            *step = Some(before);
            self.order.push(id);
        }
    }

    fn spread(&mut self, world: &World, mut next: usize, targets: impl Fn(NodeId) -> [Option<NodeId>; 4]) {
        while let Some(&id) = self.order.get(next) {
            let targets = targets(id);
            let is_new = |to: &Option<NodeId>| self.steps[NodeId::slot(*to)].is_none();
            let mut new = targets.iter().rev().fold(0_u32, |bits, to| bits << 1 | u32::from(is_new(to)));
            while let Some(&Some(to)) = targets.get(new.trailing_zeros() as usize) {
                self.reach(to, id);
                new &= new - 1;
            }
            world.portals_from(id).iter().for_each(|portal| self.reach(portal.to, id));
            next += 1;
        }
    }

    pub fn reaches(&self, id: NodeId) -> bool {
        self.steps.get(NodeId::slot(Some(id))).is_some_and(Option::is_some)
    }

    /// The nodes on the way to one, from the last before it back to the start.
    pub fn before(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(Some(id), |id| {
            self.steps.get(NodeId::slot(Some(*id)))?.filter(|before| before != id)
        })
        .skip(1)
    }

    /// The last place on the way to a node.
    pub fn host(&self, draft: &Draft, id: NodeId) -> Option<NodeId> {
        self.before(id).find(|id| !draft.world()[*id].is_generated())
    }
}
