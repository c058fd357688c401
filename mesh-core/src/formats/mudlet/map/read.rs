//! Reading the areas.

use std::{borrow::Cow, sync::Arc};

use fnv::FnvHashMap;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Mudlet, RoomSpans, lines};
use crate::{
    Cell, Code, Side,
    formats::{
        places::{Areas, Place, coordinate},
        sheet::Sheet,
        text::{Read, Text},
        ways,
    },
};

#[derive(Deserialize)]
struct Map<'a> {
    #[serde(borrow)]
    areas: Vec<Area<'a>>,
}

#[derive(Deserialize)]
struct Area<'a> {
    name: Option<String>,
    #[serde(borrow)]
    rooms: Option<Vec<&'a RawValue>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Room<'a> {
    #[serde(deserialize_with = "whole")]
    id: i64,
    name: Option<String>,
    #[serde(borrow)]
    coordinates: Option<[&'a RawValue; 3]>,
    #[serde(borrow)]
    exits: Option<&'a RawValue>,
    user_data: Option<serde_json::Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Exit<'a> {
    #[serde(borrow)]
    name: Cow<'a, str>,
    #[serde(deserialize_with = "whole")]
    exit_id: i64,
    door: Option<String>,
    custom_line: Option<CustomLine>,
}

#[derive(Deserialize)]
struct CustomLine {
    #[serde(default)]
    coordinates: Vec<Vec<f64>>,
}

/// What a custom line needs of the rooms that come later.
#[derive(Default)]
struct Pending {
    cells: FnvHashMap<Code, Cell>,
    lines: Vec<(Code, Side, Vec<Cell>, Code)>,
}

pub(super) fn read(sheet: &mut Sheet<'_>) -> Read<Mudlet> {
    let text = sheet.text;
    let (mut spans, mut areas, mut pending) = (Vec::new(), Areas::default(), Pending::default());
    for area in parse::<Map<'_>>(text, text.body())?.areas {
        let zone = area.name.map(Arc::<str>::from);
        let raw = area.rooms.unwrap_or_default();
        let rooms = raw.iter().map(|room| parse(text, room.get())).collect::<Read<Vec<Room<'_>>>>()?;
        let places = rooms.iter().map(|room| place(text, room)).collect::<Read<Vec<_>>>()?;
        let shift = areas.admit(&Vec::from_iter(places.iter().flatten().copied()));
        for ((raw, given), place) in raw.into_iter().zip(rooms).zip(places) {
            let mut room = sheet.room(given.id.to_string(), text.span(raw.get()).start);
            room.describe("label", given.name.as_deref().unwrap_or_default());
            let description = given.user_data.as_ref().and_then(|data| data.get("description")?.as_str());
            (room.source.description, room.source.zone) =
                (description.unwrap_or_default().into(), zone.clone());
            if let Some(place) = place.map(|place| place.east(shift)) {
                (room.record.cell, room.record.level) = (Some(place.cell()), place.z);
                pending.cells.entry(room.record.code.clone()).or_insert(place.cell());
            }
            for raw in parse::<Vec<&RawValue>>(text, given.exits.map_or("[]", RawValue::get))? {
                let Exit { name, exit_id, door, custom_line } = parse(text, raw.get())?;
                let (key, target) = (key(&name), exit_id.to_string());
                let at = text.span(raw.get()).start;
                sheet.check_command(&name, &key, at);
                sheet.exit(&mut room, &key, (exit_id > 0).then_some(&target), at).door =
                    door.is_some_and(|door| door != "none");
                let points = custom_line
                    .and_then(|line| line.coordinates.iter().map(|point| point_cell(point, shift)).collect());
                if let Some((side, points)) = Side::parse(&key).zip(points) {
                    pending.lines.push((room.record.code.clone(), side, points, target.into()));
                }
            }
            if sheet.add(room)? {
                let coordinates =
                    given.coordinates.into_iter().flatten().map(|axis| text.span(axis.get())).collect();
                spans.push(RoomSpans {
                    coordinates,
                    exits: given.exits.map(|exits| text.span(exits.get())),
                    shift,
                });
            }
        }
    }
    for (code, side, points, target) in pending.lines {
        let ends = pending.cells.get(&code).zip(pending.cells.get(&target));
        if let Some((id, corners)) =
            sheet.builder.id(&code).zip(ends.and_then(|(from, to)| lines::corners(*from, side, points, *to)))
        {
            sheet.builder.set_bends(id, side, corners);
        }
    }
    Ok(Mudlet(spans))
}

/// Only the full words are directions. A special exit may be called `n`, beside the exit north.
pub(super) fn key(name: &str) -> Code {
    match ways::of_word(name) {
        Some(key) if ways::word(key) != name => format!("go {name}").into(),
        _ => ways::of_command(name),
    }
}

/// Mudlet takes `7.0` for 7.
fn whole<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<i64, D::Error> {
    let number = f64::deserialize(deserializer)?;
    let is_whole = number as i64 as f64 == number;
    is_whole
        .then_some(number as i64)
        .ok_or_else(|| serde::de::Error::custom(format_args!("{number} is no room's number")))
}

fn parse<'a, T: Deserialize<'a>>(text: &Text, json: &'a str) -> Read<T> {
    serde_json::from_str(json).map_err(|error| text.json_error(text.span(json).start, &error))
}

fn place(text: &Text, room: &Room<'_>) -> Read<Option<Place>> {
    let axis = |raw: &RawValue| {
        raw.get()
            .parse()
            .ok()
            .and_then(coordinate)
            .ok_or_else(|| text.unexpected(text.span(raw.get()).start, "a whole number as a coordinate"))
    };
    room.coordinates.map(|[x, y, z]| Ok(Place::from_xyz([axis(x)?, axis(y)?, axis(z)?]))).transpose()
}

fn point_cell(point: &[f64], shift: i32) -> Option<Cell> {
    let place = Place::from_xyz([coordinate(*point.first()?)?, coordinate(*point.get(1)?)?, 0]);
    Some(place.east(shift).cell())
}
