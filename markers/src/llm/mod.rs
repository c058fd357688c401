//! A client for OpenAI-compatible chat endpoints, such as hosted ones, Ollama and llama.cpp. It is behind the
//! feature `llm`.
//!
//! ```
//! use markers::{Prompt, TurnResult, llm::Settings};
//!
//! fn decide(prompt: &Prompt) -> Result<TurnResult, Box<dyn std::error::Error>> {
//!     let model = Settings::from_env()?.into_model()?;
//!     Ok(TurnResult::from_reply(model.reply(prompt)?)?)
//! }
//! ```

mod response;
mod settings;

use std::{net::IpAddr, thread, time::Duration};

use serde_json::json;
pub use settings::{Settings, SettingsError};
use ureq::{Agent, http::Uri, tls::TlsConfig};

use self::response::{Failure, Retry};
use crate::{MAX_REPLY_BYTES, Model, ModelError, Prompt};

const PATH: &str = "/chat/completions";
/// A reply grows when it is escaped, and may come with its reasoning.
const MOST_RESPONSE_BYTES: u64 = 4 * MAX_REPLY_BYTES as u64;
const LONGEST_TIMEOUT: Duration = Duration::from_secs(24 * 60 * 60);

/// Asks an endpoint for a reply that keeps to the prompt's schema.
#[derive(Debug)]
pub struct ChatClient {
    agent: Agent,
    url: String,
    model: String,
    settings: Settings,
}

impl ChatClient {
    /// Checks the settings. Nothing is sent until a reply is asked for.
    ///
    /// # Errors
    /// If the URL or the model is missing, or the URL or the key is malformed.
    pub fn new(settings: Settings) -> Result<Self, SettingsError> {
        let base = settings.url.as_deref().ok_or(SettingsError::NoUrl)?;
        let base: Uri = base.parse().map_err(|_| SettingsError::BadUrl)?;
        let (Some(scheme @ ("http" | "https")), Some(host)) = (base.scheme_str(), base.authority()) else {
            return Err(SettingsError::BadUrl);
        };
        if host.as_str().contains('@') {
            return Err(SettingsError::BadUrl);
        }
        if settings.key.0.iter().flat_map(|key| key.bytes()).any(|byte| !byte.is_ascii_graphic()) {
            return Err(SettingsError::BadKey);
        }
        let path = match base.path().trim_end_matches('/') {
            "" => "/v1",
            path => path.trim_end_matches(PATH),
        };
        let query = base.query().map(|query| format!("?{query}")).unwrap_or_default();

        let ring = rustls::crypto::ring::default_provider().into();
        let mut config = Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(ring).build())
            .timeout_global(Some(settings.timeout.min(LONGEST_TIMEOUT)))
            .http_status_as_error(false)
            // The prompt and the key go where the user said, and nowhere else.
            .max_redirects(0);
        if is_loopback(host.host()) {
            config = config.proxy(None);
        }
        Ok(Self {
            agent: config.build().into(),
            url: format!("{scheme}://{host}{path}{PATH}{query}"),
            model: settings.model.clone().ok_or(SettingsError::NoModel)?,
            settings,
        })
    }

    fn ask(&self, prompt: &Prompt, limit_name: &str) -> Result<String, Failure> {
        let mut body = json!({
            "model": self.model,
            "messages": [{"role": "system", "content": prompt.system}, {"role": "user", "content": prompt.user}],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "turn_result", "strict": true, "schema": prompt.schema},
            },
        });
        if let Some(limit) = self.settings.max_tokens {
            body[limit_name] = limit.into();
        }
        let mut request = self.agent.post(&self.url).content_type("application/json");
        if let Some(key) = &self.settings.key.0 {
            request = request.header("Authorization", format!("Bearer {key}"));
        }
        let broken = |error| response::broken(&error, &self.settings);
        let (head, mut body) = request.send(body.to_string()).map_err(broken)?.into_parts();
        let body = body.with_config().limit(MOST_RESPONSE_BYTES).read_to_vec().map_err(broken)?;
        response::read(&head, &body, &self.settings.key)
    }

    /// Up to a quarter is added at random, so that clients which failed together do not return together.
    fn backoff(&self, retries_made: u32) -> Duration {
        let wait = self.settings.backoff.saturating_mul(2_u32.saturating_pow(retries_made));
        let seed = u64::from(std::process::id()) << 32 | u64::from(retries_made);
        let jitter = wait / 400 * fastrand::Rng::with_seed(seed).u32(0..=100);
        wait.saturating_add(jitter).min(self.settings.longest_wait)
    }
}

impl Model for ChatClient {
    fn name(&self) -> &str {
        &self.model
    }

    fn budget(&self) -> Option<usize> {
        self.settings.budget
    }

    fn reply(&self, prompt: &Prompt) -> Result<String, ModelError> {
        // Ollama knows only the first name for the limit, and OpenAI's reasoning models only the second.
        const LIMIT_NAMES: [&str; 2] = ["max_tokens", "max_completion_tokens"];
        let (mut limit_name, mut retries_made) = (LIMIT_NAMES[0], 0);
        loop {
            let Failure { error, retry } = match self.ask(prompt, limit_name) {
                Ok(reply) => return Ok(reply),
                Err(failure) => failure,
            };
            if limit_name == LIMIT_NAMES[0]
                && matches!(&error, ModelError::Status { status: 400, message } if message.contains(LIMIT_NAMES[1]))
            {
                limit_name = LIMIT_NAMES[1];
                continue;
            }
            thread::sleep(match retry {
                Retry::After(wait) if wait > self.settings.longest_wait => {
                    return Err(ModelError::Busy(wait));
                }
                Retry::After(wait) if retries_made < self.settings.retries => wait,
                Retry::Soon if retries_made < self.settings.retries => self.backoff(retries_made),
                _ => return Err(error),
            });
            retries_made += 1;
        }
    }
}

fn is_loopback(host: &str) -> bool {
    host == "localhost" || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}
