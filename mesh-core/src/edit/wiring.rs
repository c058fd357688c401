//! Making and cutting links, whatever the grid says.

use std::{cell::LazyCell, collections::BTreeSet};

use super::{Draft, EditError};
use crate::{Node, NodeId, Side};

impl Draft<'_> {
    /// Sets or clears the link on one side, and nothing on the other node.
    pub fn set_link(&mut self, id: NodeId, side: Side, target: Option<NodeId>) {
        let code = target.map(|target| self.code(target).clone());
        self.edit(id, |record| record.links[side as usize] = code);
    }

    /// Links two nodes both ways by opposite sides, whatever those sides held.
    pub fn join(&mut self, from: NodeId, side: Side, to: NodeId) {
        self.set_link(from, side, Some(to));
        self.set_link(to, side.opposite(), Some(from));
    }

    /// The side by which the target of a link leads back: the opposite one, or else one that answers no other.
    pub fn way_back(&self, from: NodeId, side: Side) -> Option<Side> {
        crate::model::way_back(|id, side| self.target(id, side), from, side)
    }

    /// Refuses a side that is taken by any node but `wanted`.
    ///
    /// # Errors
    /// If it is. The error names the occupant.
    pub fn check_side(&self, id: NodeId, side: Side, wanted: Option<NodeId>) -> Result<(), EditError> {
        self.check_id(wanted.map_or(id, |wanted| wanted.max(id)))?;
        match self.claim(id, side) {
            Some(occupant) if wanted.is_none_or(|wanted| self.code(wanted) != occupant) => {
                Err(EditError::SideTaken { node: self.code(id).clone(), side, occupant: occupant.clone() })
            }
            _ => Ok(()),
        }
    }

    /// Links two nodes both ways by opposite sides.
    ///
    /// # Errors
    /// If they are one node, or either side is taken by a third.
    pub fn connect(&mut self, from: NodeId, side: Side, to: NodeId) -> Result<(), EditError> {
        self.check_id(from.max(to))?;
        if from == to {
            return Err(EditError::SelfLink(self.code(from).clone()));
        }
        self.check_side(from, side, Some(to))?;
        self.check_side(to, side.opposite(), Some(from))?;
        self.join(from, side, to);
        for (id, side) in [(from, side), (to, side.opposite())] {
            self.edit(id, |record| record.unresolved.retain(|(kept, _)| *kept != side));
            self.adopt(id);
        }
        // An author who links two places no longer refuses that.
        for [stray, host] in [[from, to], [to, from]].map(|ends| ends.map(|id| self.code(id).clone())) {
            self.choose_bridge(&stray, |choice| choice.not.retain(|refused| *refused != host));
        }
        Ok(())
    }

    /// Cuts a link and its way back, and clears the road that then leads nowhere.
    ///
    /// # Errors
    /// If the side has no link.
    pub fn disconnect(&mut self, id: NodeId, side: Side) -> Result<(), EditError> {
        self.check_id(id)?;
        if self.claim(id, side).is_none() {
            return Err(EditError::NoLink { node: self.code(id).clone(), side });
        }
        let target = self.target(id, side);
        if let Some((target, back)) = target.zip(self.way_back(id, side)) {
            self.set_link(target, back, None);
        }
        self.set_link(id, side, None);
        self.edit(id, |record| record.unresolved.retain(|(kept, _)| *kept != side));
        self.clear_dead_ends(target.into_iter().chain([id]).collect());
        Ok(())
    }

    /// The nodes of the road that leaves by a side, up to the first that is not a junction with two links.
    pub fn road_from(&self, id: NodeId, side: Side) -> Vec<(Side, NodeId)> {
        let (mut road, mut seen) = (Vec::new(), rustc_hash::FxHashSet::from_iter([id]));
        let (mut at, mut heading) = (id, Some(side));
        while let Some((side, next)) = heading.and_then(|side| Some((side, self.target(at, side)?))) {
            road.push((side, next));
            let passes = seen.insert(next) && self.degree(next) == 2 && self.fields(next).flag("junction");
            let onward = |side: &Side| self.target(next, *side).is_some_and(|further| further != at);
            (heading, at) = (Side::ALL.into_iter().find(onward).filter(|_| passes), next);
        }
        road
    }

    /// Clears every link to these nodes, which are sorted, and returns the nodes that had one.
    pub(super) fn cut_links_to(&mut self, gone: &[NodeId]) -> Vec<NodeId> {
        let leads_there = |(id, side): &(NodeId, Side)| {
            self.target(*id, *side).is_some_and(|target| gone.binary_search(&target).is_ok())
        };
        // The world's own links are far quicker to read than the draft's, so they choose the nodes to look at.
        let mut is_gone = vec![false; self.id_count() + 1];
        gone.iter().for_each(|id| is_gone[NodeId::slot(Some(*id))] = true);
        let may_lead =
            |node: &Node| Side::ALL.into_iter().any(|side| is_gone[NodeId::slot(node.target(side))]);
        let mut holders =
            BTreeSet::from_iter(self.world.nodes().filter(|(_, node)| may_lead(node)).map(|(id, _)| id));
        holders.extend(self.edited.keys().chain(self.world.watchers()));
        holders.retain(|id| self.exists(*id));
        let links = Vec::from_iter(
            holders.into_iter().flat_map(|id| Side::ALL.map(|side| (id, side))).filter(leads_there),
        );
        links.iter().for_each(|(id, side)| self.set_link(*id, *side, None));
        links.into_iter().map(|(id, _)| id).collect()
    }

    /// Removes generated junctions, from these on, for as long as they have at most one link.
    pub(super) fn clear_dead_ends(&mut self, mut todo: Vec<NodeId>) {
        let anchored = LazyCell::new(|| self.world.anchored());
        let mut gone = BTreeSet::new();
        while let Some(id) = todo.pop() {
            let stays = |side: &Side| self.target(id, *side).is_none_or(|target| !gone.contains(&target));
            let links =
                Side::ALL.into_iter().filter(|side| self.claim(id, *side).is_some()).filter(stays).count();
            let replaceable = self.fields(id).flag("generated") && anchored.get(id.index()) != Some(&true);
            if replaceable && links < 2 && gone.insert(id) {
                todo.extend(Side::ALL.into_iter().filter_map(|side| self.target(id, side)));
            }
        }
        if !gone.is_empty() {
            let gone = Vec::from_iter(gone);
            self.cut_links_to(&gone);
            gone.into_iter().for_each(|id| self.remove(id));
        }
    }
}
