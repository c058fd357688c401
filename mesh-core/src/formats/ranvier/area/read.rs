//! Reading the list of rooms.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{NEIGHBOURS, Ranvier, RoomSpans, Slot, doors, step, yaml::Yaml};
use crate::formats::{
    Cause, Malformation,
    places::{Place, coordinate},
    sheet::Sheet,
    text::{Read, Text},
};
use crate::{ExitDetail, Zone};

/// The most exits of one room. Aliases could otherwise make a small file hold very many.
const MOST_EXITS: usize = 256;

/// A room, before it is known how its code is spelled.
struct Given<'a> {
    index: usize,
    id: &'a str,
    xyz: Option<[i32; 3]>,
    /// Each direction, with its target and the index of the exit.
    exits: Vec<(&'a str, &'a str, usize)>,
}

pub(super) fn read(sheet: &mut Sheet<'_>) -> Read<Ranvier> {
    let text = sheet.text;
    let yaml = Yaml::parse(text)?;
    let mut given = Vec::new();
    for root in yaml.roots.iter().map(|root| &yaml.values[*root]).filter(|root| !root.is_null()) {
        for index in root.items.as_ref().ok_or_else(|| text.unexpected(root.span.start, "a list of rooms"))? {
            given.push(room(text, &yaml, *index)?);
        }
    }
    // Ranvier keeps the last room of an id, and finds the first exit in a direction.
    let by_id = FxHashMap::from_iter(given.iter().map(|room| (room.id, room.index)));
    for room in given.extract_if(.., |room| by_id[room.id] != room.index) {
        let line = text.line(yaml.values[by_id[room.id]].span.start);
        sheet.warn(
            yaml.values[room.index].span.start,
            format_args!("room {} is also on line {line}, so this one is left out", room.id),
        );
    }
    // In a folder, several areas may have a room of one id.
    let name = area(sheet, &given);
    let area = format!("{name}:");
    let (in_code, prefix) = if sheet.origin.file.is_some() {
        (area.clone(), String::new())
    } else {
        (String::new(), area.clone())
    };
    sheet.file_is(Zone {
        name: manifest_title(sheet).unwrap_or(name),
        prefix: in_code.clone(),
        ..Zone::default()
    });
    let code = |room: &Given<'_>| format!("{in_code}{}", room.id);
    let at_xyz = FxHashMap::from_iter(given.iter().filter_map(|room| Some((room.xyz?, room))));

    let (mut rooms, mut positions) = (Vec::new(), FxHashMap::default());
    for given in &given {
        let at = yaml.values[given.index].span.start;
        let mut room = sheet.room(code(given), at);
        room.describe("label", yaml.text(given.index, "title").unwrap_or_default());
        room.narrate(yaml.text(given.index, "description").unwrap_or_default().into());
        let door = |target: &str| {
            let other = target.strip_prefix(&area).and_then(|id| by_id.get(id));
            let entry = doors::find(&yaml, given.index, target)
                .or_else(|| doors::find(&yaml, *other?, &format!("{area}{}", given.id)));
            entry.map(|entry| doors::read(&yaml, entry)).unwrap_or_default()
        };
        let mut declared = Vec::new();
        for &(direction, target, exit) in &given.exits {
            let (key, at) =
                (sheet.key(direction), yaml.get(exit, "roomId").map_or(at, |value| value.span.start));
            sheet.check_command(direction, &key, at);
            if room.has_exit(&key) {
                sheet.warn(
                    at,
                    format_args!(
                        "room {} has a second exit {direction}, which is left out",
                        room.record.code
                    ),
                );
            } else {
                sheet.exit(&mut room, &key, Some(target.strip_prefix(&prefix).unwrap_or(target)), at);
                room.detail(ExitDetail {
                    text: yaml.text(exit, "description").unwrap_or_default().into(),
                    ..door(target)
                });
            }
            declared.push((key, exit));
        }
        if let Some(xyz) = given.xyz {
            let place = Place::from_xyz(xyz);
            (room.record.cell, room.record.level) = (Some(place.cell()), place.z);
            for (key, by) in NEIGHBOURS {
                if let Some(neighbour) = at_xyz.get(&step(xyz, by)).filter(|_| !room.has_exit(key)) {
                    sheet.exit(&mut room, key, Some(&code(neighbour)), at);
                    room.detail(door(&format!("{area}{}", neighbour.id)));
                }
            }
        }
        if sheet.add(room)? {
            let parents = yaml.values[given.index]
                .merges
                .iter()
                .filter_map(|parent| positions.get(parent).copied())
                .collect();
            positions.insert(given.index, rooms.len());
            rooms.push(RoomSpans {
                index: given.index,
                coordinates: slot(text, &yaml, given.index),
                declared,
                parents,
            });
        }
    }
    Ok(Ranvier { prefix, in_code, yaml, rooms })
}

fn manifest_title(sheet: &Sheet<'_>) -> Option<String> {
    let manifest =
        Yaml::parse(&Text::decode(sheet.origin.heading.as_deref()?.to_vec(), sheet.origin.encoding)).ok()?;
    manifest.text(*manifest.roots.first()?, "title").map(Into::into)
}

fn room<'a>(text: &Text, yaml: &'a Yaml, index: usize) -> Read<Given<'a>> {
    let required = |mapping: usize, name| {
        yaml.text(mapping, name)
            .ok_or_else(|| text.error(yaml.values[mapping].span.start, Cause::Missing(name)))
    };
    let list = |name, expected| {
        let list = yaml.get(index, name).filter(|list| !list.is_null());
        list.map(|list| {
            list.items
                .as_ref()
                .map(|items| (items, list.span.start))
                .ok_or_else(|| text.unexpected(list.span.start, expected))
        })
        .transpose()
    };
    const XYZ: &str = "three whole numbers, as in [0, 0, 0]";
    let xyz = list("coordinates", XYZ)?.map(|(items, at)| {
        let axes =
            items.iter().take(4).map(|item| coordinate(yaml.values[*item].text.as_ref()?.parse().ok()?));
        axes.collect::<Option<Vec<_>>>()
            .and_then(|axes| axes.try_into().ok())
            .ok_or_else(|| text.unexpected(at, XYZ))
    });
    let mut exits = Vec::new();
    if let Some((items, at)) = list("exits", "a list of exits")? {
        if items.len() > MOST_EXITS {
            return Err(text.malformed(
                at,
                Malformation::PastLimit,
                format_args!("this room has more than {MOST_EXITS} exits"),
            ));
        }
        for &exit in items {
            exits.push((required(exit, "direction")?, required(exit, "roomId")?, exit));
        }
    }
    Ok(Given { index, id: required(index, "id")?, xyz: xyz.transpose()?, exits })
}

/// An area is named after its folder. A file that was copied elsewhere is known by the name under which its
/// exits find its own rooms.
fn area(sheet: &Sheet<'_>, rooms: &[Given<'_>]) -> String {
    let ids = FxHashSet::from_iter(rooms.iter().map(|room| room.id));
    let mut found = BTreeMap::<&str, [usize; 2]>::new();
    for (area, id) in
        rooms.iter().flat_map(|room| &room.exits).filter_map(|(_, target, _)| target.split_once(':'))
    {
        found.entry(area).or_default()[usize::from(ids.contains(id))] += 1;
    }
    let folder = sheet.origin.folder.as_deref().unwrap_or_default();
    if found.contains_key(folder) || sheet.origin.file.is_some() {
        return folder.to_owned();
    }
    // One exit may well lead to a room of the same id in another area.
    let likely = found.into_iter().filter(|(_, [misses, hits])| {
        hits > misses && (*hits > 1 || rooms.iter().all(|room| room.xyz.is_none()))
    });
    likely.max_by_key(|(_, [_, hits])| *hits).map_or(folder, |(area, _)| area).to_owned()
}

fn slot(text: &Text, yaml: &Yaml, room: usize) -> Slot {
    let own = |name| yaml.member(room, name).filter(|member| member.own);
    if let Some(member) = own("coordinates") {
        let list = &yaml.values[member.value];
        let axes = list.items.iter().flatten().map(|item| &yaml.values[*item]);
        let shared = list.anchored || list.is_null() || axes.clone().any(|axis| axis.anchored);
        return if shared { Slot::Closed } else { Slot::Own(axes.map(|axis| axis.span.clone()).collect()) };
    }
    let Some(id) = own("id").filter(|id| !yaml.values[id.value].anchored) else { return Slot::Closed };
    let (key, end) = (yaml.values[id.key].span.start, yaml.values[id.value].span.end);
    let rest_of_line = text.all[end..].split(['\n', '\r']).next().unwrap_or_default();
    if text.all[yaml.values[room].span.start..].starts_with('{') {
        Slot::Free(end, ", ".into())
    } else if text.line(key) == text.line(end) {
        let column =
            text.all[..key].chars().rev().take_while(|c| !matches!(c, '\n' | '\r' | '\u{feff}')).count();
        Slot::Free(end + rest_of_line.len(), format!("{}{:column$}", text.newline(), ""))
    } else {
        Slot::Closed
    }
}
