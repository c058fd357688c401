//! A game as GeoJSON.

use centroids::Region;
use geo::{MultiPolygon, Orient, orient::Direction};
use geojson::{Feature, Geometry, GeometryValue};
use schemars::JsonSchema;
use serde_json::Value;

use super::{GameError, antimeridian};
use crate::store::Store;

/// What an export holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Layers {
    /// The regions, then the markers.
    #[default]
    All,
    /// The regions alone.
    Regions,
    /// The markers alone.
    Markers,
}

/// A game after a turn, or after its latest, as a `FeatureCollection` with one feature a line.
///
/// Each feature has `layer` (`region` or `marker`), `name`, `regionKey`, `ownerNationId`, `ownerName` and
/// `color`. A marker also has `id`, `type` and `placedTurn`.
///
/// Unless the map is flat, every longitude is from -180° to 180°, and a region is cut where it crosses there.
///
/// # Errors
/// If there is no such game or turn, or a shape in the store is not GeoJSON.
pub fn export(store: &Store, name: &str, turn: Option<u64>, layers: Layers) -> Result<String, GameError> {
    let (state, board) = (store.state(name, turn)?, store.board(name)?);
    let is_flat = board.rules.is_planar();
    let feature = |layer: &str, name: &str, key: &str, geometry: Option<Geometry>| {
        let nation = state.owner_of(key).and_then(|id| state.nations.get(id));
        let mut feature = Feature { geometry, ..Feature::default() };
        feature.set_property("layer", layer);
        feature.set_property("name", name);
        feature.set_property("regionKey", key);
        feature.set_property("ownerNationId", state.owner_of(key));
        feature.set_property("ownerName", nation.map(|nation| nation.name.as_str()));
        feature.set_property("color", nation.map(|nation| nation.color.as_str()));
        feature
    };

    let mut lines = Vec::new();
    if layers != Layers::Markers {
        for (key, shape) in store.shapes(name)? {
            let shape: Option<Geometry> = serde_json::from_str(&shape)
                .map_err(|cause| GameError::BadShape { key: key.clone(), cause })?;
            let name = board.keys.get(&key).map_or("", |region| &region.name);
            lines.push(
                feature("region", name, &key, if is_flat { shape } else { shape.map(on_globe) }).to_string(),
            );
        }
    }
    for marker in state.markers.iter().filter(|_| layers != Layers::Regions) {
        let lon = if is_flat { marker.lon } else { antimeridian::wrap(marker.lon) };
        let mut point =
            feature("marker", &marker.name, &marker.region_key, Some(Geometry::new_point([lon, marker.lat])));
        point.set_property("id", marker.id.as_str());
        point.set_property("type", serde_json::json!(marker.kind));
        point.set_property("color", marker.kind.color());
        point.set_property("placedTurn", marker.placed_turn);
        lines.push(point.to_string());
    }
    Ok(format!("{{\"type\":\"FeatureCollection\",\"features\":[\n{}\n]}}\n", lines.join(",\n")))
}

/// A region as the store keeps it. Outlines run anticlockwise and holes clockwise, as RFC 7946 asks.
pub(super) fn geometry(region: &Region) -> Value {
    Value::from(&GeometryValue::from(&region.geometry().orient(Direction::Default)))
}

/// The store keeps a region whole, so it is cut on the way out.
fn on_globe(shape: Geometry) -> Geometry {
    let parts = match &shape.value {
        GeometryValue::Polygon { coordinates } => std::slice::from_ref(coordinates),
        GeometryValue::MultiPolygon { coordinates } => coordinates,
        _ => return shape,
    };
    let positions = || parts.iter().flatten().flatten();
    // The conversion to `geo` panics on a position of one number.
    if positions().any(|at| at.len() < 2) || positions().all(|at| antimeridian::wrap(at[0]) == at[0]) {
        return shape;
    }
    let whole = MultiPolygon::try_from(&GeometryValue::MultiPolygon { coordinates: parts.to_vec() });
    whole.map_or(shape, |whole| Geometry::from(&antimeridian::cut(whole)))
}
