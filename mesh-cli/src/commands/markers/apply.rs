//! `mesh markers apply`

use std::path::PathBuf;

use super::{Cap, parse_turn, print_json, read, read_state, require_regions, warn};
use crate::outcome::{Failure, Outcome};

/// Print the state after a turn, as JSON. Entries that are dropped are listed on standard error
#[derive(clap::Args)]
pub struct Apply {
    /// The game state, or - for standard input
    state: PathBuf,
    /// The turn result or the model's whole reply, or - for standard input
    turn: PathBuf,
    /// The manifest, or a folder that has it in public/, in dist/ or at its top
    #[arg(long, value_name = "MANIFEST", default_value = ".")]
    centroids: PathBuf,
    #[command(flatten)]
    cap: Cap,
    /// The map is flat, so x does not wrap at ±180
    #[arg(long)]
    planar: bool,
    /// Fail, as a saved game does, if the turn has entries and none can be applied
    #[arg(long)]
    strict: bool,
}

impl Apply {
    pub fn run(self) -> Outcome {
        let (mut state, reply) = (read_state(&self.state)?, read(&self.turn)?);
        let turn = parse_turn(&reply, &self.turn)?;
        let manifest = require_regions(centroids::fs::load_manifest(&self.centroids)?, &self.centroids)?;
        let rules = self.cap.rules().with_planar(self.planar);
        warn(if self.strict {
            state
                .try_apply(&turn, &manifest, &rules)
                .map_err(|error| Failure::bad_file(&self.turn, error.quoting(&reply)))?
        } else {
            state.apply(&turn, &manifest, &rules)
        });
        print_json(&state)
    }
}
