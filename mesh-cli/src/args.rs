//! The arguments that commands share.

use std::path::{Path, PathBuf};

use mesh_core::{
    ExitRule, Fields, Json, Side, World, Zone, edit,
    edit::shell_word,
    formats::{Encoding, ReadOptions},
};
use mesh_layout::SpreadsheetError;

use crate::{commands::Command, outcome::Failure};

const AFTER_HELP: &str = "\
Examples:
  mesh check world.json
  mesh repair --help

Exit status:
  0  success
  1  faults or suspect exits were found, or no repair is possible
  2  bad input or usage, or a file cannot be read or written";

/// Builds, checks, repairs and draws game worlds of rooms and compass links
#[derive(clap::Parser)]
#[command(name = "mesh", version, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub globals: Globals,
}

#[derive(Clone, clap::Args)]
#[command(next_display_order = 100)]
pub struct Globals {
    /// The world file [default: $MESH_WORLD, then world.json]
    #[arg(long, global = true, value_name = "FILE")]
    world: Option<PathBuf>,
    /// Use this rule for exits instead of the world's own: probe or declared
    #[arg(long, global = true, value_name = "RULE")]
    pub exits: Option<ExitRule>,
    /// The encoding of the world and of tables, such as windows-1251. JSON is always UTF-8 [default: a guess]
    #[arg(long, global = true, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Print the result, or the error, as JSON
    #[arg(long, global = true)]
    pub json: bool,
}

// For a command that takes the world as its first argument.
#[derive(clap::Args)]
pub struct WorldArg {
    /// The world file [default: --world, then $MESH_WORLD, then world.json]
    #[arg(value_name = "WORLD")]
    world_file: Option<PathBuf>,
}

impl Globals {
    /// The same, with this as the world.
    pub fn on(&self, world: PathBuf) -> Self {
        Self { world: Some(world), ..self.clone() }
    }

    /// Reads a world, under the rule for this run.
    pub fn read(&self, path: &Path) -> Result<World, Failure> {
        Ok(self.ruled(crate::files::open(self, path)?.into_world()))
    }

    pub fn read_options(&self) -> ReadOptions {
        ReadOptions::default().encoding(self.encoding)
    }

    pub fn read_table<T>(
        &self,
        path: &Path,
        read: fn(&[u8], &ReadOptions) -> Result<T, SpreadsheetError>,
    ) -> Result<T, Failure> {
        read(&mesh_core::store::read_bytes(path)?, &self.read_options())
            .map_err(|error| Failure::bad_file(path, error))
    }

    pub fn ruled(&self, world: World) -> World {
        self.exits.into_iter().fold(world, World::with_exits)
    }

    pub fn world_path(&self) -> PathBuf {
        self.world.clone().unwrap_or_else(default_world)
    }

    /// A command to suggest. It names the world where it would otherwise act on another.
    pub fn suggest(&self, words: &str) -> String {
        match self.world.as_ref().filter(|world| **world != default_world()) {
            Some(world) => format!("`mesh {words} --world {}`", shell_word(&world.to_string_lossy())),
            None => format!("`mesh {words}`"),
        }
    }
}

fn default_world() -> PathBuf {
    std::env::var_os("MESH_WORLD")
        .filter(|path| !path.is_empty())
        .unwrap_or_else(|| "world.json".into())
        .into()
}

impl WorldArg {
    /// Whether the command line names a world.
    #[cfg(feature = "server")]
    pub fn is_given(&self, globals: &Globals) -> bool {
        self.world_file.is_some() || globals.world.is_some()
    }

    pub fn path(&self, globals: &Globals) -> PathBuf {
        self.world_file.clone().unwrap_or_else(|| globals.world_path())
    }
}

// For a command that can keep to one zone.
#[derive(clap::Args)]
pub struct ZoneArg {
    /// Keep to this zone: its name, or that of its file
    #[arg(long, value_name = "ZONE")]
    pub zone: Option<String>,
}

impl ZoneArg {
    pub fn find(&self, world: &World) -> Result<Option<Zone>, Failure> {
        Ok(self.zone.as_ref().map(|name| edit::find_zone(world, name)).transpose()?)
    }

    /// The zone as a world of its own, or the whole world if none is named.
    pub fn narrow(&self, world: World) -> Result<World, Failure> {
        Ok(self.find(&world)?.map(|zone| world.of_zone(&zone)).unwrap_or(world))
    }
}

// For a single edit, which applies at once.
#[derive(clap::Args)]
pub struct DryRun {
    /// Show what would change, and write nothing
    #[arg(long)]
    pub dry_run: bool,
}

// For a bulk or generating command, which is a dry run until told otherwise.
#[derive(clap::Args)]
pub struct Execute {
    /// Change the file. Without this, nothing is written
    #[arg(long, visible_alias = "apply")]
    pub execute: bool,
    #[arg(long, hide = true, conflicts_with = "execute")]
    dry_run: bool,
}

#[derive(clap::Args)]
pub struct AutoJunction {
    /// Let a new link take a node's last free side, with no junction put in
    #[arg(long)]
    no_auto_junction: bool,
}

impl AutoJunction {
    pub fn on(&self) -> bool {
        !self.no_auto_junction
    }
}

pub fn side(word: &str) -> Result<Side, &'static str> {
    Side::parse(word).ok_or("expected N, E, S or W")
}

/// Reads `KEY=VALUE`. A value is JSON if it can be, and text otherwise. No value stands for `null`.
pub fn field(text: &str) -> Result<(String, Json), &'static str> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE")?;
    let is_text = !value.is_empty()
        && !value.starts_with('"')
        && (["label", "name", "text"].contains(&key) || key.ends_with(".text"));
    let json = Json::parse(if value.is_empty() { "null" } else { value }).ok().filter(|_| !is_text);
    Ok((key.to_owned(), json.unwrap_or_else(|| value.into())))
}

/// Of two values for one key, the later holds.
pub fn fields(members: impl IntoIterator<Item = (String, Json)>) -> Fields {
    members.into_iter().fold(Fields::default(), |fields, (key, value)| fields.with(&key, Some(&value)))
}
