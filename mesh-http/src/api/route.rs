//! What is known of one route, and its entry in the OpenAPI document.

use axum::http::{Method, StatusCode};
use serde_json::{Value, json};

use super::schemas;

const IF_MATCH: &str = "The ETag of an earlier reply. Nothing is written unless that is still the revision.";

/// What the routes of a group share.
#[derive(Clone, Copy)]
pub(super) struct Heading {
    pub tag: &'static str,
    pub has_etag: bool,
}

#[derive(Clone)]
pub(super) struct Route {
    pub method: Method,
    pub id: String,
    pub path: String,
    pub summary: String,
    heading: Heading,
    /// Those with which it succeeds.
    pub statuses: &'static [StatusCode],
    pub is_conditional: bool,
    /// The name and the description of each header that it reads, besides `If-Match`.
    pub headers: Vec<(&'static str, &'static str)>,
    pub types: Types,
}

/// What a route reads and writes.
#[derive(Clone, Default)]
pub(super) struct Types {
    /// The schema of its parameters, as one object.
    pub params: Value,
    pub body: Option<Value>,
    pub reply: Value,
    pub is_file: bool,
}

impl Route {
    pub fn new(method: Method, id: &str, path: &str, summary: &str, heading: Heading) -> Self {
        Self {
            method,
            id: id.into(),
            path: path.into(),
            summary: summary.into(),
            heading,
            statuses: &[StatusCode::OK],
            is_conditional: false,
            headers: Vec::new(),
            types: Types::default(),
        }
    }

    /// Its Operation Object. `error` is the `content` of a refusal.
    pub fn describe(&self, error: &Value) -> Value {
        let mut entry = json!({
            "operationId": self.id,
            "tags": [self.heading.tag],
            "summary": self.summary,
            "parameters": self.parameters(),
            "responses": {"default": {"description": "Why nothing was done", "content": error}},
        });
        for status in self.statuses {
            entry["responses"][status.as_str()] = self.success();
        }
        if self.is_conditional {
            let description = "The revision is stale, or what is there does not allow the change";
            entry["responses"]["409"] = json!({"description": description, "content": error});
        }
        if let Some(body) = &self.types.body {
            entry["requestBody"] = body.clone();
        }
        entry
    }

    fn success(&self) -> Value {
        let mut response = json!({"description": self.summary, "content": self.types.reply});
        if self.heading.has_etag {
            response["headers"]["ETag"] = text("The revision that the reply describes, in quotes.");
        }
        if self.types.is_file {
            response["headers"]["Content-Disposition"] = text("A name to save the file under.");
        }
        response
    }

    fn parameters(&self) -> Vec<Value> {
        let params = &self.types.params;
        let typed = params["properties"].as_object().into_iter().flatten().map(|(name, schema)| {
            let place = if self.path.contains(&format!("{{{name}}}")) { "path" } else { "query" };
            let required = params["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
            // An address has no way to say null.
            let mut schema = schemas::without_null(schema.clone());
            let description = schema.as_object_mut().and_then(|schema| schema.remove("description"));
            let mut parameter = json!({"name": name, "in": place, "required": required, "schema": schema});
            if let Some(description) = description {
                parameter["description"] = description;
            }
            parameter
        });
        let conditions =
            [("If-Match", "header", IF_MATCH), ("revision", "query", "As If-Match, without the quotes.")];
        let conditions = conditions.into_iter().filter(|_| self.is_conditional);
        let headers = self.headers.iter().map(|&(name, description)| (name, "header", description));
        let texts = conditions.chain(headers).map(|(name, place, description)| {
            json!({"name": name, "in": place, "required": false, "description": description, "schema": {"type": "string"}})
        });
        typed.chain(texts).collect()
    }
}

fn text(description: &str) -> Value {
    json!({"description": description, "schema": {"type": "string"}})
}
