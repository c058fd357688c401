//! Errors on their way to JavaScript, and JSON in both directions.

use std::fmt::Display;

use mesh_core::formats::{WorldFileError, WriteError};
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::JsValue;

/// It is thrown as JSON, of which `js/error.js` makes an `Error`.
#[derive(Serialize)]
pub struct Failure {
    message: String,
    line: Option<usize>,
    column: Option<usize>,
}

impl Failure {
    pub fn new(cause: impl Display) -> Self {
        Self { message: cause.to_string(), line: None, column: None }
    }

    pub fn at(cause: impl Display, [line, column]: [usize; 2]) -> Self {
        Self { line: Some(line), column: Some(column), ..Self::new(cause) }
    }

    /// The same, about this step of a batch.
    pub fn in_step(self, (_, words): (usize, String)) -> Self {
        Self { message: format!("{words}: {}", self.message), ..self }
    }
}

impl From<WorldFileError> for Failure {
    fn from(error: WorldFileError) -> Self {
        match &error {
            WorldFileError::Read(read)
            | WorldFileError::Sidecar(read)
            | WorldFileError::Write(WriteError::Read(read)) => Self::at(&error, [read.line, read.column]),
            WorldFileError::StillNamed { line, .. } => Self { line: Some(*line), ..Self::new(&error) },
            _ => Self::new(error),
        }
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        serde_json::to_string(&failure).unwrap_or(failure.message).into()
    }
}

pub fn to_json(value: &impl Serialize) -> Result<String, Failure> {
    serde_json::to_string(value).map_err(Failure::new)
}

/// Reads what the caller passed as an object. An error names the member, since the caller never saw this text.
pub fn from_json<T: DeserializeOwned>(argument: &str, json: &str) -> Result<T, Failure> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(|error| {
        let (path, cause) = (error.path(), error.inner().to_string());
        let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
        match path.iter().next() {
            Some(_) => Failure::new(format_args!("in {argument}, at {path}: {cause}")),
            None => Failure::new(format_args!("in {argument}: {cause}")),
        }
    })
}
