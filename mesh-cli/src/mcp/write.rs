//! The tools that change the world, through the store as any command does, and the list of what they did.

use std::ops::ControlFlow;

use mesh_core::{
    Change, Code, Plan,
    store::{self, Destination, Revision},
};
use mesh_layout::{Effort, Operation, OperationReport, RepairOptions, ops};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    look::counts,
    page::{Page, first, line},
    refusal::Refusal,
    schema,
    tool::{Call, Effect, Reply, Tool, answer},
};

/// How many changes are told, and how many notes and faults.
const CHANGES: usize = 40;
const REMARKS: usize = 8;

/// Builds and edits. It applies all of the steps or none, as one write that `undo` takes back. Later steps may name
/// rooms that earlier ones add. A room added under a name such as "@inn" gets its zone's next free number, which a
/// MUD needs; later steps of the batch call it "@inn". A `rename` must be the only step. Example of steps:
/// [{"add": {"node": "YARD", "from": "INN", "dir": "E", "fields": {"label": "The Yard", "text": "Hens peck."}}},
/// {"connect": {"from": "YARD", "side": "S", "to": "MILL", "route": true}}]. Under declared rules a field such as
/// "E.door" is open, closed or locked.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Batch {
    /// The operations, in order.
    #[schemars(schema_with = "schema::steps")]
    steps: Value,
    /// A few words for the history, which the person reads.
    title: Option<String>,
    /// Mend the faults that the steps add, by moving nearby rooms and laying junctions.
    #[serde(default)]
    then_repair: bool,
    /// Without this, a batch that adds a fault or cuts a room off is refused.
    #[serde(default)]
    allow_new_faults: bool,
    /// Say what would change, and write nothing.
    #[serde(default)]
    preview: bool,
    /// The revision that you last saw. If the world has changed since, nothing is written.
    revision: Option<String>,
}

impl Tool for Batch {
    const NAME: &str = "batch";
    const TITLE: &str = "Build and edit";
    const EFFECT: Effect = Effect::Writes;

    fn run(self, call: &Call) -> Reply {
        let batch = serde_path_to_error::deserialize::<_, mesh_layout::Batch>(json!({"steps": self.steps}));
        let batch = batch.map_err(Refusal::of_steps)?.title(self.title);
        let batch = batch.then_repair(self.then_repair).no_new_faults(!self.allow_new_faults);
        operate(call, &batch.into(), self.preview, self.revision)
    }
}

/// Makes the whole world walkable: every room placed and reachable, and no link broken, with as few moves and new
/// junctions as it can find. It may change much, so preview it first. Under declared rules it only lays out the map.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Repair {
    /// Let only the rooms near the one with this code move.
    around: Option<Code>,
    /// How many links from that room they may be.
    #[serde(default = "three")]
    radius: u32,
    /// Rooms that must not move.
    #[serde(default)]
    keep: Vec<Code>,
    /// How long to search.
    #[serde(default)]
    effort: Effort,
    /// Say what would change, and write nothing.
    #[serde(default)]
    preview: bool,
    /// The revision that you last saw. If the world has changed since, nothing is written.
    revision: Option<String>,
}

fn three() -> u32 {
    3
}

impl Tool for Repair {
    const NAME: &str = "repair";
    const TITLE: &str = "Repair the map";
    const EFFECT: Effect = Effect::Writes;

    fn run(self, call: &Call) -> Reply {
        let options = RepairOptions::new().keep(self.keep).effort(self.effort);
        let options = self.around.into_iter().fold(options, |options, node| options.only(node, self.radius));
        operate(call, &ops::Repair::new().options(options).into(), self.preview, self.revision)
    }
}

/// Takes back the last write, byte for byte, whoever made it. Call `history` first if it may be a person's.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Undo {
    /// The revision that the write gave, so that a later edit by a person is not undone in its place.
    revision: String,
    /// Repeat the write that was last undone, instead.
    #[serde(default)]
    redo: bool,
    /// Say which write it would be, and change nothing.
    #[serde(default)]
    preview: bool,
}

impl Tool for Undo {
    const NAME: &str = "undo";
    const TITLE: &str = "Undo or redo";
    const EFFECT: Effect = Effect::Writes;

    fn run(self, call: &Call) -> Reply {
        let path = &call.globals.world_path();
        let revision = store::revision(path)?;
        expect(Some(self.revision), revision)?;
        let (step, revision) = match (self.redo, self.preview) {
            (false, true) => (store::preview_undo(path)?, revision),
            (true, true) => (store::preview_redo(path)?, revision),
            (false, false) => store::undo_from(path, revision)?,
            (true, false) => store::redo_from(path, revision)?,
        };
        answer(
            revision,
            json!({"written": !self.preview, if self.redo { "redo" } else { "undo" }: line(step.title)}),
        )
    }
}

/// Lists the writes to this world, newest first: yours, and those of people in the editor or a terminal.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct History {
    /// The `nextOffset` of the page before.
    #[serde(default)]
    offset: usize,
}

impl Tool for History {
    const NAME: &str = "history";
    const TITLE: &str = "List the changes";

    fn run(self, call: &Call) -> Reply {
        let path = &call.globals.world_path();
        let (revision, history) = (store::revision(path)?, store::history(path)?);
        let row = |step: store::HistoryStep| json!({"title": line(step.title), "undone": step.undone});
        let steps = Page::of(history.steps.into_iter().rev(), self.offset, row);
        answer(revision, json!({"steps": steps, "editedByAnotherProgramSince": history.edited_since}))
    }
}

fn expect(seen: Option<String>, revision: Revision) -> Result<(), Refusal> {
    if seen.is_none_or(|seen| seen == revision.to_string()) {
        return Ok(());
    }
    let next =
        "Call `history` to see what was done, look at those rooms again, and retry with the new revision.";
    Err(Refusal::new("the world has changed since that revision, so nothing was written", next))
}

fn operate(call: &Call, operation: &Operation, preview: bool, seen: Option<String>) -> Reply {
    let Call { globals, is_cancelled } = call;
    let destination = if preview { Destination::DryRun } else { Destination::InPlace };
    let transaction = store::begin_with(&globals.world_path(), destination, &globals.read_options())?;
    let before = transaction.revision();
    expect(seen, before)?;
    let observer = |_| if is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let plan = operation.try_plan_under(transaction.world(), globals.exits, &observer)?;
    if is_cancelled() {
        return Err(Refusal::new("the call was cancelled, and nothing was written", "Call it again."));
    }
    let after = transaction.commit_with_revision(&operation.to_string(), &plan.changes).map_err(|error| {
        crate::files::refused_step(globals, operation).into_iter().fold(error.into(), Refusal::in_step)
    })?;
    answer(if preview { before } else { after }, outcome(&plan, !preview && after != before))
}

fn outcome(Plan { changes, report }: &Plan<OperationReport>, written: bool) -> Value {
    let mut outcome = json!({
        "written": written,
        "before": counts(report.before, report.exits),
        "after": counts(report.after, report.exits),
        "notes": first(report.notes.iter(), REMARKS),
    });
    if let Some(repair) = &report.repair {
        let bridges =
            repair.bridges.iter().map(|bridge| format!("{} {} to {}", bridge.from, bridge.side, bridge.to));
        outcome["repair"] = json!({
            "moved": repair.moved.len(),
            "placed": repair.placed,
            "junctionsAdded": repair.junctions_added,
            "junctionsRemoved": repair.junctions_removed,
            "oneWayLinksMadeTwoWay": repair.made_two_way.len(),
            "shortcuts": repair.shortcuts.len(),
            "bridges": first(bridges, REMARKS),
        });
    } else {
        // New rooms come first, since the model needs their cells.
        let mut changes = Vec::from_iter(changes);
        changes.sort_by_key(|change| !matches!(change, Change::Add(room) if !room.fields.flag("generated")));
        outcome["changes"] = first(changes.into_iter(), CHANGES).into();
    }
    if !report.names.is_empty() {
        outcome["names"] = json!(report.names);
    }
    if report.new_faults > 0 {
        outcome["newFaults"] = report.new_faults.into();
        outcome["firstNewFaults"] =
            report.broke.iter().take(REMARKS).map(|damage| line(&damage.cause)).collect();
    }
    outcome
}
