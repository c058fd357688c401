//! Ranvier's parser lets a quoted text or a `[list]` go on at any indentation, which YAML forbids. Blanks that open
//! such a line mean nothing, so a strict parser is given more of them.

/// Deeper than any key in a list of rooms.
pub(super) const PADDING: usize = 32;

/// The offset of each line that starts inside quotes or brackets. There are none if a quote takes in an item of a
/// list, because then it has more likely lost its end.
pub(super) fn continuations(yaml: &str) -> Vec<usize> {
    let (mut found, mut flow, mut offset) = (Vec::new(), Flow::default(), 0);
    // The column of the key whose unquoted text may go on below, where quotes and brackets are only characters.
    let mut text_of = None;
    for line in yaml.split_inclusive(['\n', '\r']) {
        let (start, content) = (offset, line.trim());
        offset += line.len();
        let indent = line.len() - line.trim_start().len();
        if content.is_empty() || text_of.is_some_and(|column| indent > column) {
            continue;
        }
        text_of = None;
        if flow.is_open() {
            if content.starts_with("- ") && content.contains(": ") {
                return Vec::new();
            }
            found.push(start);
            flow.scan(content);
            continue;
        }
        let entry = line.trim_start_matches([' ', '-']);
        let value = match entry.split_once(": ") {
            Some((_, value)) if !entry.starts_with(['"', '\'', '[', '{', '#']) => value.trim(),
            _ => entry.trim(),
        };
        if value.starts_with(['"', '\'', '[', '{']) {
            flow.scan(value);
        } else if !value.is_empty() && !value.starts_with(['#', '&']) && !value.ends_with(':') {
            text_of = Some(line.len() - entry.len());
        }
    }
    found
}

#[derive(Default)]
struct Flow {
    quote: Option<char>,
    brackets: usize,
}

impl Flow {
    fn is_open(&self) -> bool {
        self.quote.is_some() || self.brackets > 0
    }

    fn scan(&mut self, line: &str) {
        let (mut characters, mut before) = (line.chars(), ' ');
        while let Some(c) = characters.next() {
            match (self.quote, c) {
                (Some('"'), '\\') => _ = characters.next(),
                (Some(quote), _) if c == quote => self.quote = None,
                (None, '"' | '\'') if !before.is_alphanumeric() => self.quote = Some(c),
                (None, '[' | '{') => self.brackets += 1,
                (None, ']' | '}') => self.brackets = self.brackets.saturating_sub(1),
                (None, '#') if before == ' ' => return,
                _ => {}
            }
            before = c;
        }
    }
}
