//! The JSON Schema of a reply.

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::payload::Payload;
use crate::{MARKER_TYPES, TurnResult};

/// The most values in all the enums of a schema. Gemini states no limit, and is known to refuse 100 in one.
const MOST_CHOICES: usize = 96;

/// The JSON Schema of a [`TurnResult`], made from its types.
///
/// It suits strict structured output: every member is required, no other is allowed, and there is no `$ref`.
/// So it leaves out the `account`, which is optional. A [`Prompt`](crate::Prompt)'s schema asks for one.
pub fn turn_schema() -> Value {
    let mut schema = generated();
    if let Some(members) = schema["properties"].as_object_mut() {
        members.remove("account");
    }
    schema
}

fn generated() -> Value {
    let settings =
        SchemaSettings::draft2020_12().for_serialize().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<TurnResult>().to_value()
}

/// A model that is held to this schema cannot make up a key or an id, for each list that is short enough to give.
///
/// It keeps to what the providers have in common: no `maxItems`, no list of types, and only text in an enum.
pub(super) fn narrowed(payload: &Payload) -> Value {
    let mut room = MOST_CHOICES - MARKER_TYPES.len();
    let mut one_of = |choices: Vec<&str>, uses: usize| match room.checked_sub(choices.len() * uses) {
        Some(left) if !choices.is_empty() => {
            room = left;
            json!({"type": "string", "enum": choices})
        }
        _ => json!({"type": "string"}),
    };
    let region = one_of(payload.regions.iter().map(|row| row.key).collect(), 2);
    let nation = one_of(payload.nations.iter().map(|row| row.id).collect(), 1);
    let marker = one_of(payload.markers.iter().map(|row| row.id).collect(), 1);

    let mut schema = generated();
    if let Some(members) = schema.as_object_mut() {
        members.remove("$schema");
    }
    schema["required"] = json!(["account", "territoryChanges", "markers"]);
    let change = &mut schema["properties"]["territoryChanges"]["items"]["properties"];
    change["regionKey"] = region.clone();
    change["toNationId"] = json!({"anyOf": [nation, {"type": "null"}]});
    let lists = &mut schema["properties"]["markers"]["properties"];
    lists["add"]["items"]["properties"]["regionKey"] = region;
    lists["remove"]["items"] = marker;
    schema
}

/// The same form with no enum at all.
#[cfg(feature = "llm")]
pub(crate) fn loosened(schema: &Value) -> Value {
    match schema {
        Value::Object(members) => {
            let kept = members.iter().filter(|(name, value)| !(*name == "enum" && value.is_array()));
            kept.map(|(name, value)| (name.clone(), loosened(value))).collect()
        }
        Value::Array(items) => items.iter().map(loosened).collect(),
        value => value.clone(),
    }
}
