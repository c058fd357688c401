//! The OpenAPI document, made from the types of the handlers.

use axum::http::Method;
use schemars::{JsonSchema, SchemaGenerator, generate::SchemaSettings};
use serde_json::{Value, json};

use super::{Content, Payload, Refusal};

pub(crate) struct Document {
    /// The document's `paths`.
    pub paths: Value,
    replies: SchemaGenerator,
}

/// What a route reads and writes.
struct Types {
    params: Value,
    body: Option<Value>,
    reply: Value,
}

/// The schema of what a type reads, with no references in it.
pub(crate) fn inline_schema<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().subschema_for::<T>().to_value()
}

impl Document {
    pub fn new() -> Self {
        let settings = SchemaSettings::draft2020_12()
            .for_serialize()
            .with(|settings| settings.definitions_path = "/components/schemas".into());
        Self { paths: json!({}), replies: settings.into_generator() }
    }

    pub fn add<P: JsonSchema, B: Payload, T: Content>(
        &mut self,
        method: &Method,
        path: &str,
        tag: &str,
        summary: &str,
    ) {
        let types = Types {
            params: inline_schema::<P>(),
            body: B::describe(),
            reply: T::describe(&mut self.replies),
        };
        self.insert(method, path, tag, summary, types);
    }

    /// Not generic, so that it is compiled once and not for each route.
    fn insert(&mut self, method: &Method, path: &str, tag: &str, summary: &str, types: Types) {
        let mut operation = json!({
            "tags": [tag],
            "summary": summary,
            "parameters": parameters(path, &types.params),
            "responses": {
                "2XX": {"description": summary, "content": types.reply},
                "default": {"description": "Why nothing was done", "content": Refusal::describe(&mut self.replies)},
            },
        });
        if let Some(content) = types.body {
            operation["requestBody"] = json!({"content": content});
        }
        self.paths[path][method.as_str().to_lowercase()] = operation;
    }

    pub fn finish(mut self) -> Value {
        json!({
            "openapi": "3.1.0",
            "info": {
                "title": "Worldmesh",
                "version": env!("CARGO_PKG_VERSION"),
                "description": "A reply's ETag is the revision that it describes. A write with an If-Match header \
                                or a revision parameter gets 409 unless that revision is the current one.",
            },
            "servers": [{"url": ".."}],
            "security": [{}, {"token": []}],
            "paths": self.paths,
            "components": {
                "schemas": self.replies.take_definitions(true),
                "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            },
        })
    }
}

fn parameters(path: &str, params: &Value) -> Vec<Value> {
    let parameter = |(name, schema): (&String, &Value)| {
        let in_path = path.contains(&format!("{{{name}}}"));
        let required = params["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
        json!({"name": name, "in": if in_path { "path" } else { "query" }, "required": required, "schema": schema})
    };
    params["properties"].as_object().into_iter().flatten().map(parameter).collect()
}
