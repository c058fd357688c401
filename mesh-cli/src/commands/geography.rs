//! `mesh geo-seed` and `mesh layout`

use std::path::{Path, PathBuf};

use mesh_core::store;
use mesh_layout::{Operation, Projection, ops, read_cities_with, read_planar_cities};

use crate::{
    args::{Execute, Globals},
    outcome::{Failure, Outcome},
};

const EXAMPLES: &str = "\
Examples:
  mesh geo-seed cities.csv --execute
  mesh geo-seed cities.csv --create --land countries.geojson --execute
  mesh geo-seed --min-lat 35 --max-lat 60 --min-lon -10 --max-lon 30 --grid-max 300

Bounds that are not given are those of the last geo-seed, or else are fitted to the cities.";

/// Pin cities by latitude and longitude, and move them there
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct GeoSeed {
    /// A spreadsheet with the columns code, lat and lon [default: the nodes' own lat and lon, and the last one]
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
    /// Add the cities that the world lacks, and start the world if there is none
    #[arg(long, requires = "cities")]
    create: bool,
    #[command(flatten)]
    land: Land,
    #[command(flatten)]
    mode: Execute,
}

impl GeoSeed {
    pub fn run(self, globals: &Globals) -> Outcome {
        let Self {
            cities,
            min_lat,
            max_lat,
            min_lon,
            max_lon,
            grid_min,
            grid_max,
            refit,
            create,
            land,
            mode,
        } = self;
        let path = globals.world_path();
        let seed = land.seed(globals, &path, cities.as_deref())?;
        let projection = Projection::default()
            .min_lat(min_lat)
            .max_lat(max_lat)
            .min_lon(min_lon)
            .max_lon(max_lon)
            .grid_min(grid_min)
            .grid_max(grid_max);
        let operation = Operation::from(seed.projection(projection).refit(refit).create(create));
        if create && !path.exists() {
            return mode.start(globals, &operation);
        }
        mode.operate(globals, operation)
    }
}

// What `geo-seed` and `repair --geo` share.
#[derive(clap::Args)]
pub struct Land {
    /// A GeoJSON or TopoJSON map of the land, which places and roads then keep to
    #[cfg(feature = "games")]
    #[arg(long, value_name = "POLYGONS")]
    land: Option<PathBuf>,
    /// The coordinates are not degrees, as on a fantasy map
    #[arg(long)]
    planar: bool,
    /// The terrains whose places may stand in the sea [default: those with a word such as sea, ship or island]
    #[arg(long, value_name = "TERRAIN,...", value_delimiter = ',', num_args = 0..=1)]
    sea_terrains: Option<Vec<String>>,
}

impl Land {
    /// Whether any of these options is given.
    pub fn is_given(&self) -> bool {
        #[cfg(feature = "games")]
        if self.land.is_some() {
            return true;
        }
        self.planar || self.sea_terrains.is_some()
    }

    /// The request for the world at `world`, with the files read.
    pub fn seed(
        &self,
        globals: &Globals,
        world: &Path,
        cities: Option<&Path>,
    ) -> Result<mesh_layout::GeoSeed, Failure> {
        // Whatever is wrong with the world is reported when it is opened for the change.
        let was_planar = || {
            store::open_with(world, &globals.read_options())
                .is_ok_and(|opened| opened.world().geography().is_ok_and(|kept| kept.planar))
        };
        let planar = self.planar || was_planar();
        let cities = cities
            .map(|file| globals.read_table(file, if planar { read_planar_cities } else { read_cities_with }));
        let terrains = self
            .sea_terrains
            .as_ref()
            .map(|terrains| terrains.iter().map(|terrain| terrain.trim().to_owned()).collect());
        let seed = mesh_layout::GeoSeed::default()
            .cities(cities.transpose()?.unwrap_or_default())
            .planar(planar)
            .sea_terrains(terrains);
        #[cfg(feature = "games")]
        let seed = seed.land(self.land.as_deref().map(|file| read_land(file, planar)).transpose()?);
        Ok(seed)
    }
}

#[cfg(feature = "games")]
fn read_land(file: &Path, planar: bool) -> Result<mesh_layout::Landmass, Failure> {
    use centroids::{Map, Options, Space};

    let options = Options::new().space(if planar { Space::Planar } else { Space::Degrees });
    let map = Map::parse(&store::read_bytes(file)?, &options).map_err(|error| {
        Failure::bad_file(file, format_args!("{error}{}", super::centroids::advice(&error)))
    })?;
    Ok(map.regions().iter().map(|region| region.geometry().clone()).collect())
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
