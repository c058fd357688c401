//! TopoJSON, in which rings are lists of shared arcs.

use std::{collections::BTreeMap, fmt};

use geo::{Coord, LineString};
use serde::{
    Deserialize, Deserializer,
    de::{Error, IgnoredAny, SeqAccess, Visitor},
};
use serde_json::Value;

use super::{
    Contents,
    lenient::{check_is_no_area, is, take},
    text::Source,
};
use crate::{
    Cause, MapError, Options,
    map::{Feature, properties},
};

/// An arc borders two regions, or a few more where they overlap. A small file that names one long arc
/// over and over would otherwise fill the memory.
const MOST_USES_OF_A_POINT: usize = 64;
const POINTS_ALWAYS_ALLOWED: usize = 1 << 22;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Topology {
    arcs: Option<Vec<Option<Vec<Position>>>>,
    objects: BTreeMap<String, Value>,
    transform: Value,
}

#[derive(Deserialize)]
struct Transform {
    scale: [f64; 2],
    translate: [f64; 2],
}

/// The numbers of the arcs of each ring. A null is an empty list.
type Rings = Option<Vec<Option<Vec<f64>>>>;

struct Arcs {
    arcs: Vec<Vec<Coord>>,
    points_left: usize,
}

pub(super) fn read(source: Source, text: &str, options: &Options) -> Result<Contents, MapError> {
    let Topology { arcs, mut objects, transform } = source.parse(text)?;
    let mut arcs = Arcs::decode(arcs, &transform).map_err(|cause| MapError::Topology(cause.words()))?;
    let fullest = || objects.iter().rev().max_by_key(|(_, object)| count_regions(object));
    let name = options.object.as_ref().or_else(|| Some(fullest()?.0)).ok_or(MapError::NoRegions)?.clone();
    let Some(mut object) = objects.remove(&name) else {
        return Err(MapError::UnknownObject { name, known: objects.into_keys().collect() });
    };
    let members = if is(&object, "GeometryCollection") { take_members(&mut object) } else { vec![object] };
    let feature = |mut member: Value| {
        let properties = properties(take(&mut member, "id"), take(&mut member, "properties"));
        Feature::new(properties, arcs.parts(member), options.space)
    };
    Ok(Contents { features: members.into_iter().map(feature).collect(), object: Some(name) })
}

fn take_members(collection: &mut Value) -> Vec<Value> {
    collection["geometries"].as_array_mut().map(std::mem::take).unwrap_or_default()
}

fn count_regions(object: &Value) -> usize {
    let members = object["geometries"].as_array().into_iter().flatten();
    usize::from(is(object, "Polygon") || is(object, "MultiPolygon"))
        + members.map(count_regions).sum::<usize>()
}

impl Arcs {
    fn decode(arcs: Option<Vec<Option<Vec<Position>>>>, transform: &Value) -> Result<Self, Cause> {
        let points = |arc: Option<Vec<_>>| arc.into_iter().flatten().map(|Position(point)| point).collect();
        let mut arcs: Vec<Vec<Coord>> = arcs.ok_or(Cause::NoArcs)?.into_iter().map(points).collect();
        let transform = Option::<Transform>::deserialize(transform).map_err(|_| Cause::BadTransform)?;
        if let Some(Transform { scale, translate }) = transform {
            // With a transform, each position is a step from the one before.
            for arc in &mut arcs {
                let mut at = Coord::zero();
                for point in arc {
                    at = at + *point;
                    *point = Coord { x: at.x * scale[0], y: at.y * scale[1] } + translate.into();
                }
            }
        }
        let points: usize = arcs.iter().map(Vec::len).sum();
        Ok(Self { arcs, points_left: points.saturating_mul(MOST_USES_OF_A_POINT).max(POINTS_ALWAYS_ALLOWED) })
    }

    fn parts(&mut self, mut geometry: Value) -> Result<Vec<Vec<LineString>>, String> {
        let parts = if is(&geometry, "Polygon") {
            Vec::deserialize(&geometry["arcs"]).map(|rings| vec![Some(rings)])
        } else if is(&geometry, "MultiPolygon") {
            Vec::<Rings>::deserialize(&geometry["arcs"])
        } else if is(&geometry, "GeometryCollection") {
            let members: Result<Vec<_>, _> =
                take_members(&mut geometry).into_iter().map(|member| self.parts(member)).collect();
            return Ok(members?.into_iter().flatten().collect());
        } else {
            return check_is_no_area(&geometry).map(|()| Vec::new());
        };
        let parts = parts.map_err(|_| Cause::BadArcNumbers.to_string())?;
        let polygon =
            |rings: &Rings| rings.iter().flatten().flatten().map(|numbers| self.ring(numbers)).collect();
        parts.iter().map(polygon).collect()
    }

    fn ring(&mut self, numbers: &[f64]) -> Result<LineString, String> {
        let mut ring = Vec::new();
        for &number in numbers {
            // -1 is arc 0 backwards, -2 is arc 1 backwards, and so on.
            let index = if number < 0.0 { -1.0 - number } else { number };
            let arc = self.arcs.get(index as usize).filter(|_| number.fract() == 0.0);
            let arc =
                arc.ok_or_else(|| format!("{} {number}, among {}", Cause::UnknownArc, self.arcs.len()))?;
            self.points_left = self.points_left.checked_sub(arc.len()).ok_or_else(|| {
                format!("{} {MOST_USES_OF_A_POINT} times over, which no map needs", Cause::ArcsOverused)
            })?;
            if number < 0.0 { ring.extend(arc.iter().rev()) } else { ring.extend(arc) }
        }
        Ok(LineString(ring))
    }
}

/// Two numbers. Whatever follows them, such as a null for an unknown altitude, is ignored.
struct Position(Coord);

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(PositionVisitor)
    }
}

struct PositionVisitor;

impl<'de> Visitor<'de> for PositionVisitor {
    type Value = Position;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a position of two or more numbers")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut numbers: A) -> Result<Position, A::Error> {
        let x = numbers.next_element()?.ok_or_else(|| Error::invalid_length(0, &self))?;
        let y = numbers.next_element()?.ok_or_else(|| Error::invalid_length(1, &self))?;
        while numbers.next_element::<IgnoredAny>()?.is_some() {}
        Ok(Position(Coord { x, y }))
    }
}
