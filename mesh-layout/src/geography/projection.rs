//! From latitude and longitude to cells.

use mesh_core::{Cell, Rules, limits};
use serde::{Deserialize, Serialize};

use super::{Angle, GeoError};

/// A fitted grid has this many `maxGap`s on a side for each root of the number of cities.
const ROOM: f64 = 10.0;

const TURN: f64 = 360.0;

/// A linear map from a range of latitudes and longitudes to a square of cells, with north at the top.
///
/// What is `None` comes from the world's last geo-seeding, or else is fitted to the cities.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Projection {
    /// The latitude of the last row.
    pub min_lat: Option<f64>,
    /// The latitude of the first row.
    pub max_lat: Option<f64>,
    /// The longitude of the first column.
    pub min_lon: Option<f64>,
    /// The longitude of the last column.
    pub max_lon: Option<f64>,
    /// The first row and column.
    pub grid_min: Option<i32>,
    /// The last row and column.
    pub grid_max: Option<i32>,
    #[serde(skip_serializing)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    planar: Passed,
    #[serde(skip_serializing)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    cities: Passed,
    #[serde(skip_serializing)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    sea_terrains: Passed,
    #[serde(skip_serializing)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    land: Passed,
}

/// A member of a [`Geography`](mesh_core::Geography), so that a world's whole `geoProjection` reads as a projection.
type Passed = serde::de::IgnoredAny;

mesh_core::setters!(Projection {
    min_lat: Option<f64>,
    max_lat: Option<f64>,
    min_lon: Option<f64>,
    max_lon: Option<f64>,
    grid_min: Option<i32>,
    grid_max: Option<i32>,
});

/// A projection with nothing left open.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Frame {
    pub lat: [f64; 2],
    pub lon: [f64; 2],
    pub grid: [i32; 2],
    pub planar: bool,
}

impl Projection {
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            min_lat: self.min_lat.or(other.min_lat),
            max_lat: self.max_lat.or(other.max_lat),
            min_lon: self.min_lon.or(other.min_lon),
            max_lon: self.max_lon.or(other.max_lon),
            grid_min: self.grid_min.or(other.grid_min),
            grid_max: self.grid_max.or(other.grid_max),
            ..self
        }
    }

    /// Fits what is open to these latitudes and longitudes, so that a cell is as wide as it is high.
    pub(crate) fn fit(self, points: &[[f64; 2]], rules: &Rules, planar: bool) -> Result<Frame, GeoError> {
        let [lat, mut lon] = [0, 1].map(|axis| {
            points.iter().fold([f64::MAX, f64::MIN], |[least, most], point| {
                [least.min(point[axis]), most.max(point[axis])]
            })
        });
        // Cities on both sides of the antimeridian are closer together the other way round.
        let eastward = || points.iter().map(|point| point[1].rem_euclid(TURN));
        let across = [eastward().fold(TURN, f64::min), eastward().fold(0.0, f64::max)];
        let is_open = !planar && self.min_lon.or(self.max_lon).is_none();
        if is_open && lon[1] - lon[0] > TURN / 2.0 && across[1] - across[0] <= TURN / 2.0 {
            lon = across;
        }
        let squeeze = if planar { 1.0 } else { libm::cos(lat[0].midpoint(lat[1]).to_radians()).max(0.1) };
        let span = (lat[1] - lat[0]).max((lon[1] - lon[0]) * squeeze).max(0.001);
        // Rounded outwards, so that the file holds short numbers.
        let around = |[least, most]: [f64; 2], span: f64| {
            let middle = least.midpoint(most) * 1e4;
            [(middle - span * 5e3).floor() / 1e4, (middle + span * 5e3).ceil() / 1e4]
        };
        let (lat, lon) = (around(lat, span), around(lon, span / squeeze));

        let last = rules.size.map_or(limits::MAX_COORDINATE, |size| size as i32 - 1);
        let margin = (2 * rules.max_gap as i32).min(last / 8);
        let first = self.grid_min.unwrap_or(margin);
        let side = (ROOM * (points.len() as f64).sqrt().ceil() * f64::from(rules.max_gap)) as i32;
        let frame = Frame {
            lat: [self.min_lat.unwrap_or(lat[0]), self.max_lat.unwrap_or(lat[1])],
            lon: [self.min_lon.unwrap_or(lon[0]), self.max_lon.unwrap_or(lon[1])],
            grid: [first, self.grid_max.unwrap_or(first.saturating_add(side).min(last - margin))],
            planar,
        };
        let ranges = [
            (Some(Angle::Latitude), frame.lat),
            (Some(Angle::Longitude), frame.lon),
            (None, frame.grid.map(f64::from)),
        ];
        let far = f64::from(limits::MAX_COORDINATE);
        match ranges.into_iter().find(|(_, [least, most])| !(-far <= *least && least < most && *most <= far))
        {
            Some((angle, [least, most])) => Err(GeoError::BadBounds { angle, least, most }),
            None => Ok(frame),
        }
    }
}

impl Frame {
    /// The cell of a point, and whether the point is within the bounds. One that is not lands on the edge.
    pub fn cell(&self, [lat, lon]: [f64; 2]) -> (Cell, bool) {
        let mut turned = self.turns().iter().map(|turn| lon + turn);
        let shares =
            self.shares([lat, turned.find(|lon| (self.lon[0]..=self.lon[1]).contains(lon)).unwrap_or(lon)]);
        let [first, last] = self.grid.map(f64::from);
        let [r, c] =
            shares.map(|share| (first + share.clamp(0.0, 1.0) * (last - first) + 0.5).floor() as i32);
        (Cell::new(r, c), shares.iter().all(|share| (0.0..=1.0).contains(share)))
    }

    /// What may be added to a longitude without moving its point.
    pub fn turns(&self) -> &'static [f64] {
        if self.planar { &[0.0] } else { &[0.0, TURN, -TURN] }
    }

    /// How far down and across the bounds a point is, from 0 to 1 if it is within them.
    fn shares(&self, [lat, lon]: [f64; 2]) -> [f64; 2] {
        [(self.lat[1] - lat) / (self.lat[1] - self.lat[0]), (lon - self.lon[0]) / (self.lon[1] - self.lon[0])]
    }

    /// The row and column of a point, unrounded and wherever it is.
    pub fn position(&self, point: [f64; 2]) -> [f64; 2] {
        let [first, last] = self.grid.map(f64::from);
        self.shares(point).map(|share| first + share * (last - first))
    }

    /// The latitude and longitude of a cell.
    pub fn point(&self, cell: Cell) -> [f64; 2] {
        let [down, across] = [cell.r, cell.c]
            .map(|line| f64::from(line - self.grid[0]) / f64::from(self.grid[1] - self.grid[0]));
        [self.lat[1] - down * (self.lat[1] - self.lat[0]), self.lon[0] + across * (self.lon[1] - self.lon[0])]
    }

    pub fn projection(&self) -> Projection {
        let ([min_lat, max_lat], [min_lon, max_lon]) = (self.lat.map(Some), self.lon.map(Some));
        Projection {
            min_lat,
            max_lat,
            min_lon,
            max_lon,
            grid_min: Some(self.grid[0]),
            grid_max: Some(self.grid[1]),
            ..Projection::default()
        }
    }
}
