//! `mesh render`

use std::{io::Write, path::PathBuf};

use mesh_core::{
    store,
    views::{PictureError, PictureFormat},
};
use mesh_layout::{MapView, PlanError, RenderError, RenderOptions, render};
use serde::Serialize;

use crate::{
    args::{Globals, WorldArg, ZoneArg},
    outcome::{Failure, Outcome, Status},
    output::{self, Count, STRONG, WARY},
    text::Safe,
};

const EXAMPLES: &str = "\
Examples:
  mesh render world.json -o map.svg
  mesh render zone.wld -o map.png --title \"The Old Mill\" --level 0
  mesh render lib/world/wld -o zones.svg                        a game of many zones, as its zones
  mesh render lib/world/wld -o town.svg --zone 30 --hide death";

/// Draw a world as an SVG or PNG map, with its labels and any faults. What has no coordinates is laid out
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Render {
    #[command(flatten)]
    world: WorldArg,
    #[command(flatten)]
    zone: ZoneArg,
    /// The file to write, whose name ends in .svg or .png
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The title [default: the zone's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Keep to the surroundings of this room
    #[arg(long, value_name = "CODE")]
    around: Option<mesh_core::Code>,
    /// How many exits from --around they reach [default: 6]
    #[arg(long, value_name = "N", requires = "around")]
    radius: Option<u32>,
    /// Write each place's code before its title
    #[arg(long)]
    codes: bool,
    /// Keep to this level
    #[arg(long, value_name = "Z", allow_negative_numbers = true)]
    level: Option<i32>,
    /// Leave out a room, a zone or the rooms with a flag, such as death. It may be repeated
    #[arg(long, value_name = "WHAT")]
    hide: Vec<String>,
    /// Draw rooms or zones [default: zones if there are many]
    #[arg(long)]
    view: Option<MapView>,
    /// A font for the letters of a PNG that the built-in one lacks, such as Chinese. It may be repeated
    #[arg(long, value_name = "FILE")]
    font: Vec<PathBuf>,
}

#[derive(Serialize)]
struct Rendered {
    output: String,
    nodes: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    zones: Option<usize>,
}

impl Render {
    pub fn run(self, globals: &Globals) -> Outcome {
        let format =
            PictureFormat::of_path(&self.output).map_err(|error| Failure::bad_file(&self.output, error))?;
        let path = self.world.path(globals);
        let opened = crate::files::open_readable(globals, &path)?;
        let status = if opened.unreadable().is_empty() { Status::Success } else { Status::BadInput };
        let fonts = self.font.iter().map(|path| store::read_bytes(path)).collect::<Result<Vec<_>, _>>()?;
        let options = RenderOptions::default().title(self.title).zone(self.zone.zone).level(self.level);
        let options = options
            .around(self.around)
            .radius(self.radius)
            .codes(self.codes)
            .hide(self.hide)
            .view(self.view)
            .fonts(fonts);
        let picture =
            render(&globals.ruled(opened.into_world()), &options, format).map_err(|error| match error {
                RenderError::Layout(error) => PlanError::from(error).into(),
                RenderError::Picture(PictureError::BadFont(at)) => Failure::bad_file(&self.font[at], error),
                error => Failure::new(Status::BadInput, error),
            })?;
        store::export(&path, &self.output, &picture.bytes)?;
        warn_of_missing(&picture.missing_letters);
        let rendered = Rendered {
            output: self.output.display().to_string(),
            nodes: picture.nodes,
            zones: picture.zones,
        };
        output::show(globals.json, &rendered, |out| {
            out.text(format_args!("Drew {} ", Count(rendered.nodes, "node")))?;
            if let Some(zones) = rendered.zones {
                out.text(format_args!("as {} ", Count(zones, "zone")))?;
            }
            out.text("in ")?.styled(STRONG, &rendered.output)?.end_line()
        })?;
        Ok(status)
    }
}

fn warn_of_missing(letters: &str) {
    if !letters.is_empty() {
        let (count, some) =
            (Count(letters.chars().count(), "letter"), String::from_iter(letters.chars().take(10)));
        let text = format_args!("the picture lacks {count} that no font has ({some}); give one with --font");
        // If this write fails, there is nowhere left to say so.
        let _ = writeln!(anstream::stderr(), "{WARY}warning:{WARY:#} {}", Safe(text));
    }
}
