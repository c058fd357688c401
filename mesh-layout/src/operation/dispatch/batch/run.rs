//! Taking the steps of a batch, one after another.

use std::{borrow::Cow, collections::BTreeMap};

use mesh_core::{
    Change, Code, Json, Plan, World,
    health::{self, FaultKind},
};

use crate::operation::{Damage, InvalidRequest, Operation, OperationReport, PlanError, planner::Planner};

/// What marks a name that stands for a number yet to be given.
const NAME: char = '@';

pub(super) struct Run<'a> {
    planner: Planner<'a>,
    /// The world after the steps so far. Each changes it in place, since a copy would cost more than the step.
    pub world: World,
    /// The changes of each step.
    steps: Vec<Vec<Change>>,
    report: OperationReport,
    unlinked: Vec<Code>,
    /// The rooms that are gone, and whose file has more about them than the world has.
    deleted: Vec<Code>,
}

impl<'a> Run<'a> {
    pub fn new(planner: Planner<'a>) -> Self {
        let (steps, report, unlinked, deleted) = Default::default();
        Self { planner, world: planner.world.clone(), steps, report, unlinked, deleted }
    }

    /// After an error in planning the step, the run is as it was.
    pub fn take(&mut self, step: &Operation) -> Result<(), PlanError> {
        let mut name = None;
        let step = match step {
            Operation::Batch(_) => return Err(InvalidRequest::BatchInBatch.into()),
            Operation::Rename(_) => return Err(InvalidRequest::RenameInBatch.into()),
            Operation::Add(add) if add.node.starts_with(NAME) => {
                if self.report.names.contains_key(&add.node) {
                    return Err(mesh_core::edit::EditError::CodeTaken(add.node.clone()).into());
                }
                name = Some(&add.node);
                Cow::Owned(add.clone().numbered(true).into())
            }
            _ => Cow::Borrowed(step),
        };
        let step = with_codes(&step, &self.report.names).map_or(step, Cow::Owned);
        let planner = Planner {
            world: &self.world,
            lays_nodes: step.lays_nodes(),
            is_step: true,
            deleted: &self.deleted,
            ..self.planner
        };
        let Plan { changes, report } = step.request().plan(planner)?;

        let mut added = Vec::new();
        for change in &changes {
            match change {
                Change::Add(record) if self.deleted.contains(&record.code) => {
                    return Err(InvalidRequest::CodeReused(record.code.clone()).into());
                }
                Change::Add(record) => added.push(&record.code),
                Change::Remove(record) => {
                    let node = self.world.id(&record.code).map(|id| &self.world[id]);
                    let is_filed = node.is_some_and(|node| node.source().is_some() && !node.is_generated());
                    self.deleted.extend(is_filed.then(|| record.code.clone()));
                    // Its number may go to another room, which the name must not then stand for.
                    self.report.names.retain(|_, code| *code != record.code);
                }
                _ => {}
            }
        }
        // An `add` makes its node before any junction.
        self.report.names.extend(name.cloned().zip(added.first().copied().cloned()));
        self.unlinked.extend(self.report.append(report));
        self.world = std::mem::take(&mut self.world).into_applied(&changes)?;
        self.steps.push(changes);
        Ok(())
    }

    pub fn changed_nodes(&self) -> impl Iterator<Item = &Code> {
        self.steps.iter().flatten().filter_map(Change::node)
    }

    /// What the steps had to say.
    pub fn report(&mut self) -> OperationReport {
        let mut report = std::mem::take(&mut self.report);
        let is_alone =
            |code: &&Code| self.world.id(code).is_some_and(|id| self.world.exits(id).next().is_none());
        self.unlinked.iter().filter(is_alone).for_each(|code| report.set_unlinked(code));
        report
    }

    /// The index of a step before which the world lacked a fault that it has in the end, and after which it had it.
    pub fn step_behind(&self, damage: &Damage) -> Result<Option<usize>, PlanError> {
        self.step_that_brings(|world| {
            let Some(id) = world.id(&damage.node) else { return false };
            let health = health::check(world);
            match damage.kind {
                FaultKind::Unreachable => health.unreached()[id.index()],
                kind => health
                    .faults()
                    .iter()
                    .any(|fault| (fault.kind, fault.node, fault.side) == (kind, id, damage.side)),
            }
        })
    }

    /// The same for any fault of the last world. A search by halves finds one in a few checks.
    pub fn step_that_brings(&self, has_fault: impl Fn(&World) -> bool) -> Result<Option<usize>, PlanError> {
        let (mut sound, mut suspects) = (self.planner.world.clone(), 0..self.steps.len());
        while suspects.len() > 1 {
            let middle = suspects.start + suspects.len() / 2;
            let mut steps = self.steps[suspects.start..middle].iter();
            let world = steps.try_fold(sound.clone(), |world, changes| world.into_applied(changes))?;
            if has_fault(&world) {
                suspects.end = middle;
            } else {
                (sound, suspects.start) = (world, middle);
            }
        }
        Ok(suspects.next())
    }
}

/// A step with a code in place of each text that is one of the names, if it has any. It goes by the step's JSON, so
/// that it serves every operation, and the links among a node's fields.
fn with_codes(step: &Operation, names: &BTreeMap<Code, Code>) -> Option<Operation> {
    names.first_key_value()?;
    let json = serde_json::to_string(step).ok()?;
    let (mut result, mut rest, mut found) = (String::new(), json.as_str(), false);
    while let Some(start) = rest.find('"') {
        let mut texts = serde_json::Deserializer::from_str(&rest[start..]).into_iter::<Code>();
        let (text, end) = (texts.next()?.ok()?, start + texts.byte_offset());
        match names.get(&text) {
            Some(code) => {
                result.extend([&rest[..start], Json::from(code.as_str()).as_str()]);
                found = true;
            }
            None => result.push_str(&rest[..end]),
        }
        rest = &rest[end..];
    }
    serde_json::from_str(&(result + rest)).ok().filter(|_| found)
}
