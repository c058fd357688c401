//! A zone's name and its range of room numbers.

use super::cursor::is_number;
use crate::{Zone, formats::text::Text};

/// A heading ends within this many lines.
const LONGEST: usize = 40;

/// From a `.zon` file: its number, perhaps its builders, its name, and a line that has its top room or its range.
pub fn zon_heading(text: &Text) -> Zone {
    let mut lines = lines(text.body()).filter(|line| !line.starts_with('*'));
    let number = lines.next().and_then(|line| line.strip_prefix('#')?.trim().parse::<u32>().ok());
    let (mut name, mut numbers) = ("", Vec::new());
    for line in lines {
        match line.split_once('~') {
            Some((text, "")) if numbers.is_empty() => name = text,
            None if line.starts_with(|c: char| c.is_ascii_digit())
                && line.split_whitespace().take(3).all(is_number) =>
            {
                numbers = line.split_whitespace().map_while(|word| word.parse::<u32>().ok()).collect();
            }
            _ if numbers.is_empty() => {}
            _ => break,
        }
    }
    let numbers = match numbers[..] {
        [first, last, _, _, ..] if first <= last => Some([first, last]),
        [last, ..] => number.and_then(|number| number.checked_mul(100)).map(|first| [first, last]),
        [] => None,
    };
    zone(name, numbers)
}

/// From the first section of an `.are` file, in the form of Merc, ROM, ACK or SMAUG, or of their online builders.
pub fn area_heading(text: &Text) -> Zone {
    let start = ["#AREA", "#FUSSAREA"].into_iter().filter_map(|heading| text.body().find(heading)).min();
    let mut lines = lines(start.map_or("", |start| &text.body()[start..]));
    let first =
        lines.next().and_then(|line| line.split_once(char::is_whitespace)).map(|(_, rest)| rest.trim());
    let lines = Vec::from_iter(
        first.into_iter().chain(lines.take_while(|line| !line.starts_with('#') || *line == "#AREADATA")),
    );
    let keyed = |key: &str| {
        let mut fields = lines.iter().filter_map(|line| line.split_once(char::is_whitespace));
        fields.find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value.trim())
    };
    let range = |line: &str| match Vec::from_iter(line.split_whitespace().map(str::parse))[..] {
        [Ok(first), Ok(last)] => Some([first, last]),
        _ => None,
    };
    let named =
        keyed("Name").or(lines.iter().copied().find(|line| line.ends_with('~') && !line.ends_with(".are~")));
    // Merc puts the levels before the name, as in `{ 5 20} Builder  Name`.
    let name = named.unwrap_or_default().trim_end_matches('~');
    let name = name
        .strip_prefix(['{', '['])
        .and_then(|rest| rest.split_once(['}', ']']))
        .map_or(name, |(_, rest)| rest.trim().split_once(char::is_whitespace).map_or(rest, |(_, name)| name));
    zone(
        name,
        keyed("VNUMs").or(keyed("V")).and_then(range).or_else(|| lines.iter().find_map(|line| range(line))),
    )
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    crate::formats::recognise::lines(text).take(LONGEST)
}

fn zone(name: &str, numbers: Option<[u32; 2]>) -> Zone {
    Zone {
        name: without_colours(name).trim().into(),
        numbers: numbers.filter(|[first, last]| first < last),
        has_resets: true,
        ..Zone::default()
    }
}

/// ACK writes a colour as `@@r`, tbaMUD as `@r`, ROM as `{r` and SMAUG as `&r`.
fn without_colours(name: &str) -> String {
    let (mut plain, name) = (String::new(), name.replace("@@", "@"));
    let mut characters = name.chars().peekable();
    while let Some(c) = characters.next() {
        if !"@{&".contains(c) || characters.next_if(char::is_ascii_alphabetic).is_none() {
            plain.push(c);
        }
    }
    plain
}
