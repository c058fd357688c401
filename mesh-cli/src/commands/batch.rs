//! `mesh batch`

use std::path::PathBuf;

use crate::{
    args::{DryRun, Globals},
    files,
    outcome::{Failure, Outcome},
};

const AFTER_HELP: &str = r#"Example:
  mesh batch wing.json --no-new-faults

The file is a JSON list of operations, each under its command's name:
  [{"add": {"node": "YARD", "from": "INN", "dir": "E", "fields": {"label": "The Yard"}}},
   {"add": {"node": "WELL", "from": "YARD", "dir": "S"}},
   {"set": {"node": "INN", "fields": {"label": "The Ferry Inn"}}}]"#;

/// Apply a list of operations: all of them or none, as one write and one undo
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Batch {
    /// The list, or - for standard input
    file: PathBuf,
    /// Refuse the batch if it adds a fault, or cuts a place off
    #[arg(long)]
    no_new_faults: bool,
    /// Mend the faults that it adds
    #[arg(long)]
    then_repair: bool,
    #[command(flatten)]
    mode: DryRun,
}

impl Batch {
    pub fn run(self, globals: &Globals) -> Outcome {
        let mut batch = mesh_layout::Batch::read(&files::read(&self.file)?).map_err(|error| {
            Failure::bad_file(&self.file, &error).in_file(&self.file, Some([error.line, error.column]))
        })?;
        batch.no_new_faults |= self.no_new_faults;
        batch.then_repair |= self.then_repair;
        self.mode.operate(globals, batch)
    }
}
