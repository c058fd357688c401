//! `mesh game turn`

use markers::{
    Orders,
    game::{self, GameError},
    llm::Settings,
};

use super::{GamesFile, words};
use crate::outcome::{Failure, Status};

const ENVIRONMENT: &str = "\
With no model set up, an offline stub plays an empty turn.

Environment:
  MESH_LLM_KEY         The API key, if the endpoint needs one
  MESH_LLM_TIMEOUT     Seconds to wait for a reply [default: 120]
  MESH_LLM_RETRIES     Retries after a passing failure [default: 2]
  MESH_LLM_MAX_TOKENS  The most tokens in a reply
  MESH_LLM_BUDGET      The most bytes of the game to send, for a model with a short context
  MESH_LLM_FORMAT      The first form of reply to ask for: strict, loose, json or text [default: what last worked]";

/// Give orders, and let the model decide the turn
#[derive(clap::Args)]
#[command(after_help = ENVIRONMENT)]
pub struct Turn {
    /// The game
    name: String,
    /// What the player wants
    orders: Vec<String>,
    /// The nation that gives the orders, by id or name [default: the game's player]
    #[arg(long, value_name = "NATION")]
    nation: Option<String>,
    /// An OpenAI-compatible endpoint, such as http://localhost:11434/v1 [default: $MESH_LLM_URL]
    #[arg(long)]
    url: Option<String>,
    /// The model's name there, or stub [default: $MESH_LLM_MODEL]
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
}

impl Turn {
    pub(super) fn run(self, games: &GamesFile, json: bool) -> Result<(), Failure> {
        let model = Settings::from_env().and_then(|mut settings| {
            settings.url = self.url.or(settings.url);
            settings.model = self.model.or(settings.model);
            settings.into_model()
        });
        let model = model.map_err(|error| Failure::new(Status::BadInput, error))?;
        let (store, orders) = (games.open()?, Orders::new(self.orders.join(" ")).with_nation(self.nation));
        let said = orders.text.clone();
        let record = game::play(&store, &self.name, orders, &*model, None).map_err(|error| match error {
            GameError::Reply { .. } if !said.is_empty() => Failure::new(
                Status::Faults,
                format_args!("the game is unchanged, and {said:?} is not played: {error}"),
            ),
            error => games.failure(error),
        })?;
        let board = store.board(&self.name).map_err(|error| games.failure(error))?;
        crate::output::show(json, &record, |out| words::turn(&record, &board.keys, out))
    }
}
