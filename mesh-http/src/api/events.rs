//! Server-sent events, by looking often. That notices a change whichever program made it.

use std::{
    convert::Infallible,
    marker::PhantomData,
    sync::{Arc, Mutex, PoisonError, Weak},
    thread,
    time::Duration,
};

use axum::{
    response::sse::{Event, Sse},
    routing::{MethodRouter, get},
};
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};
use tokio::sync::Notify;

use super::{Content, Refusal, blocking};

const PAUSE: Duration = Duration::from_millis(200);
/// After this many looks with no news, a comment keeps a proxy from closing the stream.
const QUIET_LOOKS: usize = 75;

type Look = Arc<dyn Fn() -> Option<String> + Send + Sync>;

/// Events whose data is a `T` in JSON.
pub(super) struct Stream<T>(PhantomData<T>);

impl<T: JsonSchema + 'static> Content for Stream<T> {
    fn describe(schemas: &mut SchemaGenerator) -> Value {
        // OpenAPI 3.1 has no place for the schema of one event.
        json!({"text/event-stream": {"schema": {"type": "string"}, "x-data": schemas.subschema_for::<T>()}})
    }
}

pub(super) fn route(look: Look) -> MethodRouter {
    get(|| async {
        let ticks = ticks()?;
        let step = move |last| next(look.clone(), ticks.clone(), last);
        Ok::<_, Refusal>(Sse::new(futures_util::stream::unfold(String::new(), step)))
    })
}

/// A signal after each pause. It comes from a thread, because the runtime of a program that embeds the router may
/// have no timer. All streams share that thread, and it ends with the last of them.
fn ticks() -> Result<Arc<Notify>, Refusal> {
    static SHARED: Mutex<Weak<Notify>> = Mutex::new(Weak::new());
    let mut shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(ticks) = shared.upgrade() {
        return Ok(ticks);
    }
    let ticks = Arc::new(Notify::new());
    let wanted = Arc::downgrade(&ticks);
    let tick = move || {
        while wanted.upgrade().map(|ticks| ticks.notify_waiters()).is_some() {
            thread::sleep(PAUSE);
        }
    };
    thread::Builder::new().spawn(tick).map_err(Refusal::internal)?;
    *shared = Arc::downgrade(&ticks);
    Ok(ticks)
}

async fn next(look: Look, ticks: Arc<Notify>, last: String) -> Option<(Result<Event, Infallible>, String)> {
    for _ in 0..QUIET_LOOKS {
        let look = look.clone();
        let now = blocking(move || look()).await.ok()??;
        if now != last {
            return Some((Ok(Event::default().data(&now)), now));
        }
        ticks.notified().await;
    }
    Some((Ok(Event::DEFAULT_KEEP_ALIVE), last))
}
