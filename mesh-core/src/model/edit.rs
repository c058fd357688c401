//! Applying a plan's changes.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{NodeId, Setup, Side, World, WorldBuilder};
use crate::{ApplyError, Change};

/// With more changes than this, sorting the cells anew is quicker than shifting each.
const STOPS_KEPT_UP: usize = 100;

impl World {
    /// The world that these changes lead to. Takes time in proportion to the world's size.
    ///
    /// # Errors
    /// If a change expects something that this world does not hold, or the result is no world.
    pub fn apply(&self, changes: &[Change]) -> Result<Self, ApplyError> {
        self.clone().into_applied(changes)
    }

    /// As [`Self::apply`], without a copy. Unless a node goes or the settings change, that takes time only for the
    /// changes and the portals.
    ///
    /// # Errors
    /// As [`Self::apply`].
    #[doc(hidden)]
    pub fn into_applied(mut self, changes: &[Change]) -> Result<Self, ApplyError> {
        let ids = self.fit(changes)?;
        if let [Change::Rename { node, to }] = changes {
            let renamed = self.renamed(&[(node.clone(), to.clone())].into())?;
            return Ok(Self { renaming: Some([node.clone(), to.clone()]), ..renamed });
        }
        let added = changes.iter().filter_map(|change| match change {
            Change::Add(record) => Some(record),
            _ => None,
        });
        if changes.len() > STOPS_KEPT_UP || self.stops.get_mut().and_then(Arc::get_mut).is_none() {
            self.stops.take();
        }
        let mut concerned = std::mem::take(&mut self.watchers);
        let mut next = WorldBuilder { world: Self { renaming: None, ..self }, pending: Vec::new() };
        let mut removed = Vec::new();
        let mut dropped_strays = FxHashSet::default();
        for (change, id) in changes.iter().zip(ids) {
            match (change, id) {
                (Change::Setup { to, .. }, _) => concerned.extend(next.set_up((**to).clone())),
                (Change::Remove(_), Some(id)) => removed.push(id),
                (Change::Move { node, .. }, None) => _ = dropped_strays.insert(node),
                (_, Some(id)) => {
                    next.edit(id, change);
                    concerned.push(id);
                }
                (_, None) => {}
            }
        }
        next.reopen_dangling_links(&concerned);
        next.remove(removed, &mut concerned);
        next.world.nodes.reserve_exact(added.clone().count());
        for record in added {
            concerned.push(next.add((**record).clone())?);
        }
        concerned.sort_unstable();
        concerned.dedup();
        let mut world = next.build_among(concerned.into_iter())?;
        let mut strays = std::mem::take(&mut world.stray_cells);
        strays.retain(|(code, _)| !dropped_strays.contains(code) && world.id(code).is_none());
        world.stray_cells = strays;
        Ok(world)
    }
}

impl WorldBuilder {
    /// Makes one change to a node that stays.
    fn edit(&mut self, id: NodeId, change: &Change) {
        let node = &mut self.world.nodes[id.index()];
        match change {
            Change::Link { side, to, .. } => {
                node.links[*side as usize] = None;
                if let Some(rare) = &mut node.rare {
                    rare.dangling[*side as usize] = None;
                }
                self.pending.extend(to.clone().map(|target| (id, *side, target)));
            }
            Change::Unresolved { side, to, .. } => node.rare_mut().unresolved[*side as usize].clone_from(to),
            Change::Move { to, .. } => self.world.set_cell(id, *to),
            Change::Level { to, .. } => node.level = *to,
            Change::Bends { side, to, .. } => self.set_bends(id, *side, to.clone()),
            Change::Pin { to, .. } => node.rare_mut().pin = *to,
            Change::Field { key, to, .. } => node.set_fields(node.fields.with(key, to.as_ref())),
            Change::Add(_) | Change::Remove(_) | Change::Setup { .. } | Change::Rename { .. } => {}
        }
    }

    /// Returns the nodes to read again, since other rules can make portals of other fields.
    fn set_up(&mut self, setup: Setup) -> impl Iterator<Item = NodeId> + use<> {
        let count = if setup.rules == *self.world.rules() { 0 } else { self.world.len() };
        self.world.settings.set_setup(setup);
        for rare in self.world.nodes[..count].iter_mut().filter_map(|node| node.rare.as_mut()) {
            rare.lacks_portals = false;
        }
        (0..count).map(NodeId::new)
    }

    /// A new node may be the one that an old link was waiting for.
    fn reopen_dangling_links(&mut self, ids: &[NodeId]) {
        for id in ids {
            let Some(rare) = &mut self.world.nodes[id.index()].rare else { continue };
            for side in Side::ALL {
                self.pending.extend(rare.dangling[side as usize].take().map(|code| (*id, side, code)));
            }
        }
    }

    /// Closes up the ids. Links to a removed node go back to being codes, and their nodes are then `concerned`.
    fn remove(&mut self, removed: Vec<NodeId>, concerned: &mut Vec<NodeId>) {
        if removed.is_empty() {
            return;
        }
        let Self { world, pending } = self;
        let codes = FxHashMap::from_iter(removed.iter().map(|id| (*id, world[*id].code.clone())));
        let mut new_ids = vec![Some(NodeId::new(0)); world.len() + 1];
        removed.into_iter().map(Some).chain([None]).for_each(|id| new_ids[NodeId::slot(id)] = None);
        new_ids.iter_mut().flatten().enumerate().for_each(|(index, id)| *id = NodeId::new(index));
        let renumber = |id: &mut NodeId| new_ids[NodeId::slot(Some(*id))].map(|new| *id = new).is_some();
        world.by_code.retain(renumber);
        world.stops.get_mut().and_then(Arc::get_mut).into_iter().for_each(|stops| stops.retain(renumber));
        pending.retain_mut(|(id, ..)| renumber(id));
        concerned.retain_mut(renumber);
        let mut ids = new_ids[1..].iter();
        world.nodes.retain_mut(|node| {
            let Some(Some(id)) = ids.next() else { return false };
            let old = node.links;
            node.links = old.map(|link| new_ids[NodeId::slot(link)]);
            for side in Side::ALL {
                if old[side as usize].is_some() != node.links[side as usize].is_some() {
                    pending.extend(old[side as usize].map(|gone| (*id, side, codes[&gone].clone())));
                    concerned.push(*id);
                }
            }
            true
        });
    }
}
