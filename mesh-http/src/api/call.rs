//! A request, read into the types that its handler asks for.

use std::{sync::Weak, time::Duration};

use axum::{
    RequestPartsExt,
    body::Bytes,
    extract::{RawPathParams, Request},
    http::{HeaderMap, StatusCode, header},
};
use futures_util::StreamExt;
use mesh_core::limits::{MAX_REQUEST_BYTES, MAX_UPLOAD_BYTES};
use schemars::{JsonSchema, SchemaGenerator};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::Refusal;

/// A request. Its parameters come from the path and the query together.
pub(crate) struct Call<P = NoParams, B = NoBody> {
    pub params: P,
    pub body: B,
    pub caller: Caller,
    pub headers: HeaderMap,
}

/// The client that made a request.
pub(crate) struct Caller {
    /// The revision that it last saw, from `If-Match` or `?revision=`.
    pub revision: Option<String>,
    /// The other end is held by the task that waits to answer, which is dropped with the connection.
    presence: Weak<()>,
}

impl Caller {
    pub fn has_gone(&self) -> bool {
        self.presence.strong_count() == 0
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct NoParams {}

pub(crate) struct NoBody;

/// A file, as the whole body.
pub(crate) struct Upload(pub Bytes);

/// What a body can be read into.
pub(crate) trait Payload: Sized + 'static {
    const LIMIT: usize = MAX_REQUEST_BYTES;

    fn parse(bytes: Bytes) -> Result<Self, Refusal>;

    /// Its `requestBody` in OpenAPI.
    fn describe(schemas: &mut SchemaGenerator) -> Option<Value>;
}

impl Payload for NoBody {
    fn parse(_: Bytes) -> Result<Self, Refusal> {
        Ok(Self)
    }

    fn describe(_: &mut SchemaGenerator) -> Option<Value> {
        None
    }
}

impl Payload for Upload {
    const LIMIT: usize = MAX_UPLOAD_BYTES;

    fn parse(bytes: Bytes) -> Result<Self, Refusal> {
        Ok(Self(bytes))
    }

    fn describe(_: &mut SchemaGenerator) -> Option<Value> {
        Some(json!({"required": true, "content": {"application/octet-stream": {}}}))
    }
}

impl<T: DeserializeOwned + JsonSchema + 'static> Payload for T {
    fn parse(bytes: Bytes) -> Result<Self, Refusal> {
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        match text.trim_ascii_start().first() {
            None => parse_json(b"{}"),
            Some(b'{') => parse_json(text),
            // Serde would read a list as the fields in order, and `[]` as all their defaults.
            Some(_) => Err(Refusal::bad_request("the body must be a JSON object")),
        }
    }

    fn describe(schemas: &mut SchemaGenerator) -> Option<Value> {
        Some(json_body(schemas.subschema_for::<T>().to_value()))
    }
}

/// The `requestBody` for a schema. An empty body is read as `{}`, so it may be left out if that fits.
pub(super) fn json_body(schema: Value) -> Value {
    let required = ["required", "oneOf", "$ref"].iter().any(|key| schema.get(key).is_some());
    json!({"required": required, "content": {"application/json": {"schema": schema}}})
}

/// Reads JSON, and names the field that is at fault.
pub(crate) fn parse_json<T: DeserializeOwned>(text: &[u8]) -> Result<T, Refusal> {
    let refuse = |error: &dyn std::fmt::Display| Refusal::bad_request(format_args!("in the body: {error}"));
    let mut reader = serde_json::Deserializer::from_slice(text);
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|error| refuse(&error))?;
    reader.end().map_err(|error| refuse(&error))?;
    Ok(value)
}

/// How long to wait for the next part of a body. Only our own server sets it, because the runtime of a program that
/// embeds the router may have no timer.
#[derive(Clone, Copy)]
pub(crate) struct BodyTimeout(pub Duration);

impl BodyTimeout {
    async fn bound<T>(timeout: Option<Self>, part: impl Future<Output = T>) -> Result<T, Refusal> {
        let Some(Self(limit)) = timeout else { return Ok(part.await) };
        tokio::time::timeout(limit, part).await.map_err(|_| {
            let error = format_args!("no more of the body came for {} seconds", limit.as_secs());
            Refusal::new(StatusCode::REQUEST_TIMEOUT, error)
        })
    }
}

/// A request that has arrived whole.
pub(super) struct Raw {
    params: Vec<(String, String)>,
    headers: HeaderMap,
    body: Bytes,
    presence: Weak<()>,
}

impl Raw {
    pub async fn read(request: Request, limit: usize, presence: Weak<()>) -> Result<Self, Refusal> {
        let (mut parts, body) = request.into_parts();
        let path = parts.extract::<RawPathParams>().await.map_err(Refusal::bad_request)?;
        let mut params: Vec<(String, String)> =
            serde_urlencoded::from_str(parts.uri.query().unwrap_or_default())
                .map_err(Refusal::bad_request)?;
        params.retain(|(key, _)| key != "token" && path.iter().all(|(name, _)| name != key));
        params.extend(path.iter().map(|(name, value)| (name.to_owned(), value.to_owned())));

        let too_large = || {
            Refusal::new(
                StatusCode::PAYLOAD_TOO_LARGE,
                format_args!("the body is over {limit} bytes, or cut off"),
            )
        };
        let length =
            parts.headers.get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
        if length.is_some_and(|length: u64| length > limit as u64) {
            return Err(too_large());
        }
        let timeout = parts.extensions.get().copied();
        let (mut chunks, mut body) = (body.into_data_stream(), Vec::new());
        while let Some(chunk) = BodyTimeout::bound(timeout, chunks.next()).await? {
            body.extend_from_slice(
                &chunk.ok().filter(|chunk| body.len() + chunk.len() <= limit).ok_or_else(too_large)?,
            );
        }
        Ok(Self { params, headers: parts.headers, body: body.into(), presence })
    }

    fn take_revision(&mut self) -> Option<String> {
        let in_header = self.headers.get(header::IF_MATCH).map(|tag| String::from_utf8_lossy(tag.as_bytes()));
        let in_header = in_header.map(|tag| tag.trim_start_matches("W/").trim_matches('"').to_owned());
        let in_query =
            self.params.extract_if(.., |(key, _)| key == "revision").last().map(|(_, value)| value);
        in_header.filter(|tag| tag != "*").or(in_query)
    }

    pub fn parse<P: DeserializeOwned, B: Payload>(mut self) -> Result<Call<P, B>, Refusal> {
        let revision = self.take_revision();
        let Self { params, headers, body, presence } = self;
        let query = serde_urlencoded::to_string(params).map_err(Refusal::bad_request)?;
        let reader = serde_urlencoded::Deserializer::new(form_urlencoded::parse(query.as_bytes()));
        let params = serde_path_to_error::deserialize(reader)
            .map_err(|error| Refusal::bad_request(format_args!("in the address: {error}")))?;
        Ok(Call { params, body: B::parse(body)?, caller: Caller { revision, presence }, headers })
    }
}
