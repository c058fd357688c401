//! A router on a scratch world, and requests to it.

use std::{fs, path::PathBuf};

use axum::{
    Router,
    body::{self, Body},
    http::{HeaderMap, Request},
};
use futures_util::StreamExt;
use mesh_http::App;
use serde_json::Value;
use tempfile::TempDir;
use tokio::runtime::Runtime;
use tower::ServiceExt;

/// INN has three links, FAR is too far from GATE, ISLE is cut off and LOST has no cell.
pub const VALLEY: &str = r#"{
  "nodes": {
    "INN": {"name": "town", "label": "The Inn", "act": 1, "E": "MILL", "N": "TOWER", "W": "GATE", "lat": 50, "lon": 4},
    "MILL": {"name": "field", "label": "The Mill", "act": 1, "W": "INN"},
    "TOWER": {"name": "crag", "label": "The Tower", "act": 2, "S": "INN"},
    "GATE": {"name": "town", "label": "The Gate", "act": 1, "E": "INN", "W": "FAR"},
    "FAR": {"name": "field", "label": "Far Field", "act": 2, "E": "GATE"},
    "ISLE": {"name": "shore", "label": "The Isle", "act": 3, "lat": 48, "lon": 9},
    "LOST": {"name": "cave", "label": "Lost Cave", "act": 3}
  },
  "coords": {
    "INN": {"r": 0, "c": 0}, "MILL": {"r": 0, "c": 3}, "TOWER": {"r": -3, "c": 0}, "GATE": {"r": 0, "c": -3},
    "FAR": {"r": 0, "c": -15}, "ISLE": {"r": 9, "c": 12}
  },
  "quests": {"ledger": {"title": "The wet ledger", "type": "fetch", "activateNode": "LOST", "waypointNode": "MILL"}}
}"#;

pub struct Client {
    pub path: PathBuf,
    pub router: Router,
    runtime: Runtime,
    _folder: TempDir,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    /// The JSON, or else the text.
    pub body: Value,
}

impl Client {
    pub fn new() -> Self {
        Self::with(VALLEY, App::new())
    }

    pub fn with(world: &str, app: App) -> Self {
        Self::serving("valley.json", world.as_bytes(), |path| app.world(path).unwrap())
    }

    pub fn serving(name: &str, world: &[u8], app: impl FnOnce(&std::path::Path) -> App) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, world).unwrap();
        // It has no timer, as that of a program which embeds the router may not.
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        Self { router: app(&path).router(), path, runtime, _folder: folder }
    }

    /// `line` is a method and an address.
    pub fn send(&self, line: &str, headers: &[(&str, &str)], body: impl Into<Body>) -> Reply {
        let (method, uri) = line.split_once(' ').unwrap();
        let request = Request::builder().method(method).uri(uri);
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        self.runtime.block_on(async {
            let response = self.router.clone().oneshot(request.body(body.into()).unwrap()).await.unwrap();
            let (parts, body) = response.into_parts();
            // A stream has no end, so its first event stands for it.
            let bytes =
                match parts.headers.get("content-type").is_some_and(|kind| kind == "text/event-stream") {
                    true => body.into_data_stream().next().await.unwrap().unwrap(),
                    false => body::to_bytes(body, usize::MAX).await.unwrap(),
                };
            let body =
                serde_json::from_slice(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into());
            Reply { status: parts.status.as_u16(), headers: parts.headers, body }
        })
    }

    /// The body of a reply that must have this status.
    #[track_caller]
    pub fn expect(&self, status: u16, line: &str, body: Value) -> Value {
        let reply = self.send(line, &[], if body.is_null() { String::new() } else { body.to_string() });
        assert_eq!(reply.status, status, "{line}: {}", reply.body);
        assert_eq!(reply.body["error"].is_string(), status >= 400, "{line}: {}", reply.body);
        reply.body
    }

    #[track_caller]
    pub fn get(&self, uri: &str) -> Value {
        self.expect(200, &format!("GET {uri}"), Value::Null)
    }

    /// Opens a stream of events. It looks at the world only while the next event is asked for.
    pub fn follow(&self, uri: &str) -> impl FnMut() -> Value {
        let request = Request::get(uri).body(Body::empty()).unwrap();
        let response = self.runtime.block_on(self.router.clone().oneshot(request)).unwrap();
        let mut events = response.into_body().into_data_stream();
        move || {
            let bytes = self.runtime.block_on(events.next()).unwrap().unwrap();
            let data = bytes.strip_prefix(b"data: ").expect("an event should come before a keep-alive");
            serde_json::from_slice(data).unwrap()
        }
    }

    pub fn text(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }

    pub fn saved(&self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }
}

/// Asserts that `actual` has every field of `expected`, at any depth, with the same value.
#[track_caller]
pub fn assert_has(actual: &Value, expected: Value) {
    fn has(actual: &Value, expected: &Value) -> bool {
        match (actual, expected) {
            (Value::Object(_), Value::Object(fields)) => {
                fields.iter().all(|(key, value)| has(&actual[key], value))
            }
            (Value::Array(a), Value::Array(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| has(a, b))
            }
            _ => actual == expected,
        }
    }
    assert!(has(actual, &expected), "expected {expected}\n      in {actual}");
}
