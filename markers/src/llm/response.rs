//! What an endpoint's answer means, and whether asking again could help.

use std::{
    io::ErrorKind,
    time::{Duration, SystemTime},
};

use serde_json::Value;
use ureq::http::{HeaderMap, response::Parts};

use super::{
    complaint::Complaint,
    settings::{Key, Settings},
    usage,
};
use crate::{ModelError, ModelErrorKind as Kind, Prompt, text};

const MOST_MESSAGE_CHARS: usize = 400;

pub(super) struct Failure {
    pub error: ModelError,
    pub retry: Retry,
    /// A looser `response_format` may be accepted.
    pub blames_format: bool,
}

pub(super) enum Retry {
    Never,
    Soon,
    After(Duration),
}

impl From<ModelError> for Failure {
    fn from(error: ModelError) -> Self {
        Self { error, retry: Retry::Never, blames_format: false }
    }
}

/// A time-out is not tried again: the model may still be at work, and would be as slow a second time.
pub(super) fn broken(error: &ureq::Error, settings: &Settings) -> Failure {
    let said = quote(&error.to_string(), &settings.key);
    match error {
        ureq::Error::Timeout(_) => ModelError::TimedOut(settings.timeout).into(),
        ureq::Error::BodyExceedsLimit(most) => {
            ModelError::BadResponse(format!("{}, at over {most} bytes", Kind::TooLarge.text())).into()
        }
        ureq::Error::HostNotFound => ModelError::Unreachable(Kind::UnknownHost.text()).into(),
        ureq::Error::Io(error) if error.kind() == ErrorKind::ConnectionRefused => {
            Failure { retry: Retry::Soon, ..ModelError::Unreachable(Kind::ConnectionRefused.text()).into() }
        }
        ureq::Error::Io(_) | ureq::Error::ConnectionFailed => {
            Failure { retry: Retry::Soon, ..ModelError::Unreachable(said).into() }
        }
        _ => ModelError::Unreachable(said).into(),
    }
}

pub(super) fn read(head: &Parts, body: &[u8], prompt: &Prompt, key: &Key) -> Result<String, Failure> {
    let json: Value = serde_json::from_slice(body).unwrap_or_default();
    let choice = &json["choices"][0];
    // OpenRouter has sent its 200 by the time that a provider fails.
    let error = [&json["error"], &json[0]["error"], &choice["error"]].into_iter().find(|error| {
        error.as_object().is_some_and(|members| !members.is_empty())
            || error[0].is_object()
            || error.as_str().is_some_and(|text| !text.is_empty())
    });
    if head.status.is_success() && error.is_none() && !choice.is_null() {
        usage::check(&json["usage"], prompt)?;
        return Ok(key.hide_in(&content(choice, key)?));
    }
    let mut complaint = Complaint::of(if choice["error"].is_null() { &json } else { choice });
    if complaint.messages.is_empty() {
        complaint.messages.push(String::from_utf8_lossy(body).into_owned());
    }
    let message = Some(quote(&complaint.messages.join(": "), key)).filter(|message| !message.is_empty());
    let message = message.unwrap_or_else(|| head.status.canonical_reason().unwrap_or_default().into());
    let status = match (head.status.is_success(), complaint.status) {
        (false, _) => head.status.as_u16(),
        (true, Some(status)) => status,
        (true, None) => {
            let retry = if error.is_some() && !complaint.is_spent { Retry::Soon } else { Retry::Never };
            let blames_format = error.is_some() && complaint.is_about_format();
            return Err(Failure { error: ModelError::BadResponse(message), retry, blames_format });
        }
    };
    let retry = match status {
        408 | 409 | 429 | 500.. if !complaint.is_spent => {
            wait_asked(&head.headers).map_or(Retry::Soon, Retry::After)
        }
        // OpenRouter names a wait only if other requests hold the credit for now.
        402 => wait_asked(&head.headers).map_or(Retry::Never, Retry::After),
        _ => Retry::Never,
    };
    let blames_format = matches!(status, 400 | 404 | 415 | 422 | 500..=502) && complaint.is_about_format();
    Err(Failure { error: ModelError::Status { status, message }, retry, blames_format })
}

fn content(choice: &Value, key: &Key) -> Result<String, Failure> {
    if let Some(refusal) = choice["message"]["refusal"].as_str().filter(|refusal| !refusal.is_empty()) {
        return Err(ModelError::Refused(quote(refusal, key)).into());
    }
    let content = match &choice["message"]["content"] {
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        content => content.as_str().unwrap_or_default().to_owned(),
    };
    match choice["finish_reason"].as_str() {
        Some("length") => Err(ModelError::CutOff.into()),
        Some("content_filter") => Err(ModelError::Refused(Kind::Filtered.text()).into()),
        Some("error") => {
            Err(Failure { retry: Retry::Soon, ..ModelError::BadResponse(Kind::ServerFault.text()).into() })
        }
        _ if content.trim().is_empty() => Err(ModelError::BadResponse(Kind::Empty.text()).into()),
        _ => Ok(content),
    }
}

/// `Retry-After` is a number of seconds or a date. Some hosts also give milliseconds.
fn wait_asked(headers: &HeaderMap) -> Option<Duration> {
    let header = |name| Some(headers.get(name)?.to_str().ok()?.trim());
    let span = |name, per_second: f64| {
        Duration::try_from_secs_f64(header(name)?.parse::<f64>().ok()? / per_second).ok()
    };
    span("retry-after-ms", 1000.0).or_else(|| span("retry-after", 1.0)).or_else(|| {
        let date = httpdate::parse_http_date(header("retry-after")?).ok()?;
        Some(date.duration_since(SystemTime::now()).unwrap_or_default())
    })
}

/// The key goes before the text is cut, or half of it could remain.
fn quote(said: &str, key: &Key) -> String {
    text::clean(&key.hide_in(said), MOST_MESSAGE_CHARS)
}
