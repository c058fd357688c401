//! The solver. `probe` and `declared` are its drivers, and the numbered modules its phases.

pub(crate) mod declared;
pub(crate) mod error;
mod job;
mod layout;
pub(crate) mod options;
pub(crate) mod p1_contract;
mod p2_align;
pub(crate) mod p3_place;
pub(crate) mod p4_join;
pub(crate) mod p5_route;
mod p6_improve;
pub(crate) mod p7_emit;
mod part;
mod probe;
pub(crate) mod progress;
mod proofs;
pub(crate) mod report;
mod scope;
mod search;
pub(crate) mod shortcuts;

use std::ops::ControlFlow;

use mesh_core::{ExitRule, Plan, World};

use self::{error::RepairError, options::RepairOptions, progress::Observer, report::RepairReport};

/// Plans the changes that make a world walkable, with as few junctions and moves as it can find.
///
/// The plan keeps every place and what each link means, adds no loop, and is empty for a world that
/// needs nothing. It depends only on the world and the options. Time and memory grow about in proportion
/// to the size of the world.
///
/// Under declared rules the plan sets only cells, levels and bends, and a bend costs as much as a junction.
/// The options that concern pruning and bridges have no effect there.
///
/// ```
/// use mesh_core::{Cell, NodeRecord, Side, WorldBuilder, health};
/// use mesh_layout::{RepairOptions, repair};
///
/// // INN . .          INN - WELL
/// //  .  . WELL   =>
/// let mut builder = WorldBuilder::new();
/// builder.add(NodeRecord::new("INN").link(Side::E, "WELL").at(Cell::new(0, 0)))?;
/// builder.add(NodeRecord::new("WELL").link(Side::W, "INN").at(Cell::new(1, 2)))?;
/// let world = builder.build()?;
///
/// let plan = repair(&world, &RepairOptions::new())?;
/// assert_eq!((plan.report.moved.len(), plan.report.junctions_added), (1, 0));
/// assert!(health::check(&world.apply(&plan.changes)?).is_walkable());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If pins, `rules.size`, a `maxGap` of 1 or the options leave no room. The error names the places.
pub fn repair(world: &World, options: &RepairOptions) -> Result<Plan<RepairReport>, RepairError> {
    repair_observed(world, options, &|_| ControlFlow::Continue(()))
}

/// As [`repair`], with an observer that is told of progress and can cancel.
///
/// # Errors
/// As [`repair`], or if the observer cancels.
pub fn repair_observed(
    world: &World,
    options: &RepairOptions,
    observer: Observer,
) -> Result<Plan<RepairReport>, RepairError> {
    match world.rules().exits {
        ExitRule::Declared => declared::repair(world, options, observer),
        _ => probe::repair(world, options, observer),
    }
}
