//! Users' text, written so that Evennia shows it and does nothing else with it.

use crate::Node;

/// The most characters that Evennia's database holds of a name.
const LONGEST_NAME: usize = 255;

/// One line with its markup disarmed, and with spaces for control characters.
fn literal(line: &str) -> String {
    let (mut text, last_bracket) = (String::new(), line.rfind('('));
    for (at, letter) in line.char_indices() {
        let rest = &line[at + letter.len_utf8()..];
        match letter {
            // Links, which run a command when they are clicked, are found after `||` has become `|` again.
            '|' if ["lc", "lu", "lt", "le"].iter().any(|tag| rest.starts_with(tag)) => text.push('¦'),
            '|' | '{' => text.extend([letter; 2]),
            // A game may run `$name()` in all that it sends. `|n` spoils the name, and shows as nothing.
            '$' if last_bracket.is_some_and(|bracket| bracket > at) => text += "$|n",
            '\u{2028}' | '\u{2029}' => text.push(' '),
            _ if letter.is_control() => text.push(' '),
            _ => text.push(letter),
        }
    }
    text
}

/// On one line, with `|/` for each line break.
pub(super) fn description(text: &str) -> String {
    Vec::from_iter(text.lines().map(|line| literal(line.trim_end()))).join("|/")
}

/// A node's label, or else its code.
pub(super) fn title(node: &Node) -> String {
    let label = node.label();
    let is_blank = |letter: char| letter.is_whitespace() || letter.is_control();
    let named = [&*label, node.code()].map(|text| text.trim_matches(is_blank));
    let named = named.into_iter().find(|text| !text.is_empty()).unwrap_or("Room");
    let mut text = String::from_iter(named.chars().take(LONGEST_NAME));
    // A cut after escaping could leave half of an escape.
    while literal(&text).chars().count() > LONGEST_NAME {
        text.pop();
    }
    literal(text.trim_end())
}

/// Whether `@dig` takes all of this as a name. It has no escape for the signs that start an exit, another room, an
/// alias, a typeclass or an attribute.
pub(super) fn is_plain(title: &str) -> bool {
    !title.contains(['=', ',', ';', ':', '/'])
}

/// A string literal in which all is a numeric escape but letters, digits and a few harmless signs.
pub(super) fn python_string(text: &str) -> String {
    let spelled = |letter: char| match u32::from(letter) {
        _ if letter.is_alphanumeric() || " ,.:'-".contains(letter) => letter.to_string(),
        number @ ..=0xff => format!("\\x{number:02x}"),
        number => format!("\\U{number:08x}"),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(spelled)))
}
