//! From a model's words to a turn.

mod entries;
mod error;
mod loose;
mod search;

pub use error::{BadReply, ReplyError};
use serde::{
    Deserialize, Deserializer,
    de::{Error, IgnoredAny},
};
use serde_json::Value;

use crate::{TurnResult, text};

/// The longest reply that is read.
pub const MAX_REPLY_BYTES: usize = 1 << 20;

/// The tags around a model's reasoning. A chat template may write the first itself, so that a reply lacks it.
const REASONING_TAGS: [[&str; 2]; 4] = [
    ["<think>", "</think>"],
    ["<thinking>", "</thinking>"],
    ["<thought>", "</thought>"],
    ["[think]", "[/think]"],
];

impl TurnResult {
    /// Finds the turn in a reply, among any prose, code fences and reasoning. It is read whole or not at all.
    ///
    /// Of several turns, the last counts if it replaces those before it. A list that is missing or null is
    /// empty, and a bad entry costs no other.
    ///
    /// ```
    /// let reply = r#"Here you are: {"markers": {"add": [{"type": "City", "name": "Ely", "regionKey": "shzr"}, 7]}}"#;
    /// assert_eq!(markers::TurnResult::from_reply(reply)?.markers.add.len(), 1);
    /// # Ok::<(), markers::ReplyError>(())
    /// ```
    ///
    /// # Errors
    /// If the reply holds no turn or only part of one, is a refusal or is too long.
    pub fn from_reply(reply: impl AsRef<[u8]>) -> Result<Self, ReplyError> {
        if reply.as_ref().len() > MAX_REPLY_BYTES {
            return Err(ReplyError::TooLong);
        }
        search::turn_in(after_reasoning(&text::decode(reply.as_ref())).ok_or(ReplyError::CutOff)?)
    }
}

/// What follows the last closing tag, or nothing if the reasoning never ends.
fn after_reasoning(reply: &str) -> Option<&str> {
    // In a reply that is all JSON, a tag is part of a name.
    if serde_json::from_str::<IgnoredAny>(reply).is_ok() {
        return Some(reply);
    }
    let lower = reply.to_ascii_lowercase();
    let ends = REASONING_TAGS.iter().filter_map(|[_, close]| Some(lower.rfind(close)? + close.len()));
    let start = ends.max().unwrap_or(0);
    REASONING_TAGS.iter().all(|[open, _]| !lower[start..].contains(open)).then(|| &reply[start..])
}

/// As forgiving of bad entries as [`TurnResult::from_reply`].
impl<'de> Deserialize<'de> for TurnResult {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        search::turn_in(&Value::deserialize(deserializer)?.to_string()).map_err(Error::custom)
    }
}
