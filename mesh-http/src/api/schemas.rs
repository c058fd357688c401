//! The schemas of the types, in the form that generators of clients read rightly.

use schemars::{
    JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings, transform::transform_subschemas,
};
use serde_json::{Map, Value, json};

const COMPONENTS: &str = "/components/schemas";

/// A type may read more than it writes, so what it reads has this after its name.
const INPUT: &str = "Input";

/// For what types write. Each has a name.
pub(super) fn for_replies() -> SchemaGenerator {
    let settings = SchemaSettings::draft2020_12().for_serialize();
    settings.with(|settings| settings.definitions_path = COMPONENTS.into()).into_generator()
}

/// For what types read. Only one that holds itself has a name, as an operation does through a batch.
pub(super) fn for_requests() -> SchemaGenerator {
    SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true).into_generator()
}

/// The document's `components.schemas`.
pub(super) fn components(mut replies: SchemaGenerator, mut requests: SchemaGenerator) -> Map<String, Value> {
    let mut all = replies.take_definitions(true);
    for (name, mut schema) in requests.take_definitions(true) {
        visit(&mut schema, default_in_words);
        all.insert(name + INPUT, schema);
    }
    all.values_mut().for_each(adapt);
    all
}

/// Makes a schema of either generator fit for the document.
pub(super) fn adapt(schema: &mut Value) {
    visit(schema, |schema| {
        if let Some(name) = schema.get("$ref").and_then(|path| path.as_str()?.strip_prefix("#/$defs/")) {
            schema.insert("$ref".into(), format!("#{COMPONENTS}/{name}{INPUT}").into());
        }
        if let Some(Value::String(description)) = schema.get_mut("description") {
            *description = without_rust(description);
        }
        // Generators take an object of which nothing is said for one that must be empty.
        let is_said = ["properties", "additionalProperties", "patternProperties", "oneOf", "anyOf"];
        if schema.get("type").is_some_and(|kind| kind == "object" || kind[0] == "object")
            && is_said.iter().all(|key| schema.get(*key).is_none())
        {
            schema.insert("additionalProperties".into(), true.into());
        }
    });
}

/// A doc comment without its examples, and with only the words of its links. Both mean nothing outside Rust.
pub(super) fn without_rust(comment: &str) -> String {
    let mut rest = comment.split("```").next().unwrap_or_default().trim_end();
    let mut text = String::new();
    while let Some((before, (words, after))) =
        rest.split_once('[').and_then(|(before, link)| Some((before, link.split_once(']')?)))
    {
        let target = after.strip_prefix('(').and_then(|after| after.split_once(')'));
        let target = target.filter(|(path, _)| path.contains("::"));
        let is_link = target.is_some() || words.starts_with('`');
        text.extend(if is_link { [before, "", words, ""] } else { [before, "[", words, "]"] });
        rest = target.map_or(after, |(_, after)| after);
    }
    text + rest
}

/// In a named schema, generators take a field with a default for one that is always there, and so demand it.
fn default_in_words(schema: &mut Schema) {
    let Some(default) = schema.remove("default").filter(|default| !default.is_null()) else { return };
    let description = schema.get("description").and_then(Value::as_str).unwrap_or_default();
    let description = format!("{description} Default: `{default}`.");
    schema.insert("description".into(), description.trim_start().into());
}

fn visit(schema: &mut Value, change: fn(&mut Schema)) {
    fn descend(schema: &mut Schema, change: fn(&mut Schema)) {
        change(schema);
        transform_subschemas(&mut |inner: &mut Schema| descend(inner, change), schema);
    }
    if let Ok(schema) = schema.try_into() {
        descend(schema, change);
    }
}

/// The schema of a `T`, from that of an `Option<T>`.
pub(super) fn without_null(mut schema: Value) -> Value {
    let Some(members) = schema.as_object_mut() else { return schema };
    members.retain(|key, value| key != "default" || !value.is_null());
    for (key, null) in [("type", json!("null")), ("enum", Value::Null), ("anyOf", json!({"type": "null"}))] {
        if let Some(Value::Array(choices)) = members.get_mut(key) {
            choices.retain(|choice| *choice != null);
        }
    }
    if let Some([only]) = members.get("type").and_then(Value::as_array).map(Vec::as_slice) {
        members.insert("type".into(), only.clone());
    }
    if let Some([Value::Object(only)]) = members.get("anyOf").and_then(Value::as_array).cloned().as_deref() {
        members.remove("anyOf");
        for (key, value) in only {
            members.entry(key).or_insert_with(|| value.clone());
        }
    }
    schema
}

/// Each variant of an enum: its name, and its schema, which has one property of that name.
pub(super) fn variants<E: JsonSchema>(requests: &mut SchemaGenerator) -> Vec<(String, Value)> {
    let schema = requests.subschema_for::<E>().to_value();
    let variants = schema["oneOf"].as_array().into_iter().flatten();
    variants
        .filter_map(|variant| Some((variant["required"][0].as_str()?.to_owned(), variant.clone())))
        .collect()
}

pub(crate) fn variant_names<E: JsonSchema>() -> Vec<String> {
    variants::<E>(&mut for_requests()).into_iter().map(|(name, _)| name).collect()
}
