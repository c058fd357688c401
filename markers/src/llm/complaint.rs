//! The error in a response's body, in each form that endpoints give it.

use serde_json::Value;

/// A router may pass on an error that has one inside it in turn.
const MOST_DEPTH: usize = 4;

/// Words by which a rejection is about the `response_format`. Gemini may say no more than the last.
const FORMAT_WORDS: [&str; 11] = [
    "schema",
    "response_format",
    "response format",
    "json_object",
    "json mode",
    "structured output",
    "structured-output",
    "grammar",
    "enum",
    "requested parameters",
    "contains an invalid argument",
];

#[derive(Default)]
pub(super) struct Complaint {
    /// The outermost message, and then each cause beneath it.
    pub messages: Vec<String>,
    /// The status that the body itself gives.
    pub status: Option<u16>,
    /// An empty account has the status of a rate limit, and no wait will fill it.
    pub is_spent: bool,
    /// The member of the request that it blames.
    param: String,
}

impl Complaint {
    pub fn of(body: &Value) -> Self {
        let mut complaint = Self::default();
        complaint.read(body, 0);
        complaint
    }

    fn read(&mut self, value: &Value, depth: usize) {
        match value {
            _ if depth > 2 * MOST_DEPTH => {}
            Value::String(text) => match serde_json::from_str(text) {
                Ok(inner @ (Value::Object(_) | Value::Array(_))) => {
                    let known = self.messages.len();
                    self.read(&inner, depth + 1);
                    self.messages.extend((self.messages.len() == known).then(|| text.clone()));
                }
                _ if text.trim().is_empty() || self.messages.contains(text) => {}
                _ => self.messages.push(text.clone()),
            },
            Value::Array(errors) => errors.iter().take(1).for_each(|error| self.read(error, depth + 1)),
            Value::Object(_) => {
                let code = value["code"].as_u64().or_else(|| value["code"].as_str()?.parse().ok());
                self.status =
                    self.status.or(code.filter(|code| (400..600).contains(code)).map(|code| code as u16));
                self.is_spent |= ["code", "type"].iter().any(|name| value[name] == "insufficient_quota");
                self.param += value["param"].as_str().unwrap_or_default();
                for part in [&value["message"], &value["error"], &value["metadata"]["raw"]] {
                    self.read(part, depth + 1);
                }
            }
            _ => {}
        }
    }

    pub fn is_about_format(&self) -> bool {
        let has_word = |text: &String| FORMAT_WORDS.iter().any(|word| text.to_lowercase().contains(word));
        self.messages.iter().chain([&self.param]).any(has_word)
    }
}
