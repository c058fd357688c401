//! A new map, with an area for each zone.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

use super::{exits, patch::pretty, write::descriptions};
use crate::{
    NodeId, World,
    formats::places::{self, Place},
};

pub(super) fn room(world: &World, id: NodeId, place: Place, shift: i32) -> Value {
    let mut room = json!({
        "id": world[id].code().parse::<i32>().unwrap_or_default(),
        "name": world[id].label(),
        "coordinates": place.xyz(),
        "environment": -1,
        "exits": exits::revised(Vec::new(), [&[], &exits::of(world, id)], world, shift),
    });
    if let Some(texts) = Some(descriptions(world, id)).filter(|texts| !texts.is_empty()) {
        room["userData"] = Value::from_iter(texts);
    }
    room
}

/// Every code must be a whole number above zero.
pub fn create(world: &World) -> String {
    let (mut areas, mut positions, mut names) = (Vec::new(), FxHashMap::default(), FxHashSet::default());
    for ((id, _), place) in world.nodes().zip(places::everyone(world)) {
        let position = *positions.entry(world.zone(id)).or_insert_with(|| {
            let name = world.zone_name(id).unwrap_or("World".into()).into_owned();
            // Mudlet wants no two areas of one name.
            let is_free = names.insert(name.clone());
            areas.push((if is_free { name } else { format!("{name} ({})", areas.len() + 1) }, Vec::new()));
            areas.len() - 1
        });
        areas[position].1.push(room(world, id, place, 0));
    }
    let areas = areas
        .into_iter()
        .zip(1..)
        .map(|((name, rooms), id)| json!({"id": id, "name": name, "roomCount": rooms.len(), "rooms": rooms}));
    let default = json!({"id": -1, "name": "Default Area", "roomCount": 0, "rooms": []});
    let areas = Vec::from_iter([default].into_iter().chain(areas));
    let map = json!({
        "formatVersion": 1,
        "anonymousAreaName": "Unnamed Area",
        "defaultAreaName": "Default Area",
        "areaCount": areas.len(),
        "roomCount": world.len(),
        "labelCount": 0,
        "areas": areas,
        "customEnvColors": [],
        "playersRoomId": {},
        "mapSymbolFontDetails": "Bitstream Vera Sans Mono,12,-1,5,50,0,0,0,0,0",
        "mapSymbolFontFudgeFactor": 1,
        "onlyMapSymbolFontToBeUsed": false,
        "playerRoomColors": [{"color24RGB": [255, 0, 0]}, {"color24RGB": [255, 255, 255]}],
        "playerRoomStyle": 0,
        "playerRoomInnerDiameterPercentage": 70,
        "playerRoomOuterDiameterPercentage": 120,
    });
    pretty(&map, "    ") + "\n"
}
