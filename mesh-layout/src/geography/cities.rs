//! Reading cities from a spreadsheet.

use mesh_core::{Code, formats::ReadOptions};
use serde::{Deserialize, Serialize};

use super::{Angle, GeoError};
use crate::table::{Column, SpreadsheetError, Table, TableFault};

/// A place on the globe.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct City {
    /// The code of its node, or else that node's label.
    pub code: Code,
    /// Degrees north, from -90 to 90.
    pub lat: f64,
    /// Degrees east, from -180 to 180.
    pub lon: f64,
    /// Its name, for the label of a new node and for maps.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

mesh_core::setters!(City { name: Option<String> });

impl City {
    /// A city at this latitude and longitude.
    pub fn new(code: impl Into<Code>, lat: f64, lon: f64) -> Self {
        Self { code: code.into(), lat, lon, name: None }
    }
}

const COLUMNS: [Column; 4] = [
    Column { names: &["code", "nodecode", "node", "nodeid", "id", "key"], required: false },
    Column { names: &["name", "label", "city", "place", "town"], required: false },
    Column { names: &["lat", "latitude", "breite", "breitengrad", "latitud", "y"], required: true },
    Column {
        names: &["lon", "longitude", "long", "lng", "länge", "längengrad", "longitud", "x"],
        required: true,
    },
];

/// Reads a spreadsheet with the columns `code` or `name`, `lat` and `lon`.
///
/// It may be in any common encoding, be separated by commas, semicolons, tabs or bars, and have titles
/// above its header. An angle may be written `-0.13`, `-0,13`, `0.13W` or `0°7'48"W`.
///
/// ```
/// let cities = mesh_layout::read_cities("Ports\nCode;Latitude;Lng\nQUAY;51,5N;0,25 W".as_bytes())?;
/// assert_eq!((cities[0].lat, cities[0].lon), (51.5, -0.25));
/// # Ok::<(), mesh_layout::SpreadsheetError>(())
/// ```
///
/// # Errors
/// If it has no such columns, or a row has no code or a bad angle. The error names the line.
pub fn read_cities(bytes: &[u8]) -> Result<Vec<City>, SpreadsheetError> {
    read_cities_with(bytes, &ReadOptions::default())
}

/// As [`read_cities`], with options such as the encoding.
///
/// # Errors
/// As [`read_cities`].
pub fn read_cities_with(bytes: &[u8], options: &ReadOptions) -> Result<Vec<City>, SpreadsheetError> {
    read(bytes, options, false)
}

/// As [`read_cities_with`], for a flat map: `lat` and `lon`, or `y` and `x`, may be any numbers.
///
/// # Errors
/// As [`read_cities`].
pub fn read_planar_cities(bytes: &[u8], options: &ReadOptions) -> Result<Vec<City>, SpreadsheetError> {
    read(bytes, options, true)
}

fn read(bytes: &[u8], options: &ReadOptions, planar: bool) -> Result<Vec<City>, SpreadsheetError> {
    let cities =
        Table::read(bytes, options, &COLUMNS)?.rows.into_iter().map(|(line, [code, name, lat, lon])| {
            let (code, name) = if code.is_empty() {
                (name, None)
            } else {
                (code, Some(name).filter(|name| !name.is_empty()))
            };
            if code.is_empty() {
                return Err(SpreadsheetError::new(
                    line,
                    TableFault::NoCode,
                    "the city has no `code` and no `name`",
                ));
            }
            let angle = |angle: Angle, text| {
                angle
                    .parse(&code, text, planar)
                    .map_err(|cause| SpreadsheetError::new(line, TableFault::BadAngle, cause))
            };
            Ok(City {
                lat: angle(Angle::Latitude, &lat)?,
                lon: angle(Angle::Longitude, &lon)?,
                code: code.into(),
                name,
            })
        });
    cities.collect()
}

impl Angle {
    pub(crate) fn parse(self, city: &str, text: &str, planar: bool) -> Result<f64, GeoError> {
        let unread = || GeoError::NoAngle { city: city.into(), angle: self, text: text.into() };
        self.check(city, self.degrees(text).ok_or_else(unread)?, planar)
    }

    pub(crate) fn check(self, city: &str, degrees: f64, planar: bool) -> Result<f64, GeoError> {
        if degrees.abs() <= self.most() || (planar && degrees.is_finite()) {
            Ok(degrees)
        } else {
            Err(GeoError::AngleOutOfRange { city: city.into(), angle: self, degrees })
        }
    }
}
