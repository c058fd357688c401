//! Why a reply is not played.

use super::{MAX_REPLY_BYTES, after_reasoning};
use crate::{Dropped, text};

const MOST_QUOTED_CHARS: usize = 240;
const MOST_LISTED: usize = 3;

/// Why a reply gives no turn. One bad entry among good ones is no such error: it is [dropped](crate::Dropped).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplyError {
    /// Nothing in it is a turn.
    #[error("there is no turn in it; expected a JSON object with territoryChanges and markers")]
    NoTurn,
    /// The turn begins and does not end.
    #[error("it is cut off in the middle of the turn")]
    CutOff,
    /// It is longer than [`MAX_REPLY_BYTES`].
    #[error("it is longer than {MAX_REPLY_BYTES} bytes")]
    TooLong,
    /// It declines, in JSON.
    #[error("it is a refusal, and no turn")]
    Refusal,
    /// Part of the turn would be lost, as after a stray brace.
    #[error("its JSON is broken or has entries out of place, so part of the turn would be lost")]
    Broken,
    /// It has several turns, and the last does not plainly replace the others.
    #[error("it has several turns, and it is not clear which is meant")]
    Ambiguous,
    /// It has entries, and each would be dropped. [`GameState::try_apply`](crate::GameState::try_apply) says so.
    #[error("none of its entries can be applied ({})", list(.0))]
    NothingApplies(Vec<Dropped>),
}

/// A [`ReplyError`] with the model's own words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}. It says: {quote}")]
#[non_exhaustive]
pub struct BadReply {
    /// What is wrong.
    pub cause: ReplyError,
    /// The start of the reply after any reasoning, on one line.
    pub quote: String,
}

impl ReplyError {
    /// Adds the start of the reply that it is about.
    pub fn quoting(self, reply: impl AsRef<[u8]>) -> BadReply {
        let reply = text::decode(reply.as_ref());
        let answer = after_reasoning(&reply).filter(|answer| !answer.trim().is_empty()).unwrap_or(&reply);
        let quote = Some(text::excerpt(answer, MOST_QUOTED_CHARS)).filter(|quote| !quote.is_empty());
        BadReply { cause: self, quote: quote.unwrap_or_else(|| "(nothing)".into()) }
    }
}

fn list(dropped: &[Dropped]) -> String {
    let mut lines = Vec::from_iter(dropped.iter().take(MOST_LISTED).map(ToString::to_string));
    lines.extend((dropped.len() > MOST_LISTED).then(|| format!("and {} more", dropped.len() - MOST_LISTED)));
    lines.join("; ")
}
