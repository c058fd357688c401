//! A reply, which remembers the type that it was written from.

use std::{fmt::Display, marker::PhantomData};

use axum::{
    body::Bytes,
    http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use schemars::{JsonSchema, SchemaGenerator};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Refusal, Reply};

/// What a reply can hold.
pub(crate) trait Content: 'static {
    /// Whether it comes with a name to save it under.
    const IS_FILE: bool = false;

    /// The `content` of its response in OpenAPI.
    fn describe(schemas: &mut SchemaGenerator) -> Value;
}

impl<T: JsonSchema + 'static> Content for T {
    fn describe(schemas: &mut SchemaGenerator) -> Value {
        json!({"application/json": {"schema": schemas.subschema_for::<T>()}})
    }
}

/// A file to save.
pub(crate) struct Download<F>(PhantomData<F>);

/// What a [`Download`] can be.
pub(crate) trait FileType: 'static {
    /// The `content` of its response in OpenAPI. Bytes have no schema.
    fn describe() -> Value;
}

impl<F: FileType> Content for Download<F> {
    const IS_FILE: bool = true;

    fn describe(_: &mut SchemaGenerator) -> Value {
        F::describe()
    }
}

pub(crate) struct Answer<T> {
    status: StatusCode,
    headers: HeaderMap,
    body: Bytes,
    content: PhantomData<fn() -> T>,
}

impl<T> Answer<T> {
    fn new(media_type: &str, body: impl Into<Bytes>) -> Self {
        Self { status: StatusCode::OK, headers: HeaderMap::new(), body: body.into(), content: PhantomData }
            .header(header::CONTENT_TYPE, media_type)
    }

    pub fn json(value: &T) -> Reply<T>
    where
        T: Serialize,
    {
        Self::borrowed(value)
    }

    /// For a `T` with a lifetime, which a handler can name only as `'static`.
    pub fn borrowed(value: &impl Serialize) -> Reply<T> {
        Ok(Self::new("application/json", serde_json::to_vec(value).map_err(Refusal::internal)?))
    }

    pub fn status(self, status: StatusCode) -> Self {
        Self { status, ..self }
    }

    /// Names the revision that the reply describes, as its `ETag`.
    pub fn revision(self, revision: impl Display) -> Self {
        self.header(header::ETAG, &format!("\"{revision}\""))
    }

    fn header(mut self, name: HeaderName, value: &str) -> Self {
        self.headers.extend(HeaderValue::try_from(value).ok().map(|value| (name, value)));
        self
    }
}

impl<F> Answer<Download<F>> {
    pub fn download(name: &str, media_type: &str, bytes: impl Into<Bytes>) -> Self {
        let plain = name.replace(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c), "_");
        Self::new(media_type, bytes)
            .header(header::CONTENT_DISPOSITION, &format!("attachment; filename=\"{plain}\""))
            .header(header::CONTENT_SECURITY_POLICY, "default-src 'none'; style-src 'unsafe-inline'; sandbox")
    }
}

impl<T> Clone for Answer<T> {
    fn clone(&self) -> Self {
        Self { headers: self.headers.clone(), body: self.body.clone(), ..*self }
    }
}

impl<T> IntoResponse for Answer<T> {
    fn into_response(self) -> Response {
        (self.status, self.headers, self.body).into_response()
    }
}
