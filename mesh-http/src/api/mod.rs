//! The table of routes. A route is declared once, and its handler's types give both its parsing and its entry in
//! the OpenAPI document. Its id is the `operationId`, after which generated clients name a method, so it never changes.
//!
//! A handler is a plain function from its state and a [`Call`] to an [`Answer`]. It runs where it may block.

mod answer;
mod call;
mod events;
mod openapi;
mod refusal;
mod route;
mod schemas;

use std::sync::Arc;

use axum::{
    Router,
    extract::Request,
    http::{Method, StatusCode},
    response::{IntoResponse, Response},
    routing::{self, MethodFilter},
};
use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

pub(crate) use self::{
    answer::{Answer, Content, Download, FileType},
    call::{BodyTimeout, Call, Caller, NoBody, NoParams, Payload, Upload, parse_json},
    refusal::Refusal,
    schemas::variant_names,
};
use self::{
    openapi::Document,
    route::{Heading, Route},
};

pub(crate) type Reply<T> = Result<Answer<T>, Refusal>;

type Erased = Arc<dyn Fn(call::Raw) -> Result<Response, Refusal> + Send + Sync>;

pub(crate) struct Api {
    router: Router,
    document: Document,
}

/// Routes that share a state, and a heading in the document.
pub(crate) struct Group<'a, S> {
    api: &'a mut Api,
    state: Arc<S>,
    heading: Heading,
}

impl Api {
    pub fn new() -> Self {
        Self { router: Router::new(), document: Document::new() }
    }

    pub fn on<S>(&mut self, state: &Arc<S>, tag: &'static str) -> Group<'_, S> {
        Group { api: self, state: state.clone(), heading: Heading { tag, has_etag: false } }
    }

    /// As [`Self::on`], for routes whose replies name a [revision](Answer::revision).
    pub fn versioned<S>(&mut self, state: &Arc<S>, tag: &'static str) -> Group<'_, S> {
        Group { api: self, state: state.clone(), heading: Heading { tag, has_etag: true } }
    }

    /// The routes, with one more for the document.
    pub fn finish(mut self) -> Router {
        let (path, heading) = ("/api/openapi.json", Heading { tag: "Server", has_etag: false });
        let route = Route::new(Method::GET, "getOpenApi", path, "This document", heading);
        self.document.add::<NoParams, NoBody, Map<String, Value>>(route);
        let document = Answer::json(&self.document.finish());
        self.router.route(path, routing::get(|| async { document }))
    }

    fn mount(&mut self, method: MethodFilter, path: &str, limit: usize, handler: Erased) {
        let serve = move |request: Request| async move {
            let presence = Arc::new(());
            let raw = call::Raw::read(request, limit, Arc::downgrade(&presence)).await?;
            blocking(move || handler(raw)).await?
        };
        self.router = std::mem::take(&mut self.router).route(path, routing::on(method, serve));
    }
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(work).await.map_err(Refusal::internal)
}

macro_rules! methods {
    ($($name:ident: $method:ident),*) => {
        $(pub fn $name<P: DeserializeOwned + JsonSchema + 'static, B: Payload, T: Content>(
            &mut self,
            id: &'static str,
            path: &'static str,
            summary: &'static str,
            handler: fn(&S, Call<P, B>) -> Reply<T>,
        ) -> &mut Self {
            self.api.document.add::<P, B, T>(Route::new(Method::$method, id, path, summary, self.heading));
            let state = self.state.clone();
            let erased = move |raw: call::Raw| Ok(handler(&state, raw.parse()?)?.into_response());
            self.api.mount(MethodFilter::$method, path, B::LIMIT, Arc::new(erased));
            self
        })*
    };
}

impl<S: Send + Sync + 'static> Group<'_, S> {
    methods!(get: GET, post: POST, put: PUT, delete: DELETE);

    /// A stream of server-sent events: what `look` gives, at once and again whenever that changes.
    pub fn events<T: Serialize + JsonSchema + 'static>(
        &mut self,
        id: &'static str,
        path: &'static str,
        summary: &'static str,
        look: fn(&S) -> T,
    ) -> &mut Self {
        let heading = Heading { has_etag: false, ..self.heading };
        let route = Route::new(Method::GET, id, path, summary, heading);
        self.api.document.add::<NoParams, NoBody, events::Stream<T>>(route);
        let state = self.state.clone();
        let route = events::route(Arc::new(move || serde_json::to_string(&look(&state)).ok()));
        self.api.router = std::mem::take(&mut self.api.router).route(path, route);
        self
    }

    /// Says that the last route succeeds with these statuses, and not just with 200.
    pub fn answers(&mut self, statuses: &'static [StatusCode]) -> &mut Self {
        self.api.document.last().statuses = statuses;
        self
    }

    /// Says that the last route heeds [`Caller::revision`].
    pub fn conditional(&mut self) -> &mut Self {
        self.api.document.last().is_conditional = true;
        self
    }

    /// Says that the last route reads this header.
    pub fn reads_header(&mut self, name: &'static str, description: &'static str) -> &mut Self {
        self.api.document.last().headers.push((name, description));
        self
    }

    /// Says that the last route's body is one variant of `E`, whose name is the last part of its path. The
    /// document then gives each variant a path, a body and an id of its own.
    pub fn for_each_variant<E: JsonSchema>(&mut self) -> &mut Self {
        self.api.document.spell_out::<E>();
        self
    }
}
