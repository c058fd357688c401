//! Whatever answers a prompt.

use std::time::Duration;

use crate::{Prompt, TurnResult, text};

/// Something that decides turns.
pub trait Model: Send + Sync {
    /// Its name, for a game's history.
    fn name(&self) -> &str;

    /// Its answer, for [`TurnResult::from_reply`].
    ///
    /// # Errors
    /// If there is no whole answer.
    fn reply(&self, prompt: &Prompt) -> Result<String, ModelError>;

    /// The most bytes of payload that it can take, if that is known. A game then sends no more.
    fn budget(&self) -> Option<usize> {
        None
    }

    /// What it has learnt about its endpoint, such as the form of schema that is accepted. A saved game keeps this.
    fn learnt(&self) -> Option<String> {
        None
    }

    /// Takes back what [`learnt`](Self::learnt) gave for a model of this name, perhaps in another process.
    fn recall(&self, _learnt: &str) {}
}

/// The default model. It needs no network, and its every turn is empty: no marker and no change of territory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stub;

impl Model for Stub {
    fn name(&self) -> &str {
        "stub"
    }

    fn reply(&self, _: &Prompt) -> Result<String, ModelError> {
        Ok(text::json(&TurnResult::default()))
    }
}

/// Why a model gave no answer. No message holds the API key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields are")]
pub enum ModelError {
    /// The model, or a filter before it, would not answer.
    #[error("the model refused: {0}")]
    Refused(String),
    /// The answer reached a limit on its length.
    #[error("the model's reply was cut off at its token limit; raise the limit or lower the prompt's budget")]
    CutOff,
    /// No whole answer came in time.
    #[error("the model did not answer within {0:?}")]
    TimedOut(Duration),
    /// The connection could not be made, or broke.
    #[error("cannot reach the model: {0}")]
    Unreachable(String),
    /// The endpoint answered with an error.
    #[error("the model's endpoint answered {status}: {message}")]
    Status { status: u16, message: String },
    /// The endpoint asks for a longer wait than the client will make.
    #[error("the model's endpoint is busy, and asks for a wait of {} s", .0.as_secs())]
    Busy(Duration),
    /// The answer is not a chat completion.
    #[error("the model's endpoint gave no reply: {0}")]
    BadResponse(String),
    /// The endpoint answered after reading only part of the prompt. `budget` is in bytes, the others in tokens.
    #[error(
        "the model read only {read} of the prompt's roughly {needed} tokens. Raise its context above that \
         (OLLAMA_CONTEXT_LENGTH, for Ollama's server), or lower the prompt's budget (MESH_LLM_BUDGET) to {budget}"
    )]
    PromptCut { read: usize, needed: usize, budget: usize },
}

/// The cause of a [`ModelError`], for a program to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ModelErrorKind {
    /// The model declined.
    Refused,
    /// A content filter stopped the reply.
    Filtered,
    /// The reply reached its token limit.
    CutOff,
    /// The prompt did not fit the model's context.
    PromptCut,
    /// No whole answer came in time.
    TimedOut,
    /// The host's name is not known.
    UnknownHost,
    /// Nothing listens at the address.
    ConnectionRefused,
    /// The connection failed in another way, or broke.
    Connection,
    /// The key is missing, wrong or not allowed this.
    Unauthorized,
    /// The endpoint wants fewer requests, or payment.
    Limited,
    /// The endpoint rejected the request for another reason.
    Rejected,
    /// The endpoint or the model behind it failed.
    ServerFault,
    /// The reply has no text.
    Empty,
    /// The response is longer than the client reads.
    TooLarge,
    /// The response is not a chat completion.
    NotACompletion,
}

impl ModelErrorKind {
    /// The variants that hold only text keep their form, so a finer cause is known by how that text begins.
    const OPENINGS: [(Self, &str); 6] = [
        (Self::Filtered, "a content filter stopped the reply"),
        (Self::UnknownHost, "its host is not known"),
        (Self::ConnectionRefused, "the connection was refused"),
        (Self::ServerFault, "the model failed part of the way through"),
        (Self::Empty, "its message is empty"),
        (Self::TooLarge, "it is too large"),
    ];

    #[cfg(feature = "llm")]
    pub(crate) fn text(self) -> String {
        Self::OPENINGS.iter().filter(|(kind, _)| *kind == self).map(|(_, opening)| *opening).collect()
    }

    fn of(text: &str) -> Option<Self> {
        Self::OPENINGS.iter().find(|(_, opening)| text.starts_with(opening)).map(|(kind, _)| *kind)
    }
}

impl ModelError {
    /// Its cause, without the text.
    pub fn kind(&self) -> ModelErrorKind {
        use ModelErrorKind as Kind;
        match self {
            Self::Refused(text) => Kind::of(text).unwrap_or(Kind::Refused),
            Self::Unreachable(text) => Kind::of(text).unwrap_or(Kind::Connection),
            Self::BadResponse(text) => Kind::of(text).unwrap_or(Kind::NotACompletion),
            Self::CutOff => Kind::CutOff,
            Self::PromptCut { .. } => Kind::PromptCut,
            Self::TimedOut(_) | Self::Status { status: 408, .. } => Kind::TimedOut,
            Self::Status { status: 401 | 403, .. } => Kind::Unauthorized,
            Self::Busy(_) | Self::Status { status: 402 | 429, .. } => Kind::Limited,
            Self::Status { status: 500.., .. } => Kind::ServerFault,
            Self::Status { .. } => Kind::Rejected,
        }
    }
}
