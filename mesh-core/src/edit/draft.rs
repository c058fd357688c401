//! A world with edits laid over it.

use std::collections::BTreeMap;

use fnv::FnvHashMap;

use super::{EditError, error, sight::Arrivals};
use crate::{Cell, Code, Fields, Link, NodeId, NodeRecord, Setup, Side, World};

/// A world as it would be after some edits. It holds only the nodes that differ.
///
/// The world's ids stay valid in it, and new nodes get the ids after them.
///
/// | To | Call |
/// | --- | --- |
/// | edit as an author would, or be refused | [`add`](Self::add), [`set_field`](Self::set_field), [`move_to`](Self::move_to), [`pin`](Self::pin), [`connect`](Self::connect), [`disconnect`](Self::disconnect), [`delete`](Self::delete), [`set_rules`](Self::set_rules) |
/// | edit with no check | [`edit`](Self::edit), [`set_link`](Self::set_link), [`join`](Self::join), [`remove`](Self::remove) |
/// | look at nodes | [`find`](Self::find), [`ids`](Self::ids), [`record`](Self::record), [`cell`](Self::cell), [`target`](Self::target) |
/// | look at the grid | [`occupants`](Self::occupants), [`within`](Self::within), [`probe`](Self::probe) |
/// | try something and take it back | [`mark`](Self::mark), [`rewind`](Self::rewind) |
/// | finish | [`changes`](Self::changes), for [`World::apply`] or a file |
///
/// # Panics
/// On an id that is neither the world's nor its own, as indexing a [`World`] does. The methods that return a
/// `Result` give [`EditError::UnknownId`] instead, and [`Self::exists`] tells such an id.
#[derive(Debug)]
pub struct Draft<'w> {
    pub(super) world: &'w World,
    pub(super) setup: Setup,
    pub(super) edited: BTreeMap<NodeId, Edited>,
    new_codes: FnvHashMap<Code, NodeId>,
    /// What each edit replaced.
    log: Vec<(NodeId, Option<Edited>)>,
    pub(super) arrivals: Arrivals,
}

#[derive(Clone, Debug)]
pub(super) struct Edited {
    pub record: NodeRecord,
    pub removed: bool,
}

impl<'w> Draft<'w> {
    /// A draft with no edit yet.
    pub fn new(world: &'w World) -> Self {
        let (edited, new_codes, log, arrivals) = Default::default();
        Self { world, setup: world.settings().setup(), edited, new_codes, log, arrivals }
    }

    /// The world without the edits.
    pub fn world(&self) -> &'w World {
        self.world
    }

    /// Every node that has not been removed.
    pub fn ids(&self) -> impl Iterator<Item = NodeId> + '_ {
        (0..self.id_count()).map(NodeId::new).filter(|id| self.exists(*id))
    }

    /// How many ids are in use, those of removed nodes too.
    pub(super) fn id_count(&self) -> usize {
        self.world.len() + self.new_codes.len()
    }

    /// The nodes that it has added.
    pub fn new_ids(&self) -> impl Iterator<Item = NodeId> + '_ {
        let added = self.edited.range(NodeId::new(self.world.len())..);
        added.filter(|(_, edited)| !edited.removed).map(|(id, _)| *id)
    }

    /// The nodes that it has changed, added or removed.
    #[doc(hidden)]
    pub fn edited_ids(&self) -> impl Iterator<Item = NodeId> + '_ {
        self.edited.keys().copied()
    }

    /// Whether this is a node, and has not been removed.
    pub fn exists(&self, id: NodeId) -> bool {
        self.edited.get(&id).map_or(id.index() < self.world.len(), |edited| !edited.removed)
    }

    /// The node that has this code.
    pub fn id(&self, code: &str) -> Option<NodeId> {
        self.world.id(code).or_else(|| self.new_codes.get(code).copied()).filter(|id| self.exists(*id))
    }

    /// The node that has this code.
    ///
    /// # Errors
    /// If there is none. The error offers near matches.
    pub fn find(&self, code: &str) -> Result<NodeId, EditError> {
        let removed = || EditError::UnknownNode { code: code.into(), near: Vec::new() };
        self.id(code).ok_or_else(|| error::find(self.world, code).err().unwrap_or_else(removed))
    }

    pub(super) fn check_id(&self, id: NodeId) -> Result<(), EditError> {
        if id.index() < self.id_count() { Ok(()) } else { Err(EditError::UnknownId(id)) }
    }

    fn own(&self, id: NodeId) -> Option<&NodeRecord> {
        self.edited.get(&id).map(|edited| &edited.record)
    }

    /// Everything about a node.
    pub fn record(&self, id: NodeId) -> NodeRecord {
        self.own(id).map_or_else(|| self.world.record(id), Clone::clone)
    }

    /// A node's code.
    pub fn code(&self, id: NodeId) -> &Code {
        self.own(id).map_or_else(|| self.world[id].code(), |record| &record.code)
    }

    /// Where a node stands.
    pub fn cell(&self, id: NodeId) -> Option<Cell> {
        self.own(id).map_or_else(|| self.world[id].cell(), |record| record.cell)
    }

    /// The level that a node stands on.
    pub fn level(&self, id: NodeId) -> i32 {
        self.own(id).map_or_else(|| self.world[id].level(), |record| record.level)
    }

    /// A node's fields.
    pub fn fields(&self, id: NodeId) -> &Fields {
        self.own(id).map_or_else(|| self.world[id].fields(), |record| &record.fields)
    }

    /// The code that a side's link names.
    pub fn link(&self, id: NodeId, side: Side) -> Option<&Code> {
        self.own(id)
            .map_or_else(|| self.world.link_code(id, side), |record| record.links[side as usize].as_ref())
    }

    /// The node that a side's link leads to.
    pub fn target(&self, id: NodeId, side: Side) -> Option<NodeId> {
        match self.own(id).is_none().then(|| self.world[id].link(side)) {
            Some(Some(Link::To(target))) => self.exists(target).then_some(target),
            _ => self.id(self.link(id, side)?),
        }
    }

    /// The [targets](Self::target) of every node, by its index. A search of the whole world is far quicker in this list.
    #[doc(hidden)]
    pub fn all_targets(&self) -> Vec<[Option<NodeId>; 4]> {
        let of_world = self.world.nodes().map(|(_, node)| Side::ALL.map(|side| node.target(side)));
        let mut all = Vec::from_iter(of_world.chain(self.new_codes.iter().map(|_| [None; 4])));
        for id in self.edited.keys().chain(self.world.watchers()) {
            all[id.index()] = Side::ALL.map(|side| self.target(*id, side).filter(|_| self.exists(*id)));
        }
        if self.edited.values().any(|edited| edited.removed) {
            let mut exists = vec![true; all.len()];
            self.edited.iter().for_each(|(id, edited)| exists[id.index()] = !edited.removed);
            all.iter_mut().flatten().for_each(|to| *to = to.filter(|to| exists[to.index()]));
        }
        all
    }

    /// The code that a side leads to, or is kept for by an unresolved link.
    pub fn claim(&self, id: NodeId, side: Side) -> Option<&Code> {
        self.link(id, side).or_else(|| match self.own(id) {
            Some(record) => record.unresolved.iter().find(|(kept, _)| *kept == side).map(|(_, code)| code),
            None => self.world[id].unresolved(side),
        })
    }

    /// How many links a node has.
    pub fn degree(&self, id: NodeId) -> usize {
        Side::ALL.into_iter().filter(|side| self.link(id, *side).is_some()).count()
    }

    /// Changes anything about a node but its code.
    pub fn edit(&mut self, id: NodeId, change: impl FnOnce(&mut NodeRecord)) {
        let mut record = self.record(id);
        change(&mut record);
        record.code = self.code(id).clone();
        self.write(id, Edited { record, removed: !self.exists(id) });
    }

    /// Adds a node.
    ///
    /// # Errors
    /// If its code is empty, or is or was in use.
    pub fn add(&mut self, record: NodeRecord) -> Result<NodeId, EditError> {
        if record.code.trim().is_empty() {
            return Err(EditError::EmptyCode);
        } else if self.world.id(&record.code).is_some() || self.new_codes.contains_key(&record.code) {
            return Err(EditError::CodeTaken(record.code));
        }
        let id = NodeId::new(self.id_count());
        self.new_codes.insert(record.code.clone(), id);
        self.write(id, Edited { record, removed: false });
        Ok(id)
    }

    /// Removes a node, and leaves the links to it dangling. See [`Self::delete`] for the tidy way.
    pub fn remove(&mut self, id: NodeId) {
        self.write(id, Edited { record: NodeRecord { cell: None, ..self.record(id) }, removed: true });
    }

    /// A point to which [`Self::rewind`] can return.
    pub fn mark(&self) -> usize {
        self.log.len()
    }

    /// Takes back every edit of a node since a mark.
    pub fn rewind(&mut self, mark: usize) {
        for (id, earlier) in self.log.split_off(mark.min(self.log.len())).into_iter().rev() {
            self.swap(id, earlier);
        }
    }

    fn write(&mut self, id: NodeId, edited: Edited) {
        let earlier = self.swap(id, Some(edited));
        self.log.push((id, earlier));
    }

    fn swap(&mut self, id: NodeId, state: Option<Edited>) -> Option<Edited> {
        let is_new = id.index() >= self.world.len();
        let original = if is_new { None } else { self.world[id].cell() };
        let [from, to] = [self.edited.get(&id), state.as_ref()]
            .map(|state| state?.record.cell.filter(|cell| Some(*cell) != original));
        if from != to {
            self.arrivals.shift(id, from, to);
        }
        match state {
            Some(state) => self.edited.insert(id, state),
            None => self.edited.remove(&id).inspect(|gone| _ = self.new_codes.remove(&gone.record.code)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::json;

    #[test]
    fn the_list_of_targets_follows_each_kind_of_edit() {
        let nodes =
            r#"{"A": {"E": "B", "S": "NEW"}, "B": {"W": "A", "E": "C"}, "C": {"W": "B"}, "D": {"N": "C"}}"#;
        let world = json::read(&format!(r#"{{"nodes": {nodes}}}"#)).unwrap();
        let mut draft = Draft::new(&world);
        let [a, b, c, d] = ["A", "B", "C", "D"].map(|code| draft.find(code).unwrap());
        let new = draft.add(NodeRecord::new("NEW")).unwrap();
        draft.set_link(new, Side::E, Some(d));
        draft.set_link(b, Side::W, None);
        draft.remove(c);
        let only = |links: &[(Side, NodeId)]| {
            Side::ALL.map(|side| links.iter().find(|link| link.0 == side).map(|link| link.1))
        };
        let of_a = only(&[(Side::E, b), (Side::S, new)]);
        assert_eq!(draft.all_targets(), [of_a, only(&[]), only(&[]), only(&[]), only(&[(Side::E, d)])]);
        assert_eq!(of_a, Side::ALL.map(|side| draft.target(a, side)));
    }
}
