//! `mesh geo-seed` and `mesh layout`

use std::path::PathBuf;

use mesh_layout::{Operation, Projection, ops, read_cities_with};

use crate::{
    args::{Execute, Globals},
    outcome::Outcome,
};

const EXAMPLES: &str = "\
Examples:
  mesh geo-seed cities.csv --execute
  mesh geo-seed --min-lat 35 --max-lat 60 --min-lon -10 --max-lon 30 --grid-max 300

Bounds that are not given are those of the last geo-seed, or else are fitted to the cities.";

/// Pin cities by latitude and longitude, and move them there
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct GeoSeed {
    /// A spreadsheet with the columns code, lat and lon [default: the nodes' own lat and lon]
    #[arg(value_name = "CITIES.csv")]
    cities: Option<PathBuf>,
    /// The latitude of the last row
    #[arg(long, value_name = "DEGREES")]
    min_lat: Option<f64>,
    /// The latitude of the first row
    #[arg(long, value_name = "DEGREES")]
    max_lat: Option<f64>,
    /// The longitude of the first column
    #[arg(long, value_name = "DEGREES")]
    min_lon: Option<f64>,
    /// The longitude of the last column
    #[arg(long, value_name = "DEGREES")]
    max_lon: Option<f64>,
    /// The first row and column
    #[arg(long, value_name = "N")]
    grid_min: Option<i32>,
    /// The last row and column
    #[arg(long, value_name = "N")]
    grid_max: Option<i32>,
    /// Ignore the bounds that the world keeps, and fit new ones
    #[arg(long)]
    refit: bool,
    #[command(flatten)]
    mode: Execute,
}

impl GeoSeed {
    pub fn run(self, globals: &Globals) -> Outcome {
        let Self { cities, min_lat, max_lat, min_lon, max_lon, grid_min, grid_max, refit, mode } = self;
        let cities =
            cities.map(|file| globals.read_table(&file, read_cities_with)).transpose()?.unwrap_or_default();
        let projection = Projection::default()
            .min_lat(min_lat)
            .max_lat(max_lat)
            .min_lon(min_lon)
            .max_lon(max_lon)
            .grid_min(grid_min)
            .grid_max(grid_max);
        mode.operate(
            globals,
            Operation::GeoSeed(
                mesh_layout::GeoSeed::default().cities(cities).projection(projection).refit(refit),
            ),
        )
    }
}

/// Solve coordinates only, with no new node, and set out unlinked parts below the main one
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mesh layout --apply")]
pub struct Layout {
    #[command(flatten)]
    mode: Execute,
}

impl Layout {
    pub fn run(self, globals: &Globals) -> Outcome {
        self.mode.operate(globals, ops::Layout::new())
    }
}
