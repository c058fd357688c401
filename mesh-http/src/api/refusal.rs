//! An error as a client gets it: a status, and `{"error": …}`.

use std::{borrow::Cow, fmt::Display};

use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Serialize;
use serde_json::{Map, Value};

use super::Answer;

/// Why a request did nothing.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Refusal {
    #[serde(skip)]
    pub status: StatusCode,
    /// What is wrong, as a sentence.
    pub error: String,
    #[serde(flatten)]
    details: Map<String, Value>,
}

impl Refusal {
    pub fn new(status: StatusCode, error: impl Display) -> Self {
        Self { status, error: error.to_string(), details: Map::new() }
    }

    pub fn bad_request(error: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, error)
    }

    pub fn conflict(error: impl Display) -> Self {
        Self::new(StatusCode::CONFLICT, error)
    }

    pub fn internal(error: impl Display) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, error)
    }

    pub fn has(&self, key: &str) -> bool {
        self.details.contains_key(key)
    }

    /// Adds a field beside `error`.
    pub fn with(mut self, key: &str, value: impl Serialize) -> Self {
        self.details.insert(key.to_owned(), serde_json::to_value(value).unwrap_or_default());
        self
    }
}

impl JsonSchema for Refusal {
    fn schema_name() -> Cow<'static, str> {
        "Error".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "Why a request did nothing. The routes for Codex clients add more fields.",
            "type": "object",
            "properties": {
                "error": {"description": "What is wrong, as a sentence.", "type": "string"},
                "nodes": {"description": "The nodes at fault.", "type": "array", "items": {"type": "string"}},
                "step": {"description": "The step of a batch that was refused, from 1.", "type": "integer"},
                "noRoom": {"description": "Moving other nodes might help.", "type": "boolean"},
                "occupier": {"description": "The node that has the cell.", "type": "string"},
                "field": {"description": "The field that is not as `expect` says.", "type": "string"},
                "revision": {"description": "The world's revision, if a stale one was named.", "type": "string"},
            },
            "required": ["error"],
            "additionalProperties": true,
        })
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        Answer::json(&self)
            .map_or(self.status.into_response(), |body| body.status(self.status).into_response())
    }
}
