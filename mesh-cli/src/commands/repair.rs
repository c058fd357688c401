//! `mesh repair`

use std::{
    fmt::Display,
    io,
    path::{Path, PathBuf},
};

use mesh_core::{ExitRule, health::Summary, store::Destination};
use mesh_layout::{
    Bent, Corridor, Operation, RepairOptions, RepairReport, Shortcut, ShortcutCause, WrittenLink, ops,
};
use serde::Serialize;

use crate::{
    args::{Globals, WorldArg},
    files,
    outcome::{Outcome, Status},
    output::{self, BAD, Count, FAINT, GOOD, Out, STRONG},
};

const EXAMPLES: &str = "\
Examples:
  mesh repair world.json                  show what would change
  mesh repair world.json --execute        change the file
  mesh repair world.json -o fixed.json --fresh --prune
  mesh repair --geo cities.csv --land countries.geojson --execute
  mesh repair --execute --only INN --radius 3";

/// How many lines of one list are shown without `--all`.
const SHOWN: usize = 10;

/// Make a world walkable, with as few junctions and moves as possible
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Repair {
    #[command(flatten)]
    world: WorldArg,
    /// Write the repaired world to this file
    #[arg(short, long, value_name = "OUT", conflicts_with = "execute")]
    output: Option<PathBuf>,
    /// Repair the file in place. Without this or -o, nothing is written
    #[arg(long)]
    execute: bool,
    /// First pin the cities in this file by latitude and longitude, as geo-seed does
    #[arg(long, value_name = "CITIES.csv")]
    geo: Option<PathBuf>,
    #[command(flatten)]
    land: super::geography::Land,
    /// Ignore the coordinates that the world has
    #[arg(long)]
    fresh: bool,
    /// Also replace hand-made junctions that have no pin, quest or portal
    #[arg(long)]
    prune: bool,
    /// Leave unreached the parts that nothing leads to
    #[arg(long)]
    no_bridge: bool,
    /// Also tighten the roads that have no fault
    #[arg(long)]
    tidy: bool,
    /// Nodes that must not move
    #[arg(long, value_name = "CODE,...", value_delimiter = ',')]
    keep: Vec<String>,
    /// Move only the places near this node
    #[arg(long, value_name = "CODE")]
    only: Option<String>,
    /// How many links from --only a place may be and still move
    #[arg(long, value_name = "N", default_value_t = 2, requires = "only")]
    radius: u32,
    /// How long to search
    #[arg(long, value_enum, default_value_t = Effort::Normal)]
    effort: Effort,
    /// How many moved places are as bad as one junction
    #[arg(long, value_name = "MOVES", default_value_t = RepairOptions::DEFAULT_JUNCTION_COST)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(RepairOptions::MAX_JUNCTION_COST)))]
    junction_cost: u32,
    /// Try another of the equally good answers
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Show every line of long lists
    #[arg(long)]
    all: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Effort {
    Fast,
    Normal,
    Best,
}

/// What `--json` prints.
#[derive(Serialize)]
struct Done<'a> {
    /// The file that holds the result, unless this was a dry run.
    written: Option<String>,
    #[serde(skip)]
    files: &'a [PathBuf],
    changes: usize,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
    #[serde(flatten)]
    report: &'a RepairReport,
}

impl Repair {
    pub fn run(self, globals: &Globals) -> Outcome {
        let path = self.world.path(globals);
        let (destination, written) = match &self.output {
            Some(output) => (Destination::File(output), Some(output.as_path())),
            None if self.execute => (Destination::InPlace, Some(path.as_path())),
            None => (Destination::DryRun, None),
        };
        let is_seeded = self.geo.is_some() || self.land.is_given();
        let geo = is_seeded.then(|| self.land.seed(globals, &path, self.geo.as_deref())).transpose()?;
        let operation = Operation::from(ops::Repair::new().options(self.options()).geo(geo));
        let transaction = files::begin(globals, &path, destination)?;
        let plan = super::operate::plan(globals, &operation, transaction.world())?;
        // The process is about to end, and freeing a large plan change by change only delays that.
        let plan = std::mem::ManuallyDrop::new(plan);
        let committed = transaction.commit_as(&operation.to_string(), &plan.changes)?;
        let unsolved = RepairReport::default();
        let done = Done {
            written: written.map(|path| path.display().to_string()),
            files: &committed.files,
            changes: plan.changes.len(),
            notes: &plan.report.notes,
            report: plan.report.repair.as_ref().unwrap_or(&unsolved),
        };
        output::show(globals.json, &done, |out| self.show(out, &path, &done))?;
        Ok(Status::walkable(plan.report.after.faults.total() == 0))
    }

    fn options(&self) -> RepairOptions {
        let effort = match self.effort {
            Effort::Fast => mesh_layout::Effort::Fast,
            Effort::Normal => mesh_layout::Effort::Normal,
            Effort::Best => mesh_layout::Effort::Best,
        };
        let options = RepairOptions::new()
            .fresh(self.fresh)
            .prune(self.prune)
            .bridge(!self.no_bridge)
            .tidy(self.tidy)
            .keep(self.keep.iter().map(|code| code.trim()))
            .effort(effort)
            .junction_cost(self.junction_cost)
            .seed(self.seed);
        match &self.only {
            Some(node) => options.only(node.as_str(), self.radius),
            None => options,
        }
    }

    fn show(&self, out: &mut Out, path: &Path, done: &Done) -> io::Result<()> {
        let report = done.report;
        out.styled(STRONG, path.display())?.end_line()?;
        show_health(out, "before", &report.before, report.exits)?;
        if done.changes > 0 {
            show_health(out, "after ", &report.after, report.exits)?;
            show_counts(out, report)?;
            self.show_lists(out, report)?;
        }
        done.notes.iter().try_for_each(|note| out.line(format_args!("  {note}")))?;
        out.end_line()?;
        match (&done.written, done.changes) {
            (Some(file), 0) if !self.execute => {
                out.line(format_args!("Nothing to change. Copied it to {file}."))
            }
            (_, 0) => out.line("Nothing to change."),
            (Some(_), _) if done.files.is_empty() => out.line("Nothing to change."),
            (Some(_), _) => out.line(format_args!("Wrote {}.", files::listed(done.files))),
            (None, _) => {
                out.line("This was a dry run. Add --execute to change the file, or -o OUT to write another.")
            }
        }
    }

    fn show_lists(&self, out: &mut Out, report: &RepairReport) -> io::Result<()> {
        let exit = |WrittenLink { node, side, target, .. }: &WrittenLink| format!("{node} {side} → {target}");
        let bent = |Bent { corridor: way, cause, .. }: &Bent| format!("{}: {cause}", corridor(way));
        self.list(out, "Shortcuts, the worst first", report.shortcuts.iter().map(shortcut), SHOWN)?;
        if let Some(worst) = report.shortcuts.first() {
            out.line(format_args!("  To prevent the first: {}", worst.fix))?;
            if worst.cause == ShortcutCause::WayBack && report.made_portals.is_empty() {
                out.line(
                    "  `mesh rules --one-way portal`, before the repair, does that for every such link.",
                )?;
            }
        }
        // Bridges are what an author must review, so a list of them is cut only if nobody could read it.
        self.list(out, "Bridges to review", report.bridges.iter().map(corridor), 20 * SHOWN)?;
        if !report.bridges.is_empty() {
            out.line("  `mesh bridge STRAY --near PLACE` moves one.")?;
        }
        self.list(out, "One-way links kept as portals", report.made_portals.iter().map(exit), SHOWN)?;
        self.list(out, "Links made two-way", report.made_two_way.iter().map(exit), SHOWN)?;
        self.list(
            out,
            "Links to missing nodes, kept under \"unresolved\"",
            report.set_aside.iter().map(exit),
            SHOWN,
        )?;
        self.list(out, "Unresolved links restored", report.restored.iter().map(exit), SHOWN)?;
        self.list(
            out,
            "Coordinates dropped for codes that are no node",
            report.dropped_coords.iter(),
            SHOWN,
        )?;
        self.list(out, "Corridors that need junctions", report.bent.iter().map(bent), SHOWN)?;
        let Some(count) = report.prunable else { return Ok(()) };
        out.end_line()?;
        out.line(format_args!(
            "  {} made by hand stay, each with its roads. --prune replaces them with what is needed.",
            Count(count, "junction")
        ))
    }

    fn list(
        &self,
        out: &mut Out,
        title: &str,
        lines: impl ExactSizeIterator<Item = impl Display>,
        limit: usize,
    ) -> io::Result<()> {
        let (count, limit) = (lines.len(), if self.all { usize::MAX } else { limit });
        if count > 0 {
            out.end_line()?;
            out.styled(STRONG, title)?.line(format_args!(" ({count})"))?;
        }
        lines.take(limit).try_for_each(|line| out.line(format_args!("  {line}")))?;
        show_rest(out, count, limit)
    }
}

pub(super) fn corridor(Corridor { from, side, to, junctions, reason, .. }: &Corridor) -> String {
    let mut line = format!("{from} {side} → {to}");
    line.extend((*junctions > 0).then(|| format!(" ({})", Count(*junctions, "junction"))));
    line.extend(reason.as_ref().map(|reason| format!(": {reason}")));
    line
}

pub(super) fn shortcut(shortcut @ Shortcut { node, before, after, .. }: &Shortcut) -> String {
    format!(
        "{node} is {} from the hub and was {before}, by {}",
        Count(*after as usize, "link"),
        shortcut.step()
    )
}

/// Ends a list of `count` lines, if it was cut at `limit`.
pub(super) fn show_rest(out: &mut Out, count: usize, limit: usize) -> io::Result<()> {
    if count > limit {
        out.styled(FAINT, format_args!("  and {} more; --all shows them", count - limit))?.end_line()?;
    }
    Ok(())
}

pub(super) fn show_health(out: &mut Out, when: &str, health: &Summary, exits: ExitRule) -> io::Result<()> {
    out.text(format_args!("  {when}  "))?;
    let is_unmapped =
        exits == ExitRule::Declared && health.nodes > 0 && health.faults.unplaced == health.nodes;
    match health.faults.total() {
        _ if is_unmapped => out.text("not laid out")?,
        0 if exits == ExitRule::Declared => out.styled(GOOD, "drawn")?,
        0 => out.styled(GOOD, "walkable")?,
        total => out.styled(BAD, Count(total, "fault"))?,
    };
    out.text(format_args!(", {} of {} reachable", health.reachable, Count(health.nodes, "node")))?;
    let kinds = health.faults.iter().filter(|(_, count)| *count > 0);
    let kinds: Vec<String> = kinds.map(|(kind, count)| format!("{count} {kind}")).collect();
    if !kinds.is_empty() && !is_unmapped {
        out.styled(FAINT, format_args!(" ({})", kinds.join(", ")))?;
    }
    out.end_line()
}

pub(super) fn show_counts(out: &mut Out, report: &RepairReport) -> io::Result<()> {
    let RepairReport { placed, junctions_added: added, junctions_removed: removed, lower_bound, .. } =
        *report;
    out.end_line()?;
    out.line(format_args!(
        "  {} moved, {placed} placed for the first time",
        Count(report.moved.len(), "place")
    ))?;
    if report.exits == ExitRule::Declared {
        return out.line(format_args!("  {} in all", Count(report.bends, "bend")));
    }
    out.text(format_args!("  {} added, {removed} removed", Count(added, "junction")))?;
    if report.after.junctions > 0 {
        let on_bridges = report.bridge_junctions;
        let bridges =
            if on_bridges > 0 { format!(", {on_bridges} of them on bridges") } else { String::new() };
        let verdict = if report.optimal {
            "optimal".to_owned()
        } else {
            format!("no repair needs fewer than {lower_bound}")
        };
        out.text(format_args!(": {} in all{bridges}; {verdict}", report.after.junctions))?;
    }
    out.end_line()?;
    out.line(format_args!(
        "  {}, {} made two-way",
        Count(report.bridges.len(), "bridge"),
        Count(report.made_two_way.len(), "link")
    ))
}
