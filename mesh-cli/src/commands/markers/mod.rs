//! `mesh markers`: the engine and the prompt, for a game that keeps its own state.

mod apply;
mod prompt;
mod schema;

use std::{io::Write, path::Path};

use markers::{Dropped, GameRules, GameState, TurnResult};

use crate::{
    args::Globals,
    files::read,
    outcome::{Failure, Outcome, Status},
    output::STRONG,
    text::Safe,
};

const EXAMPLES: &str = "\
Examples:
  mesh markers prompt state.json --centroids public/region-centroids.json --orders 'Hold the fen'
  mesh markers apply state.json reply.txt --centroids public/region-centroids.json > next.json
  mesh markers schema";

/// Apply a model's turn to a game state, or make the prompt for one
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Markers {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Apply(apply::Apply),
    Prompt(prompt::Prompt),
    Schema(schema::Schema),
}

impl Markers {
    pub fn run(self, globals: &Globals) -> Outcome {
        match self.command {
            Command::Apply(command) => command.run(),
            Command::Prompt(command) => command.run(),
            Command::Schema(command) => command.run(globals),
        }
    }
}

#[derive(clap::Args)]
pub struct Cap {
    /// The most markers in the game
    #[arg(long, value_name = "COUNT", default_value_t = GameRules::DEFAULT_CAP as u16)]
    #[arg(value_parser = clap::value_parser!(u16).range(..=GameRules::MAX_CAP as i64))]
    cap: u16,
}

impl Cap {
    pub fn rules(&self) -> GameRules {
        GameRules::default().with_cap(self.cap.into())
    }
}

#[derive(clap::Args)]
pub struct Budget {
    /// The most bytes in the payload of a prompt
    #[arg(long, value_name = "BYTES", default_value_t = GameRules::DEFAULT_BUDGET)]
    pub budget: usize,
}

#[derive(clap::Args)]
pub struct Scenario {
    /// The game's own setting and rules, to add to the model's instructions
    #[arg(long, value_name = "TEXT")]
    pub scenario: Option<String>,
}

fn read_state(path: &Path) -> Result<GameState, Failure> {
    GameState::from_json(&read(path)?)
        .map_err(|error| Failure::bad_file(path, &error).in_file(path, Some(error.position())))
}

pub fn read_turn(path: &Path) -> Result<TurnResult, Failure> {
    parse_turn(&read(path)?, path)
}

fn parse_turn(reply: &[u8], path: &Path) -> Result<TurnResult, Failure> {
    TurnResult::from_reply(reply).map_err(|error| Failure::bad_file(path, error.quoting(reply)))
}

/// With an empty table every entry of a turn would be dropped, for a reason that misleads.
fn require_regions<T>(table: centroids::Table<T>, path: &Path) -> Result<centroids::Table<T>, Failure> {
    if table.is_empty() {
        return Err(Failure::bad_file(path, "there is no table of regions here; mesh centroids makes one"));
    }
    Ok(table)
}

fn warn(dropped: &[Dropped]) {
    for entry in dropped {
        let _ = writeln!(anstream::stderr(), "{STRONG}dropped:{STRONG:#} {}", Safe(entry));
    }
}

fn print_json(value: &impl serde::Serialize) -> Outcome {
    crate::output::show(true, value, |_| Ok(())).map(|()| Status::Success)
}
