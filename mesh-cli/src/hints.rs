//! The command that helps with an error. The libraries' messages name none.

use mesh_core::{edit::EditError, formats::WriteError, store::Problem};
use mesh_layout::{GeoError, InvalidRequest, Laying, NoRoom, PlanError};

pub fn for_plan(error: &PlanError) -> Option<&'static str> {
    Some(match error {
        PlanError::Step { cause, .. } => match **cause {
            PlanError::NoRoom(NoRoom::WouldBreak(_)) => "; --then-repair mends the faults that a batch adds",
            PlanError::NoRoom(NoRoom::Blocked { laying: Laying::Place(_), .. }) => {
                "; with \"makeRoom\": true it moves places aside"
            }
            _ => return for_plan(cause),
        },
        PlanError::Edit(EditError::Unplaced(_)) => ", with `mesh move` or `mesh place`",
        PlanError::Edit(EditError::IsHub(_)) => ", with `mesh rules --hub`",
        PlanError::Invalid(InvalidRequest::NeedsProbeRules) => "; use `mesh connect`",
        PlanError::Invalid(InvalidRequest::InLine { .. }) => "; use `mesh fill-gap`",
        PlanError::Invalid(InvalidRequest::TooFewPins) => "; pin them with `mesh geo-seed` or `mesh pin`",
        PlanError::Invalid(InvalidRequest::Geography(GeoError::LandNotInDegrees { .. })) => ", with --planar",
        PlanError::NoRoom(NoRoom::Blocked { .. }) => {
            "; `mesh connect` and then `mesh fix-all-broken` can move places aside"
        }
        PlanError::NoRoom(NoRoom::ForHighway(..)) => {
            "; `mesh fix-all-broken` clears faults that may hem them in"
        }
        PlanError::NoRoom(NoRoom::NoRoad { .. }) => "; build one with `mesh highway`",
        PlanError::NoRoom(NoRoom::NeedsRepair(_)) => "; `mesh repair` does that",
        PlanError::NoRoom(NoRoom::ForPart(_)) => "; `mesh repair` can move places aside",
        _ => return None,
    })
}

pub fn for_file(problem: &Problem) -> Option<&'static str> {
    Some(match problem {
        Problem::BadPlan(WriteError::CannotHold { .. }) => ", and `mesh convert` makes one",
        Problem::NoFormat => "; give one with --to",
        Problem::OtherFormat(_) => " with `mesh convert`",
        _ => return None,
    })
}
