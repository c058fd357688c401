//! A new map of one area.

use serde_json::{Value, json};

use super::write;
use crate::{
    World,
    formats::{places, ways},
};

/// Every code must be a whole number above zero.
pub fn create(world: &World) -> String {
    let number = |code: &str| code.parse::<i32>().unwrap_or_default();
    let rooms = Value::from_iter(world.nodes().zip(places::everyone(world)).map(|((id, node), place)| {
        let mut room = json!({
            "id": number(node.code()),
            "name": node.label(),
            "coordinates": place.xyz(),
            "environment": -1,
            "exits": write::revised(Vec::new(), &[], &write::exits(world, id), 0),
        });
        if let Some(description) = Some(ways::description(node)).filter(|text| !text.is_empty()) {
            room["userData"] = json!({"description": description});
        }
        room
    }));
    let mut map = json!({
        "formatVersion": 1,
        "anonymousAreaName": "Unnamed Area",
        "defaultAreaName": "Default Area",
        "areaCount": 2,
        "roomCount": world.len(),
        "labelCount": 0,
        "areas": [
            {"id": -1, "name": "Default Area", "roomCount": 0, "rooms": []},
            {"id": 1, "name": "World", "roomCount": world.len()},
        ],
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
    map["areas"][1]["rooms"] = rooms;
    write::pretty(&map) + "\n"
}
