//! `mesh convert`

use std::{io, path::PathBuf};

use mesh_core::formats::{Conversion, Format, Tileset, Warning};
use mesh_layout::{ConversionReport, PlanError, plan_conversion};
use serde::Serialize;

use super::operate::list;
use crate::{
    args::Globals,
    files,
    outcome::{Outcome, Status},
    output::{self, Count, Out, STRONG, WARY},
};

const EXAMPLES: &str = "\
Examples:
  mesh convert zone.wld world.json
  mesh convert lib/world/wld map.trizbort
  mesh convert world.json level.tmj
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
    /// json, trizbort, mudlet, csv, dot, geojson, tiled or evennia [default: by the extension of OUT]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Done<'a> {
    written: String,
    from: Format,
    to: Format,
    #[serde(flatten)]
    report: ConversionReport,
    sidecar: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tileset: Option<String>,
    #[serde(flatten)]
    conversion: &'a Conversion,
    warnings: &'a [Warning],
}

impl Convert {
    pub fn run(self, globals: &Globals) -> Outcome {
        let opened = files::open(globals, &self.input)?;
        let from = opened.format();
        let to = self.to.map_or_else(|| opened.format_for(&self.output), Ok)?;
        let plan = plan_conversion(opened.world(), from, to, globals.exits).map_err(PlanError::from)?;
        let saved = opened.save_as(&self.output, to, &plan.changes)?;
        let tileset =
            (to == Format::Tiled).then(|| Tileset::save_beside(&self.output)).transpose()?.flatten();
        let done = Done {
            written: self.output.display().to_string(),
            from,
            to,
            report: plan.report,
            sidecar: saved.sidecar.map(|path| path.display().to_string()),
            tileset: tileset.map(|path| path.display().to_string()),
            conversion: &saved.conversion,
            warnings: opened.warnings(),
        };
        output::show(globals.json, &done, |out| show(out, &done))?;
        Ok(Status::Success)
    }
}

fn show(out: &mut Out, done: &Done<'_>) -> io::Result<()> {
    let Conversion { in_sidecar, lost, renumbered, .. } = done.conversion;
    out.text(format_args!("Wrote {} to ", Count(done.report.nodes, "node")))?
        .styled(STRONG, &done.written)?;
    match (done.from == done.to, done.report.laid_out) {
        (true, _) => out.line(", in the same format.")?,
        (_, true) => out.line(format_args!(", laid out as {}.", done.to))?,
        _ => out.line(format_args!(", as {}.", done.to))?,
    }
    if let Some(tileset) = &done.tileset {
        out.text("Its tiles are in ")?.styled(STRONG, tileset)?.line(", which must stay beside it.")?;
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
