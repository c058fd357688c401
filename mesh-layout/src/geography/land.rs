//! From polygons to the mask of land that a world keeps.

use geo_types::{LineString, MultiPolygon, Polygon};
use mesh_core::{Cell, Land, limits::MAX_LAND_SAMPLES};
use serde::{Deserialize, Serialize};

use super::{Frame, GeoError};

/// Some maps carry on past the antimeridian, or overshoot a pole by a rounding error.
const MOST_DEGREES: [f64; 2] = [540.0, 90.001];

/// The mask reaches beyond the grid by this share of its side, since districts and roads do.
const MARGIN: i32 = 8;

/// Land, as polygons of the `geo` crate. They may overlap, and run on past ±180°.
///
/// In JSON it is the `coordinates` of a GeoJSON `MultiPolygon`, with two numbers to a position.
///
/// ```
/// use geo_types::polygon;
/// use mesh_core::{Cell, formats::json};
/// use mesh_layout::{City, GeoSeed, Landmass, Operation};
///
/// let island = Landmass::from_iter([polygon![(x: -1.0, y: 49.0), (x: 4.0, y: 49.0), (x: 2.0, y: 54.0)]]);
/// let cities = vec![City::new("QUAY", 50.0, 0.0), City::new("MILL", 52.0, 2.0)];
/// let world = json::read(r#"{"nodes": {}}"#)?;
/// let plan = Operation::from(GeoSeed::default().cities(cities).create(true).land(island)).plan(&world)?;
/// let land = world.apply(&plan.changes)?.geography()?.land.unwrap();
/// assert!(land.contains(Cell::new(80, 50)) && !land.contains(Cell::new(8, 8)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Landmass(Vec<Vec<Vec<[f64; 2]>>>);

impl<G: Into<MultiPolygon>> FromIterator<G> for Landmass {
    fn from_iter<I: IntoIterator<Item = G>>(shapes: I) -> Self {
        let ring = |ring: &LineString| Vec::from_iter(ring.coords().map(|at| [at.x, at.y]));
        let rings = |polygon: Polygon| {
            [polygon.exterior()].into_iter().chain(polygon.interiors()).map(ring).collect()
        };
        Self(shapes.into_iter().flat_map(Into::into).map(rings).collect())
    }
}

/// The cells at which a frame's land is sampled.
struct Samples {
    first: i32,
    step: i32,
    count: usize,
}

impl Samples {
    fn of(frame: &Frame) -> Self {
        let side = frame.grid[1] - frame.grid[0];
        let margin = side / MARGIN + MARGIN;
        let lines = (side + 2 * margin + 1) as usize;
        let step = lines.div_ceil(MAX_LAND_SAMPLES);
        Self { first: frame.grid[0] - margin, step: step as i32, count: lines.div_ceil(step) }
    }

    fn land(&self, rows: &[Vec<bool>]) -> Land {
        Land::new(Cell::new(self.first, self.first), self.step, rows)
    }

    /// The first sample at or beyond a row or column.
    fn from(&self, line: f64) -> usize {
        (((line - f64::from(self.first)) / f64::from(self.step)).ceil() as usize).min(self.count)
    }

    fn line(&self, sample: usize) -> i32 {
        self.first + sample as i32 * self.step
    }
}

impl Landmass {
    /// Fills each polygon row by row, by the even-odd rule.
    pub(crate) fn mask(&self, frame: &Frame) -> Result<Land, GeoError> {
        let most = if frame.planar { [f64::MAX; 2] } else { MOST_DEGREES };
        let fits = |[x, y]: &[f64; 2]| x.abs() <= most[0] && y.abs() <= most[1];
        if let Some(&[x, y]) = self.0.iter().flatten().flatten().find(|corner| !fits(corner)) {
            return Err(GeoError::LandNotInDegrees { x, y });
        }
        let samples = Samples::of(frame);
        let mut rows = vec![vec![false; samples.count]; samples.count];
        let mut crossings = Vec::new();
        for (rings, turn) in
            self.0.iter().flat_map(|rings| frame.turns().iter().map(move |turn| (rings, turn)))
        {
            for ring in rings {
                let corners = ring.iter().map(|[x, y]| frame.position([*y, x + turn]));
                for ([r0, c0], [r1, c1]) in corners.clone().zip(corners.cycle().skip(1)) {
                    let column = |row| c0 + (f64::from(samples.line(row)) - r0) / (r1 - r0) * (c1 - c0);
                    let crossed = samples.from(r0.min(r1))..samples.from(r0.max(r1));
                    crossings.extend(crossed.map(|row| (row, samples.from(column(row)))));
                }
            }
            crossings.sort_unstable();
            for [(row, first), (_, end)] in crossings.as_chunks().0 {
                rows[*row][*first..*end].fill(true);
            }
            crossings.clear();
        }
        Ok(samples.land(&rows))
    }
}

/// A mask that was made in one frame, in another. What it did not cover is like its nearest edge.
pub(crate) fn resample(land: &Land, [old, new]: [&Frame; 2]) -> Land {
    let samples = Samples::of(new);
    let is_land = |r, c| {
        let [lat, lon] = new.point(Cell::new(samples.line(r), samples.line(c)));
        let off_centre = |lon: &f64| (lon - old.lon[0].midpoint(old.lon[1])).abs();
        let turned =
            old.turns().iter().map(|turn| lon + turn).min_by(|a, b| off_centre(a).total_cmp(&off_centre(b)));
        let [r, c] = old.position([lat, turned.unwrap_or(lon)]).map(|line| line.round() as i32);
        land.contains(Cell::new(r, c))
    };
    let rows = (0..samples.count).map(|r| (0..samples.count).map(|c| is_land(r, c)).collect());
    samples.land(&Vec::from_iter(rows))
}
