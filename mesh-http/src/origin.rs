//! The origin of a web page, spelt as a browser sends it.

use std::{fmt, net::Ipv6Addr, str::FromStr};

const NULL: &str = "null";

/// Where a web page comes from: a scheme, a host and a port, or `null` for a page that was opened as a file.
///
/// ```
/// let origin: mesh_http::Origin = "HTTPS://Game.Example:443/".parse()?;
/// assert_eq!(origin.as_str(), "https://game.example");
/// # Ok::<(), mesh_http::OriginError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Origin(String);

/// Why a text is no [`Origin`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OriginError {
    /// It has a `*`.
    #[error("a wildcard would let other sites edit the world; name each origin")]
    Wildcard,
    /// It does not start with a scheme.
    #[error("it has no scheme; write it as http://localhost:5173 or https://game.example")]
    NoScheme,
    /// It is the address of a file.
    #[error("a page that is opened as a file has the origin null; allow that, and set a token")]
    File,
    /// It goes on past this origin.
    #[error("an origin has no path, query or fragment; write {0}")]
    Path(Origin),
    /// Its host is missing or malformed.
    #[error("{0:?} is no host; write one name or address, in ASCII as a browser sends it")]
    Host(String),
    /// Its port is malformed.
    #[error("{0:?} is no port; write a number from 1 to 65535")]
    Port(String),
}

impl Origin {
    /// The text of its `Origin` header.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether it is `null`. Any site can make a page that has this origin, so it tells nothing of who asks.
    pub fn is_null(&self) -> bool {
        self.0 == NULL
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl FromStr for Origin {
    type Err = OriginError;

    fn from_str(text: &str) -> Result<Self, OriginError> {
        let text = text.trim().to_ascii_lowercase();
        if text == NULL {
            return Ok(Self(text));
        }
        if text.starts_with("file:") {
            return Err(OriginError::File);
        }
        if text.contains('*') {
            return Err(OriginError::Wildcard);
        }
        let (scheme, rest) = text
            .split_once("://")
            .filter(|(scheme, _)| is_word(scheme, "+-."))
            .ok_or(OriginError::NoScheme)?;
        let (authority, path) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
        let origin = Self(match (scheme, host_and_port(authority)?) {
            (_, (host, None)) | ("http", (host, Some(80))) | ("https", (host, Some(443))) => {
                format!("{scheme}://{host}")
            }
            (_, (host, Some(port))) => format!("{scheme}://{host}:{port}"),
        });
        if matches!(path, "" | "/") { Ok(origin) } else { Err(OriginError::Path(origin)) }
    }
}

fn host_and_port(authority: &str) -> Result<(String, Option<u16>), OriginError> {
    let no_host = || OriginError::Host(authority.to_owned());
    let (host, port) = match authority.rsplit_once(':') {
        Some((host, port)) if !port.contains([']', '@']) => (host, Some(port)),
        _ => (authority, None),
    };
    let host = match host.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
        Some(address) => format!("[{}]", address.parse::<Ipv6Addr>().map_err(|_| no_host())?),
        None if is_word(host, "-._") => host.to_owned(),
        None => return Err(no_host()),
    };
    let number = |port: &str| {
        port.parse().ok().filter(|&number| number > 0).ok_or_else(|| OriginError::Port(port.to_owned()))
    };
    Ok((host, port.map(number).transpose()?))
}

fn is_word(text: &str, marks: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
}
