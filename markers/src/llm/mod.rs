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

mod complaint;
mod format;
mod response;
mod settings;
mod usage;

use std::{
    net::IpAddr,
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

pub use format::ReplyFormat;
use serde::{Deserialize, Serialize};
use serde_json::json;
pub use settings::{Settings, SettingsError};
use ureq::{Agent, http::Uri, tls::TlsConfig};

use self::response::{Failure, Retry};
use crate::{MAX_REPLY_BYTES, Model, ModelError, Prompt, text};

const PATH: &str = "/chat/completions";
/// A reply grows when it is escaped, and may come with its reasoning.
const MOST_RESPONSE_BYTES: u64 = 4 * MAX_REPLY_BYTES as u64;
const LONGEST_TIMEOUT: Duration = Duration::from_secs(24 * 60 * 60);

/// Asks an endpoint for a reply that keeps to the prompt's schema.
///
/// If the endpoint refuses the schema, it tries each looser [`ReplyFormat`], and starts from the one that worked
/// next time.
#[derive(Debug)]
pub struct ChatClient {
    agent: Agent,
    url: String,
    model: String,
    settings: Settings,
    /// What last worked.
    dialect: Mutex<Option<Dialect>>,
}

/// What an endpoint accepts.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Dialect {
    /// The hash of the URL, which itself may hold a secret.
    endpoint: u32,
    format: ReplyFormat,
    /// Ollama knows the limit only as `max_tokens`, and OpenAI's reasoning models only by the newer name.
    has_newer_limit: bool,
}

const NEWER_LIMIT: &str = "max_completion_tokens";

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

        #[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds minutes sooner")]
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
            dialect: Mutex::default(),
        })
    }

    fn dialect(&self) -> MutexGuard<'_, Option<Dialect>> {
        self.dialect.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn endpoint(&self) -> u32 {
        centroids::fnv1a(self.url.as_bytes())
    }

    fn ask(&self, prompt: &Prompt, dialect: Dialect) -> Result<String, Failure> {
        let mut body = json!({
            "model": self.model,
            "messages": [{"role": "system", "content": prompt.system}, {"role": "user", "content": prompt.user}],
        });
        if let Some(format) = dialect.format.request(&prompt.schema) {
            body["response_format"] = format;
        }
        if let Some(limit) = self.settings.max_tokens {
            body[if dialect.has_newer_limit { NEWER_LIMIT } else { "max_tokens" }] = limit.into();
        }
        let mut request = self.agent.post(&self.url).content_type("application/json");
        if let Some(key) = &self.settings.key.0 {
            request = request.header("Authorization", format!("Bearer {key}"));
        }
        let broken = |error| response::broken(&error, &self.settings);
        let (head, mut body) = request.send(body.to_string()).map_err(broken)?.into_parts();
        let body = body.with_config().limit(MOST_RESPONSE_BYTES).read_to_vec().map_err(broken)?;
        response::read(&head, &body, prompt, &self.settings.key)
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

    fn learnt(&self) -> Option<String> {
        self.dialect().as_ref().map(text::json)
    }

    /// A format in the settings overrules what was learnt before.
    fn recall(&self, learnt: &str) {
        let learnt = serde_json::from_str::<Dialect>(learnt).ok();
        let learnt =
            learnt.filter(|learnt| learnt.endpoint == self.endpoint() && self.settings.format.is_none());
        let mut dialect = self.dialect();
        *dialect = dialect.or(learnt);
    }

    fn reply(&self, prompt: &Prompt) -> Result<String, ModelError> {
        let format = self.settings.format.unwrap_or_default();
        let mut dialect =
            self.dialect().unwrap_or(Dialect { endpoint: self.endpoint(), format, has_newer_limit: false });
        let mut retries_made = 0;
        loop {
            let Failure { error, retry, blames_format } = match self.ask(prompt, dialect) {
                Ok(reply) => {
                    *self.dialect() = Some(dialect);
                    return Ok(reply);
                }
                Err(failure) => failure,
            };
            if !dialect.has_newer_limit
                && matches!(&error, ModelError::Status { status: 400, message } if message.contains(NEWER_LIMIT))
            {
                dialect.has_newer_limit = true;
                continue;
            }
            if let Some(looser) = dialect.format.looser().filter(|_| blames_format) {
                dialect.format = looser;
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
