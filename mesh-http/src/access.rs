//! Who may ask, and what a browser may do with the answer.

use std::{
    collections::HashSet,
    fmt::Display,
    net::IpAddr,
    sync::{Arc, Mutex, PoisonError},
};

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header, uri::Authority},
    middleware::Next,
    response::{IntoResponse, Response},
};

use crate::{Origin, api::Refusal};

const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; \
                      form-action 'self'; frame-ancestors 'none'";

/// A reply gets each of these unless it has its own.
const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-cache"),
];

/// The headers of a reply that another origin's page may read, besides those that it always may.
const EXPOSED: &str = "ETag, Content-Disposition, WWW-Authenticate";

/// Chromium asks this before a public page may reach a private address.
const REQUEST_PRIVATE_NETWORK: &str = "access-control-request-private-network";
const ALLOW_PRIVATE_NETWORK: &str = "access-control-allow-private-network";

/// How many refused origins are reported. Any client can make up more.
const REPORTED: usize = 16;

type Observer = Box<dyn Fn(&Origin) + Send + Sync>;

#[derive(Default)]
pub(crate) struct Access {
    pub token: Option<String>,
    /// The names that count as this machine, besides its loopback ones.
    pub hosts: Vec<String>,
    /// The other sites whose pages may ask.
    pub origins: Vec<Origin>,
    pub on_refused: Option<Observer>,
    reported: Mutex<HashSet<Origin>>,
}

/// How a request that is let in goes on.
enum Entry {
    /// To its route, with a cookie to set if it brought the token in its address.
    Route(Option<HeaderValue>),
    /// A browser only asks what it may send.
    Preflight,
}

pub(crate) async fn guard(State(access): State<Arc<Access>>, request: Request, next: Next) -> Response {
    let guest = access.guest(&request);
    let mut response = match access.admit(&request, guest.is_some()) {
        Ok(Entry::Route(cookie)) => {
            let mut response = next.run(request).await;
            response.headers_mut().extend(cookie.map(|cookie| (header::SET_COOKIE, cookie)));
            response
        }
        Ok(Entry::Preflight) => preflight(request.headers()),
        Err(refusal) => refusal.into_response(),
    };
    if response.status() == StatusCode::UNAUTHORIZED {
        response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    let headers = response.headers_mut();
    for (name, value) in HEADERS {
        headers.entry(name).or_insert(HeaderValue::from_static(value));
    }
    headers.append(header::VARY, HeaderValue::from_static("Origin"));
    if let Some(origin) = guest {
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
        headers.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, HeaderValue::from_static(EXPOSED));
    }
    response
}

/// A page that may edit the world gains nothing by any header, so it may send all that it asks to.
fn preflight(asked: &HeaderMap) -> Response {
    let fixed = [
        (header::ACCESS_CONTROL_ALLOW_METHODS, "GET, HEAD, POST, PUT, DELETE"),
        (header::ACCESS_CONTROL_MAX_AGE, "600"),
        (header::VARY, "Access-Control-Request-Headers, Access-Control-Request-Private-Network"),
    ];
    let mut headers = HeaderMap::new();
    for names in asked.get_all(header::ACCESS_CONTROL_REQUEST_HEADERS) {
        headers.append(header::ACCESS_CONTROL_ALLOW_HEADERS, names.clone());
    }
    if asked.contains_key(REQUEST_PRIVATE_NETWORK) {
        headers.insert(ALLOW_PRIVATE_NETWORK, HeaderValue::from_static("true"));
    }
    (StatusCode::NO_CONTENT, fixed, headers).into_response()
}

impl Access {
    /// The `Origin` of a request from another site that is allowed.
    fn guest(&self, request: &Request) -> Option<HeaderValue> {
        let mut origins = request.headers().get_all(header::ORIGIN).into_iter();
        let origin = origins.next().filter(|_| origins.next().is_none())?;
        let allowed = self.origins.iter().find(|allowed| origin == allowed.as_str())?;
        let is_guest = !is_ours(origin, host(request).ok().flatten().as_ref());
        (is_guest && (self.token.is_some() || !allowed.is_null())).then(|| origin.clone())
    }

    fn admit(&self, request: &Request, is_guest: bool) -> Result<Entry, Refusal> {
        let (host, headers) = (host(request)?, request.headers());
        // Another site can point its own name at this machine, but it cannot learn the token.
        if self.token.is_none() && host.as_ref().is_some_and(|host| !self.is_this_machine(host)) {
            return Err(forbidden("the Host is not this machine; use 127.0.0.1 or localhost"));
        }
        let mut origins = headers.get_all(header::ORIGIN).into_iter();
        if let Some(origin) = origins.find(|origin| !is_guest && !is_ours(origin, host.as_ref())) {
            return Err(self.refuse(origin));
        }
        // A browser sends no token with a preflight.
        if is_guest
            && request.method() == Method::OPTIONS
            && headers.contains_key(header::ACCESS_CONTROL_REQUEST_METHOD)
        {
            return Ok(Entry::Preflight);
        }
        let Some(token) = &self.token else { return Ok(Entry::Route(None)) };
        // A browser adds the cookie unasked, so it does not show that another site's page knows the token.
        let port = host.and_then(|host| host.port_u16()).unwrap_or_default();
        check_token(request, token, (!is_guest).then(|| cookie(token, port))).map(Entry::Route)
    }

    fn refuse(&self, origin: &HeaderValue) -> Refusal {
        const FOREIGN: &str = "the Origin is another site";
        let Some(origin) = origin.to_str().ok().and_then(|text| text.parse::<Origin>().ok()) else {
            return forbidden(FOREIGN);
        };
        if let Some(tell) = self.on_refused.as_ref().filter(|_| self.is_news(&origin)) {
            tell(&origin);
        }
        let token = if origin.is_null() { " and a token" } else { "" };
        forbidden(format_args!("{FOREIGN}; if the page is yours, serve with --allow-origin {origin}{token}"))
    }

    fn is_news(&self, origin: &Origin) -> bool {
        let mut reported = self.reported.lock().unwrap_or_else(PoisonError::into_inner);
        reported.len() < REPORTED && reported.insert(origin.clone())
    }

    fn is_this_machine(&self, host: &Authority) -> bool {
        let name = host.host().trim_matches(['[', ']']);
        let mut names = self.hosts.iter().map(String::as_str).chain(["localhost"]);
        let is_known = names.any(|known| known.eq_ignore_ascii_case(name))
            || name.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback());
        is_known && !host.as_str().contains('@')
    }
}

fn forbidden(why: impl Display) -> Refusal {
    Refusal::new(StatusCode::FORBIDDEN, why)
}

fn host(request: &Request) -> Result<Option<Authority>, Refusal> {
    let Some(host) = request.headers().get(header::HOST) else {
        return Ok(request.uri().authority().cloned());
    };
    Authority::try_from(host.as_bytes()).map(Some).map_err(|_| forbidden("the Host is no host"))
}

fn is_ours(origin: &HeaderValue, host: Option<&Authority>) -> bool {
    let authority = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
    authority.zip(host).is_some_and(|((_, origin), host)| host == origin)
}

/// Cookies take no account of ports, and cannot hold every character.
fn cookie(token: &str, port: u16) -> String {
    let hex = String::from_iter(token.bytes().map(|byte| format!("{byte:02x}")));
    format!("mesh-token-{port}={hex}")
}

/// Looks for the token, or the cookie that may stand for it. It gives the cookie to set if the token was in the address.
fn check_token(
    request: &Request,
    token: &str,
    cookie: Option<String>,
) -> Result<Option<HeaderValue>, Refusal> {
    let values = |name| request.headers().get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    let is_bearer = |value: &str| {
        value
            .split_once(' ')
            .is_some_and(|(kind, given)| kind.eq_ignore_ascii_case("bearer") && same(given, token))
    };
    let mut cookies = values(header::COOKIE).flat_map(|cookies| cookies.split(';'));
    let has_cookie = cookie.as_ref().is_some_and(|cookie| cookies.any(|given| same(given.trim(), cookie)));
    if has_cookie || values(header::AUTHORIZATION).any(is_bearer) {
        return Ok(None);
    }
    let query: Vec<(String, String)> =
        serde_urlencoded::from_str(request.uri().query().unwrap_or_default()).unwrap_or_default();
    if query.iter().any(|(key, given)| key == "token" && same(given, token)) {
        return Ok(
            cookie.and_then(|cookie| format!("{cookie}; Path=/; HttpOnly; SameSite=Lax").try_into().ok())
        );
    }
    let advice = "this server needs its token: send `Authorization: Bearer TOKEN`, or open /?token=TOKEN";
    Err(Refusal::new(StatusCode::UNAUTHORIZED, advice))
}

/// Compares in a time that does not tell how much of a guess was right.
fn same(given: &str, secret: &str) -> bool {
    let difference = given.bytes().zip(secret.bytes()).fold(0, |difference, (a, b)| difference | (a ^ b));
    given.len() == secret.len() && std::hint::black_box(difference) == 0
}
