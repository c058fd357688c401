//! One region of a map.

use std::sync::OnceLock;

use geo::MultiPolygon;

use crate::{FeatureLabel, keys::NAME_PROPERTIES, map::Properties, shape};

/// `[x, y]`, or `[longitude, latitude]`.
pub type Point = [f64; 2];
/// Points in order, of which the last is the first.
pub type Ring = Vec<Point>;
/// An outline, then its holes.
pub type Polygon = Vec<Ring>;

/// A feature that has at least one polygon.
#[derive(Clone, Debug)]
pub struct Region {
    number: usize,
    pub(crate) properties: Properties,
    pub(crate) geometry: MultiPolygon,
    /// The geometry again, made when it is first asked for.
    arrays: OnceLock<Vec<Polygon>>,
}

impl Region {
    pub(crate) fn new(number: usize, properties: Properties) -> Self {
        Self { number, properties, geometry: MultiPolygon(Vec::new()), arrays: OnceLock::new() }
    }

    /// The value of a property as text, unless it is absent, null or empty.
    pub fn property(&self, name: &str) -> Option<&str> {
        self.properties.get(name).map(String::as_str).filter(|value| !value.is_empty())
    }

    /// The names of its properties, in order.
    pub fn property_names(&self) -> impl Iterator<Item = &str> {
        self.properties.keys().map(String::as_str)
    }

    /// Its parts, ready to draw on a flat map: each ring is closed, and none jumps across the antimeridian.
    pub fn geometry(&self) -> &MultiPolygon {
        &self.geometry
    }

    /// A copy of [`Self::geometry`] as plain arrays.
    pub fn polygons(&self) -> &[Polygon] {
        let arrays =
            |part| shape::rings(part).map(|ring| ring.coords().map(|&at| at.into()).collect()).collect();
        self.arrays.get_or_init(|| self.geometry.iter().map(arrays).collect())
    }

    pub(crate) fn label(&self) -> FeatureLabel {
        let like = |wanted: &&str| {
            self.properties
                .keys()
                .filter(|name| name.eq_ignore_ascii_case(wanted))
                .find_map(|name| self.property(name))
        };
        let name = NAME_PROPERTIES.iter().chain(&["id"]).find_map(like);
        FeatureLabel { number: self.number, name: name.map(str::to_owned) }
    }
}
