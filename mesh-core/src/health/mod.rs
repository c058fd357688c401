//! Whether a world is walkable: do its links and the game's probe agree everywhere? Under declared
//! rules the question is whether its map is true: does every link have a line?
//!
//! ```
//! use mesh_core::health::{self, Breakage, FaultKind};
//! use mesh_core::{Cell, NodeRecord, Side, WorldBuilder};
//!
//! // INN ──▶ ·
//! //  ·     WELL
//! let mut builder = WorldBuilder::new();
//! builder.add(NodeRecord::new("INN").link(Side::E, "WELL").at(Cell::new(0, 0)))?;
//! builder.add(NodeRecord::new("WELL").at(Cell::new(1, 1)))?;
//! let health = health::check(&builder.build()?);
//!
//! assert_eq!(health.faults()[0].breakage, Some(Breakage::Diagonal));
//! assert_eq!(health.faults()[1].kind, FaultKind::Unreachable);
//! # Ok::<(), mesh_core::WorldError>(())
//! ```

mod check;
mod crossings;
mod fault;
mod probe;
mod report;
mod summary;
mod trace;
mod words;

pub use check::check;
pub use crossings::crossings;
pub use fault::{Breakage, Fault, FaultKind};
pub(crate) use probe::Probe;
pub use report::{Finding, Report};
pub use summary::{FaultCounts, Summary};
pub(crate) use trace::Tracer;

use crate::{NodeId, World};

/// The faults of one world. They name nodes by id, so they mean nothing without that world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Health {
    faults: Vec<Fault>,
    summary: Summary,
    unreached: Vec<bool>,
}

impl Health {
    /// Every fault: by kind in the order of [`FaultKind::ALL`], then by node, then by side.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// Whether there is no fault.
    pub fn is_walkable(&self) -> bool {
        self.faults.is_empty()
    }

    /// The world's size and its faults, as counts.
    pub fn summary(&self) -> Summary {
        self.summary
    }

    /// For each node, whether the player cannot get to it. Under declared rules that is no fault.
    pub fn unreached(&self) -> &[bool] {
        &self.unreached
    }

    /// The faults and the counts of some of the nodes of the world that was checked.
    #[must_use]
    pub fn among(&self, world: &World, keep: impl Fn(NodeId) -> bool) -> Self {
        let faults = Vec::from_iter(self.faults.iter().copied().filter(|fault| keep(fault.node)));
        Self {
            summary: Summary::among(world, &faults, &self.unreached, keep),
            faults,
            unreached: self.unreached.clone(),
        }
    }

    /// The faults in words. `world` is the world that was checked: a fault of a node that it lacks is left out.
    pub fn report<'a>(&'a self, world: &'a World) -> Report<'a> {
        Report::new(self, world)
    }
}
