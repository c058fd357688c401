//! The table of routes. A route is declared once, and its handler's types give both its parsing and its entry in
//! the OpenAPI document.
//!
//! A handler is a plain function from its state and a [`Call`] to an [`Answer`]. It runs where it may block.

mod answer;
mod call;
mod events;
mod openapi;
mod refusal;

use std::sync::Arc;

use axum::{
    Router,
    extract::Request,
    http::Method,
    response::{IntoResponse, Response},
    routing::{self, MethodFilter},
};
use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};

pub(crate) use self::{
    answer::{Answer, Content, Download},
    call::{BodyTimeout, Call, Caller, NoBody, NoParams, Payload, Upload, parse_json},
    openapi::{Document, inline_schema},
    refusal::Refusal,
};

pub(crate) type Reply<T> = Result<Answer<T>, Refusal>;

type Erased = Arc<dyn Fn(call::Raw) -> Result<Response, Refusal> + Send + Sync>;

pub(crate) struct Api {
    router: Router,
    pub document: Document,
}

/// Routes that share a state, and a heading in the document.
pub(crate) struct Group<'a, S> {
    api: &'a mut Api,
    state: Arc<S>,
    tag: &'static str,
}

impl Api {
    pub fn new() -> Self {
        Self { router: Router::new(), document: Document::new() }
    }

    pub fn on<S>(&mut self, state: &Arc<S>, tag: &'static str) -> Group<'_, S> {
        Group { api: self, state: state.clone(), tag }
    }

    /// The routes, with one more for the document.
    pub fn finish(self) -> Router {
        let document = Answer::json(&self.document.finish());
        self.router.route("/api/openapi.json", routing::get(|| async { document }))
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
            path: &str,
            summary: &str,
            handler: fn(&S, Call<P, B>) -> Reply<T>,
        ) -> &mut Self {
            self.api.document.add::<P, B, T>(&Method::$method, path, self.tag, summary);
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
    pub fn events<T: Serialize + 'static>(
        &mut self,
        path: &str,
        summary: &str,
        look: fn(&S) -> T,
    ) -> &mut Self {
        self.api.document.add::<NoParams, NoBody, events::Stream>(&Method::GET, path, self.tag, summary);
        let state = self.state.clone();
        let route = events::route(Arc::new(move || serde_json::to_string(&look(&state)).ok()));
        self.api.router = std::mem::take(&mut self.api.router).route(path, route);
        self
    }
}
