//! What an operation has to say, from a health check of the world before and after it.

use mesh_core::{
    Change, Code, ExitRule, Side, World,
    diagnosis::Suspect,
    health::{self, Breakage, Fault, FaultKind, Finding, Summary},
};
use serde::Serialize;

use super::{Damage, NoRoom, PlanError, cautions::cautions};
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
        self.after = after.summary();
        self.notes.extend(cautions(world, changes, &next));

        let is_new = |fault: &&Fault| {
            let code = next[fault.node].code();
            let in_place = fault.node.index() < world.len() && world[fault.node].code() == code;
            let id = if in_place { Some(fault.node) } else { world.id(code) };
            let key = |fault: &Fault| (fault.kind, fault.node, fault.side);
            id.is_none_or(|id| {
                before.faults().binary_search_by_key(&(fault.kind, id, fault.side), key).is_err()
            })
        };
        // A junction within a broken link takes over that fault, which is then no new one.
        let grown: Vec<FaultKind> = (self.before.faults.iter().zip(self.after.faults.iter()))
            .filter_map(|((kind, before), (_, after))| (!lays_nodes || after > before).then_some(kind))
            .collect();
        let mut new: Vec<&Fault> =
            after.faults().iter().filter(|fault| grown.contains(&fault.kind)).filter(is_new).collect();
        // A road is no news for being as unreachable as its ends.
        let is_road =
            |fault: &Fault| next[fault.node].is_junction() && world.id(next[fault.node].code()).is_none();
        new.retain(|fault| fault.kind != FaultKind::Unreachable || !is_road(fault));
        if world.rules().exits == ExitRule::Declared {
            // A world need have no map at all, and a link has no line until its ends have cells.
            let has_map = self.before.faults.unplaced < world.len();
            new.retain(|fault| has_map && fault.breakage != Some(Breakage::EndUnplaced));
        }
        self.new_faults = new.len();
        self.broke =
            new.iter().take(DESCRIBED).map(|fault| Damage::of(Finding::new(&next, **fault))).collect();

        // A new node is as unreachable as what it is joined to, and one that is joined to nothing has no cell.
        let lost = self.after.reachable < self.before.reachable;
        let harmless = |kind| kind == FaultKind::Unplaced || (kind == FaultKind::Unreachable && !lost);
        let harm = new.iter().find(|fault| lays_nodes && !harmless(fault.kind));
        match harm.map(|fault| Damage::of(Finding::new(&next, **fault))) {
            Some(damage) => Err(NoRoom::WouldBreak(damage.into()).into()),
            None => Ok(()),
        }
    }
}
