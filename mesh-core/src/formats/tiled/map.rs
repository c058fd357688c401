//! Writing the map's JSON.

use std::{collections::BTreeMap, fmt::Write};

use serde_json::{Value, json};

use super::{
    layer::Layer,
    tileset::{COLUMNS, ROWS, SIZE, Tileset},
};
use crate::{Cell, NodeId, World, formats::WriteError};

pub(super) fn create(world: &World) -> Result<String, WriteError> {
    let layer = Layer::new(world)?;
    let (width, height) = (layer.width, layer.height);
    let hub = world.hub().map(|hub| property("hub", ("object", object_id(hub).into())));
    let map = json!({
        "type": "map", "version": "1.8", "orientation": "orthogonal", "renderorder": "right-down",
        "infinite": false, "width": width, "height": height, "tilewidth": SIZE, "tileheight": SIZE,
        "backgroundcolor": "#f6ecd2", "nextlayerid": 3, "nextobjectid": world.len() + 1,
        "properties": Vec::from_iter(hub),
        // Phaser reads only a tileset that is in the map, and only tiles that are not compressed.
        "tilesets": [{
            "firstgid": 1, "name": "worldmesh", "image": Tileset::FILE, "margin": 0, "spacing": 0,
            "imagewidth": COLUMNS * SIZE, "imageheight": ROWS * SIZE, "tilewidth": SIZE, "tileheight": SIZE,
            "columns": COLUMNS, "tilecount": COLUMNS * ROWS,
        }],
    });
    let shown = r#""x":0,"y":0,"opacity":1,"visible":true"#;
    // The layers are streamed, a row or a room to a line, since as values they would take many times the memory.
    let mut text = map.to_string();
    text.pop();
    let _ = write!(
        text,
        r#","layers":[{{"id":1,"name":"tiles","type":"tilelayer",{shown},"width":{width},"height":{height},"data":["#
    );
    for (index, tile) in layer.tiles.iter().enumerate() {
        text += if index % width == 0 { "\n" } else { "" };
        let _ = write!(text, "{},", tile.gid());
    }
    text.pop();
    let _ = write!(
        text,
        r#"]}},{{"id":2,"name":"rooms","type":"objectgroup",{shown},"draworder":"index","objects":["#
    );
    for ((id, _), at) in world.nodes().zip(&layer.rooms) {
        let _ = write!(text, "{}\n{}", if id.index() > 0 { "," } else { "" }, object(world, id, *at));
    }
    Ok(text + "\n]}]}\n")
}

fn object_id(id: NodeId) -> usize {
    id.index() + 1
}

fn object(world: &World, id: NodeId, at: Cell) -> Value {
    let node = &world[id];
    let fields = node.fields().iter().filter(|(key, raw)| key != "label" && *raw != "null");
    let mut properties = BTreeMap::from_iter(fields.map(|(key, raw)| (key.into_owned(), typed(raw))));
    for exit in world.exits(id) {
        let outside = || ("string", exit.code.as_str().into());
        properties.insert(
            exit.key.to_string(),
            exit.to.map_or_else(outside, |to| ("object", object_id(to).into())),
        );
    }
    properties.insert("code".into(), ("string", node.code().as_str().into()));
    properties.insert("z".into(), ("int", node.level().into()));
    json!({
        "id": object_id(id), "name": node.label(), "type": if node.is_junction() { "junction" } else { "room" },
        "x": at.c as usize * SIZE, "y": at.r as usize * SIZE, "width": SIZE, "height": SIZE,
        "rotation": 0, "visible": true,
        "properties": Vec::from_iter(properties.into_iter().map(|(name, value)| property(&name, value))),
    })
}

fn property(name: &str, (kind, value): (&str, Value)) -> Value {
    json!({"name": name, "type": kind, "value": value})
}

/// A field as one of Tiled's types. A list, an object and a whole number past 32 bits stay as their JSON, in a string.
fn typed(raw: &str) -> (&'static str, Value) {
    match serde_json::from_str(raw) {
        Ok(text @ Value::String(_)) => ("string", text),
        Ok(flag @ Value::Bool(_)) => ("bool", flag),
        Ok(number @ Value::Number(_)) if raw.parse::<i32>().is_ok() => ("int", number),
        Ok(number @ Value::Number(_)) if raw.contains(['.', 'e', 'E']) => ("float", number),
        _ => ("string", raw.into()),
    }
}
