//! What an operation has to say, from a health check of the world before and after it.

use std::collections::BTreeMap;

use mesh_core::{
    Change, Code, ExitRule, Side, World,
    diagnosis::Suspect,
    health::{self, Summary},
};
use serde::Serialize;

use super::{Damage, NoRoom, PlanError, cautions::cautions, comparison::Comparison};
use crate::repair::{
    report::{Corridor, RepairReport},
    shortcuts::Shortcut,
};

/// How many new faults a report describes. The counts cover them all.
const DESCRIBED: usize = 100;

/// The report of an operation.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct OperationReport {
    /// The rule for exits that it was planned under.
    #[serde(skip)]
    pub exits: ExitRule,
    /// The world's health as it is.
    pub before: Summary,
    /// Its health once the plan is applied.
    pub after: Summary,
    /// The links that were made walkable, with the junctions laid for them.
    pub roads: Vec<Road>,
    /// The junctions that the auto-junction rule added.
    pub auto_junctions: Vec<Code>,
    /// The bridges that `rip-and-connect` or `bridge` has built, each with its reason.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bridges: Vec<Corridor>,
    /// The roads of a network of highways, with what each saves.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub network: Vec<NetworkRoad>,
    /// The places that such a network lets the player get to in fewer links, the worst first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shortcuts: Vec<Shortcut>,
    /// The suspects that `fix-exits` corrects.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub corrected: Vec<Suspect>,
    /// How many faults are new.
    pub new_faults: usize,
    /// The first hundred of them.
    pub broke: Vec<Damage>,
    /// What was decided or left undone, in sentences.
    pub notes: Vec<String>,
    /// A new node that nothing is linked to. A note says so too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unlinked: Option<Code>,
    /// The code that each `@name` of a batch has got.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub names: BTreeMap<Code, Code>,
    /// The solver's report, if it went over the whole world.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repair: Option<RepairReport>,
}

/// A walkable way between two nodes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Road {
    /// The node where it starts.
    pub from: Code,
    /// The side by which it leaves.
    pub side: Side,
    /// Its junctions, in order.
    pub junctions: Vec<Code>,
    /// The node where it ends.
    pub to: Code,
    /// The side by which it enters.
    pub arrival: Side,
}

/// A road that brings two cities closer on foot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct NetworkRoad {
    /// One city.
    pub from: Code,
    /// The other.
    pub to: Code,
    /// The new junctions.
    pub junctions: usize,
    /// The steps between the two without this road and those after it, if there was a way.
    pub before: Option<u32>,
    /// The steps with it.
    pub after: u32,
}

impl OperationReport {
    /// Fills in the health and the damage. With `lays_nodes`, damage is an error.
    pub(super) fn judge(
        &mut self,
        world: &World,
        changes: &[Change],
        lays_nodes: bool,
    ) -> Result<(), PlanError> {
        let result = || {
            let next = (!changes.is_empty()).then(|| world.apply(changes)).transpose()?;
            Ok::<_, PlanError>(next.map(|next| (health::check(&next), next)))
        };
        let (result, before) = rayon::join(result, || health::check(world));
        (self.before, self.after) = (before.summary(), before.summary());
        let Some((after, next)) = result? else { return Ok(()) };
        let comparison = Comparison::new((world, &before), (&next, after), lays_nodes);
        self.describe(&comparison, changes);
        comparison.harm().map_or(Ok(()), |damage| Err(NoRoom::WouldBreak(damage.into()).into()))
    }

    pub(super) fn describe(&mut self, comparison: &Comparison, changes: &[Change]) {
        (self.before, self.after) = (comparison.before.summary(), comparison.after.summary());
        self.notes.extend(cautions(comparison.world, changes, comparison.next));
        self.new_faults = comparison.new.len();
        self.broke = comparison.new.iter().take(DESCRIBED).map(|fault| comparison.damage(fault)).collect();
    }

    pub(super) fn set_unlinked(&mut self, node: &Code) {
        self.notes.push(unlinked_note(node));
        self.unlinked = Some(node.clone());
    }

    /// Adds what a later step has to say. It returns the node that the step left unlinked, since another may link it.
    pub(super) fn append(&mut self, step: Self) -> Option<Code> {
        let repaired = step.repair.map(|repair| {
            format!(
                "The repair: places moved {}, junctions added {}.",
                repair.moved.len(),
                repair.junctions_added
            )
        });
        let unlinked = step.unlinked.as_ref().map(unlinked_note);
        for note in step.notes.into_iter().chain(repaired) {
            if Some(&note) != unlinked.as_ref() && !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
        self.roads.extend(step.roads);
        self.auto_junctions.extend(step.auto_junctions);
        self.bridges.extend(step.bridges);
        self.network.extend(step.network);
        self.shortcuts.extend(step.shortcuts);
        self.corrected.extend(step.corrected);
        step.unlinked
    }
}

fn unlinked_note(node: &Code) -> String {
    format!("Nothing is linked to {node} yet.")
}
