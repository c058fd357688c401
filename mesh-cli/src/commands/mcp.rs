//! `mesh mcp`

use crate::{
    args::{Globals, WorldArg},
    files, mcp,
    outcome::{Failure, Outcome, Status},
};

const AFTER_HELP: &str = r#"Examples:
  mesh mcp world.json
  mesh mcp lib/world/wld --read-only

A client starts this command itself. Most take an entry such as:
  {"mcpServers": {"world": {"command": "mesh", "args": ["mcp", "/full/path/to/world.json"]}}}"#;

/// Give a language model tools for one world, by the Model Context Protocol on standard input and output
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Mcp {
    #[command(flatten)]
    world: WorldArg,
    /// Offer no tool that writes
    #[arg(long)]
    read_only: bool,
}

impl Mcp {
    pub fn run(self, globals: &Globals) -> Outcome {
        let path = self.world.path(globals);
        // A wrong path is the person's to mend, and is better said now than to the model later.
        files::open_readable(globals, &path)?;
        mcp::serve(globals.on(path), self.read_only)
            .map_err(|error| Failure::new(Status::BadInput, error))?;
        Ok(Status::Success)
    }
}
