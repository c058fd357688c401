//! The faults that one world has and an earlier one had not.

use mesh_core::{
    ExitRule, NodeId, World,
    health::{Breakage, Fault, FaultKind, Finding, Health},
    traverse,
};
use rustc_hash::FxHashSet;

use super::Damage;

pub(super) struct Comparison<'a> {
    pub world: &'a World,
    pub before: &'a Health,
    pub next: &'a World,
    pub after: Health,
    pub new: Vec<Fault>,
    lays_nodes: bool,
}

impl<'a> Comparison<'a> {
    pub fn new(
        (world, before): (&'a World, &'a Health),
        (next, after): (&'a World, Health),
        lays_nodes: bool,
    ) -> Self {
        let mut this = Self { world, before, next, after, new: Vec::new(), lays_nodes };
        let is_new = |fault: &Fault| {
            let key = |fault: &Fault| (fault.kind, fault.node, fault.side);
            this.old_id(fault.node).is_none_or(|id| {
                before.faults().binary_search_by_key(&(fault.kind, id, fault.side), key).is_err()
            })
        };
        // A junction within a broken link takes over that fault, which is then no new one.
        let [had, has] = [before, &this.after].map(|health| health.summary().faults);
        let grown: Vec<FaultKind> = (had.iter().zip(has.iter()))
            .filter_map(|((kind, before), (_, after))| (!lays_nodes || after > before).then_some(kind))
            .collect();
        let faults = this.after.faults().iter().copied();
        let mut new = Vec::from_iter(faults.filter(|fault| grown.contains(&fault.kind)).filter(is_new));
        // A road is no news for being as unreachable as its ends.
        let is_road = |fault: &Fault| next[fault.node].is_junction() && this.old_id(fault.node).is_none();
        new.retain(|fault| fault.kind != FaultKind::Unreachable || !is_road(fault));
        if world.rules().exits == ExitRule::Declared {
            // A world need have no map at all, and a link has no line until its ends have cells.
            let has_map = had.unplaced < world.len();
            new.retain(|fault| has_map && fault.breakage != Some(Breakage::EndUnplaced));
        }
        this.new = new;
        this
    }

    fn old_id(&self, id: NodeId) -> Option<NodeId> {
        let code = self.next[id].code();
        if self.world.get(id).is_some_and(|node| node.code() == code) {
            Some(id)
        } else {
            self.world.id(code)
        }
    }

    pub fn damage(&self, fault: &Fault) -> Damage {
        Damage::of(Finding::new(self.next, *fault))
    }

    /// The first new fault that an operation which lays nodes must not add.
    pub fn harm(&self) -> Option<Damage> {
        // A new node is as unreachable as what it is joined to, and one that is joined to nothing has no cell.
        let lost = self.after.summary().reachable < self.before.summary().reachable;
        let harmless = |kind| kind == FaultKind::Unplaced || (kind == FaultKind::Unreachable && !lost);
        self.new.iter().find(|fault| self.lays_nodes && !harmless(fault.kind)).map(|fault| self.damage(fault))
    }

    /// The first way in which the world is worse: a new fault, or a place that is cut off, which under declared
    /// rules is no fault. What is built on to a part that was out of reach does not count.
    pub fn worsening(&self) -> Option<Damage> {
        if let Some(fault) = self.new.iter().find(|fault| fault.kind != FaultKind::Unreachable) {
            return Some(self.damage(fault));
        }
        let unreached =
            || self.next.nodes().map(|(id, _)| id).filter(|id| self.after.unreached()[id.index()]);
        let was_unreached =
            |id: &NodeId| self.old_id(*id).is_some_and(|id| self.before.unreached()[id.index()]);
        let new_neighbours =
            |id| self.next.exits(id).filter_map(|exit| exit.to).filter(|id| self.old_id(*id).is_none());
        let excused =
            FxHashSet::from_iter(traverse::breadth_first(unreached().filter(was_unreached), new_neighbours));
        let cut_off = unreached().filter(|id| !excused.contains(id));
        cut_off.min_by_key(|id| self.next[*id].is_junction()).map(|id| Damage::cut_off(self.next[id].code()))
    }
}
