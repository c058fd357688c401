//! `mesh game scenario`

use markers::game;
use serde_json::json;

use super::GamesFile;
use crate::{outcome::Failure, output};

/// Print or replace the setting and rules that a game adds to the model's instructions
#[derive(clap::Args)]
pub struct Scenario {
    /// The game
    name: String,
    /// The new scenario. An empty one removes it
    text: Option<String>,
}

impl Scenario {
    pub(super) fn run(self, games: &GamesFile, json: bool) -> Result<(), Failure> {
        let store = games.open()?;
        if let Some(text) = &self.text {
            game::set_scenario(&store, &self.name, text).map_err(|error| games.failure(error))?;
        }
        let scenario = store.board(&self.name).map_err(|error| games.failure(error))?.scenario;
        output::show(json, &json!({"scenario": scenario}), |out| {
            scenario.lines().try_for_each(|line| out.line(line))
        })
    }
}
