//! `mesh game undo`

use super::{GamesFile, words};
use crate::{outcome::Failure, output};

/// Take back a game's last turn
#[derive(clap::Args)]
pub struct Undo {
    /// The game
    name: String,
    /// Refuse unless the game's state is at this version
    #[arg(long, value_name = "VERSION")]
    if_version: Option<u64>,
}

impl Undo {
    pub(super) fn run(self, games: &GamesFile, json: bool) -> Result<(), Failure> {
        let store = games.open()?;
        let board = store.board(&self.name).map_err(|error| games.failure(error))?;
        let record = store.take_back(&self.name, self.if_version).map_err(|error| games.failure(error))?;
        output::show(json, &record, |out| words::turn(&record, &board.keys, out.text("Taken back: ")?))
    }
}
