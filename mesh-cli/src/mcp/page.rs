//! Keeping a reply short, whatever the size of the world.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

/// A page ends with the row that reaches either limit.
const ROWS: usize = 50;
const BYTES: usize = 6_000;

/// The most characters of a title or a sentence.
const LINE: usize = 400;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    total: usize,
    items: Vec<Box<RawValue>>,
    /// The `offset` that gives the next page.
    #[serde(skip_serializing_if = "Option::is_none")]
    next_offset: Option<usize>,
}

impl Page {
    /// Only the items on the page are made into rows.
    pub fn of<T, Row: Serialize>(
        items: impl IntoIterator<Item = T>,
        offset: usize,
        row: impl Fn(T) -> Row,
    ) -> Self {
        let (mut page, mut bytes) = (Self { total: 0, items: Vec::new(), next_offset: None }, 0);
        for (index, item) in items.into_iter().enumerate() {
            page.total += 1;
            if page.items.len() == ROWS || bytes >= BYTES {
                page.next_offset.get_or_insert(index);
            } else if let Some(Ok(row)) = (index >= offset).then(|| to_raw_value(&row(item))) {
                bytes += row.get().len();
                page.items.push(row);
            }
        }
        page
    }
}

pub fn line(text: impl ToString) -> String {
    clipped(&text.to_string(), LINE)
}

/// The start of a text, and how much is left out.
pub fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}… [cut: {} more characters]", &text[..end], text[end..].chars().count()),
        None => text.into(),
    }
}

/// The first lines of a list that has no later pages, and how many more there are.
pub fn first(lines: impl ExactSizeIterator<Item = impl ToString>, most: usize) -> Vec<String> {
    let more = lines.len().saturating_sub(most);
    lines.take(most).map(line).chain((more > 0).then(|| format!("and {more} more"))).collect()
}
