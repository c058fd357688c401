//! `mesh markers prompt`

use std::path::PathBuf;

use markers::{Orders, TurnRequest};

use super::{Budget, Cap, Scenario, print_json, read_state, require_regions};
use crate::outcome::{Failure, Outcome, Status};

/// Print the system message, the user message, the reply's schema and the places that the orders name, as JSON
#[derive(clap::Args)]
pub struct Prompt {
    /// The game state, or - for standard input
    state: PathBuf,
    /// The manifest, or a folder that has it in public/, in dist/ or at its top
    #[arg(long, value_name = "MANIFEST", default_value = ".")]
    centroids: PathBuf,
    /// The file of keys, names and neighbours [default: region-keys.json beside the manifest]
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
    /// What the player wants
    #[arg(long, value_name = "TEXT")]
    orders: Option<String>,
    /// The id of the nation that gives the orders
    #[arg(long, value_name = "ID")]
    nation: Option<String>,
    #[command(flatten)]
    cap: Cap,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    scenario: Scenario,
}

impl Prompt {
    pub fn run(self) -> Outcome {
        let state = read_state(&self.state)?;
        let beside = self.centroids.with_file_name(centroids::KEYS_FILE);
        let path = self.keys.unwrap_or(if self.centroids.is_dir() { self.centroids } else { beside });
        let keys = require_regions(centroids::fs::load_keys(&path)?, &path)?;
        let orders = Orders::new(self.orders.unwrap_or_default()).with_nation(self.nation);
        let rules = self.cap.rules().with_budget(self.budget.budget);
        let scenario = self.scenario.scenario.unwrap_or_default();
        let prompt = TurnRequest::new(&state, &keys, &orders, &rules).with_scenario(&scenario).prompt();
        print_json(&prompt.map_err(|error| Failure::new(Status::BadInput, error))?)
    }
}
