//! Printing keys and values as the file spells its own.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use super::{
    Script, UNRESOLVED,
    lexer::is_word,
    literal::{Kind, Member, Object},
};
use crate::{Code, Json, NodeRecord, Rules, Side, formats::text::Text};

/// Keys with their new values as code. A key without a value goes.
pub(super) type Updates = Vec<(String, Option<String>)>;

/// How the file spells what it holds.
pub(super) struct Habit {
    quote: char,
    colon: &'static str,
    quoted_keys: bool,
    numeric_codes: bool,
    sides: [String; 4],
    /// Whether characters beyond ASCII must be escaped.
    ascii: bool,
    rules: Rules,
}

impl Habit {
    pub fn of(script: &Script, text: &Text, rules: &Rules) -> Self {
        let members =
            script.nodes.members.iter().filter_map(|node| node.value.object()).flat_map(|node| &node.members);
        let is_side = |member: &&Member| member.key.as_deref().and_then(Side::parse).is_some();
        let link = members
            .clone()
            .filter(is_side)
            .find(|link| matches!(link.value.kind, Kind::Text(_) | Kind::Number(_)));
        let sample = link.or(members.clone().find(|member| member.key.is_some()));
        let lead = sample.map_or("", |member| &text.all[member.start..member.value.span.start]);
        let key = link.and_then(|link| link.key.as_deref()).unwrap_or("N");
        let spell = |side: Side| {
            let word =
                side.word().get(..if key.len() == 1 { 1 } else { side.word().len() }).unwrap_or_default();
            let is_upper = |index: usize| key.as_bytes()[index.min(key.len() - 1)].is_ascii_uppercase();
            word.char_indices()
                .map(|(index, c)| if is_upper(index) { c.to_ascii_uppercase() } else { c })
                .collect()
        };
        Self {
            quote: if sample.is_some_and(|member| text.all[member.value.span.clone()].starts_with('\'')) {
                '\''
            } else {
                '"'
            },
            colon: if lead.ends_with(':') { ":" } else { ": " },
            quoted_keys: lead.starts_with(['"', '\'']),
            numeric_codes: link.is_some_and(|link| matches!(link.value.kind, Kind::Number(_))),
            sides: Side::ALL.map(|side| rules.own_word(side.into()).map_or_else(|| spell(side), Into::into)),
            rules: rules.clone(),
            ascii: !text.encoding.is_unicode(),
        }
    }

    /// The members in which two states of a node differ. A link that goes leaves a null where the node has others.
    pub fn differences(&self, old: &NodeRecord, new: &NodeRecord, object: Option<&Object>) -> Updates {
        let members = object.map_or(&[][..], |object| &object.members);
        let of_side = |side| {
            members.iter().filter(move |member| {
                member.key.as_deref().and_then(|key| self.rules.side(key)) == Some(side)
            })
        };
        let mut updates = Updates::new();
        if old.fields != new.fields {
            let mut seen = FxHashSet::default();
            let keys = new.fields.iter().chain(old.fields.iter()).map(|(key, _)| key);
            let changed =
                keys.filter(|key| old.fields.raw(key) != new.fields.raw(key) && seen.insert(key.clone()));
            updates.extend(
                changed.map(|key| (key.to_string(), new.fields.get(&key).map(|json| self.value(&json)))),
            );
        }
        let has_nulls =
            || Side::ALL.into_iter().flat_map(of_side).any(|link| matches!(link.value.kind, Kind::Nothing));
        for side in
            Side::ALL.into_iter().filter(|side| old.links[*side as usize] != new.links[*side as usize])
        {
            let key = of_side(side).next_back().and_then(|link| link.key.clone());
            let target = new.links[side as usize].as_ref().map(|code| self.code(code));
            updates.push((
                key.unwrap_or_else(|| self.sides[side as usize].clone()),
                target.or_else(|| has_nulls().then(|| "null".into())),
            ));
        }
        if old.unresolved != new.unresolved {
            let waiting = Updates::from_iter(
                new.unresolved.iter().map(|(side, code)| (side.letter().into(), Some(self.code(code)))),
            );
            updates.push((UNRESOLVED.into(), (!waiting.is_empty()).then(|| self.object(waiting))));
        }
        updates
    }

    pub fn object(&self, members: Updates) -> String {
        let members = self.members(&members);
        if members.is_empty() { "{}".into() } else { format!("{{ {} }}", members.join(", ")) }
    }

    /// An object that is spaced like `model`, a line of the same table: `{ r:0, c:1 }` or `{r:0,c:1}`.
    pub fn object_like(&self, members: Updates, model: Option<&str>) -> String {
        let Some(model) = model.filter(|model| model.contains(',') && !model.contains(['\n', '\r'])) else {
            return self.object(members);
        };
        let space = |mark| if model.contains(mark) { " " } else { "" };
        let (pad, comma) = (space("{ "), format!(",{}", space(", ")));
        format!("{{{pad}{}{pad}}}", self.members(&members).join(&comma))
    }

    fn members(&self, members: &Updates) -> Vec<String> {
        members.iter().filter_map(|(key, value)| Some(self.member(key, value.as_ref()?))).collect()
    }

    pub fn member(&self, key: &str, value: &str) -> String {
        let is_name =
            key.starts_with(|c: char| !c.is_ascii_digit()) && key.chars().all(|c| c.is_ascii() && is_word(c));
        match key {
            // As a plain key this would set the object's prototype.
            "__proto__" => format!("[{}]{}{value}", self.string(key), self.colon),
            _ if !self.quoted_keys && (is_name || is_plain_number(key)) => {
                format!("{key}{}{value}", self.colon)
            }
            _ => format!("{}{}{value}", self.string(key), self.colon),
        }
    }

    pub fn code(&self, code: &Code) -> String {
        if self.numeric_codes && is_plain_number(code) { code.to_string() } else { self.string(code) }
    }

    fn value(&self, json: &Json) -> String {
        serde_json::from_str::<String>(json.as_str())
            .map_or_else(|_| self.inert(json.as_str()), |text| self.string(&text))
    }

    fn string(&self, text: &str) -> String {
        let json = Json::from(text);
        let body = self.inert(&json.as_str()[1..json.as_str().len() - 1]);
        if self.quote == '"' {
            format!("\"{body}\"")
        } else {
            format!("'{}'", body.replace("\\\"", "\"").replace('\'', "\\'"))
        }
    }

    /// JSON that cannot end its `<script>`, and that the file's encoding can hold.
    fn inert(&self, json: &str) -> String {
        let mut inert = String::new();
        for c in json.chars() {
            if matches!(c, '<' | '\u{2028}' | '\u{2029}') || self.ascii && !c.is_ascii() {
                c.encode_utf16(&mut [0; 2]).iter().for_each(|unit| _ = write!(inert, "\\u{unit:04x}"));
            } else {
                inert.push(c);
            }
        }
        inert
    }
}

fn is_plain_number(text: &str) -> bool {
    text.parse::<u32>().is_ok_and(|number| number.to_string() == text)
}
