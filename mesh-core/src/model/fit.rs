//! Whether a plan's changes fit a world, decided without building the world that they lead to.

use rustc_hash::FxHashSet;

use super::{Code, NodeId, World, WorldError, builder::within_limits};
use crate::{ApplyError, Change, limits};

/// One bit for each thing about a node that a plan may change once.
type Things = u32;
const FIELDS: Things = 1 << 10;
const EVERYTHING: Things = Things::MAX;

impl World {
    /// For each change, the node that it is about: none for an addition or for stray coordinates.
    ///
    /// # Errors
    /// Exactly when [`World::apply`] fails.
    pub(crate) fn fit(&self, changes: &[Change]) -> Result<Vec<Option<NodeId>>, ApplyError> {
        let mut changed: Vec<Things> = vec![0; self.len()];
        let mut changed_fields = FxHashSet::default();
        let mut ids =
            self.by_code.get_all(&self.nodes, changes.iter().map(|change| change.subject().as_str()));
        for (change, id) in changes.iter().zip(ids.iter().copied()) {
            let stale = || ApplyError::Stale(change.subject().clone());
            let id = match (change, id) {
                (Change::Add(_) | Change::Setup { .. }, _) | (Change::Move { to: None, .. }, None) => {
                    continue;
                }
                (_, id) => id.ok_or_else(stale)?,
            };
            let thing = self.thing_replaced(id, change).ok_or_else(stale)?;
            let before = changed[id.index()];
            changed[id.index()] |= thing;
            let repeated = match change {
                Change::Rename { .. } => changes.len() > 1,
                Change::Field { key, .. } => before == EVERYTHING || !changed_fields.insert((id, key)),
                _ => before & thing != 0,
            };
            if repeated {
                return Err(ApplyError::Repeated(change.subject().clone()));
            }
            match change {
                Change::Move { node, to, .. } | Change::Pin { node, to, .. } => within_limits(node, 0, *to)?,
                Change::Rename { to, .. }
                    if self.id(to).is_some() || self.stray_cells.iter().any(|(stray, _)| stray == to) =>
                {
                    return Err(WorldError::DuplicateCode(to.clone()).into());
                }
                Change::Level { node, to, .. } => within_limits(node, *to, None)?,
                Change::Bends { node, to, .. } => within_limits(node, 0, to.iter().copied())?,
                _ => {}
            }
        }
        let hub = self.fit_setup(changes)?;
        self.fit_additions(changes, hub, &mut ids, |id| changed[id.index()] == EVERYTHING)?;
        Ok(ids)
    }

    /// The hub that the changes leave.
    fn fit_setup<'a>(&'a self, changes: &'a [Change]) -> Result<Option<&'a Code>, ApplyError> {
        let mut setups = changes.iter().filter_map(|change| match change {
            Change::Setup { from, to } => Some((from, to)),
            _ => None,
        });
        let Some((from, to)) = setups.next() else { return Ok(self.settings.hub.as_ref()) };
        if **from != self.settings.setup() || setups.next().is_some() {
            return Err(ApplyError::StaleSetup);
        }
        if !(1..=limits::MAX_GAP).contains(&to.rules.max_gap) {
            return Err(WorldError::BadMaxGap(to.rules.max_gap).into());
        }
        Ok(to.hub.as_ref())
    }

    /// What the change touches, if that is as the change expects.
    fn thing_replaced(&self, id: NodeId, change: &Change) -> Option<Things> {
        let node = &self[id];
        let (thing, as_expected) = match change {
            Change::Link { side, from, .. } => (1 << *side as u8, self.link_code(id, *side) == from.as_ref()),
            Change::Unresolved { side, from, .. } => {
                (1 << (4 + *side as u8), node.unresolved(*side) == from.as_ref())
            }
            Change::Move { from, .. } => (1 << 8, node.cell() == *from),
            Change::Pin { from, .. } => (1 << 9, node.pin() == *from),
            Change::Level { from, .. } => (1 << 11, node.level() == *from),
            Change::Bends { side, from, .. } => (1 << (12 + *side as u8), node.bends(*side) == from),
            Change::Field { key, from, .. } => (FIELDS, node.fields().get(key) == *from),
            Change::Remove(record) => (EVERYTHING, self.record(id) == **record),
            Change::Rename { .. } => (FIELDS, true),
            Change::Add(_) | Change::Setup { .. } => return None,
        };
        as_expected.then_some(thing)
    }

    /// Also clears the id of an addition that takes the code of a node that goes.
    fn fit_additions(
        &self,
        changes: &[Change],
        hub: Option<&Code>,
        ids: &mut [Option<NodeId>],
        goes: impl Fn(NodeId) -> bool,
    ) -> Result<(), WorldError> {
        let stays = |id: Option<NodeId>| id.is_some_and(|id| !goes(id));
        let mut added = FxHashSet::default();
        let mut removed = 0;
        for (change, id) in changes.iter().zip(ids) {
            match change {
                Change::Add(record) if stays(id.take()) || !added.insert(&record.code) => {
                    return Err(WorldError::DuplicateCode(record.code.clone()));
                }
                Change::Add(record) => {
                    let cells = record.cell.iter().chain(&record.pin).chain(record.bends.iter().flatten());
                    within_limits(&record.code, record.level, cells.copied())?;
                }
                Change::Remove(_) => removed += 1,
                _ => {}
            }
        }
        if self.len() - removed + added.len() > limits::MAX_NODES {
            return Err(WorldError::TooManyNodes);
        }
        match hub {
            Some(hub) if !stays(self.id(hub)) && !added.contains(hub) => {
                Err(WorldError::UnknownHub(hub.clone()))
            }
            _ => Ok(()),
        }
    }
}
