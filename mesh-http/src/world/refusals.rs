//! The status that each error of the libraries gets.

use std::io::ErrorKind;

use axum::http::StatusCode;
use mesh_core::{
    ApplyError,
    edit::EditError,
    store::{Problem, StoreError},
};
use mesh_layout::{InvalidRequest, OperationError, PlanError};

use crate::api::Refusal;

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        let status = match &error.problem {
            Problem::BadPlan(_) => StatusCode::UNPROCESSABLE_ENTITY,
            Problem::CannotWrite(cause) | Problem::Journal(cause) => match cause.kind() {
                ErrorKind::StorageFull | ErrorKind::QuotaExceeded => StatusCode::INSUFFICIENT_STORAGE,
                ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => StatusCode::FORBIDDEN,
                _ => StatusCode::INTERNAL_SERVER_ERROR,
            },
            Problem::CannotLock(_) | Problem::NotFlushed(_) => StatusCode::INTERNAL_SERVER_ERROR,
            // The file is gone, half saved or changed, or the journal has no such step.
            _ => StatusCode::CONFLICT,
        };
        Self::new(status, error)
    }
}

impl From<OperationError> for Refusal {
    fn from(error: OperationError) -> Self {
        if let OperationError::Step { step, cause, .. } = &error {
            return Self::from((**cause).clone()).in_step(*step, &error);
        }
        let status = match &error {
            OperationError::Edit(EditError::UnknownNode { .. } | EditError::UnknownQuest { .. }) => {
                StatusCode::NOT_FOUND
            }
            OperationError::Edit(
                EditError::CodeTaken(_)
                | EditError::SideTaken { .. }
                | EditError::CellTaken { .. }
                | EditError::Unplaced(_)
                | EditError::QuestsStartThere { .. }
                | EditError::IsHub(_),
            ) => StatusCode::CONFLICT,
            error if error.is_bad_input() => StatusCode::BAD_REQUEST,
            _ => StatusCode::CONFLICT,
        };
        let refusal = Self::new(status, &error);
        let refusal = if error.nodes().is_empty() { refusal } else { refusal.with("nodes", error.nodes()) };
        match error {
            OperationError::Edit(EditError::CellTaken { occupant, .. }) => refusal.with("occupier", occupant),
            _ => refusal,
        }
    }
}

impl From<PlanError> for Refusal {
    fn from(error: PlanError) -> Self {
        match &error {
            PlanError::Invalid(InvalidRequest::FieldChanged { node, key, .. }) => {
                Self::conflict(&error).with("nodes", [node]).with("field", key)
            }
            PlanError::Step { step, cause, .. } => Self::from((**cause).clone()).in_step(*step, &error),
            PlanError::NoRoom(_) => Self::from(OperationError::from(error)).with("noRoom", true),
            _ => OperationError::from(error).into(),
        }
    }
}

impl Refusal {
    /// A step's refusal as that of its batch.
    pub(super) fn in_step(mut self, step: usize, error: impl ToString) -> Self {
        self.error = error.to_string();
        self.with("step", step)
    }
}

impl From<EditError> for Refusal {
    fn from(error: EditError) -> Self {
        OperationError::from(error).into()
    }
}

impl From<ApplyError> for Refusal {
    fn from(error: ApplyError) -> Self {
        OperationError::from(error).into()
    }
}
