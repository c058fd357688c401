//! `mesh fix-exits`

use mesh_core::diagnosis::Choice;
use mesh_layout::ops;

use crate::{
    args::{Execute, Globals, WorldArg, ZoneArg},
    outcome::Outcome,
};

/// Correct the suspect exits whose right target or side is sure
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mesh fix-exits zone.wld\n  mesh fix-exits zone.wld --only 3001:N --execute"
)]
pub struct FixExits {
    #[command(flatten)]
    world: WorldArg,
    #[command(flatten)]
    zone: ZoneArg,
    /// Make only this correction, sure or not. It may be repeated
    #[arg(long, value_name = "ROOM[:SIDE]", value_delimiter = ',', conflicts_with = "zone")]
    only: Vec<Choice>,
    #[command(flatten)]
    mode: Execute,
}

impl FixExits {
    pub fn run(self, globals: &Globals) -> Outcome {
        self.mode.operate(
            &globals.on(self.world.path(globals)),
            ops::FixExits::new().zone(self.zone.zone).only(self.only),
        )
    }
}
