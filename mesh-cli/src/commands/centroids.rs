//! `mesh centroids`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use centroids::{
    KeyRule, MANIFEST_FILE, MapError, Method, Space,
    fs::{FileError, FileState, Job, JobReport, Problem},
};

use crate::{
    args::Globals,
    outcome::{Failure, Outcome, Status},
    output::{self, BAD, Count, GOOD, Out, STRONG},
    text::Safe,
};

const EXAMPLES: &str = "\
Examples:
  mesh centroids provinces.geojson -o public/region-centroids.json --key-from admin,name
  mesh centroids provinces.geojson -o public/region-centroids.json --check
  mesh centroids realm.topo.json --planar --geojson anchors.geojson";

/// Give each region of a map a stable key, and an anchor with room for markers around it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Centroids {
    /// The map: GeoJSON, line-delimited GeoJSON or TopoJSON
    regions: PathBuf,
    /// The manifest to write
    #[arg(short, long, value_name = "FILE", default_value = MANIFEST_FILE)]
    output: PathBuf,
    /// The file of keys, names and neighbours [default: region-keys.json beside the manifest]
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
    /// The properties to make keys from [default: those that look like country and name]
    #[arg(long, value_name = "PROPERTIES", value_delimiter = ',')]
    key_from: Option<Vec<String>>,
    /// A property that holds each region's key already
    #[arg(long, value_name = "PROPERTY", conflicts_with = "key_from")]
    key_property: Option<String>,
    /// Where anchors go
    #[arg(long, value_enum, default_value = "safe")]
    method: MethodArg,
    /// The coordinates are not degrees, as on a fantasy map
    #[arg(long)]
    planar: bool,
    /// The TopoJSON object to read [default: the one with the most polygons]
    #[arg(long, value_name = "NAME")]
    object: Option<String>,
    /// Also write the anchors as GeoJSON points [default: the manifest's name, with .geojson]
    #[arg(long, value_name = "FILE")]
    geojson: Option<Option<PathBuf>>,
    /// Write nothing, and exit with 1 if a file is out of date
    #[arg(long)]
    check: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum MethodArg {
    /// Where the whole disc of markers lies inside the region
    Safe,
    /// At the centroid of the largest part, even if that is outside
    Centroid,
}

impl Centroids {
    pub fn run(self, globals: &Globals) -> Outcome {
        let done = if self.check { self.job().check() } else { self.job().write() }?;
        for warning in &done.report.warnings {
            let _ = writeln!(anstream::stderr(), "{STRONG}warning:{STRONG:#} {}", Safe(warning));
        }
        output::show(globals.json, &done, |out| describe(&done, out))?;
        Ok(if done.is_up_to_date() { Status::Success } else { Status::Faults })
    }

    fn job(self) -> Job {
        let mut job = Job::new(self.regions, self.output);
        job.keys = self.keys.unwrap_or(job.keys);
        job.points = self.geojson.map(|file| file.unwrap_or_else(|| job.manifest.with_extension("geojson")));
        job.options.space = if self.planar { Space::Planar } else { Space::Degrees };
        job.options.object = self.object;
        job.options.keys = KeyRule::from_properties(self.key_property, self.key_from);
        job.options.method = match self.method {
            MethodArg::Safe => Method::Safe,
            MethodArg::Centroid => Method::Centroid,
        };
        job
    }
}

fn describe(JobReport { report, files, .. }: &JobReport, out: &mut Out) -> io::Result<()> {
    out.styled(STRONG, Count(report.regions, "region"))?;
    if let Some(object) = &report.object {
        out.text(format_args!(" in the object {object:?}"))?;
    }
    out.end_line()?;
    let source = if report.key_from.is_empty() { "no property".into() } else { report.key_from.join(",") };
    out.line(format_args!(
        "Keys from {source}: {} kept, {} rehashed to be unique",
        report.kept, report.rehashed
    ))?;
    out.line(format_args!(
        "Anchors: {} moved off the centroid, {} with a smaller spread",
        report.moved, report.shrunk
    ))?;
    for file in files {
        let (style, state) = match file.state {
            FileState::UpToDate => (GOOD, "up to date"),
            FileState::Written => (GOOD, "written"),
            FileState::OutOfDate => (BAD, "out of date"),
            FileState::Missing => (BAD, "missing"),
        };
        out.text(format_args!("{} is ", file.path.display()))?.styled(style, state)?.end_line()?;
    }
    Ok(())
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        let position = match error.problem {
            Problem::BadMap(MapError::Syntax { line, column, .. }) => Some([line, column]),
            _ => None,
        };
        let advice = match &error.problem {
            Problem::BadMap(error) => advice(error),
            Problem::ForeignKeys(_) => "; name another with --keys",
            _ => "",
        };
        Self::new(Status::BadInput, format_args!("{error}{advice}")).in_file(&error.path, position)
    }
}

/// The flag that gets past an error, to follow its message.
pub(super) fn advice(error: &MapError) -> &'static str {
    match error {
        MapError::NotDegrees { .. } => " with --planar",
        MapError::TooManyRegions { .. } => " with --key-property",
        _ => "",
    }
}
