//! A map's regions, from text or from the types of `geo` and `geojson`.

use std::collections::BTreeMap;

use geo::{Coord, LineString, MultiPolygon, Polygon};
use geojson::GeoJson;
use serde_json::Value;

use crate::{
    Cause, MapError, Options, Region, Space, Warning,
    read::{self, Contents},
    shape::{self, globe},
};

/// Some maps run from 0° to 360°, and some carry on past the antimeridian to keep a region whole.
const MOST_LONGITUDE: f64 = 540.0;
/// A converted map often overshoots a pole by a rounding error.
const MOST_LATITUDE: f64 = 90.001;
/// Past this, whole numbers are no longer exact.
const MOST_PLANAR: f64 = 1e15;

pub(crate) type Properties = BTreeMap<String, String>;

/// The regions of a map.
#[derive(Clone, Debug)]
pub struct Map {
    pub(crate) regions: Vec<Region>,
    pub(crate) space: Space,
    pub(crate) object: Option<String>,
    pub(crate) warnings: Vec<Warning>,
}

/// A feature that is read, and has no number yet by which a message could name it.
#[derive(Default)]
pub(crate) struct Feature {
    properties: Properties,
    parts: Vec<Polygon>,
    fault: Option<Fault>,
}

enum Fault {
    Geometry(String),
    OutOfRange(Coord),
}

impl Map {
    /// Reads a collection, a list or a sequence of features or geometries, a single one, or a topology.
    ///
    /// # Errors
    /// If the text is none of those, holds no polygon, or has coordinates that do not fit `options.space`.
    pub fn parse(bytes: &[u8], options: &Options) -> Result<Self, MapError> {
        let Contents { features, object } = read::contents(bytes, options)?;
        if let (Some(name), None) = (&options.object, &object) {
            return Err(MapError::UnknownObject { name: name.clone(), known: Vec::new() });
        }
        Ok(Self { object, ..Self::new(features, options.space)? })
    }

    /// Takes a collection, a feature or a geometry of the `geojson` crate.
    ///
    /// # Errors
    /// If it holds no polygon, or has coordinates that do not fit `options.space`.
    pub fn from_geojson(geojson: impl Into<GeoJson>, options: &Options) -> Result<Self, MapError> {
        Self::new(read::geojson::features(geojson.into(), options.space), options.space)
    }

    /// Takes each region as its properties and a `Polygon`, `MultiPolygon` or `Rect` of the `geo` crate.
    ///
    /// ```
    /// use centroids::{Map, Options, geo::{Area, polygon}};
    ///
    /// let fen = polygon![(x: 0.0, y: 0.0), (x: 8.0, y: 0.0), (x: 8.0, y: 4.0)];
    /// let map = Map::from_polygons([([("name", "Fen")], fen)], &Options::new())?;
    /// assert_eq!(map.regions()[0].geometry().unsigned_area(), 16.0);
    /// # Ok::<(), centroids::MapError>(())
    /// ```
    ///
    /// # Errors
    /// If there is no polygon, or one has coordinates that do not fit `options.space`.
    pub fn from_polygons<P, K, V, G>(
        regions: impl IntoIterator<Item = (P, G)>,
        options: &Options,
    ) -> Result<Self, MapError>
    where
        P: IntoIterator<Item = (K, V)>,
        K: Into<String>,
        V: Into<String>,
        G: Into<MultiPolygon>,
    {
        let rings = |part: Polygon| {
            let (outline, holes) = part.into_inner();
            std::iter::once(outline).chain(holes).collect()
        };
        let feature = |(properties, geometry): (P, G)| {
            let properties = properties.into_iter().map(|(name, value)| (name.into(), value.into()));
            Feature::new(
                properties.collect(),
                Ok(geometry.into().into_iter().map(rings).collect()),
                options.space,
            )
        };
        Self::new(regions.into_iter().map(feature).collect(), options.space)
    }

    /// The features that have a polygon, in order.
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    fn new(features: Vec<Feature>, space: Space) -> Result<Self, MapError> {
        let (mut regions, mut warnings) = (Vec::with_capacity(features.len()), Vec::new());
        for (number, Feature { properties, parts, fault }) in (1..).zip(features) {
            let mut region = Region::new(number, properties);
            region.geometry.0 = parts;
            match fault {
                Some(fault) => return Err(fault.about(&region)),
                None if region.geometry.0.is_empty() => warnings.push(Warning::NoPolygon(region.label())),
                None => regions.push(region),
            }
        }
        if regions.is_empty() {
            return Err(MapError::NoRegions);
        }
        Ok(Self { regions, space, object: None, warnings })
    }
}

impl Feature {
    /// `parts` has the rings of each polygon, or says what is wrong with the geometry.
    pub fn new(properties: Properties, parts: Result<Vec<Vec<LineString>>, String>, space: Space) -> Self {
        let polygons =
            |parts: Vec<_>| parts.into_iter().filter_map(|rings| polygon(rings, space).transpose()).collect();
        match parts.map_err(Fault::Geometry).and_then(polygons) {
            Ok(parts) => Self { properties, parts, fault: None },
            Err(fault) => Self { properties, parts: Vec::new(), fault: Some(fault) },
        }
    }
}

impl Fault {
    fn about(self, region: &Region) -> MapError {
        let feature = region.label();
        match self {
            Self::OutOfRange(Coord { x, y }) if x.abs() <= MOST_PLANAR && y.abs() <= MOST_PLANAR => {
                MapError::NotDegrees { feature, x, y }
            }
            Self::OutOfRange(Coord { x, y }) => {
                MapError::Geometry { feature, cause: format!("[{x:e}, {y:e}] {}", Cause::TooLarge) }
            }
            Self::Geometry(cause) => MapError::Geometry { feature, cause },
        }
    }
}

/// Closes the rings and lays them flat. There is no polygon if they have no points.
fn polygon(mut rings: Vec<LineString>, space: Space) -> Result<Option<Polygon>, Fault> {
    let [most_x, most_y] = match space {
        Space::Degrees => [MOST_LONGITUDE, MOST_LATITUDE],
        Space::Planar => [MOST_PLANAR; 2],
    };
    let fits = |point: &Coord| point.x.abs() <= most_x && point.y.abs() <= most_y;
    if let Some(point) = rings.iter().find_map(|ring| ring.coords().find(|point| !fits(point))) {
        return Err(Fault::OutOfRange(*point));
    }
    rings.retain(|ring| !ring.0.is_empty());
    rings.iter_mut().for_each(shape::close);
    if space == Space::Degrees {
        globe::flatten(&mut rings);
    }
    let mut rings = rings.into_iter();
    Ok(rings.next().map(|outline| Polygon::new(outline, rings.collect())))
}

/// A feature's properties as text, with its own id as `id` unless there is one among them.
pub(crate) fn properties(id: Value, members: Value) -> Properties {
    let mut properties = Properties::from_iter(text(id).map(|id| ("id".to_owned(), id)));
    if let Value::Object(members) = members {
        properties.extend(members.into_iter().filter_map(|(name, value)| Some((name, text(value)?))));
    }
    properties
}

fn text(value: Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text),
        // Tools disagree on whether to write 7 or 7.0, and both must give one key.
        Value::Number(number) if number.is_f64() => number.as_f64().map(|number| number.to_string()),
        other => Some(other.to_string()),
    }
}
