//! What a caller can choose.

use encoding_rs::Encoding;

/// How to read a map, and how to make its keys and anchors.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// What the coordinates are.
    pub space: Space,
    /// The encoding of a text that has no byte order mark. By default it is UTF-8.
    pub encoding: Option<&'static Encoding>,
    /// The TopoJSON object that holds the regions. By default it is the one with the most polygons.
    pub object: Option<String>,
    /// Where keys come from.
    pub keys: KeyRule,
    /// Where anchors go.
    pub method: Method,
}

impl Options {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says what the coordinates are.
    #[must_use]
    pub fn space(self, space: Space) -> Self {
        Self { space, ..self }
    }

    /// Names the encoding of a text that has no byte order mark.
    #[must_use]
    pub fn encoding(self, encoding: &'static Encoding) -> Self {
        Self { encoding: Some(encoding), ..self }
    }

    /// Names the TopoJSON object that holds the regions.
    #[must_use]
    pub fn object(self, name: impl Into<String>) -> Self {
        Self { object: Some(name.into()), ..self }
    }

    /// Says where keys come from.
    #[must_use]
    pub fn keys(self, keys: KeyRule) -> Self {
        Self { keys, ..self }
    }

    /// Says where anchors go.
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }
}

/// What a map's coordinates are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Space {
    /// Longitude and latitude.
    #[default]
    Degrees,
    /// Any unit on a flat map, which does not wrap.
    Planar,
}

/// Where keys come from. A feature's own `id` counts as a property, unless it has a property of that name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyRule {
    /// Hash the properties that the earlier keys came from, or else those that look like country and name.
    #[default]
    Automatic,
    /// Hash these properties.
    Hash(Vec<String>),
    /// This property holds the keys.
    Adopt(String),
}

impl KeyRule {
    /// The rule that two optional arguments ask for: a property to adopt, or else properties to hash.
    pub fn from_properties(adopt: Option<String>, hash: Option<Vec<String>>) -> Self {
        adopt.map(Self::Adopt).or(hash.map(Self::Hash)).unwrap_or_default()
    }
}

/// Where an anchor goes in its region's largest part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// At the centroid if the disc fits there, and otherwise as far from the border as can be.
    #[default]
    Safe,
    /// At the centroid, even if that is outside the region.
    Centroid,
}
