//! The operations that mend many things at once.

use mesh_core::Code;

use super::yes;
use crate::{operation::GeoSeed, repair::options::RepairOptions};

requests! {
    /// Mends the faults at one node, each by routing one link or moving one node.
    FixBroken {
        /// The node.
        node: Code,
    }

    /// Mends every fault but unreachability.
    FixAllBroken {} => {
        /// The most faults to mend.
        limit: Option<usize>,
    }

    /// Places each unplaced node, and joins each part that nothing leads to, near the city of its quests.
    RipAndConnect {} => {
        /// The most nodes and parts to deal with.
        limit: Option<usize>,
        /// Whether a new link on a node with three goes through a new junction.
        auto_junction: bool = "yes",
    }

    /// Corrects the suspect exits that the [diagnosis](mesh_core::diagnosis) is confident about.
    FixExits {}

    /// Waives every present suspect, so that only new ones are reported.
    Baseline {}

    /// Solves coordinates only, and sets out the parts that no link joins below the main one.
    Layout {}

    /// Makes the world walkable. See [`repair`](crate::repair).
    Repair {} => {
        /// How.
        options: RepairOptions,
        /// Geo-seeding to do first.
        geo: Option<GeoSeed>,
    }
}
