//! Enough of JavaScript's tokens to tell code from comments, strings and regular expressions.

use crate::limits;

/// The words after which a slash opens a regular expression.
const BEFORE_VALUE: [&str; 11] =
    ["return", "typeof", "case", "in", "of", "else", "void", "yield", "await", "throw", "do"];

#[derive(Clone, Copy)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    /// The offset past the last token.
    pub at: usize,
    last: &'a str,
    /// A bit for each open parenthesis, the innermost lowest, that is set if it opens the head of a statement.
    heads: u64,
    /// Whether the last token closed such a head, as in `if (word) /'/.test(word)`.
    after_head: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        Self { text, at, last: "", heads: 0, after_head: false }
    }

    pub fn peek(&self) -> &'a str {
        self.clone().next()
    }

    /// Takes the next token if it is this one.
    pub fn eat(&mut self, token: &str) -> bool {
        let mut ahead = *self;
        let found = ahead.next() == token;
        if found {
            *self = ahead;
        }
        found
    }

    /// A word, a literal or one other character. It is empty at the end of the text.
    pub fn next(&mut self) -> &'a str {
        self.token(0)
    }

    fn token(&mut self, depth: usize) -> &'a str {
        self.skip_blanks();
        let (start, rest) = (self.at, &self.text[self.at..]);
        self.at += match rest.chars().next() {
            None => 0,
            Some('"' | '\'') => quoted(rest).unwrap_or(1),
            Some('`') if depth < limits::MAX_NESTING => self.template(depth) - start,
            Some('/') if self.expects_value() => quoted(rest).unwrap_or(1),
            Some(first) if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            Some(other) => other.len_utf8(),
        };
        let token = &self.text[start..self.at];
        self.after_head = token == ")" && self.heads & 1 == 1;
        match token {
            "(" => self.heads = self.heads << 1 | u64::from(matches!(self.last, "if" | "for" | "while")),
            ")" => self.heads >>= 1,
            _ => {}
        }
        self.last = token;
        token
    }

    fn skip_blanks(&mut self) {
        loop {
            let rest =
                self.text[self.at..].trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            self.at = self.text.len() - rest.len();
            self.at += match rest.as_bytes() {
                [b'/', b'/', ..] => rest.find(['\n', '\r']).unwrap_or(rest.len()),
                [b'/', b'*', ..] => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
                _ => return,
            };
        }
    }

    fn expects_value(&self) -> bool {
        let before = self.text[..self.at].trim_end();
        let is_operator = self.last.len() <= 1 && "(,=:[!&|?{};+-*%>~^".contains(self.last);
        is_operator && !before.ends_with("++") && !before.ends_with("--")
            || self.after_head
            || BEFORE_VALUE.contains(&self.last)
    }

    /// The offset past the template that opens here.
    fn template(&self, depth: usize) -> usize {
        let bytes = self.text.as_bytes();
        let mut at = self.at + 1;
        loop {
            at = match bytes.get(at..).unwrap_or_default() {
                [] => return bytes.len(),
                [b'`', ..] => return at + 1,
                [b'\\', ..] => at + 2,
                [b'$', b'{', ..] => Self::new(self.text, at + 2).past_brace(depth + 1),
                _ => at + 1,
            };
        }
    }

    fn past_brace(mut self, depth: usize) -> usize {
        let mut open = 1;
        while open > 0 {
            match self.token(depth) {
                "" => break,
                "{" => open += 1,
                "}" => open -= 1,
                _ => {}
            }
        }
        self.at
    }
}

pub(super) fn is_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

/// The length of the string or regular expression that opens the text, if it closes on its line.
fn quoted(text: &str) -> Option<usize> {
    /// No real pattern is longer, and without a limit a line of unclosed ones would take quadratic time.
    const LONGEST_PATTERN: usize = 4096;
    let bytes = text.as_bytes();
    let is_pattern = bytes[0] == b'/';
    let (mut at, mut in_class) = (1, false);
    while !is_pattern || at < LONGEST_PATTERN {
        match bytes.get(at..)? {
            [] | [b'\n' | b'\r', ..] => break,
            [b'\\', b'\r', b'\n', ..] => at += 2,
            [b'\\', ..] => at += 1,
            [bracket @ (b'[' | b']'), ..] if is_pattern => in_class = *bracket == b'[',
            [close, ..] if *close == bytes[0] && !in_class => return Some(at + 1),
            _ => {}
        }
        at += 1;
    }
    None
}

/// The text of a string token. There is none for any other token, or for a template that computes.
pub(super) fn unquote(token: &str) -> Option<String> {
    let quote = token.chars().next().filter(|quote| matches!(quote, '"' | '\'' | '`'))?;
    let mut rest = token[1..].strip_suffix(quote).filter(|body| quote != '`' || !body.contains("${"))?;
    let mut units = Vec::with_capacity(rest.len());
    while let Some((plain, escape)) = rest.split_once('\\') {
        units.extend(plain.encode_utf16());
        let letter = escape.chars().next()?;
        rest = &escape[letter.len_utf8()..];
        let digits = match (letter, rest.strip_prefix('{')) {
            ('u', Some(braced)) => braced.split_once('}'),
            ('u', None) => rest.split_at_checked(4),
            ('x', _) => rest.split_at_checked(2),
            _ => None,
        };
        if let Some((digits, after)) = digits {
            let code = u32::from_str_radix(digits, 16).ok()?;
            match char::from_u32(code) {
                Some(character) => units.extend(&*character.encode_utf16(&mut [0; 2])),
                None => units.push(u16::try_from(code).ok()?),
            }
            rest = after;
        } else if matches!(letter, '\r' | '\n') {
            rest = rest.strip_prefix('\n').filter(|_| letter == '\r').unwrap_or(rest);
        } else {
            let control = "nrtbfv0".find(letter).map(|index| char::from(b"\n\r\t\x08\x0c\x0b\0"[index]));
            units.extend(&*control.unwrap_or(letter).encode_utf16(&mut [0; 2]));
        }
    }
    units.extend(rest.encode_utf16());
    Some(String::from_utf16_lossy(&units))
}
