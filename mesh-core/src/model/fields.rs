//! The game's own data, held as the JSON text that it came as.

use std::{borrow::Cow, fmt, sync::Arc};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _, ser::Error as _};
use serde_json::value::RawValue;

use super::JsonError;

/// One JSON value, as text.
#[derive(Clone, PartialEq, Eq)]
pub struct Json(Box<str>);

impl Json {
    /// Takes JSON text, which keeps its spelling.
    ///
    /// # Errors
    /// If the text is not one JSON value.
    pub fn parse(text: &str) -> Result<Self, JsonError> {
        serde_json::from_str::<&RawValue>(text).map(|raw| Self(raw.get().into())).map_err(JsonError)
    }

    /// A node's code: as a number if that is wanted and reads the same, and otherwise as a string.
    pub(crate) fn code(code: &str, as_number: bool) -> Self {
        let number = code.parse::<i64>().ok().filter(|number| as_number && code == number.to_string());
        number.map_or_else(|| code.into(), Self::from)
    }

    /// The JSON text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Json {
    /// A JSON string that holds `text`.
    fn from(text: &str) -> Self {
        Self(serde_json::Value::from(text).to_string().into())
    }
}

impl From<String> for Json {
    /// A JSON string that holds `text`.
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<bool> for Json {
    fn from(value: bool) -> Self {
        Self(value.to_string().into())
    }
}

impl From<i64> for Json {
    fn from(value: i64) -> Self {
        Self(value.to_string().into())
    }
}

/// The fields of a node or a quest, in their order: the members of one JSON object.
#[derive(Clone, Default, Eq)]
pub struct Fields(Option<Arc<str>>);

impl Fields {
    /// Takes valid members without their braces, as in `"a":1,"b":[2]`.
    pub(crate) fn from_members(members: &str) -> Self {
        Self((!members.is_empty()).then(|| members.into()))
    }

    /// Takes the text of a JSON object.
    ///
    /// # Errors
    /// If the text is not a JSON object.
    pub fn parse(object: &str) -> Result<Self, JsonError> {
        let raw = serde_json::from_str::<&RawValue>(object).map_err(JsonError)?.get();
        let members = raw.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        members
            .map(|members| Self::from_members(members.trim()))
            .ok_or_else(|| JsonError(serde::de::Error::custom("expected an object")))
    }

    fn members(&self) -> &str {
        self.0.as_deref().unwrap_or_default()
    }

    /// Each key with the JSON text of its value.
    pub fn iter(&self) -> impl Iterator<Item = (Cow<'_, str>, &str)> {
        let mut rest = self.members();
        std::iter::from_fn(move || {
            let key = take_until(&mut rest, b':')?;
            Some((as_text(key)?, take_until(&mut rest, b',')?))
        })
    }

    /// The JSON text of a field. If the key is repeated the last wins, as in JavaScript.
    pub fn raw(&self, key: &str) -> Option<&str> {
        self.iter().filter(|(name, _)| name == key).last().map(|(_, value)| value)
    }

    /// The value of a field.
    pub fn get(&self, key: &str) -> Option<Json> {
        self.raw(key).map(|raw| Json(raw.into()))
    }

    /// A field that is a string, or the digits of one that is a number.
    pub fn text(&self, key: &str) -> Option<Cow<'_, str>> {
        as_text(self.raw(key)?)
    }

    /// Whether a field is there and truthy.
    pub fn flag(&self, key: &str) -> bool {
        self.raw(key).is_some_and(is_truthy)
    }

    /// These fields with one set in its place, added at the end, or with `None` removed.
    #[must_use]
    pub fn with(&self, key: &str, value: Option<&Json>) -> Self {
        let value = value.map(Json::as_str);
        let kept = self
            .iter()
            .filter_map(|(name, old)| if name == key { Some((name, value?)) } else { Some((name, old)) });
        let added = value.filter(|_| self.raw(key).is_none()).map(|value| (key.into(), value));
        Self::join(kept.chain(added))
    }

    /// These fields, after those of `first` that they lack.
    #[doc(hidden)]
    #[must_use]
    pub fn after(&self, first: &Self) -> Self {
        Self::join(first.iter().filter(|(key, _)| self.raw(key).is_none()).chain(self.iter()))
    }

    pub(super) fn join<'a>(members: impl Iterator<Item = (Cow<'a, str>, &'a str)>) -> Self {
        let mut text = Vec::with_capacity(256);
        for (key, value) in members {
            if !text.is_empty() {
                text.push(b',');
            }
            // Writing a string to memory cannot fail.
            let _ = serde_json::to_writer(&mut text, &key);
            text.push(b':');
            text.extend_from_slice(value.as_bytes());
        }
        Self::from_members(str::from_utf8(&text).unwrap_or_default())
    }
}

/// The spacing between members makes no difference.
impl PartialEq for Fields {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 || self.iter().eq(other.iter())
    }
}

impl<'a> FromIterator<(&'a str, &'a Json)> for Fields {
    fn from_iter<I: IntoIterator<Item = (&'a str, &'a Json)>>(members: I) -> Self {
        Self::join(members.into_iter().map(|(key, value)| (key.into(), value.as_str())))
    }
}

pub(super) fn is_truthy(raw: &str) -> bool {
    !matches!(raw, "false" | "null" | "0" | "\"\"" | "[]" | "{}")
}

/// The content of a JSON string, or the digits of a JSON number. `7.0` is `7`, as it is to JavaScript.
pub(crate) fn as_text(raw: &str) -> Option<Cow<'_, str>> {
    match raw.as_bytes().first()? {
        b'"' if raw.contains('\\') => serde_json::from_str(raw).ok().map(Cow::Owned),
        b'"' => raw.get(1..raw.len() - 1).map(Cow::Borrowed),
        b'-' | b'0'..=b'9' => Some(raw.strip_suffix(".0").unwrap_or(raw).into()),
        _ => None,
    }
}

/// Cuts valid JSON at the first `stop` that is outside every string and bracket.
fn take_until<'a>(rest: &mut &'a str, stop: u8) -> Option<&'a str> {
    let bytes = rest.as_bytes();
    let (mut at, mut depth) = (0, 0);
    while at < bytes.len() && (depth > 0 || bytes[at] != stop) {
        match bytes[at] {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth -= 1,
            b'"' => {
                at += 1;
                loop {
                    at += memchr::memchr2(b'"', b'\\', bytes.get(at..)?)?;
                    if bytes[at] == b'"' {
                        break;
                    }
                    at += 2;
                }
            }
            _ => {}
        }
        at += 1;
    }
    let piece = rest.get(..at)?.trim_ascii();
    *rest = rest.get(at + 1..).unwrap_or_default();
    (!piece.is_empty()).then_some(piece)
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Display for Fields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{}}}", self.members())
    }
}

/// Both types are JSON text: they show as it, and serialize as the value that it spells.
macro_rules! json_text {
    ($name:ident) => {
        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                RawValue::from_string(self.to_string()).map_err(S::Error::custom)?.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::parse(Box::<RawValue>::deserialize(deserializer)?.get()).map_err(D::Error::custom)
            }
        }
    };
}

json_text!(Json);
json_text!(Fields);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn punctuation_inside_strings_and_brackets_does_not_split_a_field() {
        let fields = Fields::parse(r#"{ "a:,\"": "x,\\", "b": {"c": [1, "]"]}, "n": 1.50 }"#).unwrap();
        let all: Vec<_> = fields.iter().collect();
        assert_eq!(
            all,
            [("a:,\"".into(), r#""x,\\""#), ("b".into(), r#"{"c": [1, "]"]}"#), ("n".into(), "1.50")]
        );
    }

    #[test]
    fn setting_a_field_keeps_its_position() {
        let fields = Fields::parse(r#"{"a":1,"b":2}"#).unwrap();
        assert_eq!(fields.with("a", Some(&"x".into())).to_string(), r#"{"a":"x","b":2}"#);
        assert_eq!(fields.with("c", Some(&true.into())).to_string(), r#"{"a":1,"b":2,"c":true}"#);
        assert_eq!(fields.with("a", None).to_string(), r#"{"b":2}"#);
    }
}
