//! Noticing that an endpoint read only part of a prompt, which Ollama does without an error.

use serde_json::Value;

use crate::{ModelError, Prompt};

/// No tokenizer gets this many characters into each token, of the system message's prose or the user message's JSON.
const MOST_CHARS_PER_TOKEN: [f64; 2] = [6.0, 6.0];
/// A count that is the size of a context needs less proof.
const MOST_CHARS_AT_CONTEXT_SIZE: [f64; 2] = [5.2, 4.1];
/// A cautious figure, for advice.
const USUAL_CHARS_PER_TOKEN: usize = 3;
/// No context is smaller, so a lower count is a placeholder or leaves out what was cached.
const LEAST_CONTEXT: usize = 256;
const LEAST_BUDGET: usize = 1_000;

/// Compares the reported count of tokens with the length of what was sent.
pub(super) fn check(usage: &Value, prompt: &Prompt) -> Result<(), ModelError> {
    let count = |name: &str| usage[name].as_u64().map_or(0, |count| count.min(u32::MAX.into()) as usize);
    let read = count("prompt_tokens");
    let [prose, json] = [&prompt.system, &prompt.user].map(|message| message.chars().count());
    // Ollama keeps a whole context or half of one, give or take a few tokens.
    let is_context_size = (read + 8) % 1024 <= 16;
    let most = if is_context_size { MOST_CHARS_AT_CONTEXT_SIZE } else { MOST_CHARS_PER_TOKEN };
    let least = prose as f64 / most[0] + json as f64 / most[1];
    if read < LEAST_CONTEXT || read as f64 + count("cache_read_input_tokens") as f64 >= least {
        return Ok(());
    }
    let budget = (read * USUAL_CHARS_PER_TOKEN / 5 * 4).saturating_sub(prompt.system.len()) / 100 * 100;
    let needed = ((prose + json) / USUAL_CHARS_PER_TOKEN).next_multiple_of(100);
    Err(ModelError::PromptCut { read, needed, budget: budget.max(LEAST_BUDGET) })
}
