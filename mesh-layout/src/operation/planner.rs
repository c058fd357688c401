//! The ways from a request to a plan: by edits to a draft, or by the solver.

use mesh_core::{Change, Code, ExitRule, NodeId, Plan, Side, World, edit, health};

use super::{
    InvalidRequest, OperationReport, PlanError,
    declared::{Redraw, redraw},
    site::Site,
};
use crate::repair::{error::RepairError, options::RepairOptions, progress::Observer, repair_observed};

pub(crate) type Planned = Result<Plan<OperationReport>, PlanError>;
type Edited<T = ()> = Result<T, PlanError>;

#[derive(Clone, Copy)]
pub(crate) struct Planner<'a> {
    pub world: &'a World,
    pub observer: Observer<'a>,
    /// Whether a new fault is an error under probe rules.
    pub lays_nodes: bool,
    /// Whether the plan is a step of a batch, which checks the world once, at its end.
    pub is_step: bool,
    /// The rooms that earlier steps have deleted from a game's own file. No new room is given one of their numbers.
    pub deleted: &'a [Code],
}

impl Planner<'_> {
    pub fn is_declared(self) -> bool {
        self.world.rules().exits == ExitRule::Declared
    }

    pub fn find(self, code: &Code) -> Edited<NodeId> {
        Ok(edit::find(self.world, code)?)
    }

    /// The plan of some edits. Under declared rules the lines of the links that they touch are routed again.
    pub fn edit(self, work: impl FnOnce(&mut Site) -> Edited) -> Planned {
        self.edit_and_redraw(|site| work(site).map(|()| Redraw::default()))
    }

    /// The same for edits that ask for more to be drawn.
    pub fn edit_and_redraw(self, work: impl FnOnce(&mut Site) -> Edited<Redraw>) -> Planned {
        let mut site = Site::new(self.world);
        let asked = work(&mut site)?;
        let (changes, report) = site.finish();
        self.judged((if self.is_declared() { redraw(self.world, changes, asked)? } else { changes }, report))
    }

    /// The plan of edits that leave the map as it is.
    pub fn edit_settings(self, work: impl FnOnce(&mut Site) -> Edited) -> Planned {
        let mut site = Site::new(self.world);
        work(&mut site)?;
        self.judged(site.finish())
    }

    /// The plan of edits that make sense only under probe rules.
    pub fn lay_junctions(self, work: impl FnOnce(&mut Site) -> Edited) -> Planned {
        if self.is_declared() {
            return Err(InvalidRequest::NeedsProbeRules.into());
        }
        self.edit(work)
    }

    /// Under declared rules, the plan that gives a link its line, and makes the link unless it is there.
    pub fn draw_line(self, from: &Code, side: Side, to: &Code) -> Planned {
        let (from, to) = (self.find(from)?, self.find(to)?);
        self.edit_and_redraw(|site| {
            if site.draft.target(from, side) != Some(to) {
                site.draft.connect(from, side, to)?;
            }
            Ok(Redraw { asked: vec![(from, side)], homeless: None })
        })
    }

    /// The solver's plan for the whole world.
    pub fn solve(self, options: &RepairOptions) -> Planned {
        let Plan { changes, report } =
            repair_observed(self.world, options, self.observer).map_err(|error| match &error {
                RepairError::UnknownNode(code) => self.find(code).err().unwrap_or_else(|| error.into()),
                _ => error.into(),
            })?;
        let (before, after) = (report.before, report.after);
        Ok(Plan {
            changes,
            report: OperationReport { before, after, repair: Some(report), ..Default::default() },
        })
    }

    /// The plan of some edits, and then of `next` in the world that they make.
    pub fn then(self, site: Site, next: impl FnOnce(Planner) -> Planned) -> Planned {
        let (changes, first) = site.finish();
        let edited = self.world.apply(&changes)?;
        let Plan { changes, mut report } = next(Planner { world: &edited, ..self })?;
        report.before = health::check(self.world).summary();
        report.notes.splice(..0, first.notes);
        report.repair.iter_mut().for_each(|repair| repair.before = report.before);
        Ok(Plan { changes: edit::changes_between(self.world, &edited.apply(&changes)?), report })
    }

    fn judged(self, (changes, mut report): (Vec<Change>, OperationReport)) -> Planned {
        if !self.is_step {
            report.judge(self.world, &changes, self.lays_nodes && !self.is_declared())?;
        }
        Ok(Plan { changes, report })
    }
}
