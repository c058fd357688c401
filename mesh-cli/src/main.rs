//! The `mesh` command: arguments in, text out.

mod args;
mod commands;
mod files;
mod help;
mod hints;
#[cfg(feature = "mcp")]
mod mcp;
mod outcome;
mod output;
mod progress;
mod text;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

fn main() -> ExitCode {
    mesh_core::store::on_long_wait(files::say_waiting);
    let matches = help::with_headings(args::Cli::command()).try_get_matches();
    let status = match matches.and_then(|matches| args::Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli.command.run(&cli.globals).unwrap_or_else(|failure| failure.show(cli.globals.json)),
        Err(error) => outcome::show_usage(&error, std::env::args_os().any(|arg| arg == "--json")),
    };
    ExitCode::from(status as u8)
}
