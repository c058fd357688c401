//! Reading the rooms, and the exits that the lines give them.

use std::ops::Range;

use roxmltree::Node as Element;
use rustc_hash::FxHashMap;

use super::{
    Trizbort,
    lattice::{Frame, Lattice, ROOM},
};
use crate::{
    formats::{
        Cause, Malformation,
        sheet::{Room, Sheet},
        text::{Read, Text},
        ways,
    },
    limits,
};

/// No pixel lies further out, so that no cell is past the limit.
const FURTHEST: f64 = limits::MAX_COORDINATE as f64 * 4.0;

/// An exit that a line asks for.
struct Claim<'a> {
    key: &'static str,
    /// Whether its port is the middle one of its side, which wins over those beside it.
    exact: bool,
    target: &'a str,
    at: usize,
}

pub(super) fn read(sheet: &mut Sheet<'_>) -> Read<Trizbort> {
    let text = sheet.text;
    let xml = text.body().trim_start();
    let offset = text.span(xml).start;
    check_depth(text, xml)?;
    let document = roxmltree::Document::parse(xml).map_err(|error| {
        let place = error.pos();
        let line = xml.split_inclusive('\n').take(place.row as usize - 1).map(str::len).sum::<usize>();
        let column = xml[line..].chars().take(place.col as usize - 1).map(char::len_utf8).sum::<usize>();
        let is_at_end =
            matches!(error, roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode);
        let at = offset + if is_at_end { xml.trim_end().len() } else { line + column };
        text.malformed(at, Malformation::Syntax, error.to_string().replace(&format!(" at {place}"), ""))
    })?;
    if !document.root_element().has_tag_name("trizbort") {
        return Err(text.unexpected(offset + document.root_element().range().start, "<trizbort>"));
    }
    let maps = document.root_element().children().filter(|child| child.has_tag_name("map"));
    let elements =
        |name| maps.clone().flat_map(|map| map.children()).filter(move |child| child.has_tag_name(name));
    let mut claims = FxHashMap::<&str, Vec<Claim<'_>>>::default();
    claims.extend(elements("room").filter_map(|room| Some((room.attribute("id")?, Vec::new()))));
    elements("line").for_each(|line| claim(sheet, line, offset, &mut claims));

    let (mut map, mut codes) = (Trizbort { frames: Vec::new(), spans: Vec::new() }, Vec::new());
    for element in elements("room") {
        let at = offset + element.range().start;
        let code = element
            .attribute("id")
            .filter(|id| !id.is_empty())
            .ok_or_else(|| text.error(at, Cause::Missing("id")))?;
        let mut room = sheet.room(code, at);
        room.describe("label", element.attribute("name").unwrap_or_default());
        room.source.description = element.attribute("description").unwrap_or_default().to_owned();
        room.source.zone = element.attribute("region").filter(|region| *region != "NoRegion").map(Into::into);
        exits(sheet, &mut room, claims.remove(code).unwrap_or_default());
        let (frame, spans) = frame(text, element, offset)?;
        if sheet.add(room)? {
            map.frames.push(frame);
            map.spans.push(spans);
            codes.push(code);
        }
        if matches!(element.attribute("isStartRoom"), Some("yes" | "true")) {
            sheet.builder.settings_mut().hub.get_or_insert(code.into());
        }
    }
    let lattice = Lattice::of(&map.frames);
    codes
        .into_iter()
        .zip(&map.frames)
        .for_each(|(code, frame)| sheet.builder.place(code, lattice.cell(*frame)));
    Ok(map)
}

/// The XML parser recurses once for each open element.
fn check_depth(text: &Text, xml: &str) -> Read<()> {
    let (mut depth, mut rest) = (0_usize, xml);
    while let Some((_, tag)) = rest.split_once('<') {
        let skipped = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")]
            .into_iter()
            .find(|(open, _)| tag.starts_with(open));
        if let Some((_, close)) = skipped {
            rest = tag.split_once(close).map_or("", |(_, rest)| rest);
            continue;
        }
        let mut quote = None;
        let end = tag.find(|c| {
            quote =
                if quote == Some(c) { None } else { quote.or(Some(c).filter(|c| matches!(c, '"' | '\''))) };
            quote.is_none() && c == '>'
        });
        let (inside, after) = tag.split_at(end.unwrap_or(tag.len()));
        depth = if inside.starts_with('/') {
            depth.saturating_sub(1)
        } else {
            depth + usize::from(!inside.ends_with('/'))
        };
        if depth > limits::MAX_NESTING / 4 {
            return Err(text.malformed(
                text.span(tag).start,
                Malformation::PastLimit,
                "the elements are nested far deeper than in any map",
            ));
        }
        rest = after;
    }
    Ok(())
}

fn frame(text: &Text, room: Element<'_, '_>, offset: usize) -> Read<(Frame, [Range<usize>; 2])> {
    let number = |name: &'static str| {
        let attribute = room
            .attribute_node(name)
            .ok_or_else(|| text.error(offset + room.range().start, Cause::Missing(name)))?;
        let span = offset + attribute.range_value().start..offset + attribute.range_value().end;
        let value = attribute
            .value()
            .trim()
            .replace(',', ".")
            .parse()
            .ok()
            .filter(|value: &f64| value.abs() <= FURTHEST);
        value
            .map(|value| (value, span.clone()))
            .ok_or_else(|| text.unexpected(span.start, "a number of pixels"))
    };
    let ((x, x_span), (y, y_span)) = (number("x")?, number("y")?);
    let size =
        |name, usual| if room.has_attribute(name) { number(name).map(|(size, _)| size) } else { Ok(usual) };
    Ok((Frame { corner: [x, y], size: [size("w", ROOM[0])?, size("h", ROOM[1])?] }, [x_span, y_span]))
}

fn claim<'a>(
    sheet: &mut Sheet<'_>,
    line: Element<'a, '_>,
    offset: usize,
    claims: &mut FxHashMap<&'a str, Vec<Claim<'a>>>,
) {
    let at = offset + line.range().start;
    let mut vertices = Vec::from_iter(
        line.children().filter(|child| child.has_tag_name("dock") || child.has_tag_name("point")),
    );
    vertices.sort_by_key(|vertex| vertex.attribute("index").and_then(|index| index.parse::<u32>().ok()));
    let dock = |vertex: Option<&Element<'a, '_>>| {
        Some((vertex?.attribute("id")?, vertex?.attribute("port").unwrap_or_default()))
    };
    let Some((start, end)) =
        dock(vertices.first()).zip(dock(vertices.last())).filter(|(start, end)| start != end)
    else {
        return;
    };
    if let Some((id, _)) = [start, end].into_iter().find(|(id, _)| !claims.contains_key(id)) {
        return sheet.warn(at, format_args!("this line ends at {id}, which is no room, so it gives no exit"));
    }
    let ends = [(start, end.0, "startText"), (end, start.0, "endText")];
    for ((id, port), target, caption) in
        ends.into_iter().take(if line.attribute("flow") == Some("oneWay") { 1 } else { 2 })
    {
        let caption = line.attribute(caption).unwrap_or_default().trim();
        let named =
            ["U", "D", "IN", "OUT"].into_iter().find(|key| ways::word(key).eq_ignore_ascii_case(caption));
        let (side, exact) =
            if named.is_none() && port.len() == 3 { (port.get(..1), false) } else { (Some(port), true) };
        match named.or_else(|| ways::of_word(side?)).or((port == "ctr").then_some("portal")) {
            Some(key) => claims.entry(id).or_default().push(Claim { key, exact, target, at }),
            None => sheet.warn(at, format_args!("{port:?} is no port, so this line gives room {id} no exit")),
        }
    }
}

fn exits(sheet: &mut Sheet<'_>, room: &mut Room, mut claims: Vec<Claim<'_>>) {
    claims.sort_by_key(|claim| !claim.exact);
    let mut targets = FxHashMap::default();
    for Claim { key, target, at, .. } in claims {
        match *targets.entry(key).or_insert(target) {
            _ if !room.has_exit(key) => _ = sheet.exit(room, key, Some(target), at),
            same if same == target => {}
            other => {
                let (code, word) = (&room.record.code, ways::word(key));
                sheet.warn(at, format_args!("room {code} already leads {word} to {other}, so this line's exit to {target} is left out"));
            }
        }
    }
}
