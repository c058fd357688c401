//! The schemas of the tools' arguments. A model reads them all in each conversation, so they hold nothing idle.

use mesh_layout::ops;
use rmcp::model::JsonObject;
use schemars::{
    JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings, json_schema, transform::RecursiveTransform,
};
use serde_json::Value;

/// A type's description, and the rest of its schema. Some clients follow no `$ref`, so there is none.
pub fn of<T: JsonSchema>() -> (String, JsonObject) {
    let settings = SchemaSettings::draft2020_12().with_transform(RecursiveTransform(trim)).with(|settings| {
        (settings.inline_subschemas, settings.meta_schema) = (true, None);
    });
    let mut schema = std::mem::take(settings.into_generator().into_root_schema_for::<T>().ensure_object());
    let description = schema.remove("description");
    (description.as_ref().and_then(Value::as_str).unwrap_or_default().into(), schema)
}

/// The operations that build. A batch takes the others too, but their schemas would double the list of tools.
pub fn steps(generator: &mut SchemaGenerator) -> Schema {
    let operations = [
        ("add", generator.subschema_for::<ops::Add>()),
        ("set", generator.subschema_for::<ops::Set>()),
        ("connect", generator.subschema_for::<ops::Connect>()),
        ("join", generator.subschema_for::<ops::Join>()),
        ("smart-connect", generator.subschema_for::<ops::SmartConnect>()),
        ("disconnect", generator.subschema_for::<ops::Disconnect>()),
        ("move", generator.subschema_for::<ops::Move>()),
        ("delete", generator.subschema_for::<ops::Delete>()),
        ("rename", generator.subschema_for::<ops::Rename>()),
        ("fix-broken", generator.subschema_for::<ops::FixBroken>()),
    ];
    let steps = operations.map(|(name, request)| {
        json_schema!({"type": "object", "properties": {name: request}, "required": [name], "additionalProperties": false})
    });
    json_schema!({"type": "array", "maxItems": mesh_core::limits::MAX_BATCH_STEPS, "items": {"anyOf": steps}})
}

fn trim(schema: &mut Schema) {
    let Some(schema) = schema.as_object_mut() else { return };
    // To leave an option out says the same as null, and a plain type suits more clients than a list of them.
    if let Some(Value::Array(choices)) = schema.get("anyOf")
        && let [Value::Object(only), null] = &choices[..]
        && null["type"] == "null"
    {
        let only = only.clone();
        schema.remove("anyOf");
        only.into_iter().for_each(|(key, value)| _ = schema.entry(key).or_insert(value));
    }
    if let Some(kind) = schema.get_mut("type").filter(|kind| kind[1] == "null") {
        *kind = kind[0].take();
    }
    // A choice among documented words becomes a list of them.
    if let Some(Value::Array(choices)) = schema.get("oneOf")
        && let Some(words) =
            choices.iter().map(|choice| choice.get("const").cloned()).collect::<Option<Vec<_>>>()
    {
        schema.remove("oneOf");
        schema.extend([("type".into(), "string".into()), ("enum".into(), words.into())]);
    }
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = Vec::from_iter(description.split_whitespace()).join(" ");
    }
    let is_empty = |value: &Value| {
        value.is_null()
            || *value == false
            || *value == ""
            || *value == 0
            || ["[]", "{}"].contains(&&*value.to_string())
    };
    schema.retain(|key, value| match key.as_str() {
        "title" | "format" => false,
        "default" => !is_empty(value),
        _ => true,
    });
}
