//! One file a command, or a family of small ones. Each parses its arguments, makes one library call and shows
//! the result.

mod atlas;
mod batch;
mod bulk;
#[cfg(feature = "games")]
mod centroids;
mod check;
mod completions;
mod content;
mod convert;
mod diff;
mod fix_exits;
#[cfg(feature = "games")]
mod game;
mod geography;
mod get;
mod history;
mod list;
#[cfg(feature = "games")]
mod markers;
#[cfg(feature = "mcp")]
mod mcp;
mod operate;
mod render;
mod repair;
mod roads;
#[cfg(feature = "server")]
mod serve;
mod start;
mod survey;
mod wiring;
mod worldmap;

use crate::{args::Globals, outcome::Outcome};

/// Declares the commands under their headings, in the order of `--help`, and runs whichever was given.
macro_rules! commands {
    ($($heading:literal: $($(#[$cfg:meta])? $module:ident::$name:ident),*;)*) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $($($(#[$cfg])? $name($module::$name),)*)*
        }

        /// Each heading, with the commands under it.
        pub const HEADINGS: &[(&str, &[&str])] = &[$(($heading, &[$($(#[$cfg])? stringify!($name)),*])),*];

        impl Command {
            pub fn run(self, globals: &Globals) -> Outcome {
                match self {
                    $($($(#[$cfg])? Self::$name(command) => command.run(globals),)*)*
                }
            }
        }
    };
}

commands! {
    "Start here": check::Check, repair::Repair, render::Render, #[cfg(feature = "server")] serve::Serve,
        #[cfg(feature = "mcp")] mcp::Mcp, atlas::Atlas, convert::Convert, start::New;
    "Edit": start::Rules,
        content::Add, content::Set, content::Rename, content::Delete, content::Move, content::Pin, content::Unpin, content::Place,
        wiring::Connect, wiring::Disconnect, wiring::Junction, batch::Batch;
    "Build roads and geography": roads::Elbow, roads::FillGap, roads::Highway, roads::SmartConnect,
        geography::GeoSeed, geography::Layout;
    "Mend a part": bulk::FixBroken, bulk::FixAllBroken, bulk::RipAndConnect, bulk::Bridge, fix_exits::FixExits;
    "Look": survey::Broken, survey::Reachability, survey::FindOpen, list::List, get::Get, worldmap::Worldmap;
    "History": history::Undo, history::Redo, history::History, diff::Diff;
    "Regions and markers": #[cfg(feature = "games")] centroids::Centroids,
        #[cfg(feature = "games")] markers::Markers, #[cfg(feature = "games")] game::Game;
    "Shell": completions::Completions;
}
