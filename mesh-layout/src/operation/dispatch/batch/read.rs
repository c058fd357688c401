//! Reading a batch, with errors that name their step.

use std::fmt;

use mesh_core::limits::MAX_BATCH_STEPS;
use serde::de::{
    Deserialize, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer,
};

use super::Batch;
use crate::operation::{InvalidRequest, Operation};

/// Why a text is no batch.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
#[non_exhaustive]
pub struct BatchError {
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1.
    pub column: usize,
    /// What is wrong there, and in which step.
    pub cause: String,
}

impl Batch {
    /// Reads JSON: a list of operations, or an object with `steps` and options.
    ///
    /// ```
    /// use mesh_core::formats::json;
    /// use mesh_layout::Batch;
    ///
    /// let world = json::read(r#"{"nodes": {"INN": {}}, "coords": {"INN": {"r": 0, "c": 0}}}"#)?;
    /// let batch = Batch::read(br#"[{"add": {"node": "YARD", "from": "INN", "dir": "E"}},
    ///     {"add": {"node": "WELL", "from": "YARD", "dir": "S"}}]"#)?;
    /// assert_eq!(mesh_layout::apply(&world, batch.no_new_faults(true))?.len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it is neither, or has more than [`MAX_BATCH_STEPS`] steps.
    pub fn read(bytes: &[u8]) -> Result<Self, BatchError> {
        let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
        if let Some((before, _)) = text.split_once(char::REPLACEMENT_CHARACTER).filter(|_| is_damaged) {
            let (line, column) = (
                before.split('\n').count(),
                before.bytes().rev().take_while(|byte| *byte != b'\n').count() + 1,
            );
            return Err(BatchError { line, column, cause: "this is not UTF-8, which JSON must be".into() });
        }
        let read = || {
            if !text.trim_start().starts_with('[') {
                return serde_json::from_str(&text);
            }
            let mut list = serde_json::Deserializer::from_str(&text);
            let steps = steps(&mut list)?;
            list.end().map(|()| Self::new(steps))
        };
        read().map_err(|error: serde_json::Error| {
            let (line, column, text) = (error.line(), error.column(), error.to_string());
            let cause = text.trim_end_matches(&format!(" at line {line} column {column}")).into();
            BatchError { line, column, cause }
        })
    }
}

/// An operation. Read by itself, one with a second command gets an error that gives no cause.
struct Step(Operation);

impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct OneCommand;

        impl<'de> Visitor<'de> for OneCommand {
            type Value = Step;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(r#"an operation, such as {"add": {…}}"#)
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Step, A::Error> {
                let operation = Operation::deserialize(MapAccessDeserializer::new(&mut map))?;
                match map.next_key::<IgnoredAny>()? {
                    Some(_) => Err(Error::custom("a step has one command, and nothing beside it")),
                    None => Ok(Step(operation)),
                }
            }
        }

        deserializer.deserialize_map(OneCommand)
    }
}

/// Stops at the first step past the limit.
pub(super) fn steps<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Operation>, D::Error> {
    struct Steps;

    impl<'de> Visitor<'de> for Steps {
        type Value = Vec<Operation>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list of operations")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            let mut steps = Vec::new();
            loop {
                match list.next_element() {
                    Ok(None) => return Ok(steps),
                    Ok(Some(Step(step))) if steps.len() < MAX_BATCH_STEPS => steps.push(step),
                    Ok(Some(_)) => return Err(Error::custom(InvalidRequest::TooManySteps)),
                    Err(error) => {
                        return Err(Error::custom(format_args!("step {}: {error}", steps.len() + 1)));
                    }
                }
            }
        }
    }

    deserializer.deserialize_seq(Steps)
}
