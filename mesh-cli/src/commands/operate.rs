//! The one path of every command that changes a world: plan, commit, and say what happened.

use std::{fmt::Display, io};

use mesh_core::{
    Change, Plan, World,
    edit::shell_word,
    formats::json,
    store::{self, Destination},
};
use mesh_layout::{NetworkRoad, Operation, OperationReport, Road};
use serde::Serialize;

use super::{
    check::show_suspect,
    repair::{corridor, shortcut, show_counts, show_health},
};
use crate::{
    args::{DryRun, Execute, Globals},
    files,
    outcome::{Failure, Outcome, Status},
    output::{self, BAD, Count, FAINT, Out, STRONG},
    progress,
};

/// How many lines of one list are shown.
const SHOWN: usize = 15;

/// What `--json` prints.
#[derive(Serialize)]
struct Done<'a> {
    operation: String,
    /// The file that holds the result, unless this was a dry run.
    written: Option<String>,
    changes: &'a [Change],
    #[serde(flatten)]
    report: &'a OperationReport,
}

impl DryRun {
    pub fn operate(&self, globals: &Globals, operation: impl Into<Operation>) -> Outcome {
        operate(globals, &operation.into(), self.dry_run.then_some("This was a dry run."))
    }
}

impl Execute {
    pub fn operate(&self, globals: &Globals, operation: impl Into<Operation>) -> Outcome {
        operate(globals, &operation.into(), self.dry_run())
    }

    /// Writes a new world: what the operation makes of an empty one.
    pub fn start(&self, globals: &Globals, operation: &Operation) -> Outcome {
        let (path, empty) = (globals.world_path(), World::default());
        let plan = plan(globals, operation, &empty)?;
        let world = empty.apply(&plan.changes).map_err(|error| Failure::bad_file(&path, error))?;
        let text = json::create(&world).map_err(|error| Failure::bad_file(&path, error))?;
        if self.execute {
            store::create(&path, text.as_bytes())?;
        }
        let written = self.execute.then(|| path.display().to_string());
        let done =
            Done { operation: operation.to_string(), written, changes: &plan.changes, report: &plan.report };
        output::show(globals.json, &done, |out| {
            show(out, globals, &done)?;
            out.line(self.dry_run().map_or_else(|| format!("Wrote {}.", path.display()), String::from))
        })?;
        Ok(Status::Success)
    }

    fn dry_run(&self) -> Option<&'static str> {
        (!self.execute).then_some("This was a dry run. Add --execute to change the file.")
    }
}

/// Plans under the rule for this run, which is never written.
pub(super) fn plan(
    globals: &Globals,
    operation: &Operation,
    world: &World,
) -> Result<Plan<OperationReport>, Failure> {
    Ok(progress::watch(|observer| operation.try_plan_under(world, globals.exits, observer))?)
}

/// `dry_run` holds the last line of one.
fn operate(globals: &Globals, operation: &Operation, dry_run: Option<&str>) -> Outcome {
    let path = globals.world_path();
    let transaction = files::begin(
        globals,
        &path,
        if dry_run.is_some() { Destination::DryRun } else { Destination::InPlace },
    )?;
    let plan = plan(globals, operation, transaction.world())?;
    let title = operation.to_string();
    let committed = transaction.commit_as(&title, &plan.changes).map_err(|error| {
        files::refused_step(globals, operation).into_iter().fold(error.into(), Failure::in_step)
    })?;
    let written = dry_run.is_none().then(|| path.display().to_string());
    let done = Done { operation: title, written, changes: &plan.changes, report: &plan.report };
    output::show(globals.json, &done, |out| {
        show(out, globals, &done)?;
        match dry_run {
            Some(line) if !done.changes.is_empty() => out.line(line),
            _ if committed.files.is_empty() => out.line("Nothing to change."),
            _ => out.line(format_args!(
                "Wrote {}. {} takes it back.",
                files::listed(&committed.files),
                globals.suggest("undo")
            )),
        }
    })?;
    Ok(Status::Success)
}

fn show(out: &mut Out, globals: &Globals, Done { operation, changes, report, .. }: &Done) -> io::Result<()> {
    out.styled(STRONG, operation)?.end_line()?;
    match &report.repair {
        _ if changes.is_empty() => {}
        Some(repair) => show_counts(out, repair)?,
        None if !report.network.is_empty() => {
            report.network.iter().try_for_each(|road| out.line(format_args!("  {}", network_road(road))))?;
            let junctions = report.network.iter().map(|road| road.junctions).sum();
            out.line(format_args!(
                "  {}, {}",
                Count(report.network.len(), "road"),
                Count(junctions, "junction")
            ))?;
        }
        None if !report.bridges.is_empty() => {
            list(out, report.bridges.iter().map(|bridge| format!("bridge {}", corridor(bridge))))?;
            out.line(format_args!("  {}", Count(changes.len(), "change")))?;
        }
        None if changes.len() > SHOWN && !report.roads.is_empty() => {
            let added = changes.iter().filter(|change| matches!(change, Change::Add(_))).count();
            list(out, report.roads.iter().map(road))?;
            out.line(format_args!("  {}, {} added", Count(changes.len(), "change"), Count(added, "node")))?;
        }
        None if !report.corrected.is_empty() => {
            report.corrected.iter().try_for_each(|suspect| show_suspect(out, suspect))?;
        }
        None => list(out, changes.iter())?,
    }
    for junction in report.auto_junctions.iter().take(if report.network.is_empty() { SHOWN } else { 0 }) {
        out.line(format_args!(
            "  The link took a node's last side, so it goes through the new junction {junction}."
        ))?;
    }
    list(out, report.names.iter().map(|(name, code)| format!("{name} is {code}")))?;
    list(out, report.notes.iter())?;
    if report.unlinked.is_some() {
        out.line("  `mesh place` or `mesh connect` joins it to the world.")?;
    }
    if report.before.faults != report.after.faults && report.after.faults.unplaced < report.after.nodes {
        show_health(out, "before", &report.before, report.exits)?;
    }
    if report.after.faults.unplaced < report.after.nodes {
        show_health(out, "after ", &report.after, report.exits)?;
    }
    if !report.shortcuts.is_empty() {
        out.styled(STRONG, Count(report.shortcuts.len(), "shortcut"))?.end_line()?;
        list(out, report.shortcuts.iter().map(shortcut))?;
    }
    show_damage(out, globals, report)
}

fn network_road(NetworkRoad { from, to, junctions, before, after, .. }: &NetworkRoad) -> String {
    let saving =
        before.map_or("there was no way".into(), |before| format!("saves {} of {before}", before - after));
    format!(
        "road {from} → {to} ({}): {}, {saving}",
        Count(*junctions, "junction"),
        Count(*after as usize, "step")
    )
}

fn road(Road { from, side, junctions, to, .. }: &Road) -> String {
    match junctions.len() {
        0 => format!("link {from} {side} → {to}"),
        count => format!("road {from} {side} → {to} ({})", Count(count, "junction")),
    }
}

fn show_damage(out: &mut Out, globals: &Globals, report: &OperationReport) -> io::Result<()> {
    let Some(first) = report.broke.first() else { return Ok(()) };
    out.styled(BAD, Count(report.new_faults, "new fault"))?.end_line()?;
    report
        .broke
        .iter()
        .take(SHOWN / 2)
        .try_for_each(|damage| out.line(format_args!("  {}", damage.cause)))?;
    if report.new_faults > SHOWN / 2 {
        out.styled(
            FAINT,
            format_args!(
                "  and {} more; {} lists them",
                report.new_faults - SHOWN / 2,
                globals.suggest("check")
            ),
        )?
        .end_line()?;
    }
    let words: Vec<String> = first.mend.iter().map(|word| shell_word(word)).collect();
    let mend = globals.suggest(&words.join(" "));
    match (report.new_faults, first.mend.first().map(String::as_str)) {
        (1, _) | (_, Some("repair")) => out.line(format_args!("To mend: {mend}.")),
        _ => out.line(format_args!(
            "To mend: {mend} for the first, or {} for all.",
            globals.suggest("repair --execute")
        )),
    }
}

pub(super) fn list(out: &mut Out, lines: impl ExactSizeIterator<Item = impl Display>) -> io::Result<()> {
    let count = lines.len();
    lines.take(SHOWN).try_for_each(|line| out.line(format_args!("  {line}")))?;
    if count > SHOWN {
        out.styled(FAINT, format_args!("  and {} more; --json shows them", count - SHOWN))?.end_line()?;
    }
    Ok(())
}
