//! `batch`: many operations as one. It lies here because it holds operations, and is one.

mod mend;
mod read;
mod run;

use mesh_core::{
    Change, Plan, World, edit,
    health::{self, FaultKind},
    limits::MAX_BATCH_STEPS,
};

pub use self::read::BatchError;
use self::run::Run;
use super::Operation;
use crate::operation::{
    InvalidRequest, NoRoom, PlanError,
    comparison::Comparison,
    planner::{Planned, Planner},
    request::{Request, request},
};

/// How many characters of its title the history keeps.
const TITLE: usize = 100;

request! {
    /// Applies a list of operations: all of them, or none. Each step works on the world that those before it leave.
    ///
    /// A node that is added under a name such as `@inn` takes the first free number of its zone, and later steps
    /// call it by that name.
    Batch {
        /// The operations, in order.
        #[serde(deserialize_with = "read::steps")]
        steps: Vec<Operation>,
    } => {
        /// Whether to refuse the batch if it adds a fault, or cuts a place off.
        no_new_faults: bool,
        /// Whether to mend the faults that it adds, by moving places near them and laying junctions.
        then_repair: bool,
        /// What the history calls it.
        title: Option<String>,
    }
}

impl Request for Batch {
    fn title(&self) -> String {
        match (&self.title, &self.steps[..]) {
            (Some(title), _) => format!("batch: {}", String::from_iter(title.chars().take(TITLE))),
            (None, [only]) => format!("batch: {only}"),
            (None, steps) => format!("batch of {} steps", steps.len()),
        }
    }

    fn lays_nodes(&self) -> bool {
        self.steps.iter().all(Operation::lays_nodes)
    }

    fn plan(&self, planner: Planner) -> Planned {
        match &self.steps[..] {
            steps if steps.len() > MAX_BATCH_STEPS => return Err(InvalidRequest::TooManySteps.into()),
            [only @ Operation::Rename(_)] => {
                return only.request().plan(planner).map_err(|cause| self.failed(0, cause));
            }
            _ => {}
        }
        let world = planner.world;
        let mut run = Run::new(planner);
        for (index, step) in self.steps.iter().enumerate() {
            run.take(step).map_err(|cause| self.failed(index, cause))?;
        }
        let (before, mut after) = rayon::join(|| health::check(world), || health::check(&run.world));
        if self.then_repair {
            after = mend::mend(&mut run, (world, &before), after)?;
        }
        let mut report = run.report();
        let lays_nodes = planner.lays_nodes && !planner.is_declared();
        let comparison = Comparison::new((world, &before), (&run.world, after), lays_nodes);
        let worse = (self.no_new_faults || self.then_repair).then(|| comparison.worsening()).flatten();
        if let Some(damage) = comparison.harm().or_else(|| worse.clone().filter(|_| self.no_new_faults)) {
            let step = run.step_behind(&damage)?.filter(|index| *index < self.steps.len());
            // Under declared rules a repair only draws the map, and adds no exit.
            let is_past_repair =
                self.then_repair || planner.is_declared() && damage.kind == FaultKind::Unreachable;
            let refusal = if is_past_repair { NoRoom::CannotMend } else { NoRoom::WouldBreak };
            let cause = refusal(damage.into()).into();
            return Err(match step {
                Some(index) => self.failed(index, cause),
                None => cause,
            });
        }
        if let Some(damage) = worse {
            report
                .notes
                .push(format!("The repair does not mend this: {}.", damage.cause.trim_end_matches('.')));
        }
        let changes = edit::changes_among(world, &run.world, run.changed_nodes());
        report.describe(&comparison, &changes);
        Ok(Plan { changes, report })
    }
}

impl Batch {
    pub(super) fn refused_step(
        &self,
        planner: Planner,
        accepts: impl Fn(&[Change]) -> bool,
    ) -> Option<usize> {
        let mut run = Run::new(planner);
        self.steps.iter().try_for_each(|step| run.take(step)).ok()?;
        let is_refused =
            |world: &World| !accepts(&edit::changes_among(planner.world, world, run.changed_nodes()));
        is_refused(&run.world).then(|| run.step_that_brings(is_refused).ok()?)?
    }

    fn failed(&self, index: usize, cause: PlanError) -> PlanError {
        PlanError::Step { step: index + 1, title: self.steps[index].to_string(), cause: cause.into() }
    }
}
