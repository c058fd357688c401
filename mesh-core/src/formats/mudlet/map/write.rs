//! Changing, adding and removing rooms in place.

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::{
    create, description_key, exits,
    patch::{Object, Patcher},
    read::DEFAULT_AREA,
};
use crate::{
    NodeId, World,
    formats::{
        places::Place,
        text::{Edits, Text},
        ways,
    },
};

pub(super) fn write(text: &Text, old: &World, new: &World) -> Edits {
    let (mut patcher, map) = (Patcher { text, edits: Edits::new() }, Object::of(text.body()));
    let (mut seen, mut growth) = (FxHashSet::default(), 0);
    let added = Vec::from_iter(
        ways::added(old, new).filter(|id| new[*id].code().parse::<i32>().is_ok_and(|number| number > 0)),
    );
    let areas = map.items("areas").into_iter().map(Object::of);
    let areas = areas
        .filter(|area| !area.items("rooms").is_empty() || area.value("id").as_f64() != Some(DEFAULT_AREA));
    for (area, zone) in areas.zip(&old.zones) {
        let rooms = Vec::from_iter(area.items("rooms").into_iter().map(Object::of));
        let mut stays = Vec::new();
        for room in &rooms {
            let code = room.value("id").as_f64().unwrap_or_default().to_string();
            let (was, is) = (old.id(&code).filter(|was| seen.insert(*was)), new.successor(&code));
            stays.push(was.is_none() || is.is_some());
            if let Some((was, is)) = was.zip(is) {
                revise(&mut patcher, room, [(old, was), (new, is)], zone.shift);
            }
        }
        let environment = rooms.last().map(|room| room.value("environment")).filter(Value::is_number);
        let own = added.iter().filter(|id| new.is_in(**id, zone)).map(|id| {
            let place =
                Place::of(&new[*id]).map_or(Place { r: 0, c: 0, z: 0 }, |place| place.east(-zone.shift));
            let mut room = create::room(new, *id, place, zone.shift);
            environment.iter().for_each(|environment| room["environment"] = environment.clone());
            room
        });
        let own = Vec::from_iter(own);
        let more = own.len() as i64 - stays.iter().filter(|stays| !**stays).count() as i64;
        patcher.revise(&area, "rooms", &stays, own);
        count(&mut patcher, &area, more);
        growth += more;
    }
    count(&mut patcher, &map, growth);
    for room in map.raw("playersRoomId").map(Object::of).iter().flat_map(Object::entries) {
        if let Some(number) = new.new_code(room).parse::<i32>().ok().filter(|_| new.new_code(room) != room) {
            patcher.replace(room, &number.into());
        }
    }
    patcher.edits
}

fn count(patcher: &mut Patcher<'_>, object: &Object<'_>, more: i64) {
    if let Some(count) = object.value("roomCount").as_i64() {
        patcher.set(object, "roomCount", &(count + more).into());
    }
}

fn revise(patcher: &mut Patcher<'_>, room: &Object<'_>, states: [(&World, NodeId); 2], shift: i32) {
    let [(old, was), (new, is)] = states;
    if let Some(number) =
        new[is].code().parse::<i32>().ok().filter(|number| *number > 0 && old[was].code() != new[is].code())
    {
        patcher.set(room, "id", &number.into());
    }
    if let Some(place) = Place::of(&new[is]).filter(|place| Some(*place) != Place::of(&old[was])) {
        let (axes, xyz) = (room.items("coordinates"), place.east(-shift).xyz());
        axes.iter().zip(xyz).for_each(|(raw, axis)| patcher.replace(raw, &axis.into()));
        if axes.is_empty() {
            patcher.set(room, "coordinates", &json!(xyz));
        }
    }
    if old[was].fields() != new[is].fields() {
        revise_texts(patcher, room, states);
    }
    let [before, after] = states.map(|(world, id)| exits::of(world, id));
    if before != after {
        let items = room.items("exits");
        let list =
            Vec::from_iter(items.iter().map(|item| serde_json::from_str::<Value>(item).unwrap_or_default()));
        let mut revised = exits::revised(list.clone(), [&before, &after], new, shift);
        let added = revised.split_off(items.len());
        for ((item, old), new) in items.iter().zip(&list).zip(&revised) {
            if old != new && !new.is_null() {
                patcher.replace(item, new);
            }
        }
        patcher.revise(room, "exits", &Vec::from_iter(revised.iter().map(|exit| !exit.is_null())), added);
    }
}

fn revise_texts(patcher: &mut Patcher<'_>, room: &Object<'_>, states: [(&World, NodeId); 2]) {
    let [old_title, title] = states.map(|(world, id)| ways::field(&world[id], "label"));
    if old_title != title {
        patcher.set(room, "name", &title.into());
    }
    let [before, after] = states.map(|(world, id)| descriptions(world, id));
    if before != after {
        let mut data = room.value("userData").as_object().cloned().unwrap_or_default();
        data.retain(|key, _| {
            before.iter().all(|(own, _)| own != key) || after.iter().any(|(own, _)| own == key)
        });
        data.extend(after.into_iter().filter(|text| !before.contains(text)));
        patcher.set(room, "userData", &data.into());
    }
}

/// The descriptions of a room and of its exits, as user data.
pub(super) fn descriptions(world: &World, id: NodeId) -> Vec<(String, Value)> {
    let exits = world
        .exits(id)
        .map(|exit| (description_key(Some(&exit.key)), ways::detail(world, id, &exit.key).text));
    let texts = [(description_key(None), ways::field(&world[id], "text"))].into_iter().chain(exits);
    texts.filter(|(_, text)| !text.is_empty()).map(|(key, text)| (key, text.into())).collect()
}
