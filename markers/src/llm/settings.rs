//! Which model to ask, and how patiently.

use std::{fmt, str::FromStr, time::Duration};

use super::{ChatClient, ReplyFormat};
use crate::{Model, Stub};

const SHORTEST_SECRET: usize = 5;

/// How to reach a model. With no URL, the model is the [`Stub`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The base of the API, such as `http://localhost:11434/v1`, or the whole URL of its chat completions.
    pub url: Option<String>,
    /// The model's name at that endpoint.
    pub model: Option<String>,
    /// How long one request may take. The default is two minutes.
    pub timeout: Duration,
    /// How often a request is repeated after a passing failure. The default is twice.
    pub retries: u32,
    /// The wait before the first retry if the endpoint names none. It doubles each time, from half a second.
    pub backoff: Duration,
    /// The longest wait before a retry. The default is a minute.
    pub longest_wait: Duration,
    /// The most tokens in a reply. By default the endpoint decides.
    pub max_tokens: Option<u32>,
    /// The most bytes in a payload, for a model with a short context. By default the game decides.
    pub budget: Option<usize>,
    /// The first format to try. By default it is the one that last worked, or else the tightest.
    pub format: Option<ReplyFormat>,
    pub(super) key: Key,
}

/// An API key, which no format shows.
#[derive(Clone, Default)]
pub(super) struct Key(pub Option<String>);

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_some() { "<hidden>" } else { "None" })
    }
}

impl Key {
    /// Endpoints quote a key that they reject. A stand-in such as `x` is no secret, and hiding it would garble.
    pub fn hide_in(&self, text: &str) -> String {
        self.0
            .as_ref()
            .filter(|key| key.len() >= SHORTEST_SECRET)
            .map_or_else(|| text.to_owned(), |key| text.replace(key, "<key>"))
    }
}

/// Why settings make no client.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingsError {
    /// A model is named, and no URL.
    #[error("the model has no endpoint; set MESH_LLM_URL, as in http://localhost:11434/v1")]
    NoUrl,
    /// A URL is given, and no model.
    #[error("the endpoint needs the name of a model; set MESH_LLM_MODEL")]
    NoModel,
    /// The URL is not one of HTTP, or has a password in it.
    #[error(
        "the model's URL must be like https://host/v1, with no password in it; a key goes in MESH_LLM_KEY"
    )]
    BadUrl,
    /// The key cannot go in a header.
    #[error("the API key has a character in it that is not printable ASCII")]
    BadKey,
    /// A variable does not hold a number.
    #[error("{0} must be a whole number")]
    BadNumber(&'static str),
    /// A variable does not name a [`ReplyFormat`].
    #[error("MESH_LLM_FORMAT must be strict, loose, json or text")]
    BadFormat,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            url: None,
            model: None,
            timeout: Duration::from_secs(120),
            retries: 2,
            backoff: Duration::from_millis(500),
            longest_wait: Duration::from_secs(60),
            max_tokens: None,
            budget: None,
            format: None,
            key: Key::default(),
        }
    }
}

impl Settings {
    /// The settings for one model at one endpoint.
    pub fn new(url: impl Into<String>, model: impl Into<String>) -> Self {
        Self { url: Some(url.into()), model: Some(model.into()), ..Self::default() }
    }

    /// Reads `MESH_LLM_URL`, `MESH_LLM_MODEL`, `MESH_LLM_KEY`, `MESH_LLM_TIMEOUT` (in seconds),
    /// `MESH_LLM_RETRIES`, `MESH_LLM_MAX_TOKENS`, `MESH_LLM_BUDGET` and `MESH_LLM_FORMAT`.
    ///
    /// # Errors
    /// If a number or the format is malformed.
    pub fn from_env() -> Result<Self, SettingsError> {
        let usual = Self::default();
        Ok(Self {
            url: variable("MESH_LLM_URL"),
            model: variable("MESH_LLM_MODEL"),
            timeout: number::<u32>("MESH_LLM_TIMEOUT")?
                .map_or(usual.timeout, |s| Duration::from_secs(s.into())),
            retries: number("MESH_LLM_RETRIES")?.unwrap_or(usual.retries),
            max_tokens: number("MESH_LLM_MAX_TOKENS")?,
            budget: number("MESH_LLM_BUDGET")?,
            format: variable("MESH_LLM_FORMAT")
                .map(|name| {
                    serde_json::from_value(name.to_lowercase().into()).or(Err(SettingsError::BadFormat))
                })
                .transpose()?,
            key: Key(variable("MESH_LLM_KEY")),
            ..usual
        })
    }

    /// Sets the API key, which is sent as a bearer token and nowhere else.
    #[must_use]
    pub fn with_key(self, key: impl Into<String>) -> Self {
        Self { key: Key(Some(key.into()).filter(|key| !key.is_empty())), ..self }
    }

    /// Sets [`timeout`](Self::timeout).
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Sets [`retries`](Self::retries).
    #[must_use]
    pub fn with_retries(self, retries: u32) -> Self {
        Self { retries, ..self }
    }

    /// Sets [`max_tokens`](Self::max_tokens).
    #[must_use]
    pub fn with_max_tokens(self, max_tokens: u32) -> Self {
        Self { max_tokens: Some(max_tokens), ..self }
    }

    /// Sets [`budget`](Self::budget).
    #[must_use]
    pub fn with_budget(self, budget: usize) -> Self {
        Self { budget: Some(budget), ..self }
    }

    /// A [`ChatClient`], or the [`Stub`] if the model is called `stub` or neither a URL nor a model is set.
    ///
    /// # Errors
    /// As for [`ChatClient::new`].
    pub fn into_model(self) -> Result<Box<dyn Model>, SettingsError> {
        match (&self.url, self.model.as_deref()) {
            (None, None) | (_, Some("stub")) => Ok(Box::new(Stub)),
            _ => Ok(Box::new(ChatClient::new(self)?)),
        }
    }
}

fn variable(name: &str) -> Option<String> {
    Some(std::env::var_os(name)?.to_string_lossy().trim().to_owned()).filter(|value| !value.is_empty())
}

fn number<T: FromStr>(name: &'static str) -> Result<Option<T>, SettingsError> {
    variable(name).map(|value| value.parse().map_err(|_| SettingsError::BadNumber(name))).transpose()
}
