//! Noticing that an endpoint read only part of a prompt, which Ollama does without an error.

use serde_json::Value;

use crate::{ModelError, Prompt};

/// No tokenizer gets this many characters of a prompt into each token.
const MOST_CHARS_PER_TOKEN: f64 = 6.0;
/// A prompt that was cut to its context's size needs less proof.
const MOST_CHARS_AT_CONTEXT_SIZE: f64 = 4.1;
/// A cautious figure, for advice.
const USUAL_CHARS_PER_TOKEN: usize = 3;
/// No context is smaller, so a lower count is a placeholder or leaves out what was cached.
const LEAST_CONTEXT: usize = 256;
const LEAST_BUDGET: usize = 1_000;

/// Compares the reported count of tokens with the length of what was sent.
pub(super) fn check(usage: &Value, prompt: &Prompt) -> Result<(), ModelError> {
    let count = |name: &str| usage[name].as_u64().map_or(0, |count| count.min(u32::MAX.into()) as usize);
    let read = count("prompt_tokens");
    let chars = prompt.system.chars().count() + prompt.user.chars().count();
    // Ollama keeps a whole context or half of one, give or take a few tokens.
    let is_context_size = (read + 8) % 1024 <= 16;
    let most = if is_context_size { MOST_CHARS_AT_CONTEXT_SIZE } else { MOST_CHARS_PER_TOKEN };
    if read < LEAST_CONTEXT || chars as f64 <= (read as f64 + count("cache_read_input_tokens") as f64) * most
    {
        return Ok(());
    }
    let budget = (read * USUAL_CHARS_PER_TOKEN / 5 * 4).saturating_sub(prompt.system.len()) / 100 * 100;
    let needed = (chars / USUAL_CHARS_PER_TOKEN).next_multiple_of(100);
    Err(ModelError::PromptCut { read, needed, budget: budget.max(LEAST_BUDGET) })
}
