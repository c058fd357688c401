//! Writing coordinates and exits in place.

use serde::Serialize;
use serde_json::{Value, json, ser::PrettyFormatter};

use super::{RoomSpans, lines, read};
use crate::{
    Cell, Code, NodeId, World,
    formats::{
        places::Place,
        text::{Edits, Text},
        ways,
    },
};

/// An exit's key, its target and the points of its line.
type Way = (Code, Code, Vec<Cell>);

pub(super) fn write(rooms: &[RoomSpans], text: &Text, old: &World, new: &World) -> Edits {
    let mut edits = Edits::new();
    for ((was, node), room) in old.nodes().zip(rooms) {
        let Some(is) = new.id(node.code()) else { continue };
        if let Some(place) = Place::of(&new[is]).filter(|place| Some(*place) != Place::of(node)) {
            let axes = place.east(-room.shift).xyz().map(|axis| axis.to_string());
            edits.extend(room.coordinates.iter().cloned().zip(axes));
        }
        let (before, after) = (exits(old, was), exits(new, is));
        if let Some(span) = room.exits.clone().filter(|_| before != after) {
            let spelled = &text.all[span.clone()];
            let list =
                revised(serde_json::from_str(spelled).unwrap_or_default(), &before, &after, room.shift);
            let indent = format!("{}{}", text.newline(), text.indent(span.start));
            let printed = if spelled.contains(['\n', '\r']) {
                pretty(&list).replace('\n', &indent)
            } else {
                list.to_string()
            };
            edits.push((span, printed));
        }
    }
    edits
}

pub(super) fn exits(world: &World, id: NodeId) -> Vec<Way> {
    world.exits(id).map(|exit| (exit.key.clone(), exit.code, lines::points(world, id, &exit.key))).collect()
}

/// A room's list of exits, with all that is known only to Mudlet kept.
pub(super) fn revised(mut list: Vec<Value>, before: &[Way], after: &[Way], shift: i32) -> Value {
    let find = |ways: &'_ [Way], key: &Code| ways.iter().find(|way| way.0 == *key).cloned();
    let position = |list: &[Value], key: &Code| {
        list.iter().rposition(|exit| exit["name"].as_str().is_some_and(|name| read::key(name) == *key))
    };
    let mut gone = Vec::from_iter(before.iter().filter(|(key, ..)| find(after, key).is_none()));
    for way @ (key, target, points) in after {
        let (earlier, Ok(number @ 1..)) = (find(before, key), target.parse::<i32>()) else { continue };
        if earlier.as_ref() == Some(way) {
            continue;
        }
        // An exit that only changes its direction keeps its door and its weight.
        let turned =
            gone.iter().position(|old| earlier.is_none() && old.1 == *target).map(|index| gone.remove(index));
        let index = position(&list, turned.map_or(key, |old| &old.0)).unwrap_or_else(|| {
            list.push(json!({}));
            list.len() - 1
        });
        if earlier.is_none() {
            list[index]["name"] = ways::word(key).into();
        }
        list[index]["exitId"] = number.into();
        if turned.or(earlier.as_ref()).map_or(&[][..], |old| &old.2) != points {
            lines::draw(&mut list[index], points, shift);
        }
    }
    for (key, ..) in gone {
        position(&list, key).map(|index| list.remove(index));
    }
    list.into()
}

/// As Mudlet prints JSON: keys in order, and four spaces to a level.
pub(super) fn pretty(value: &Value) -> String {
    let mut bytes = Vec::new();
    // Writing a value to memory cannot fail.
    let _ = value.serialize(&mut serde_json::Serializer::with_formatter(
        &mut bytes,
        PrettyFormatter::with_indent(b"    "),
    ));
    String::from_utf8(bytes).unwrap_or_default()
}
