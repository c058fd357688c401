//! `mesh elbow`, `fill-gap`, `highway` and `smart-connect`

use std::path::PathBuf;

use mesh_core::Code;
use mesh_layout::{HighwayRoute, ops, read_routes_with};

use super::wiring::Link;
use crate::{
    args::{AutoJunction, Execute, Globals},
    outcome::Outcome,
};

/// Route a diagonal link, with a turn where the lines of its ends meet
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mesh elbow INN E MILL --execute")]
pub struct Elbow {
    #[command(flatten)]
    link: Link,
    #[command(flatten)]
    mode: Execute,
}

impl Elbow {
    pub fn run(self, globals: &Globals) -> Outcome {
        let Link { from, side, to } = self.link;
        self.mode.operate(globals, ops::Elbow::new(from, side, to))
    }
}

/// Route a long link through a chain of junctions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mesh fill-gap INN E PORT --step 3 --execute")]
pub struct FillGap {
    #[command(flatten)]
    link: Link,
    /// The distance between junctions [default: maxGap]
    #[arg(long, value_name = "N")]
    step: Option<u32>,
    #[command(flatten)]
    mode: Execute,
}

impl FillGap {
    pub fn run(self, globals: &Globals) -> Outcome {
        let Link { from, side, to } = self.link;
        self.mode.operate(globals, ops::FillGap::new(from, side, to).step(self.step))
    }
}

const HIGHWAY_EXAMPLES: &str = "\
Examples:
  mesh highway INN PORT --name \"Salt Road\" --execute
  mesh highway --routes roads.csv --execute
  mesh highway --spine --execute
  mesh highway --network --max-detour 2 --execute";

/// Build a road between two cities, a list of roads, or a spine or a network over all pinned cities
#[derive(clap::Args)]
#[command(after_help = HIGHWAY_EXAMPLES)]
pub struct Highway {
    /// The first city
    #[arg(value_name = "A", requires = "to")]
    from: Option<Code>,
    /// The second city
    #[arg(value_name = "B")]
    to: Option<Code>,
    /// A spreadsheet with the columns from, to and optionally name
    #[arg(long, value_name = "ROUTES.csv", conflicts_with = "from")]
    routes: Option<PathBuf>,
    /// Join all pinned cities by the shortest tree of roads. This is the default without A and B
    #[arg(long, conflicts_with_all = ["from", "routes"])]
    spine: bool,
    /// Add the roads that keep each pinned city from being far on foot from its three nearest
    #[arg(long, conflicts_with_all = ["from", "spine"])]
    network: bool,
    /// How many times the fewest steps between two such cities the walk may take [default: 2.5]
    #[arg(long, value_name = "RATIO", requires = "network")]
    max_detour: Option<f64>,
    /// The distance between junctions [default: maxGap]
    #[arg(long, value_name = "N")]
    step: Option<u32>,
    /// The name on the signposts
    #[arg(long, value_name = "ROAD")]
    name: Option<String>,
    #[command(flatten)]
    auto: AutoJunction,
    #[command(flatten)]
    mode: Execute,
}

impl Highway {
    pub fn run(self, globals: &Globals) -> Outcome {
        let Self { from, to, routes, network, max_detour, step, name, auto, mode, .. } = self;
        let routes = match routes {
            Some(file) => globals.read_table(&file, read_routes_with)?,
            None => Vec::from_iter(from.zip(to).map(|(from, to)| HighwayRoute::new(from, to))),
        };
        mode.operate(
            globals,
            ops::Highway::new()
                .routes(routes)
                .network(network)
                .max_detour(max_detour)
                .step(step)
                .name(name)
                .auto_junction(auto.on()),
        )
    }
}

/// Join the surroundings of two nodes, where they come closest and have room
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mesh smart-connect INN PORT --radius 4 --execute")]
pub struct SmartConnect {
    /// The first node
    #[arg(value_name = "A")]
    from: Code,
    /// The second node
    #[arg(value_name = "B")]
    to: Code,
    /// How many links from each the road may begin [default: 6]
    #[arg(long, value_name = "N")]
    radius: Option<u32>,
    #[command(flatten)]
    auto: AutoJunction,
    #[command(flatten)]
    mode: Execute,
}

impl SmartConnect {
    pub fn run(self, globals: &Globals) -> Outcome {
        let Self { from, to, radius, auto, mode } = self;
        mode.operate(globals, ops::SmartConnect::new(from, to).radius(radius).auto_junction(auto.on()))
    }
}
