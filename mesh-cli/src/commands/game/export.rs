//! `mesh game export`

use std::path::PathBuf;

use markers::game::{self, Layers};
use serde_json::json;

use super::GamesFile;
use crate::{outcome::Failure, output};

/// Write a game's regions and markers as GeoJSON, or its cities as a table
#[derive(clap::Args)]
pub struct Export {
    /// The game
    name: String,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Export it as it was after this turn
    #[arg(long, value_name = "NUMBER")]
    turn: Option<u64>,
    /// What to export
    #[arg(long, value_enum, default_value = "all")]
    layers: LayersArg,
    /// Write its cities, capitals and ports as the CSV that geo-seed reads
    #[arg(long, conflicts_with = "layers")]
    cities: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LayersArg {
    All,
    Regions,
    Markers,
}

impl Export {
    pub(super) fn run(self, games: &GamesFile, json: bool) -> Result<(), Failure> {
        let layers = match self.layers {
            LayersArg::All => Layers::All,
            LayersArg::Regions => Layers::Regions,
            LayersArg::Markers => Layers::Markers,
        };
        let store = games.open()?;
        let text = if self.cities {
            game::export_cities(&store, &self.name, self.turn)
        } else {
            game::export(&store, &self.name, self.turn, layers)
        };
        let text = text.map_err(|error| games.failure(error))?;
        let Some(path) = self.output else {
            return output::show(false, &(), |out| text.lines().try_for_each(|line| out.line(line)));
        };
        mesh_core::store::export(games.0, &path, text.as_bytes()).map_err(|error| match error.problem {
            mesh_core::store::Problem::OverwritesWorld => {
                Failure::bad_file(&path, "this is the file of games")
            }
            _ => error.into(),
        })?;
        let written = path.display().to_string();
        output::show(json, &json!({"written": written}), |out| out.line(format_args!("Wrote {written}")))
    }
}
