//! Why a map gives no atlas.

use crate::{Cause, FeatureLabel};

/// Why a map gives no atlas.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields are")]
pub enum MapError {
    /// The text is not JSON, or a member has the wrong form.
    #[error("line {line}, column {column}: {cause}")]
    Syntax { line: usize, column: usize, cause: String },
    /// A feature's geometry makes no sense.
    #[error("{feature}: {cause}")]
    Geometry { feature: FeatureLabel, cause: String },
    /// A topology's arcs or transform make no sense.
    #[error("the topology is broken: {0}")]
    Topology(&'static str),
    /// A position is off the globe.
    #[error(
        "{feature}: [{x}, {y}] is not [longitude, latitude] in degrees; convert the map to WGS 84, or read it as planar"
    )]
    NotDegrees { feature: FeatureLabel, x: f64, y: f64 },
    /// Nothing in it is a region.
    #[error("it holds no polygon; expected GeoJSON or TopoJSON with Polygon or MultiPolygon geometry")]
    NoRegions,
    /// The TopoJSON object that was asked for is not there.
    #[error("it has no TopoJSON object {name:?}; it has {}", list(known))]
    UnknownObject { name: String, known: Vec<String> },
    /// No region has a property that keys were to come from.
    #[error("no region has the property {name:?}; they have {}", list(known))]
    UnknownProperty { name: String, known: Vec<String> },
    /// A region has no key to adopt.
    #[error("{feature} has no {property:?} to be its key")]
    MissingKey { feature: FeatureLabel, property: String },
    /// Two regions would adopt one key.
    #[error("{first} and {second} both have the key {key:?}")]
    RepeatedKey { first: FeatureLabel, second: FeatureLabel, key: String },
    /// There are too few four-letter codes.
    #[error("{needed} keys are needed, and four letters serve for {most}; take them from a property")]
    TooManyRegions { needed: usize, most: usize },
}

impl MapError {
    /// The cause, as a type, of a [`Syntax`](Self::Syntax), [`Geometry`](Self::Geometry) or
    /// [`Topology`](Self::Topology) error. Every other variant is its own cause.
    pub fn typed_cause(&self) -> Option<Cause> {
        match self {
            Self::Syntax { cause, .. } | Self::Geometry { cause, .. } => Cause::of(cause),
            Self::Topology(cause) => Cause::of(cause),
            _ => None,
        }
    }
}

fn list(names: &[String]) -> String {
    if names.is_empty() { "none".into() } else { names.join(", ") }
}
