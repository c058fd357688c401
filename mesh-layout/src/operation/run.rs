//! From an operation to its plan.

use std::ops::ControlFlow;

use mesh_core::{
    ExitRule, Plan, World,
    edit::{self, changes_between},
    health,
};

use super::{Operation, OperationError, OperationReport};
use crate::{
    operation::{GeoSeed, bulk, declared, ops, site::Site},
    repair::{error::RepairError, options::RepairOptions, progress::Observer, repair_observed},
};

const SMART_RADIUS: u32 = 6;
const BASELINE: &str = "accepted as the baseline";

type Planned = Result<Plan<OperationReport>, OperationError>;

impl Operation {
    /// What this would change in a world. It depends on nothing but the two.
    ///
    /// # Errors
    /// If the request does not fit the world, or there is no room for it.
    pub fn plan(&self, world: &World) -> Planned {
        self.plan_observed(world, &|_| ControlFlow::Continue(()))
    }

    /// As [`Self::plan_observed`], under another rule for exits if one is given. The plan keeps the world's own.
    ///
    /// # Errors
    /// As [`Self::plan_observed`].
    pub fn plan_under(&self, world: &World, exits: Option<ExitRule>, observer: Observer) -> Planned {
        let own = world.rules().exits;
        let Some(exits) = exits.filter(|exits| *exits != own) else {
            return self.plan_observed(world, observer);
        };
        let mut plan = self.plan_observed(&world.clone().with_exits(exits), observer)?;
        plan.keep_exits(own);
        Ok(plan)
    }

    /// As [`Self::plan`], with an observer that is told of the solver's progress and can cancel it.
    ///
    /// # Errors
    /// As [`Self::plan`], or if the observer cancels.
    pub fn plan_observed(&self, world: &World, observer: Observer) -> Planned {
        let is_declared = world.rules().exits == ExitRule::Declared;
        let (changes, mut report) = match self {
            Self::Repair(ops::Repair { options, geo: None }) => return solve(world, options, observer),
            Self::Repair(ops::Repair { options, geo: Some(seed) }) => {
                return seed_and_solve(world, seed, options, observer);
            }
            Self::Layout(_) if is_declared => {
                return solve(world, &RepairOptions::new().fresh(true), observer);
            }
            Self::FixAllBroken(_) | Self::RipAndConnect(_) if is_declared => {
                return solve(world, &RepairOptions::new(), observer);
            }
            _ if is_declared => declared::edit(self, world)?,
            Self::FixAllBroken(ops::FixAllBroken { limit }) => {
                let Some(faults) = limit.and_then(|limit| bulk::more_faults_than(world, limit)) else {
                    return solve(world, &RepairOptions::new().bridge(false), observer);
                };
                let mut site = Site::new(world);
                bulk::mend_some(&mut site, &faults, limit.unwrap_or_default());
                site.finish()
            }
            _ => {
                let mut site = Site::new(world);
                self.carry_out(&mut site, observer)?;
                site.finish()
            }
        };
        report.judge(world, &changes, self.lays_nodes() && !is_declared)?;
        Ok(Plan { changes, report })
    }

    /// Makes the edits of an operation that works on a draft.
    pub(crate) fn carry_out(&self, site: &mut Site, observer: Observer) -> Result<(), OperationError> {
        let world = site.draft.world();
        let find = |code: &mesh_core::Code| edit::find(world, code);
        match self {
            Self::Rules(rules) => site.draft.set_rules(rules)?,
            Self::Add(add @ ops::Add { node, cell, auto_junction, .. }) => {
                site.auto(*auto_junction).add(node, &add.all_fields(world)?, *cell)?
            }
            Self::Set(ops::Set { node, fields, auto_junction }) => {
                site.auto(*auto_junction).set(find(node)?, fields)?
            }
            Self::Delete(ops::Delete { node }) => site.delete(find(node)?)?,
            Self::Move(ops::Move { node, cell, level, swap }) => {
                let id = find(node)?;
                site.draft.move_to_level(id, *cell, level.unwrap_or(world[id].level()), *swap)?;
            }
            Self::Pin(ops::Pin { node, cell }) => site.draft.pin(find(node)?, *cell)?,
            Self::Unpin(ops::Unpin { node }) => site.draft.unpin(find(node)?)?,
            Self::Place(ops::Place { node, near, kind, toward, auto_junction }) => {
                let [near, toward] = [near, toward].map(|code| code.as_ref().map(find).transpose());
                site.auto(*auto_junction).place(find(node)?, *kind, near?, toward?)?;
            }
            Self::Connect(ops::Connect { from, side, to, route: true, auto_junction }) => {
                site.auto(*auto_junction).route(find(from)?, *side, find(to)?)?;
            }
            Self::Connect(ops::Connect { from, side, to, auto_junction, .. }) => {
                site.auto(*auto_junction).connect(find(from)?, *side, find(to)?)?;
            }
            Self::Disconnect(ops::Disconnect { from, side, to }) => {
                site.disconnect(find(from)?, *side, to.as_ref())?
            }
            Self::Junction(ops::Junction { from, side }) => site.junction(find(from)?, *side)?,
            Self::Elbow(ops::Elbow { from, side, to }) => site.elbow(find(from)?, *side, find(to)?)?,
            Self::FillGap(ops::FillGap { from, side, to, step }) => {
                site.step(*step)?.route(find(from)?, *side, find(to)?)?
            }
            Self::Highway(ops::Highway { routes, step, name, auto_junction }) => {
                site.auto(*auto_junction).step(*step)?.highways(routes, name.as_deref())?;
            }
            Self::SmartConnect(ops::SmartConnect { from, to, radius, auto_junction }) => {
                site.auto(*auto_junction).smart_connect(
                    find(from)?,
                    find(to)?,
                    radius.unwrap_or(SMART_RADIUS),
                )?;
            }
            Self::FixBroken(ops::FixBroken { node }) => bulk::mend_at(site, find(node)?)?,
            Self::RipAndConnect(ops::RipAndConnect { limit, auto_junction }) => {
                bulk::rip_and_connect(site.auto(*auto_junction), limit.unwrap_or(usize::MAX), observer)?
            }
            Self::GeoSeed(seed) => seed.apply(site)?,
            Self::Layout(_) => bulk::layout(site, observer)?,
            Self::FixExits(_) => site.report.corrected = site.draft.correct_exits(),
            Self::Baseline(_) => _ = site.draft.waive_suspects(BASELINE),
            Self::FixAllBroken(_) | Self::Repair(_) => {}
        }
        Ok(())
    }

    /// Whether this is an operation that lays nodes, and so never adds a collision, phantom or broken link.
    pub fn lays_nodes(&self) -> bool {
        match self {
            Self::Connect(ops::Connect { route, .. }) => *route,
            Self::Rules(_) | Self::Set(_) | Self::Delete(_) | Self::Move(_) => false,
            Self::Pin(_) | Self::Unpin(_) | Self::Disconnect(_) => false,
            Self::GeoSeed(_) | Self::Layout(_) | Self::FixExits(_) | Self::Baseline(_) => false,
            _ => true,
        }
    }
}

fn solve(world: &World, options: &RepairOptions, observer: Observer) -> Planned {
    let Plan { changes, report } =
        repair_observed(world, options, observer).map_err(|error| match &error {
            RepairError::UnknownNode(code) => {
                edit::find(world, code).map_or_else(Into::into, |_| error.clone().into())
            }
            _ => OperationError::from(error),
        })?;
    let (before, after) = (report.before, report.after);
    Ok(Plan {
        changes,
        report: OperationReport { before, after, repair: Some(report), ..Default::default() },
    })
}

fn seed_and_solve(world: &World, seed: &GeoSeed, options: &RepairOptions, observer: Observer) -> Planned {
    let mut site = Site::new(world);
    seed.apply(&mut site)?;
    let (changes, seeding) = site.finish();
    let seeded = world.apply(&changes)?;
    let Plan { changes, mut report } = solve(&seeded, options, observer)?;
    (report.before, report.notes) = (health::check(world).summary(), seeding.notes);
    report.repair.iter_mut().for_each(|repair| repair.before = report.before);
    Ok(Plan { changes: changes_between(world, &seeded.apply(&changes)?), report })
}
