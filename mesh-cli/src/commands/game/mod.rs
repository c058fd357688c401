//! `mesh game`: whole games, kept in one file.

mod apply;
mod export;
mod list;
mod new;
mod scenario;
mod show;
mod turn;
mod undo;
mod words;

use std::path::{Path, PathBuf};

use markers::{
    game::GameError,
    store::{Store, StoreError},
};

use crate::{
    args::Globals,
    outcome::{Failure, Outcome, Status},
};

const EXAMPLES: &str = "\
Examples:
  mesh game new europe provinces.geojson --nations-from admin --player France
  mesh game turn europe 'Fortify Moselle' --url http://localhost:11434/v1 --model llama3.2
  mesh game show europe
  mesh game export europe -o europe.geojson";

/// Play a game on a map of regions, in which a language model places markers
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Game {
    #[command(subcommand)]
    command: Command,
    /// The file of games [default: $MESH_GAMES, then games.db]
    #[arg(long, global = true, value_name = "FILE")]
    games: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Command {
    New(new::New),
    List(list::List),
    Show(show::Show),
    Turn(turn::Turn),
    Apply(apply::Apply),
    Undo(undo::Undo),
    Scenario(scenario::Scenario),
    Export(export::Export),
}

impl Game {
    pub fn run(self, globals: &Globals) -> Outcome {
        let from_environment =
            || std::env::var_os("MESH_GAMES").filter(|path| !path.is_empty()).map(PathBuf::from);
        let path = self.games.or_else(from_environment).unwrap_or_else(|| "games.db".into());
        let (games, json) = (&GamesFile(&path), globals.json);
        match self.command {
            Command::New(command) => command.run(games, json),
            Command::List(command) => command.run(games, json),
            Command::Show(command) => command.run(games, json),
            Command::Turn(command) => command.run(games, json),
            Command::Apply(command) => return command.run(games, json),
            Command::Undo(command) => command.run(games, json),
            Command::Scenario(command) => command.run(games, json),
            Command::Export(command) => command.run(games, json),
        }?;
        Ok(Status::Success)
    }
}

struct GamesFile<'a>(&'a Path);

impl GamesFile<'_> {
    fn open(&self) -> Result<Store, Failure> {
        Store::open(self.0).map_err(|error| self.failure(error))
    }

    /// A turn that could not be played is no fault of the input, so it has another status.
    fn failure(&self, error: impl Into<GameError>) -> Failure {
        match error.into() {
            error @ (GameError::Model(_)
            | GameError::Reply { .. }
            | GameError::Store(StoreError::Conflict { .. })) => {
                Failure::new(Status::Faults, format_args!("the game is unchanged: {error}"))
            }
            GameError::Store(error @ StoreError::NoFile) => {
                Failure::bad_file(self.0, format_args!("{error}; mesh game new makes one"))
            }
            GameError::Store(error) => Failure::bad_file(self.0, error),
            error => Failure::new(Status::BadInput, error),
        }
    }
}
