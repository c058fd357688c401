//! `mesh connect`, `disconnect` and `junction`

use mesh_core::{Code, Direction, Side};
use mesh_layout::ops;

use crate::{
    args::{self, AutoJunction, DryRun, Execute, Globals},
    outcome::{Failure, Outcome, Status},
};

// The three words that name a link.
#[derive(clap::Args)]
pub struct Link {
    /// The first node
    #[arg(value_name = "A")]
    pub from: Code,
    /// The side by which the link leaves it: N, E, S or W
    #[arg(value_name = "DIR", value_parser = args::side)]
    pub side: Side,
    /// The second node
    #[arg(value_name = "B")]
    pub to: Code,
}

/// Link two nodes both ways
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mesh connect INN E WELL\n  mesh connect INN N MILL --route\n  mesh connect INN up LOFT"
)]
pub struct Connect {
    /// The first node
    #[arg(value_name = "A")]
    from: Code,
    /// The direction of the second: N, E, S, W, a diagonal, up, down, in or out
    #[arg(value_name = "DIR")]
    direction: Direction,
    /// The second node
    #[arg(value_name = "B")]
    to: Code,
    /// Lay the junctions that make the link walkable
    #[arg(long)]
    route: bool,
    #[command(flatten)]
    auto: AutoJunction,
    #[command(flatten)]
    mode: DryRun,
}

impl Connect {
    pub fn run(self, globals: &Globals) -> Outcome {
        let Self { from, direction, to, route, auto, mode } = self;
        let Some(side) = direction.side() else {
            return mode.operate(globals, ops::Join::new(from, direction, to));
        };
        mode.operate(globals, ops::Connect::new(from, side, to).route(route).auto_junction(auto.on()))
    }
}

/// Cut a link both ways, with the road that then leads nowhere
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mesh disconnect INN E\n  mesh disconnect INN WELL")]
pub struct Disconnect {
    /// The node
    #[arg(value_name = "A")]
    from: Code,
    /// The direction of the link, or the node that it leads to
    #[arg(value_name = "DIR|B")]
    which: Code,
    /// After a side, the node that it must lead to
    #[arg(value_name = "B")]
    to: Option<Code>,
    #[command(flatten)]
    mode: DryRun,
}

impl Disconnect {
    pub fn run(self, globals: &Globals) -> Outcome {
        let (side, to) = match (args::side(&self.which), self.to) {
            (Ok(side), to) => (Some(side), to),
            (Err(_), None) => (None, Some(self.which)),
            (Err(cause), Some(_)) => {
                return Err(Failure::new(Status::BadInput, format_args!("{:?}: {cause}", self.which)));
            }
        };
        self.mode.operate(globals, ops::Disconnect::new(self.from).side(side).to(to))
    }
}

/// Add one junction beside a node: a dead end on a free side, or within the link on a taken one
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mesh junction INN S --execute")]
pub struct Junction {
    /// The node
    #[arg(value_name = "A")]
    from: Code,
    /// Its side: N, E, S or W
    #[arg(value_name = "DIR", value_parser = args::side)]
    side: Side,
    #[command(flatten)]
    mode: Execute,
}

impl Junction {
    pub fn run(self, globals: &Globals) -> Outcome {
        self.mode.operate(globals, ops::Junction::new(self.from, self.side))
    }
}
