//! `mesh game apply`

use std::path::PathBuf;

use markers::game;

use super::{GamesFile, words};
use crate::{
    commands::markers::read_turn,
    outcome::{Outcome, Status},
    output,
};

/// Play a turn whose result is in a file, with no model. If every entry is dropped, no turn is used
#[derive(clap::Args)]
pub struct Apply {
    /// The game
    name: String,
    /// The turn result, or - for standard input
    turn: PathBuf,
    /// Refuse the turn unless the game's state is at this version
    #[arg(long, value_name = "VERSION")]
    if_version: Option<u64>,
}

impl Apply {
    pub(super) fn run(self, games: &GamesFile, json: bool) -> Outcome {
        let (store, turn) = (games.open()?, read_turn(&self.turn)?);
        let board = store.board(&self.name).map_err(|error| games.failure(error))?;
        let outcome = game::edit(&store, &self.name, &turn, self.if_version);
        let outcome = outcome.map_err(|error| games.failure(error))?;
        output::show(json, &outcome, |out| {
            if outcome.played {
                return words::turn(&outcome.record, &board.keys, out);
            }
            out.line("No entry can be applied, so no turn is used")?;
            words::dropped(&outcome.record, out)
        })?;
        Ok(if outcome.played { Status::Success } else { Status::Faults })
    }
}
