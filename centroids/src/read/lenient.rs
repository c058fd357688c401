//! What real maps hold and the `geojson` crate refuses, mended so that it can read them.
//!
//! A feature may have no `type`, or be a bare geometry or a null. A type may be in any case of letters. An
//! altitude may be null, and `properties`, `id` and `bbox` may be anything.

use geojson::Geometry;
use serde_json::{Value, json};

use crate::{
    Cause,
    map::{Properties, properties},
};

/// Why a geometry cannot be mended.
pub(super) enum Fault {
    Geometry(String),
    /// This list is not two or more numbers.
    Position(Value),
}

pub(super) fn is(object: &Value, kind: &str) -> bool {
    object["type"].as_str().is_some_and(|own| own.eq_ignore_ascii_case(kind))
}

/// The members of an object, if it is a collection.
pub(super) fn members(object: &Value) -> Option<&[Value]> {
    let members = object["features"].as_array().or(object["geometries"].as_array()).map(Vec::as_slice);
    if is(object, "FeatureCollection") {
        return Some(members.unwrap_or_default());
    }
    members
        .filter(|_| object.get("geometry").is_none() && !is(object, "Polygon") && !is(object, "MultiPolygon"))
}

pub(super) fn take(object: &mut Value, member: &str) -> Value {
    object.get_mut(member).map(Value::take).unwrap_or_default()
}

/// The properties and the geometry of a feature, or of each in a collection of features.
pub(super) fn features(mut object: Value) -> Vec<(Properties, Value)> {
    if members(&object).is_some()
        && let Value::Array(members) = take(&mut object, "features")
    {
        return members.into_iter().flat_map(features).collect();
    }
    let properties = properties(take(&mut object, "id"), take(&mut object, "properties"));
    let geometry = take(&mut object, "geometry");
    vec![(properties, if geometry.is_null() && !is(&object, "Feature") { object } else { geometry })]
}

/// The polygons of a geometry, as a geometry.
pub(super) fn geometry(object: Value) -> Result<Option<Geometry>, Fault> {
    let refused = |error| Fault::Geometry(format!("{}: {error}", Cause::BadMember));
    serde_json::from_value(mended(object)?).map_err(refused)
}

fn mended(mut object: Value) -> Result<Value, Fault> {
    for (kind, depth, form) in
        [("Polygon", 2, "rings: [[[x, y], …]]"), ("MultiPolygon", 3, "polygons: [[[[x, y], …]]]")]
    {
        if is(&object, kind) {
            let misnested = format!("{} of a {kind} must be a list of {form}", Cause::BadNesting);
            let mut coordinates = take(&mut object, "coordinates");
            keep_x_and_y(&mut coordinates, depth)
                .map_err(|fault| fault.unwrap_or(Fault::Geometry(misnested)))?;
            // The crate tells the depth by the first list at each level, which must not be empty.
            drop_empty(&mut coordinates, depth);
            return Ok(json!({"type": kind, "coordinates": coordinates}));
        }
    }
    if !is(&object, "GeometryCollection") {
        return check_is_no_area(&object).map(|()| Value::Null).map_err(Fault::Geometry);
    }
    let members = members(&object).unwrap_or_default().iter().cloned().map(mended);
    let mut geometries = members.collect::<Result<Vec<_>, _>>()?;
    geometries.retain(|member| !member.is_null());
    Ok(json!({"type": "GeometryCollection", "geometries": geometries}))
}

/// Cuts each position, `depth` lists down, to two numbers. It fails with no fault if they are not that deep.
fn keep_x_and_y(value: &mut Value, depth: usize) -> Result<(), Option<Fault>> {
    let items = value.as_array_mut().ok_or(None)?;
    match (depth, &items[..]) {
        (1.., _) => {
            let mut lists = items.iter_mut().filter(|item| depth == 1 || !item.is_null());
            return lists.try_for_each(|item| keep_x_and_y(item, depth - 1));
        }
        (0, [Value::Number(_), Value::Number(_), ..]) => items.truncate(2),
        (0, [Value::Array(_), ..]) => return Err(None),
        (0, _) => return Err(Some(Fault::Position(value.take()))),
    }
    Ok(())
}

fn drop_empty(value: &mut Value, depth: usize) {
    if let (2.., Some(items)) = (depth, value.as_array_mut()) {
        items.iter_mut().for_each(|item| drop_empty(item, depth - 1));
        items.retain(|item| item.as_array().is_some_and(|list| !list.is_empty()));
    }
}

/// Fails unless this is something that rightly has no polygon.
pub(super) fn check_is_no_area(object: &Value) -> Result<(), String> {
    const KINDS: [&str; 4] = ["Point", "MultiPoint", "LineString", "MultiLineString"];
    match &object["type"] {
        _ if !object.is_object() && !object.is_null() && *object != json!([]) => {
            Err(Cause::NotAnObject.to_string())
        }
        Value::Null if object["coordinates"].is_null() && object["arcs"].is_null() => Ok(()),
        Value::Null => Err(Cause::NoType.to_string()),
        _ if KINDS.iter().any(|known| is(object, known)) => Ok(()),
        kind => Err(format!("{kind} {}", Cause::UnknownType)),
    }
}
