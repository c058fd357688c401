//! What every tool has: arguments, an effect and its work.

use mesh_core::{World, store};
use rmcp::model::{ContentBlock, JsonObject, ToolAnnotations};
use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};

use super::{refusal::Refusal, schema};
use crate::args::Globals;

pub type Reply = Result<Vec<ContentBlock>, Refusal>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Reads,
    Writes,
}

/// The type is the tool's arguments, and its doc comment is what the model reads about it.
pub trait Tool: DeserializeOwned + JsonSchema {
    const NAME: &str;
    const TITLE: &str;
    const EFFECT: Effect = Effect::Reads;

    fn run(self, call: &Call) -> Reply;
}

pub struct Entry {
    pub listing: rmcp::model::Tool,
    pub effect: Effect,
    pub run: fn(JsonObject, &Call) -> Reply,
}

impl Entry {
    pub fn of<T: Tool>() -> Self {
        let ((description, arguments), reads) = (schema::of::<T>(), T::EFFECT == Effect::Reads);
        let hints = ToolAnnotations::new().read_only(reads).destructive(!reads).open_world(false);
        Self {
            listing: rmcp::model::Tool::new(T::NAME, description, arguments)
                .with_title(T::TITLE)
                .annotate(hints),
            effect: T::EFFECT,
            run: |arguments, call| {
                serde_path_to_error::deserialize::<_, T>(serde_json::Value::Object(arguments))?.run(call)
            },
        }
    }
}

pub struct Call<'a> {
    pub globals: &'a Globals,
    pub is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

impl Call<'_> {
    /// Reads the world anew, since a person may have changed it.
    pub fn open(&self) -> Result<store::Opened, Refusal> {
        Ok(store::open_with(&self.globals.world_path(), &self.globals.read_options().skip_unreadable(true))?)
    }

    /// Answers a question about the world, with the revision that the answer is true of.
    pub fn look<T: Serialize>(&self, question: impl FnOnce(&World) -> Result<T, Refusal>) -> Reply {
        let opened = self.open()?;
        let revision = opened.revision();
        answer(revision, question(&self.globals.ruled(opened.into_world()))?)
    }
}

pub fn answer(revision: store::Revision, body: impl Serialize) -> Reply {
    #[derive(Serialize)]
    struct Answer<T> {
        revision: String,
        #[serde(flatten)]
        body: T,
    }
    let text = serde_json::to_string(&Answer { revision: revision.to_string(), body });
    Ok(vec![ContentBlock::text(
        text.map_err(|error| Refusal::new(error, "Tell the person; this is a bug."))?,
    )])
}
