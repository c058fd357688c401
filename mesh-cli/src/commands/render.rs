//! `mesh render`

use std::path::PathBuf;

use mesh_core::{store, views};
use mesh_layout::PlanError;
use serde::Serialize;

use crate::{
    args::{Globals, WorldArg, ZoneArg},
    outcome::{Outcome, Status},
    output::{self, Count, STRONG},
};

const EXAMPLES: &str = "\
Examples:
  mesh render world.json -o map.svg
  mesh render zone.wld -o map.svg";

/// Draw a world as an SVG map, with its labels and any faults. What has no coordinates is laid out
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Render {
    #[command(flatten)]
    world: WorldArg,
    #[command(flatten)]
    zone: ZoneArg,
    /// The SVG file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

#[derive(Serialize)]
struct Rendered {
    output: String,
    nodes: usize,
}

impl Render {
    pub fn run(self, globals: &Globals) -> Outcome {
        let path = self.world.path(globals);
        let opened = crate::files::open_readable(globals, &path)?;
        let status = if opened.unreadable().is_empty() { Status::Success } else { Status::BadInput };
        let world = self.zone.narrow(globals.ruled(opened.into_world()))?;
        let map = mesh_layout::laid_out(&world).map_err(PlanError::from)?;
        store::export(&path, &self.output, views::svg(&map).as_bytes())?;
        let rendered = Rendered { output: self.output.display().to_string(), nodes: world.len() };
        output::show(globals.json, &rendered, |out| {
            out.text(format_args!("Drew {} in ", Count(rendered.nodes, "node")))?;
            out.styled(STRONG, &rendered.output)?.end_line()
        })?;
        Ok(status)
    }
}
