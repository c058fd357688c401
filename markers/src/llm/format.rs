//! How the form of the reply is asked for, since endpoints differ in what they accept.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::prompt;

/// What a request has as its `response_format`, from the tightest to the loosest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ReplyFormat {
    /// The prompt's schema.
    #[default]
    Strict,
    /// That schema with no enums.
    Loose,
    /// Any JSON object.
    Json,
    /// Nothing: the system message alone gives the form.
    Text,
}

impl ReplyFormat {
    pub(super) fn looser(self) -> Option<Self> {
        match self {
            Self::Strict => Some(Self::Loose),
            Self::Loose => Some(Self::Json),
            Self::Json => Some(Self::Text),
            Self::Text => None,
        }
    }

    pub(super) fn request(self, schema: &Value) -> Option<Value> {
        let held_to = |schema: &Value| json!({"type": "json_schema", "json_schema": {"name": "turn_result", "strict": true, "schema": schema}});
        match self {
            Self::Strict => Some(held_to(schema)),
            Self::Loose => Some(held_to(&prompt::loosened(schema))),
            Self::Json => Some(json!({"type": "json_object"})),
            Self::Text => None,
        }
    }
}
