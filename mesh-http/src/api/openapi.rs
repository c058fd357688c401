//! The OpenAPI document, made from the types of the handlers.

use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};

use super::{
    Content, Payload, Refusal,
    call::json_body,
    route::{Route, Types},
    schemas,
};

pub(super) struct Document {
    routes: Vec<Route>,
    requests: SchemaGenerator,
    replies: SchemaGenerator,
}

impl Document {
    pub fn new() -> Self {
        Self { routes: Vec::new(), requests: schemas::for_requests(), replies: schemas::for_replies() }
    }

    pub fn add<P: JsonSchema, B: Payload, T: Content>(&mut self, mut route: Route) {
        route.types = Types {
            params: self.requests.subschema_for::<P>().to_value(),
            body: B::describe(&mut self.requests),
            reply: T::describe(&mut self.replies),
            is_file: T::IS_FILE,
        };
        self.routes.push(route);
    }

    pub fn last(&mut self) -> &mut Route {
        self.routes.last_mut().expect("a route is declared before more is said of it")
    }

    /// Replaces the last route, whose path ends in a parameter, with one for each variant of `E`.
    pub fn spell_out<E: JsonSchema>(&mut self) {
        let mut shared = self.routes.pop().expect("a route is declared before more is said of it");
        let (folder, parameter) = shared.path.rsplit_once('/').unwrap_or_default();
        if let Some(params) = shared.types.params["properties"].as_object_mut() {
            params.remove(parameter.trim_matches(['{', '}']));
        }
        for (name, variant) in schemas::variants::<E>(&mut self.requests) {
            let mut route = shared.clone();
            route.path = format!("{folder}/{name}");
            route.id.extend(name.split('-').map(capitalised));
            route.summary = schemas::without_rust(variant["description"].as_str().unwrap_or(&shared.summary));
            route.types.body = Some(json_body(variant["properties"][&name].clone()));
            self.routes.push(route);
        }
    }

    pub fn finish(mut self) -> Value {
        let error = Refusal::describe(&mut self.replies);
        let mut paths = json!({});
        for mut route in self.routes {
            let Types { params, body, reply, .. } = &mut route.types;
            let contents = body.iter_mut().map(|body| &mut body["content"]).chain([reply]);
            let media = contents.filter_map(Value::as_object_mut).flat_map(|content| content.values_mut());
            media.filter_map(|media| media.get_mut("schema")).chain([params]).for_each(schemas::adapt);
            paths[&route.path][route.method.as_str().to_lowercase()] = route.describe(&error);
        }
        json!({
            "openapi": "3.1.0",
            "info": {
                "title": "Worldmesh",
                "version": env!("CARGO_PKG_VERSION"),
                "description": "A reply's ETag is the revision that it describes. A write with an If-Match header \
                                or a revision parameter gets 409 unless that revision is the current one.",
            },
            "servers": [{"url": ".."}],
            "security": [{}, {"token": []}, {"tokenInAddress": []}],
            "paths": paths,
            "components": {
                "schemas": schemas::components(self.replies, self.requests),
                "securitySchemes": {
                    "token": {"type": "http", "scheme": "bearer"},
                    "tokenInAddress": {"type": "apiKey", "in": "query", "name": "token"},
                },
            },
        })
    }
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
