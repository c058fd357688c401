//! What each heading means.

use std::collections::BTreeMap;

use crate::formats::spreadsheet::unguard;
use crate::{Code, Direction, formats::ways};

/// The headings of the column of codes, best first.
const CODES: [&str; 13] = [
    "code",
    "id",
    "vnum",
    "roomid",
    "roomcode",
    "roomnumber",
    "nodeid",
    "key",
    "number",
    "room",
    "node",
    "name",
    "location",
];

/// The headings of the column of titles, best first.
const LABELS: [&str; 5] = ["label", "title", "roomname", "name", "room"];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Column {
    Code,
    Exit(&'static str),
    /// Rows grow southward, and a `y` either way.
    Row {
        northward: bool,
    },
    Col,
    Level,
    Field(Code),
    /// It has no heading, and is kept as it is.
    Blank,
}

/// The headings, with a world's own words for directions replaced.
pub(super) fn in_english(headings: &[String], directions: &BTreeMap<String, Direction>) -> Vec<String> {
    headings
        .iter()
        .map(|heading| directions.get(heading.trim()).map_or(heading.as_str(), |way| way.word()).into())
        .collect()
}

/// The meaning of each heading, unless none of them is that of the codes.
pub(super) fn of(headings: &[String]) -> Option<Vec<Column>> {
    let plain = Vec::from_iter(
        headings.iter().map(|heading| heading.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")),
    );
    let find = |names: &[&str], taken| {
        names
            .iter()
            .find_map(|name| (0..plain.len()).find(|index| plain[*index] == *name && Some(*index) != taken))
    };
    let code = find(&CODES, None)?;
    let label = find(&LABELS, Some(code));
    let has_rows = find(&["r", "row"], None).is_some();
    let column = |(index, heading): (usize, &String)| match (plain[index].as_str(), ways::of_column(heading))
    {
        _ if index == code => Column::Code,
        _ if Some(index) == label => Column::Field("label".into()),
        (_, Some(key)) => Column::Exit(key),
        ("r" | "row", _) => Column::Row { northward: false },
        ("c" | "col" | "column", _) => Column::Col,
        ("y", _) if !has_rows => Column::Row { northward: false },
        ("x", _) if !has_rows => Column::Col,
        ("z", _) => Column::Level,
        ("terrain", _) if find(&["name"], label).is_none_or(|name| name == code) => {
            Column::Field("name".into())
        }
        _ if heading.trim().is_empty() => Column::Blank,
        _ => Column::Field(unguard(heading).into()),
    };
    Some(headings.iter().enumerate().map(column).collect())
}

impl Column {
    pub fn heading(&self) -> &str {
        match self {
            Self::Code => "code",
            Self::Exit(key) => key,
            Self::Row { .. } => "r",
            Self::Col => "c",
            Self::Level => "z",
            Self::Field(key) if *key == "name" => "terrain",
            Self::Field(key) => key,
            Self::Blank => "",
        }
    }
}
