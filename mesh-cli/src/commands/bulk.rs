//! `mesh fix-broken`, `mesh fix-all-broken` and `mesh rip-and-connect`

use mesh_core::Code;
use mesh_layout::ops;

use crate::{
    args::{AutoJunction, DryRun, Execute, Globals},
    outcome::Outcome,
};

/// Mend the faults at one node
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mesh fix-broken INN --execute")]
pub struct FixBroken {
    /// The node
    #[arg(value_name = "CODE")]
    node: Code,
    #[command(flatten)]
    mode: Execute,
}

impl FixBroken {
    pub fn run(self, globals: &Globals) -> Outcome {
        self.mode.operate(globals, ops::FixBroken::new(self.node))
    }
}

/// Mend every fault but unreachability
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mesh fix-all-broken --limit 20\n  mesh fix-all-broken --execute")]
pub struct FixAllBroken {
    /// Mend at most this many faults, one at a time
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    #[command(flatten)]
    mode: Execute,
}

impl FixAllBroken {
    pub fn run(self, globals: &Globals) -> Outcome {
        self.mode.operate(globals, ops::FixAllBroken::new().limit(self.limit))
    }
}

/// Put each unplaced node, and each part that nothing leads to, where it belongs
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mesh rip-and-connect --limit 50 --execute")]
pub struct RipAndConnect {
    /// Deal with at most this many nodes and parts
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    #[command(flatten)]
    auto: AutoJunction,
    #[command(flatten)]
    mode: Execute,
}

impl RipAndConnect {
    pub fn run(self, globals: &Globals) -> Outcome {
        self.mode.operate(globals, ops::RipAndConnect::new().limit(self.limit).auto_junction(self.auto.on()))
    }
}

/// Say where a stray is to be joined, or where not, and move its bridge if it has one
#[derive(clap::Args)]
#[command(after_help = BRIDGE_EXAMPLES, group = clap::ArgGroup::new("choice").required(true).multiple(true))]
pub struct Bridge {
    /// The place where the bridge ends
    stray: Code,
    /// Start the bridge at this place, or as near as there is room
    #[arg(long, value_name = "PLACE", group = "choice")]
    near: Option<Code>,
    /// Never start it at these places
    #[arg(long, value_name = "PLACE,...", value_delimiter = ',', group = "choice")]
    not: Vec<Code>,
    /// Forget the earlier choices for this stray
    #[arg(long, group = "choice")]
    clear: bool,
    #[command(flatten)]
    mode: DryRun,
}

const BRIDGE_EXAMPLES: &str = "\
Examples:
  mesh bridge CAVE --near MILL
  mesh bridge CAVE --not INN

If one link is all that leads to the stray, that link is its bridge.";

impl Bridge {
    pub fn run(self, globals: &Globals) -> Outcome {
        let Self { stray, near, not, clear, mode } = self;
        mode.operate(globals, ops::Bridge::new(stray).near(near).not(not).clear(clear))
    }
}
