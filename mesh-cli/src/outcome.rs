//! How a command ends: its exit status, and its error if it has one.

use std::{fmt::Display, io::Write};

use mesh_core::{
    Code,
    edit::EditError,
    store::{Problem, StoreError},
};
use mesh_layout::{OperationError, PlanError};
use serde::Serialize;

use crate::{
    hints,
    output::{self, BAD},
    text::Safe,
};

pub type Outcome = Result<Status, Failure>;

#[derive(Clone, Copy)]
pub enum Status {
    Success = 0,
    /// Faults were found, or no repair is possible.
    Faults = 1,
    /// Bad input or usage, or a file that cannot be read or written.
    BadInput = 2,
}

impl Status {
    pub fn walkable(walkable: bool) -> Self {
        if walkable { Self::Success } else { Self::Faults }
    }
}

/// Why a command did nothing. It serializes as what `--json` prints.
#[derive(Serialize)]
pub struct Failure {
    #[serde(skip)]
    status: Status,
    error: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(flatten)]
    position: Option<Box<Position>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    nodes: Vec<Code>,
    /// The step of a batch, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<usize>,
}

#[derive(Serialize)]
struct Position {
    line: usize,
    column: usize,
    field: String,
}

impl Failure {
    pub fn new(status: Status, error: impl Display) -> Self {
        Self { status, error: error.to_string(), file: None, position: None, nodes: Vec::new(), step: None }
    }

    /// Names the file that is at fault, and the line and column if they are known.
    pub fn in_file(self, path: &std::path::Path, position: Option<[usize; 2]>) -> Self {
        let position = position.map(|[line, column]| Position { line, column, field: String::new() }.into());
        Self { file: Some(path.display().to_string()), position, ..self }
    }

    /// The same, about this step of a batch.
    pub fn in_step(self, (step, words): (usize, String)) -> Self {
        Self { error: format!("{words}: {}", self.error), step: Some(step), ..self }
    }

    /// Bad input in a file, whose name leads the message.
    pub fn bad_file(path: &std::path::Path, error: impl Display) -> Self {
        Self::new(Status::BadInput, format_args!("{}: {error}", path.display())).in_file(path, None)
    }

    /// Says it on standard error, and with `--json` on standard output too.
    pub fn show(self, json: bool) -> Status {
        // If these writes fail, there is nowhere left to say so.
        let _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {}", Safe(&self.error));
        let _ = output::show(json, &self, |_| Ok(()));
        self.status
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        let position = match &error.problem {
            Problem::BadInput(at) => {
                Some(Position { line: at.line, column: at.column, field: at.field.clone() }.into())
            }
            _ => None,
        };
        let message = format!("{error}{}", hints::for_file(&error.problem).unwrap_or_default());
        Self {
            file: Some(error.path.display().to_string()),
            position,
            ..Self::new(Status::BadInput, message)
        }
    }
}

impl From<EditError> for Failure {
    fn from(error: EditError) -> Self {
        PlanError::from(error).into()
    }
}

impl From<PlanError> for Failure {
    fn from(error: PlanError) -> Self {
        let message = format!("{error}{}", hints::for_plan(&error).unwrap_or_default());
        let error = OperationError::from(error);
        let status = if error.is_bad_input() { Status::BadInput } else { Status::Faults };
        let step = if let OperationError::Step { step, .. } = error { Some(step) } else { None };
        Self { nodes: error.nodes().to_vec(), step, ..Self::new(status, message) }
    }
}

/// Shows the help or the version that was asked for, or what is wrong with the arguments.
pub fn show_usage(error: &clap::Error, json: bool) -> Status {
    let _ = error.print();
    if !error.use_stderr() {
        return Status::Success;
    }
    let message = error.to_string();
    let first_paragraph = message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    let _ = output::show(json, &Failure::new(Status::BadInput, first_paragraph.trim_end()), |_| Ok(()));
    Status::BadInput
}
