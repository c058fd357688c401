//! GeoJSON on the plane of the grid, where x is the column and y the row negated, so that north is up.

use serde::Serialize;
use serde_json::{Value, json};

use super::ways;
use crate::{Cell, Side, World};

#[derive(Serialize)]
#[serde(tag = "type")]
struct Feature<Properties> {
    /// It is null for what has no place.
    geometry: Option<Value>,
    properties: Properties,
}

pub(super) fn create(world: &World) -> String {
    let position = |cell: &Cell| [cell.c, -cell.r];
    let mut features = Vec::new();
    for (_, node) in world.nodes() {
        let geometry = node.cell().map(|cell| json!({"type": "Point", "coordinates": position(&cell)}));
        let fields = node.fields().with("code", Some(&node.code().as_str().into()));
        let properties = fields.with("z", Some(&i64::from(node.level()).into()));
        features.extend(serde_json::to_string(&Feature { geometry, properties }));
    }
    for (id, node) in world.nodes() {
        for exit in world.exits(id) {
            let geometry = node.cell().zip(exit.to.and_then(|to| world[to].cell())).map(|(from, to)| {
                let corners =
                    Side::parse(&exit.key).map(|side| ways::corners(world, id, side)).unwrap_or_default();
                let path = Vec::from_iter([from].iter().chain(&corners).chain([&to]).map(position));
                json!({"type": "LineString", "coordinates": path})
            });
            let properties =
                json!({"from": node.code(), "side": exit.key, "to": exit.code, "z": node.level()});
            features.extend(serde_json::to_string(&Feature { geometry, properties }));
        }
    }
    format!("{{\"type\": \"FeatureCollection\", \"features\": [\n{}\n]}}\n", features.join(",\n"))
}
