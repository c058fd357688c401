//! Reading the rooms, and the exits that the lines give them.

use roxmltree::Node as Element;
use rustc_hash::FxHashMap;

use super::{
    Trizbort,
    lattice::{Frame, Lattice, ROOM},
    line::Line,
    xml,
};
use crate::{
    ExitDetail, Side, Zone,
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
    detail: ExitDetail,
}

pub(super) fn read(sheet: &mut Sheet<'_>) -> Read<Trizbort> {
    let text = sheet.text;
    let source = text.body().trim_start();
    let offset = text.span(source).start;
    check_depth(text, source)?;
    let document = roxmltree::Document::parse(source).map_err(|error| {
        let place = error.pos();
        let line = source.split_inclusive('\n').take(place.row as usize - 1).map(str::len).sum::<usize>();
        let column = source[line..].chars().take(place.col as usize - 1).map(char::len_utf8).sum::<usize>();
        let is_at_end =
            matches!(error, roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode);
        let at = offset + if is_at_end { source.trim_end().len() } else { line + column };
        text.malformed(at, Malformation::Syntax, error.to_string().replace(&format!(" at {place}"), ""))
    })?;
    if !document.root_element().has_tag_name("trizbort") {
        return Err(text.unexpected(offset + document.root_element().range().start, "<trizbort>"));
    }
    let elements = |name| xml::elements(&document).filter(move |child| child.has_tag_name(name));
    sheet.builder.reserve_numbers(
        elements("line").filter_map(|line| line.attribute("id")?.parse().ok()).max().unwrap_or(0),
    );
    let mut claims = FxHashMap::<&str, Vec<Claim<'_>>>::default();
    claims.extend(elements("room").filter_map(|room| Some((room.attribute("id")?, Vec::new()))));
    let lines = Vec::from_iter(elements("line").filter_map(Line::of));
    lines.iter().for_each(|line| claim(sheet, line, offset, &mut claims));

    let (mut map, mut codes) = (Trizbort { frames: Vec::new() }, Vec::new());
    for element in elements("room") {
        let at = offset + element.range().start;
        let code = element
            .attribute("id")
            .filter(|id| !id.is_empty())
            .ok_or_else(|| text.error(at, Cause::Missing("id")))?;
        let mut room = sheet.room(code, at);
        room.describe("label", element.attribute("name").unwrap_or_default());
        room.narrate(element.attribute("description").unwrap_or_default().into());
        room.source.zone = element.attribute("region").filter(|region| *region != "NoRegion").map(Into::into);
        if let Some(region) = &room.source.zone
            && sheet.builder.zones_mut().iter().all(|zone| zone.id != *region)
        {
            sheet.builder.zones_mut().push(Zone::named(region));
        }
        exits(sheet, &mut room, claims.remove(code).unwrap_or_default());
        let frame = frame(text, element, offset)?;
        if sheet.add(room)? {
            map.frames.push(frame);
            codes.push(code);
        }
        if xml::is_yes(element, "isStartRoom") {
            sheet.builder.settings_mut().hub.get_or_insert(code.into());
        }
    }
    let lattice = Lattice::of(&map.frames);
    let cells =
        FxHashMap::from_iter(codes.into_iter().zip(map.frames.iter().map(|frame| lattice.cell(*frame))));
    for code in elements("room").filter_map(|room| room.attribute("id")) {
        sheet.builder.place(code, cells[code]);
    }
    for line in lines.iter().filter(|line| line.vertices.len() > 2) {
        let bends = || {
            let (side, corners) =
                (Side::parse(line.key(0, &sheet.origin.directions)?.0)?, line.corners(&lattice)?);
            let [from, to] = line.ends.map(|(room, _)| cells.get(room).copied());
            ways::is_square(from?, side, &corners, to?).then_some((
                sheet.builder.id(line.ends[0].0)?,
                side,
                corners,
            ))
        };
        if let Some((id, side, corners)) = bends() {
            sheet.builder.set_bends(id, side, corners);
        }
    }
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

fn frame(text: &Text, room: Element<'_, '_>, offset: usize) -> Read<Frame> {
    let number = |name: &'static str| {
        let attribute = room
            .attribute_node(name)
            .ok_or_else(|| text.error(offset + room.range().start, Cause::Missing(name)))?;
        let value = attribute
            .value()
            .trim()
            .replace(',', ".")
            .parse()
            .ok()
            .filter(|value: &f64| value.abs() <= FURTHEST);
        value.ok_or_else(|| text.unexpected(offset + attribute.range_value().start, "a number of pixels"))
    };
    let size = |name, usual| if room.has_attribute(name) { number(name) } else { Ok(usual) };
    Ok(Frame { corner: [number("x")?, number("y")?], size: [size("w", ROOM[0])?, size("h", ROOM[1])?] })
}

fn claim<'a>(
    sheet: &mut Sheet<'_>,
    line: &Line<'a, '_>,
    offset: usize,
    claims: &mut FxHashMap<&'a str, Vec<Claim<'a>>>,
) {
    let at = offset + line.element.range().start;
    if let Some((id, _)) = line.ends.iter().find(|(id, _)| !claims.contains_key(id)) {
        return sheet.warn(at, format_args!("this line ends at {id}, which is no room, so it gives no exit"));
    }
    for end in 0..line.ways() {
        let ((id, port), (target, _)) = (line.ends[end], line.ends[1 - end]);
        match line.key(end, &sheet.origin.directions) {
            Some((key, exact)) => {
                claims.entry(id).or_default().push(Claim { key, exact, target, at, detail: line.detail() })
            }
            None => sheet.warn(at, format_args!("{port:?} is no port, so this line gives room {id} no exit")),
        }
    }
}

fn exits(sheet: &mut Sheet<'_>, room: &mut Room, mut claims: Vec<Claim<'_>>) {
    claims.sort_by_key(|claim| !claim.exact);
    let mut targets = FxHashMap::default();
    for Claim { key, target, at, detail, .. } in claims {
        match *targets.entry(key).or_insert(target) {
            _ if !room.has_exit(key) => {
                sheet.exit(room, key, Some(target), at);
                room.detail(detail);
            }
            same if same == target => {}
            other => {
                let (code, word) = (&room.record.code, ways::word(key));
                sheet.warn(at, format_args!("room {code} already leads {word} to {other}, so this line's exit to {target} is left out"));
            }
        }
    }
}
