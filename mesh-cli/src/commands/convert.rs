//! `mesh convert`

use std::{borrow::Cow, io, path::PathBuf};

use mesh_core::{
    World,
    formats::{Conversion, Format, Warning},
};
use mesh_layout::PlanError;
use serde::Serialize;

use super::operate::list;
use crate::{
    args::Globals,
    files,
    outcome::{Failure, Outcome, Status},
    output::{self, Count, Out, STRONG, WARY},
};

const EXAMPLES: &str = "\
Examples:
  mesh convert zone.wld world.json
  mesh convert lib/world/wld map.trizbort
  mesh convert world.json map.json --to mudlet";

/// Write a world in another format, and say what that format cannot hold
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Convert {
    /// A file in any format, or a folder of zones
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// json, trizbort, mudlet, csv, dot or geojson [default: by the extension of OUT]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Done<'a> {
    written: String,
    from: Format,
    to: Format,
    nodes: usize,
    laid_out: bool,
    sidecar: Option<String>,
    #[serde(flatten)]
    conversion: &'a Conversion,
    warnings: &'a [Warning],
}

impl Convert {
    pub fn run(self, globals: &Globals) -> Outcome {
        let opened = files::open(&self.input)?;
        let (from, world) = (opened.format(), opened.world());
        let own = self.output.extension().is_none_or(|extension| Some(extension) == self.input.extension());
        let to =
            self.to.or(Format::of_path(&self.output)).or(own.then_some(from)).ok_or_else(|| {
                Failure::bad_file(&self.output, "this name says no format; give one with --to")
            })?;
        let ruled = globals.ruled(world.clone());
        let wanted = match to == from {
            true => Cow::Borrowed(&ruled),
            false => mesh_layout::laid_out_for(&ruled, to).map_err(PlanError::from)?,
        };
        let is_placed = |world: &World| world.nodes().all(|(_, node)| node.cell().is_some());
        let saved = opened.save_as(&self.output, to, &mesh_core::edit::changes_between(world, &wanted))?;
        let done = Done {
            written: self.output.display().to_string(),
            from,
            to,
            nodes: wanted.len(),
            laid_out: !is_placed(world) && is_placed(&wanted),
            sidecar: saved.sidecar.map(|path| path.display().to_string()),
            conversion: &saved.conversion,
            warnings: opened.warnings(),
        };
        output::show(globals.json, &done, |out| show(out, &done))?;
        Ok(Status::Success)
    }
}

fn show(out: &mut Out, done: &Done<'_>) -> io::Result<()> {
    let Conversion { in_sidecar, lost, renumbered, .. } = done.conversion;
    out.text(format_args!("Wrote {} to ", Count(done.nodes, "node")))?.styled(STRONG, &done.written)?;
    match (done.from == done.to, done.laid_out) {
        (true, _) => out.line(", in the same format.")?,
        (_, true) => out.line(format_args!(", laid out as {}.", done.to))?,
        _ => out.line(format_args!(", as {}.", done.to))?,
    }
    if !renumbered.is_empty() {
        out.line(format_args!(
            "It numbers its rooms from 1, so {} changed:",
            Count(renumbered.len(), "code")
        ))?;
        list(out, renumbered.iter().map(|(code, number)| format!("{code} → {number}")))?;
    }
    if let Some(sidecar) = &done.sidecar {
        out.text("What it cannot hold, and ")?.styled(STRONG, sidecar)?.line(" does:")?;
        list(out, in_sidecar.iter())?;
    }
    if !lost.is_empty() {
        out.styled(WARY, "Not carried over:")?.end_line()?;
        list(out, lost.iter())?;
    }
    Ok(())
}
