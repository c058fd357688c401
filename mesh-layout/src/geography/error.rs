//! Why cities cannot be put on the grid.

use mesh_core::Code;

use super::Angle;

/// Why cities cannot be put on the grid.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GeoError {
    /// None is given, and no node has a latitude and a longitude.
    #[error("no node has the fields lat and lon; set them, or give a file of cities")]
    NoCities,
    /// One is in two places.
    #[error("{0} is listed twice, in different places")]
    Repeated(Code),
    /// A latitude or a longitude cannot be read.
    #[error("{city}: {text:?} is no {angle}, such as 51.5 or 51.5{}", angle.halves()[0])]
    #[non_exhaustive]
    NoAngle {
        /// The city.
        city: Code,
        /// Which of the two.
        angle: Angle,
        /// What stands there.
        text: String,
    },
    /// A latitude or a longitude is off the globe.
    #[error("{city}: a {angle} is from -{0} to {0}, not {degrees}", angle.most())]
    #[non_exhaustive]
    AngleOutOfRange {
        /// The city.
        city: Code,
        /// Which of the two.
        angle: Angle,
        /// Its value.
        degrees: f64,
    },
    /// A projection's bounds are empty, reversed or too far out.
    #[error("the {} cannot run from {least} to {most}", angle.map_or("grid".into(), |angle| format!("{angle}s")))]
    #[non_exhaustive]
    BadBounds {
        /// Whose bounds they are. `None` is the grid.
        angle: Option<Angle>,
        /// The lower one.
        least: f64,
        /// The upper one.
        most: f64,
    },
    /// A corner of the land is no longitude and latitude, or on a flat map no number.
    #[error("the land is not in degrees: it has a corner at [{x}, {y}]; say that the map is flat if it is")]
    #[non_exhaustive]
    LandNotInDegrees {
        /// Its first coordinate.
        x: f64,
        /// Its second.
        y: f64,
    },
    /// No city is on the land or at its shore.
    #[error("the land misses every city; it must be in the same coordinates, with the longitude first")]
    LandMissesCities,
    /// The projection that the world keeps is damaged. The text is the JSON parser's.
    #[error("the world's geoProjection cannot be read, so refit it: {0}")]
    BadProjection(String),
}
