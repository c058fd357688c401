//! GeoJSON on the plane of the grid, where x is the column and y the row negated, so that north is up.

use geojson::{Feature, Geometry};
use serde::Serialize;

use super::ways;
use crate::{Cell, Fields, Side, World};

/// A `geojson::Feature` holds its properties as parsed values, which would round the game's long numbers.
#[derive(Serialize)]
#[serde(tag = "type", rename = "Feature")]
struct NodeFeature {
    /// It is null for what has no place.
    geometry: Option<Geometry>,
    properties: Fields,
}

pub(super) fn create(world: &World) -> String {
    let position = |cell: &Cell| [cell.c, -cell.r].map(f64::from);
    let mut features = Vec::new();
    for (_, node) in world.nodes() {
        let geometry = node.cell().map(|cell| Geometry::new_point(position(&cell)));
        let fields = node.fields().with("code", Some(&node.code().as_str().into()));
        let properties = fields.with("z", Some(&i64::from(node.level()).into()));
        features.extend(serde_json::to_string(&NodeFeature { geometry, properties }));
    }
    for (id, node) in world.nodes() {
        for exit in world.exits(id) {
            let geometry = node.cell().zip(exit.to.and_then(|to| world[to].cell())).map(|(from, to)| {
                let corners =
                    Side::parse(&exit.key).map(|side| ways::corners(world, id, side)).unwrap_or_default();
                Geometry::new_line_string([from].iter().chain(&corners).chain([&to]).map(position))
            });
            let mut line = Feature { geometry, ..Feature::default() };
            line.set_property("from", node.code().as_str());
            line.set_property("side", exit.key.as_str());
            line.set_property("to", exit.code.as_str());
            line.set_property("z", node.level());
            features.push(line.to_string());
        }
    }
    format!("{{\"type\": \"FeatureCollection\", \"features\": [\n{}\n]}}\n", features.join(",\n"))
}
