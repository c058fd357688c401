//! GeoJSON (RFC 7946).

use geo::{Coord, LineString};
use geojson::{GeoJson, Geometry, GeometryValue, PolygonType, Position, feature::Id};
use serde_json::Value;

use super::{lenient, text::Source};
use crate::{
    Cause, MapError, Space,
    map::{Feature, properties},
};

/// Reads one object of a map. It is one feature, unless it is a collection of features.
pub(super) fn read(source: Source, text: &str, space: Space) -> Result<Vec<Feature>, MapError> {
    if let Ok(strict) = text.parse::<geojson::Feature>()
        && let Ok(parts) = parts(strict.geometry.as_ref())
    {
        return Ok(vec![Feature::new(own_properties(strict), Ok(parts), space)]);
    }
    let mut features = Vec::new();
    for (properties, geometry) in lenient::features(source.parse(text)?) {
        let parts = match lenient::geometry(geometry) {
            Ok(geometry) => parts(geometry.as_ref()),
            Err(lenient::Fault::Geometry(cause)) => Err(cause),
            Err(lenient::Fault::Position(position)) => {
                let cause = format!("{}: {position}", Cause::BadPosition);
                return Err(source.error_at(text, offset_of(&position, text), cause));
            }
        };
        features.push(Feature::new(properties, parts, space));
    }
    Ok(features)
}

/// Each member of a collection is a region. A collection inside a feature is one region.
pub(crate) fn features(geojson: GeoJson, space: Space) -> Vec<Feature> {
    let features = match geojson {
        GeoJson::FeatureCollection(collection) => collection.features,
        GeoJson::Feature(feature) => vec![feature],
        GeoJson::Geometry(Geometry { value: GeometryValue::GeometryCollection { geometries }, .. }) => {
            geometries.into_iter().map(Into::into).collect()
        }
        GeoJson::Geometry(geometry) => vec![geometry.into()],
    };
    let convert = |feature: geojson::Feature| {
        let parts = parts(feature.geometry.as_ref());
        Feature::new(own_properties(feature), parts, space)
    };
    features.into_iter().map(convert).collect()
}

fn own_properties(feature: geojson::Feature) -> crate::map::Properties {
    let id = feature.id.map(|id| match id {
        Id::String(text) => Value::String(text),
        Id::Number(number) => Value::Number(number),
    });
    properties(id.unwrap_or_default(), feature.properties.map(Value::Object).unwrap_or_default())
}

/// The rings of each polygon. The crate's own conversion to `geo` panics on a position of one number.
fn parts(geometry: Option<&Geometry>) -> Result<Vec<Vec<LineString>>, String> {
    let ring = |positions: &Vec<Position>| {
        if let Some(short) = positions.iter().find(|position| position.len() < 2) {
            return Err(format!("{}: {:?}", Cause::BadPosition, short.as_slice()));
        }
        Ok(positions.iter().map(|position| Coord { x: position[0], y: position[1] }).collect())
    };
    let polygon = |rings: &PolygonType| rings.iter().map(ring).collect();
    match geometry.map(|geometry| &geometry.value) {
        Some(GeometryValue::Polygon { coordinates }) => Ok(vec![polygon(coordinates)?]),
        Some(GeometryValue::MultiPolygon { coordinates }) => coordinates.iter().map(polygon).collect(),
        Some(GeometryValue::GeometryCollection { geometries }) => {
            let members: Result<Vec<_>, _> = geometries.iter().map(|member| parts(Some(member))).collect();
            Ok(members?.into_iter().flatten().collect())
        }
        _ => Ok(Vec::new()),
    }
}

/// Where a list is first written in a text.
fn offset_of(list: &Value, text: &str) -> usize {
    let is_at = |at: &usize| {
        let mut values = serde_json::Deserializer::from_str(&text[*at..]).into_iter::<Value>();
        values.next().is_some_and(|value| value.is_ok_and(|value| value == *list))
    };
    text.match_indices('[').map(|(at, _)| at).find(is_at).unwrap_or_default()
}
