//! Applying a plan's changes.

use rustc_hash::FxHashSet;

use super::{Code, NodeId, Side, World, WorldBuilder};
use crate::{ApplyError, Change};

impl World {
    /// The world that these changes lead to. Takes time in proportion to the world's size.
    ///
    /// # Errors
    /// If a change expects something that this world does not hold, or the result is no world.
    pub fn apply(&self, changes: &[Change]) -> Result<Self, ApplyError> {
        let ids = self.fit(changes)?;
        if let [Change::Rename { node, to }] = changes {
            let renamed = self.renamed(&[(node.clone(), to.clone())].into())?;
            return Ok(Self { renaming: Some([node.clone(), to.clone()]), ..renamed });
        }
        let added = changes.iter().filter_map(|change| match change {
            Change::Add(record) => Some(record),
            _ => None,
        });
        let mut next = WorldBuilder { world: Self { renaming: None, ..self.clone() }, pending: Vec::new() };
        let mut removed = FxHashSet::default();
        let mut dropped_strays = FxHashSet::default();
        for (change, id) in changes.iter().zip(ids) {
            match (change, id) {
                (Change::Setup { to, .. }, _) => next.world.settings.set_setup((**to).clone()),
                (Change::Remove(_), Some(id)) => _ = removed.insert(id),
                (Change::Move { node, .. }, None) => _ = dropped_strays.insert(node),
                (_, Some(id)) => next.edit(id, change),
                (_, None) => {}
            }
        }
        next.reopen_dangling_links();
        next.remove(&removed);
        next.world.nodes.reserve_exact(added.clone().count());
        for record in added {
            next.add((**record).clone())?;
        }
        let mut world = next.build()?;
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

    /// A new node may be the one that an old link or portal was waiting for.
    fn reopen_dangling_links(&mut self) {
        for (index, node) in self.world.nodes.iter_mut().enumerate() {
            let Some(rare) = &mut node.rare else { continue };
            rare.lacks_portals = false;
            for side in Side::ALL {
                self.pending
                    .extend(rare.dangling[side as usize].take().map(|code| (NodeId::new(index), side, code)));
            }
        }
    }

    /// Closes up the ids. Links to a removed node go back to being codes.
    fn remove(&mut self, removed: &FxHashSet<NodeId>) {
        if removed.is_empty() {
            return;
        }
        let Self { world, pending } = self;
        let mut kept = (0..).map(NodeId::new);
        let new_ids: Vec<Result<NodeId, Code>> = world
            .nodes()
            .map(|(id, node)| {
                if removed.contains(&id) { None } else { kept.next() }.ok_or_else(|| node.code.clone())
            })
            .collect();
        let renumber = |id: &mut NodeId| new_ids[id.index()].as_ref().map(|new| *id = *new).is_ok();
        world.by_code.retain(renumber);
        pending.retain_mut(|(id, ..)| renumber(id));
        let mut ids = new_ids.iter();
        world.nodes.retain_mut(|node| {
            let Some(Ok(id)) = ids.next() else { return false };
            for side in Side::ALL {
                match node.links[side as usize].take().map(|target| &new_ids[target.index()]) {
                    Some(Ok(target)) => node.links[side as usize] = Some(*target),
                    Some(Err(code)) => pending.push((*id, side, code.clone())),
                    None => {}
                }
            }
            true
        });
    }
}
