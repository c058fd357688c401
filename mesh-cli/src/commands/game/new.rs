//! `mesh game new`

use std::{io::Write, path::PathBuf};

use centroids::KeyRule;
use markers::{
    game::{GameError, GameSetup, NewGame},
    store::Store,
};

use super::{GamesFile, words};
use crate::{
    commands::{
        centroids::advice,
        markers::{Budget, Cap, Scenario},
    },
    outcome::Failure,
    output::{self, STRONG},
    text::Safe,
};

/// Start a game on a map, with a nation for each value of a property
#[derive(clap::Args)]
pub struct New {
    /// A name for the game
    name: String,
    /// The map: GeoJSON, line-delimited GeoJSON or TopoJSON
    regions: PathBuf,
    /// The property that names each region's nation [default: the one that looks like a country]
    #[arg(long, value_name = "PROPERTY")]
    nations_from: Option<String>,
    /// The nation that gives the orders, by id or name
    #[arg(long, value_name = "NATION")]
    player: Option<String>,
    /// The properties to make region keys from [default: those that look like country and name]
    #[arg(long, value_name = "PROPERTIES", value_delimiter = ',')]
    key_from: Option<Vec<String>>,
    /// A property that holds each region's key already
    #[arg(long, value_name = "PROPERTY", conflicts_with = "key_from")]
    key_property: Option<String>,
    /// The coordinates are not degrees, as on a fantasy map
    #[arg(long)]
    planar: bool,
    /// The TopoJSON object to read [default: the one with the most polygons]
    #[arg(long, value_name = "NAME")]
    object: Option<String>,
    #[command(flatten)]
    cap: Cap,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    scenario: Scenario,
}

impl New {
    pub(super) fn run(self, games: &GamesFile, json: bool) -> Result<(), Failure> {
        let mut setup = GameSetup::default();
        setup.nations_from = self.nations_from;
        setup.player = self.player;
        setup.scenario = self.scenario.scenario.unwrap_or_default();
        setup.rules = self.cap.rules().with_budget(self.budget.budget).with_planar(self.planar);
        setup.map.object = self.object;
        setup.map.keys = KeyRule::from_properties(self.key_property, self.key_from);

        let game =
            NewGame::from_map(&mesh_core::store::read_bytes(&self.regions)?, &setup).map_err(|error| {
                let advice = if let GameError::Map(error) = &error { advice(error) } else { "" };
                Failure::bad_file(&self.regions, format_args!("{error}{advice}"))
            })?;
        for warning in game.warnings() {
            let _ = writeln!(anstream::stderr(), "{STRONG}warning:{STRONG:#} {}", Safe(warning));
        }
        let store = Store::open_or_create(games.0).map_err(|error| games.failure(error))?;
        let summary = game.save(&store, &self.name).map_err(|error| games.failure(error))?;
        output::show(json, &summary, |out| words::summary(&summary, out))
    }
}
