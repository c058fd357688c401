//! Reading the areas.

use std::{borrow::Cow, collections::BTreeMap};

use fnv::FnvHashMap;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{description_key, lines};
use crate::{
    Cell, Code, Direction, Door, ExitDetail, Side, Zone,
    formats::{
        places::{Areas, Place, coordinate},
        sheet::Sheet,
        text::{Read, Text},
        ways,
    },
};

/// The area that every map has, and that is no zone while it is empty.
pub(super) const DEFAULT_AREA: f64 = -1.0;

#[derive(Deserialize)]
struct Map<'a> {
    #[serde(borrow)]
    areas: Vec<Area<'a>>,
    #[serde(default, rename = "playersRoomId")]
    players: serde_json::Value,
}

#[derive(Deserialize)]
struct Area<'a> {
    /// Of any type, since it only tells the default area.
    #[serde(default)]
    id: serde_json::Value,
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
    /// Each room's cell, and the position of its area.
    cells: FnvHashMap<Code, (Cell, usize)>,
    lines: Vec<(Code, Side, Vec<Cell>, Code)>,
}

pub(super) fn read(sheet: &mut Sheet<'_>) -> Read<()> {
    let text = sheet.text;
    let (map, mut areas, mut pending) =
        (parse::<Map<'_>>(text, text.body())?, Areas::default(), Pending::default());
    for (position, area) in map.areas.into_iter().enumerate() {
        let raw = area.rooms.unwrap_or_default();
        let rooms = raw.iter().map(|room| parse(text, room.get())).collect::<Read<Vec<Room<'_>>>>()?;
        let places = rooms.iter().map(|room| place(text, room)).collect::<Read<Vec<_>>>()?;
        let shift = areas.admit(&Vec::from_iter(places.iter().flatten().copied()));
        let mut zone = Zone {
            own_plane: true,
            shift,
            ..Zone::named(
                &area
                    .name
                    .filter(|name| !name.is_empty())
                    .unwrap_or_else(|| format!("Area {}", position + 1)),
            )
        };
        if sheet.builder.zones_mut().iter().any(|other| other.id == zone.id) {
            zone.id = format!("{} ({})", zone.name, position + 1).into();
        }
        let id = zone.id.clone();
        sheet
            .builder
            .zones_mut()
            .extend((!rooms.is_empty() || area.id.as_f64() != Some(DEFAULT_AREA)).then_some(zone));
        for ((raw, given), place) in raw.into_iter().zip(rooms).zip(places) {
            let mut room = sheet.room(given.id.to_string(), text.span(raw.get()).start);
            room.describe("label", given.name.as_deref().unwrap_or_default());
            let description = |exit: Option<&str>| {
                given
                    .user_data
                    .as_ref()
                    .and_then(|data| data.get(description_key(exit))?.as_str())
                    .unwrap_or_default()
                    .to_owned()
            };
            room.narrate(description(None));
            room.source.zone = Some(id.clone());
            if let Some(place) = place.map(|place| place.east(shift)) {
                (room.record.cell, room.record.level) = (Some(place.cell()), place.z);
                pending.cells.entry(room.record.code.clone()).or_insert((place.cell(), position));
            }
            for raw in parse::<Vec<&RawValue>>(text, given.exits.map_or("[]", RawValue::get))? {
                let Exit { name, exit_id, door, custom_line } = parse(text, raw.get())?;
                let (key, target) = (key(&name, &sheet.origin.directions), exit_id.to_string());
                let at = text.span(raw.get()).start;
                sheet.check_command(&name, &key, at);
                sheet.exit(&mut room, &key, (exit_id > 0).then_some(&target), at);
                room.detail(ExitDetail {
                    door: door.as_deref().and_then(Door::parse),
                    key: None,
                    text: description(Some(&key)),
                });
                let points = custom_line
                    .and_then(|line| line.coordinates.iter().map(|point| point_cell(point, shift)).collect());
                if let Some((side, points)) = Side::parse(&key).zip(points) {
                    pending.lines.push((room.record.code.clone(), side, points, target.into()));
                }
            }
            sheet.add(room)?;
        }
    }
    for (code, side, points, target) in pending.lines {
        let ends =
            pending.cells.get(&code).zip(pending.cells.get(&target)).filter(|(from, to)| from.1 == to.1);
        if let Some((id, corners)) = sheet
            .builder
            .id(&code)
            .zip(ends.and_then(|(from, to)| lines::corners(from.0, side, points, to.0)))
        {
            sheet.builder.set_bends(id, side, corners);
        }
    }
    let players = map.players.as_object().into_iter().flat_map(|players| players.values());
    let start = players
        .filter_map(|room| Some(room.as_f64()?.to_string()))
        .find(|code| sheet.builder.id(code).is_some());
    sheet.builder.settings_mut().hub = start.map(Into::into);
    Ok(())
}

/// Only the full words are directions. A special exit may be called `n`, beside the exit north.
pub(super) fn key(name: &str, directions: &BTreeMap<String, Direction>) -> Code {
    match ways::of_word(name) {
        _ if directions.contains_key(name) => directions[name].key().into(),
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
