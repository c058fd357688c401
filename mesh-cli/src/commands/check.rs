//! `mesh check`

use std::{io, path::PathBuf};

use mesh_core::{
    ExitRule,
    diagnosis::{self, Suspect, SuspectKind, Verdict},
    formats::Encoding,
    health::{Report, Summary},
    store::{self, Destination},
};
use mesh_layout::{Operation, ops};

use super::repair::show_rest;
use crate::{
    args::{Globals, WorldArg, ZoneArg},
    outcome::{Failure, Outcome, Status},
    output::{self, BAD, Count, FAINT, GOOD, Out, STRONG},
};

const EXAMPLES: &str = "\
Examples:
  mesh check world.json
  mesh check lib/world/wld --zone 30 --sarif rooms.sarif
  mesh check --json > faults.json
  mesh check zone.wld --baseline     accept today's suspects, so that only new ones fail";

/// How many faults of one kind are shown without `--all`.
const SHOWN: usize = 10;

/// Say whether a world is walkable, and list its faults and its suspect exits
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    #[command(flatten)]
    world: WorldArg,
    /// First write a waiver for each present suspect
    #[arg(long, conflicts_with = "zone")]
    baseline: bool,
    /// Show every fault, however many there are of one kind
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    zone: ZoneArg,
    /// Also write the findings as SARIF, for the lines of a pull request
    #[arg(long, value_name = "FILE")]
    sarif: Option<PathBuf>,
}

impl Check {
    pub fn run(self, globals: &Globals) -> Outcome {
        let path = self.world.path(globals);
        let globals = &globals.on(path.clone());
        if self.baseline {
            accept_suspects(globals)?;
        }
        // The process is about to end, and freeing a large world node by node only delays that.
        let opened = std::mem::ManuallyDrop::new(crate::files::open_readable(globals, &path)?);
        let (warnings, encodings) = (opened.warnings(), opened.encodings());
        let (unreadable, numbering) = (opened.unreadable(), opened.numbering());
        let ruled = globals.exits.map(|exits| opened.world().clone().with_exits(exits));
        let world = ruled.as_ref().unwrap_or(opened.world());
        let check = self
            .zone
            .find(world)?
            .map_or_else(|| diagnosis::Check::of(world), |zone| diagnosis::Check::of_zone(world, &zone));
        let check =
            check.with_reading(warnings, &encodings).with_unreadable(unreadable).with_numbering(numbering);
        let (check, exits) = (check.at_path(&path, path.is_dir()), world.rules().exits);
        if let Some(file) = &self.sarif {
            store::export(&path, file, check.sarif(&path, path.is_dir()).as_bytes())?;
        }
        let (verdict, summary) = (check.verdict(), check.summary());
        output::show(globals.json, &check, |out| {
            show_summary(out, globals, &summary, verdict, exits)?;
            if let Some(numbering) = numbering {
                out.line(format_args!("  {numbering}; `mesh rules --directions D6=NE,…` overrules that"))?;
            }
            if encodings != [Encoding::UTF_8] {
                let names = Vec::from_iter(encodings.iter().map(|encoding| encoding.name()));
                out.line(format_args!("  read as {}; --encoding names another", names.join(" and ")))?;
            }
            if !verdict.unmapped {
                show_faults(
                    out,
                    globals,
                    check.faults(),
                    &summary,
                    exits,
                    if self.all { usize::MAX } else { SHOWN },
                )?;
            }
            show_suspects(out, globals, check.suspects(), check.waivers())
        })?;
        Ok(if unreadable.is_empty() { Status::walkable(verdict.passes) } else { Status::BadInput })
    }
}

fn accept_suspects(globals: &Globals) -> Result<(), Failure> {
    let operation = Operation::from(ops::Baseline::new());
    let transaction = crate::files::begin(globals, &globals.world_path(), Destination::InPlace)?;
    let plan = super::operate::plan(globals, &operation, transaction.world())?;
    transaction.commit_as(&operation.to_string(), &plan.changes)?;
    Ok(())
}

fn show_suspects(out: &mut Out, globals: &Globals, suspects: &[Suspect], waivers: usize) -> io::Result<()> {
    let (mazes, doubts): (Vec<_>, Vec<_>) =
        suspects.iter().partition(|suspect| suspect.kind == SuspectKind::Maze);
    for (style, noun, group) in [(BAD, "suspect", &doubts), (STRONG, "maze", &mazes)] {
        if !group.is_empty() {
            out.end_line()?;
            out.styled(style, Count(group.len(), noun))?.end_line()?;
            group.iter().try_for_each(|suspect| show_suspect(out, suspect))?;
        }
    }
    let confident = doubts.iter().filter(|suspect| suspect.confident).count();
    let hints = [
        (waivers, format!("{} in force.", Count(waivers, "waiver"))),
        (
            confident,
            format!(
                "{} previews {}.",
                globals.suggest("fix-exits"),
                Count(confident, "confident correction")
            ),
        ),
        (
            doubts.len(),
            format!(
                "{} accepts today's suspects, so that only new ones are listed.",
                globals.suggest("check --baseline")
            ),
        ),
    ];
    let hints = Vec::from_iter(hints.into_iter().filter(|(count, _)| *count > 0));
    if !hints.is_empty() {
        out.end_line()?;
    }
    hints.iter().try_for_each(|(_, hint)| out.line(hint))
}

/// Starts with `file:line:`, which editors and CI logs turn into a link.
pub(super) fn show_suspect(out: &mut Out, suspect: &Suspect) -> io::Result<()> {
    out.text("  ")?;
    match (&suspect.file, suspect.line) {
        (Some(file), Some(line)) => out.styled(FAINT, format_args!("{file}:{line}: "))?,
        (Some(file), None) => out.styled(FAINT, format_args!("{file}: "))?,
        (None, Some(line)) => out.styled(FAINT, format_args!("line {line}: "))?,
        (None, None) => out,
    };
    out.text(format_args!("{}: {}", suspect.kind.name(), suspect.reason))?;
    if let Some(advice) = suspect.advice() {
        out.text(" ")?.styled(STRONG, advice)?;
    }
    show_titles(out, suspect.glossary())
}

/// Ends the line of a finding.
fn show_titles(out: &mut Out, titles: Option<String>) -> io::Result<()> {
    out.styled(FAINT, titles.map(|titles| format!(" ({titles})")).unwrap_or_default())?.end_line()
}

fn show_summary(
    out: &mut Out,
    globals: &Globals,
    summary: &Summary,
    verdict: Verdict,
    exits: ExitRule,
) -> io::Result<()> {
    let Summary { nodes, places, junctions, links, reachable, faults, .. } = *summary;
    out.styled(STRONG, globals.world_path().display())?.text(" is ")?;
    match faults.total() {
        _ if verdict.unmapped => {
            let [render, repair] = ["render", "repair"].map(|words| globals.suggest(words));
            out.line(format_args!("not laid out yet. {render} draws it, and {repair} gives it coordinates."))?
        }
        0 if exits == ExitRule::Declared => out.styled(GOOD, "drawn")?.end_line()?,
        total if exits == ExitRule::Declared => {
            out.text("drawn, with ")?.styled(BAD, Count(total, "fault"))?.end_line()?
        }
        0 => out.styled(GOOD, "walkable")?.end_line()?,
        total => out.styled(BAD, "not walkable")?.line(format_args!(": {}", Count(total, "fault")))?,
    }
    let size = [Count(places, "place"), Count(junctions, "junction"), Count(links, "link")];
    out.line(format_args!("  {}", size.map(|count| count.to_string()).join(", ")))?;
    // Rounded down, so that 100% means every node.
    let percent = (reachable * 100).checked_div(nodes).unwrap_or(100);
    out.line(format_args!("  {reachable} of {} reachable ({percent}%)", Count(nodes, "node")))?;
    let present = faults.iter().filter(|(_, count)| *count > 0);
    let counts: Vec<_> = present.map(|(kind, count)| format!("{count} {kind}")).collect();
    if counts.is_empty() || verdict.unmapped {
        Ok(())
    } else {
        out.line(format_args!("  {}", counts.join(", ")))
    }
}

fn show_faults(
    out: &mut Out,
    globals: &Globals,
    report: Report<'_>,
    summary: &Summary,
    exits: ExitRule,
    most: usize,
) -> io::Result<()> {
    let mut findings = report.per_kind(most).findings();
    for (kind, count) in summary.faults.iter().filter(|(_, count)| *count > 0) {
        out.end_line()?;
        out.styled(BAD, kind)?.end_line()?;
        for finding in findings.by_ref().take(count.min(most)) {
            out.text(format_args!("  {} ", finding.cause()))?.styled(FAINT, finding.fix())?;
            show_titles(out, finding.glossary().filter(|_| exits == ExitRule::Declared))?;
        }
        show_rest(out, count, most)?;
    }
    if summary.faults.total() > 0 {
        out.end_line()?;
        let [plan, execute] = ["repair", "repair --execute"].map(|words| globals.suggest(words));
        out.line(format_args!("{plan} shows a plan to mend these, and {execute} carries it out."))?;
    }
    Ok(())
}
