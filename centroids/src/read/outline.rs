//! JSON with its objects cut out.
//!
//! Nearly all of a map is coordinates, which hold no brace and no quote. Looking for those alone finds the
//! features many times as fast as a parser can skip them.

use memchr::{memchr2, memchr3};
use serde::de::IgnoredAny;
use serde_json::Value;

pub(super) struct Outline<'a> {
    /// The text, with `{"":N}` in place of the object N.
    rest: String,
    objects: Vec<&'a str>,
}

impl<'a> Outline<'a> {
    /// Cuts out the objects that lie in `level` others. If the text is no JSON, then neither is some piece.
    pub fn of(text: &'a str, level: usize) -> Self {
        let (mut rest, mut objects) = (String::new(), Vec::new());
        let (mut depth, mut start, mut copied) = (0_usize, 0, 0);
        for (at, brace) in braces(text.as_bytes()) {
            if brace == b'{' {
                start = if depth == level { at } else { start };
                depth += 1;
            } else if let Some(outer) = depth.checked_sub(1) {
                depth = outer;
                if depth == level {
                    rest.extend([&text[copied..start], "{\"\":", &objects.len().to_string(), "}"]);
                    objects.push(&text[start..=at]);
                    copied = at + 1;
                }
            }
        }
        rest.push_str(&text[copied..]);
        Self { rest, objects }
    }

    /// The values of the text, with a stand-in for each object that was cut out.
    pub fn values(&self) -> impl Iterator<Item = serde_json::Result<Value>> {
        serde_json::Deserializer::from_str(&self.rest).into_iter()
    }

    /// The text of the object that a value stands in for.
    pub fn object(&self, stand_in: &Value) -> Option<&'a str> {
        self.objects.get(number(stand_in)?).copied()
    }

    /// Checks that the objects other than these, which nothing will read, are JSON.
    pub fn check_others(&self, stand_ins: &[Value]) -> Result<(), (&'a str, serde_json::Error)> {
        let mut others = self.objects.clone();
        stand_ins.iter().filter_map(number).for_each(|number| others[number] = "{}");
        let check = |text| serde_json::from_str(text).map(|IgnoredAny| ()).map_err(|error| (text, error));
        others.into_iter().try_for_each(check)
    }
}

fn number(stand_in: &Value) -> Option<usize> {
    stand_in[""].as_u64()?.try_into().ok()
}

/// The braces that are not in a string, with their offsets.
fn braces(text: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            at += memchr3(b'{', b'}', b'"', text.get(at..)?)? + 1;
            if text[at - 1] != b'"' {
                return Some((at - 1, text[at - 1]));
            }
            loop {
                at += memchr2(b'"', b'\\', text.get(at..)?)? + 1;
                if text[at - 1] == b'"' {
                    break;
                }
                at += 1;
            }
        }
    })
}
