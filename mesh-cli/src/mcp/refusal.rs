//! Why a tool did nothing, and what to try next.

use mesh_core::{
    edit::EditError,
    store::{Problem, StoreError},
};
use mesh_layout::{InvalidRequest, Laying, NoRoom, PlanError, RenderError};
use serde::Serialize;
use serde_path_to_error::Segment;

use super::page::clipped;

/// An error may repeat the argument that it is about, which can be of any length.
const LONGEST: usize = 1_000;

const SEE_SCHEMA: &str = "Nothing was done. Correct the arguments by the tool's schema, and call it again.";

#[derive(Serialize)]
pub struct Refusal {
    error: String,
    /// The step of a batch, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<usize>,
    next: String,
}

impl Refusal {
    pub fn new(error: impl ToString, next: &str) -> Self {
        Self { error: clipped(&error.to_string(), LONGEST), step: None, next: next.into() }
    }

    /// The same, about this step of a batch.
    pub fn in_step(self, (step, words): (usize, String)) -> Self {
        Self { error: format!("{words}: {}", self.error), step: Some(step), ..self }
    }

    /// A batch that cannot be read. The error's words name the step already.
    pub fn of_steps(error: serde_path_to_error::Error<serde_json::Error>) -> Self {
        let step = error.path().iter().find_map(|segment| match segment {
            Segment::Seq { index } => Some(index + 1),
            _ => None,
        });
        Self { step, ..Self::new(error.inner(), SEE_SCHEMA) }
    }
}

impl From<serde_path_to_error::Error<serde_json::Error>> for Refusal {
    fn from(error: serde_path_to_error::Error<serde_json::Error>) -> Self {
        match error.path().iter().next() {
            Some(Segment::Map { key }) => Self::new(format_args!("{key}: {}", error.inner()), SEE_SCHEMA),
            _ => Self::new(error.inner(), SEE_SCHEMA),
        }
    }
}

impl From<PlanError> for Refusal {
    fn from(error: PlanError) -> Self {
        match &error {
            PlanError::Step { step, cause, .. } => {
                let next = format!("No step was applied, so send the whole batch again. {}", advice(cause));
                Self { step: Some(*step), ..Self::new(&error, &next) }
            }
            _ => Self::new(&error, advice(&error)),
        }
    }
}

impl From<EditError> for Refusal {
    fn from(error: EditError) -> Self {
        PlanError::from(error).into()
    }
}

impl From<RenderError> for Refusal {
    fn from(error: RenderError) -> Self {
        match error {
            RenderError::Edit(error) => error.into(),
            error => Self::new(error, "Ask for one of `around`, `zone` and `zones`, and for no level."),
        }
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        let next = match error.problem {
            Problem::ChangedMeanwhile => {
                "Call `history` to see what was done, and try again with its revision."
            }
            Problem::NothingToUndo | Problem::NothingToRedo => "Call `history` to see the steps.",
            Problem::EditedSince(_) => "Take the change back with a `batch` instead.",
            Problem::BadPlan(_) => {
                "Nothing was written. Leave out what this file's format cannot hold, and try again."
            }
            _ => "No tool can mend this. Tell the person, and try again when they have.",
        };
        Self::new(error, next)
    }
}

fn advice(error: &PlanError) -> &'static str {
    match error {
        PlanError::Edit(EditError::UnknownNode { .. }) => "`search` finds a room's code from its title.",
        PlanError::Edit(EditError::UnknownZone { .. }) => "`world` lists the zones.",
        PlanError::Edit(EditError::CodeTaken(_)) => {
            "Choose another code, or a new @name, which gets a free number."
        }
        PlanError::Edit(
            EditError::SideTaken { .. } | EditError::ExitTaken { .. } | EditError::CellTaken { .. },
        ) => "`find_space` lists the sides that are free.",
        PlanError::Edit(EditError::Unplaced(_)) => {
            "`repair` gives each room a cell, and a `move` step gives one."
        }
        PlanError::Edit(EditError::IsHub(_)) => r#"The step {"rules": {"hub": "CODE"}} does that."#,
        PlanError::NoRoom(NoRoom::WouldBreak(_)) => {
            "Change that step, or set `thenRepair` to have the faults mended, or `allowNewFaults` to keep them."
        }
        PlanError::NoRoom(NoRoom::CannotMend(_)) => {
            "Change that step, or add one that mends the fault, or set `allowNewFaults` to keep it."
        }
        PlanError::NoRoom(NoRoom::Blocked { laying: Laying::Place(_), .. } | NoRoom::InSight { .. }) => {
            "Choose a side from `find_space`, or give that step `makeRoom` and no cell, to move other rooms aside."
        }
        PlanError::NoRoom(_) => {
            "Link the rooms by `connect` without `route`, and set `thenRepair` to make room."
        }
        PlanError::Invalid(InvalidRequest::NeedsProbeRules) => "Use a `connect` step.",
        PlanError::Invalid(InvalidRequest::RenameInBatch | InvalidRequest::CodeReused(_)) => {
            "Split it into two batches."
        }
        PlanError::Repair(_) => "Let more rooms move: give a larger `radius`, or no `around` and no `keep`.",
        _ => "`room` shows a room as it is now. Correct the request by that.",
    }
}
