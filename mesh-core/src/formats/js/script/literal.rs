//! Object literals, with the span of every member. What is no literal is passed over as code.

use std::ops::Range;

use super::lexer::{Lexer, is_word, unquote};
use crate::{
    formats::{
        Cause, Malformation,
        text::{Read, Text},
    },
    limits,
};

#[derive(Debug)]
pub(super) struct Value {
    pub span: Range<usize>,
    pub kind: Kind,
}

#[derive(Debug)]
pub(super) enum Kind {
    /// `null`, and what JSON has no other word for: `undefined`, `NaN` and `Infinity`.
    Nothing,
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    Object(Object),
    /// A function, a name or any other expression.
    Code,
}

#[derive(Debug)]
pub(super) struct Object {
    /// From its opening brace to past its closing one.
    pub span: Range<usize>,
    pub members: Vec<Member>,
}

#[derive(Debug)]
pub(super) struct Member {
    /// There is none for a spread, a method or a computed key.
    pub key: Option<String>,
    pub start: usize,
    pub value: Value,
    /// The offset past its comma.
    pub comma: Option<usize>,
}

impl Object {
    /// Of repeated keys the last holds.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.members.iter().rfind(|member| member.key.as_deref() == Some(key)).map(|member| &member.value)
    }
}

impl Value {
    pub fn object(&self) -> Option<&Object> {
        if let Kind::Object(object) = &self.kind { Some(object) } else { None }
    }

    /// The same as JSON, in which code is null.
    pub fn json(&self) -> String {
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        match &self.kind {
            Kind::Nothing | Kind::Code => "null".into(),
            Kind::Flag(flag) => flag.to_string(),
            Kind::Number(number) => number.to_string(),
            Kind::Text(text) => quoted(text),
            Kind::List(items) => format!("[{}]", Vec::from_iter(items.iter().map(Self::json)).join(",")),
            Kind::Object(object) => {
                let member = |member: &Member| {
                    Some(format!("{}:{}", quoted(member.key.as_ref()?), member.value.json()))
                };
                format!("{{{}}}", Vec::from_iter(object.members.iter().filter_map(member)).join(","))
            }
        }
    }
}

pub(super) struct Parser<'a> {
    pub text: &'a Text,
    pub lexer: Lexer<'a>,
}

impl Parser<'_> {
    /// A literal that starts at the next token, whatever follows it.
    pub fn literal(&mut self, depth: usize) -> Read<Value> {
        let mut ahead = self.lexer;
        let token = ahead.next();
        let start = ahead.at - token.len();
        if depth > limits::MAX_NESTING {
            return Err(self.text.error(start, Cause::TooDeep));
        }
        let before = std::mem::replace(&mut self.lexer, ahead);
        let kind = match token {
            "{" => Kind::Object(self.object(start, depth)?),
            "[" => Kind::List(self.list(depth)?),
            "null" | "undefined" | "NaN" | "Infinity" => Kind::Nothing,
            "true" | "false" => Kind::Flag(token == "true"),
            _ => self.string(token).or_else(|| self.number(start)).unwrap_or_else(|| {
                self.lexer = before;
                Kind::Code
            }),
        };
        Ok(Value { span: start..self.lexer.at.max(start), kind })
    }

    /// Strings that are joined by plus signs are one.
    fn string(&mut self, token: &str) -> Option<Kind> {
        let mut text = unquote(token)?;
        loop {
            let mut ahead = self.lexer;
            let Some(more) = ahead.eat("+").then(|| unquote(ahead.next())).flatten() else {
                return Some(Kind::Text(text));
            };
            text += &more;
            self.lexer = ahead;
        }
    }

    fn number(&mut self, start: usize) -> Option<Kind> {
        let rest = &self.text.all[start..];
        let spelled = &rest[..rest.find(|c| !is_word(c) && !"+-.".contains(c)).unwrap_or(rest.len())];
        let hex = spelled.strip_prefix("0x").and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let digits = Some(spelled.replace('_', "")).filter(|_| !spelled.starts_with('_'));
        let number =
            hex.map(f64::from).or_else(|| digits?.parse().ok()).filter(|number| number.is_finite())?;
        while self.lexer.at < start + spelled.len() && !self.lexer.next().is_empty() {}
        Some(Kind::Number(number))
    }

    /// Everything up to the next comma or closing bracket.
    fn value(&mut self, depth: usize) -> Read<Value> {
        let Value { span, kind } = self.literal(depth + 1)?;
        let next = self.lexer.peek();
        let at = self.text.span(next).start;
        match (matches!(kind, Kind::Code), next) {
            (true, "," | "}" | "]") => Err(self.text.unexpected(at, "a value")),
            (false, "," | "}" | "]") => Ok(Value { span, kind }),
            // Only an operator carries a literal on, so this is a missing comma.
            (false, _)
                if next.starts_with(|c| is_word(c) || "\"'{:".contains(c))
                    && !matches!(next, "in" | "as") =>
            {
                Err(self.text.unexpected(at, "a comma"))
            }
            _ => self.code(span.start),
        }
    }

    fn code(&mut self, start: usize) -> Read<Value> {
        let mut open = 0_usize;
        loop {
            let mut ahead = self.lexer;
            let token = ahead.next();
            let at = ahead.at - token.len();
            match (token, open) {
                ("," | "}" | "]", 0) => {
                    return Ok(Value { span: start..self.lexer.at.max(start), kind: Kind::Code });
                }
                ("", _) | (")" | ";", 0) => {
                    return Err(self.text.unexpected(at, "a comma or a closing bracket"));
                }
                ("\"" | "'", 0) => {
                    return Err(self.text.malformed(
                        at,
                        Malformation::UnclosedText,
                        "this text has no closing quote on its line",
                    ));
                }
                ("(" | "[" | "{", _) => open += 1,
                (")" | "]" | "}", _) => open -= 1,
                _ => {}
            }
            self.lexer = ahead;
        }
    }

    fn list(&mut self, depth: usize) -> Read<Vec<Value>> {
        let mut items = Vec::new();
        while !self.lexer.eat("]") {
            if !self.lexer.eat(",") {
                items.push(self.value(depth)?);
            }
        }
        Ok(items)
    }

    fn object(&mut self, start: usize, depth: usize) -> Read<Object> {
        let mut members = Vec::new();
        while !self.lexer.eat("}") {
            let mut ahead = self.lexer;
            let token = ahead.next();
            let at = ahead.at - token.len();
            if matches!(token, "," | "]" | "") {
                return Err(self.text.unexpected(at, "a key or a closing brace"));
            }
            let key = unquote(token).or_else(|| token.starts_with(is_word).then(|| token.to_owned()));
            let key = key.filter(|_| ahead.eat(":"));
            let value = if key.is_some() {
                self.lexer = ahead;
                self.value(depth)?
            } else {
                self.code(at)?
            };
            let comma = self.lexer.eat(",").then_some(self.lexer.at);
            members.push(Member { key, start: at, value, comma });
        }
        Ok(Object { span: start..self.lexer.at, members })
    }
}
