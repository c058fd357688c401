//! `mesh atlas`

use std::path::PathBuf;

use mesh_core::store::{self, FolderError};
use mesh_layout::{AtlasOptions, AtlasReport};
use serde::Serialize;

use crate::{
    args::{Globals, WorldArg},
    outcome::{Failure, Outcome, Status},
    output::{self, Count, STRONG},
};

const EXAMPLES: &str = "\
Examples:
  mesh atlas lib/world/wld -o site --title \"Our MUD\"
  mesh atlas lib/world/wld -o site --hide death --hide storeroom --hide zone:12";

/// Write a site for players: a map of the zones and of each zone, with search and routes
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Atlas {
    #[command(flatten)]
    world: WorldArg,
    /// The folder to write. It must be new, empty or an earlier atlas
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// The heading of the site [default: the name of the only zone, or Atlas]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Leave out a room, a zone, or the rooms with a flag such as death or storeroom. Repeat it for more
    #[arg(long, value_name = "WHAT")]
    hide: Vec<String>,
}

#[derive(Serialize)]
struct Written {
    output: String,
    #[serde(flatten)]
    report: AtlasReport,
}

impl Atlas {
    pub fn run(self, globals: &Globals) -> Outcome {
        let world = globals.read(&self.world.path(globals))?;
        let is_hiding = !self.hide.is_empty();
        let atlas = mesh_layout::atlas(&world, &AtlasOptions::default().title(self.title).hide(self.hide))?;
        store::export_folder(&self.output, &atlas.files).map_err(|error| match error {
            FolderError::Store(error) => error.into(),
            error => Failure::new(Status::BadInput, error).in_file(&self.output, None),
        })?;
        let report = atlas.report;
        output::show(globals.json, &Written { output: self.output.display().to_string(), report }, |out| {
            let (rooms, zones) = (Count(report.rooms, "room"), Count(report.zones, "zone"));
            out.text(format_args!("Wrote an atlas of {rooms} in {zones}. Open "))?;
            out.styled(STRONG, self.output.join("index.html").display())?.end_line()?;
            if is_hiding {
                out.line(format_args!("Hid {}.", Count(report.hidden, "room")))?;
            }
            if report.unwalkable_exits > 0 {
                let exits = Count(report.unwalkable_exits, "exit");
                out.line(format_args!("Left out {exits} that a player cannot take; see `mesh check`."))?;
            }
            Ok(())
        })?;
        Ok(Status::Success)
    }
}
