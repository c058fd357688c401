//! The changes that lead from one state of a world to another.

use std::collections::BTreeSet;

use fnv::FnvHashSet;

use super::Draft;
use crate::{Change, Code, NodeId, NodeRecord, Setup, Side, World};

impl Draft<'_> {
    /// The changes that make the world as the draft is.
    pub fn changes(&self) -> Vec<Change> {
        let mut changes = Vec::from_iter(of_setup(self.world, self.setup.clone()));
        for (id, edited) in &self.edited {
            match (id.index() < self.world.len(), edited.removed) {
                (true, true) => changes.push(Change::Remove(Box::new(self.world.record(*id)))),
                (true, false) => of_node(&self.world.record(*id), &edited.record, &mut changes),
                (false, false) => changes.push(Change::Add(Box::new(edited.record.clone()))),
                (false, true) => {}
            }
        }
        changes
    }
}

/// The changes that give `old` the nodes, hub and rules of `new`. Nodes are matched by code.
pub fn changes_between(old: &World, new: &World) -> Vec<Change> {
    let [old_ids, new_ids] = [old, new].map(|world| (0..world.len()).map(NodeId::new));
    of_nodes((old, old_ids), (new, new_ids))
}

/// The same for two worlds in which only these nodes can differ.
#[doc(hidden)]
pub fn changes_among<'a>(old: &World, new: &World, codes: impl Iterator<Item = &'a Code>) -> Vec<Change> {
    let codes = Vec::from_iter(codes);
    let [old_ids, new_ids] = [old, new]
        .map(|world| BTreeSet::from_iter(codes.iter().filter_map(|code| world.id(code))).into_iter());
    of_nodes((old, old_ids), (new, new_ids))
}

fn of_nodes<Ids: Iterator<Item = NodeId>>(
    (old, old_ids): (&World, Ids),
    (new, new_ids): (&World, Ids),
) -> Vec<Change> {
    let mut changes = Vec::from_iter(of_setup(old, new.settings().setup()));
    for id in old_ids {
        match new.id(old[id].code()) {
            Some(same) => of_node(&old.record(id), &new.record(same), &mut changes),
            None => changes.push(Change::Remove(Box::new(old.record(id)))),
        }
    }
    let kept: FnvHashSet<&Code> = new.stray_cells().iter().map(|(code, _)| code).collect();
    let dropped = old.stray_cells().iter().filter(|(code, _)| !kept.contains(code) && new.id(code).is_none());
    changes.extend(dropped.map(|(code, cell)| Change::Move {
        node: code.clone(),
        from: Some(*cell),
        to: None,
    }));
    let added = new_ids.filter(|id| old.id(new[*id].code()).is_none());
    changes.extend(added.map(|id| Change::Add(Box::new(new.record(id)))));
    changes
}

/// The same for two worlds whose nodes are matched by their order. Each change names a node as `old` does.
pub(crate) fn changes_in_order(old: &World, new: &World) -> Vec<Change> {
    let mut changes = Vec::from_iter(of_setup(old, new.settings().setup()));
    old.nodes().for_each(|(id, _)| of_node(&old.record(id), &new.record(id), &mut changes));
    changes
}

fn of_setup(world: &World, to: Setup) -> Option<Change> {
    let from = world.settings().setup();
    (from != to).then(|| Change::Setup { from: Box::new(from), to: Box::new(to) })
}

fn of_node(old: &NodeRecord, new: &NodeRecord, changes: &mut Vec<Change>) {
    let node = || old.code.clone();
    if old.cell != new.cell {
        changes.push(Change::Move { node: node(), from: old.cell, to: new.cell });
    }
    if old.level != new.level {
        changes.push(Change::Level { node: node(), from: old.level, to: new.level });
    }
    if old.pin != new.pin {
        changes.push(Change::Pin { node: node(), from: old.pin, to: new.pin });
    }
    for side in Side::ALL {
        let [from, to] = [old, new].map(|record| record.links[side as usize].clone());
        if from != to {
            changes.push(Change::Link { node: node(), side, from, to });
        }
        let [from, to] = [old, new].map(|record| &record.bends[side as usize]);
        if from != to {
            changes.push(Change::Bends { node: node(), side, from: from.clone(), to: to.clone() });
        }
        let [from, to] = [old, new].map(|record| {
            record.unresolved.iter().find(|(kept, _)| *kept == side).map(|(_, code)| code.clone())
        });
        if from != to {
            changes.push(Change::Unresolved { node: node(), side, from, to });
        }
    }
    if old.fields != new.fields {
        let mut seen = FnvHashSet::default();
        for (key, _) in old.fields.iter().chain(new.fields.iter()).filter(|(key, _)| seen.insert(key.clone()))
        {
            let [from, to] = [old, new].map(|record| record.fields.get(&key));
            if from != to {
                changes.push(Change::Field { node: node(), key: key.into(), from, to });
            }
        }
    }
}
