//! The whole procedure: from a map to its tables.

use geojson::{Feature, GeometryValue};
use rayon::prelude::*;

use crate::{
    Manifest, Map, MapError, Options, Region, RegionContext, RegionKeys, Report, Warning,
    anchor::{self, Fit},
    borders,
    keys::{self, Naming},
};

/// A map with a key, an anchor and a context for each region.
///
/// ```
/// use centroids::{Atlas, Map, Options, RegionKeys, key_of};
///
/// let geojson = br#"{"type": "Feature", "properties": {"name": "Fen"},
///     "geometry": {"type": "Polygon", "coordinates": [[[0, 0], [8, 0], [8, 4], [0, 4], [0, 0]]]}}"#;
/// let options = Options::default();
/// let atlas = Atlas::new(Map::parse(geojson, &options)?, &options, &RegionKeys::default())?;
///
/// let anchor = atlas.manifest().centroid_of(&key_of("Fen")).unwrap();
/// assert_eq!([anchor.lon, anchor.lat, anchor.spread], [4.0, 2.0, 0.4]);
/// # Ok::<(), centroids::MapError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Atlas {
    regions: Vec<(String, Region)>,
    manifest: Manifest,
    keys: RegionKeys,
    report: Report,
}

impl Atlas {
    /// Makes the tables. A region that is among the `earlier` keys keeps its key, unless keys are adopted.
    ///
    /// The result depends on neither the order of the features nor the number of threads.
    ///
    /// # Errors
    /// If the properties cannot give the keys that `options` asks for.
    pub fn new(map: Map, options: &Options, earlier: &RegionKeys) -> Result<Self, MapError> {
        let Map { regions, space, object, warnings } = map;
        let naming = Naming::choose(&regions, &options.keys, earlier)?;
        let place = |region: &Region| anchor::place(&region.geometry.0, space, options.method);
        let (borders, (anchors, fits)): (_, (Vec<_>, Vec<_>)) =
            rayon::join(|| borders::find(&regions, space), || regions.par_iter().map(place).unzip());

        let count = |wanted: &[Fit]| fits.iter().filter(|fit| wanted.contains(fit)).count();
        let mut report = Report {
            regions: regions.len(),
            object,
            key_from: naming.key_from.clone(),
            moved: count(&[Fit::Moved, Fit::Shrunk]),
            shrunk: count(&[Fit::Shrunk]),
            warnings,
            ..Report::default()
        };
        let flat = regions.iter().zip(&fits).filter(|(_, fit)| **fit == Fit::NoArea);
        report.warnings.extend(flat.map(|(region, _)| Warning::NoArea(region.label())));

        let mut contexts = Vec::from_iter(
            regions.iter().zip(anchors).map(|(region, anchor)| naming.context(region, anchor)),
        );
        let keys = keys::assign(&regions, &contexts, &options.keys, earlier, &mut report)?;
        for (context, border) in contexts.iter_mut().zip(borders) {
            context.coast = border.coast;
            context.neighbours = border.neighbours.iter().map(|&other| keys[other].clone()).collect();
            context.neighbours.sort();
        }
        Ok(Self {
            manifest: keys.iter().cloned().zip(contexts.iter().map(|context| context.anchor)).collect(),
            keys: keys.iter().cloned().zip(contexts).collect(),
            regions: keys.into_iter().zip(regions).collect(),
            report,
        })
    }

    /// Each region's anchor.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Each region's context, under the same keys as the manifest.
    pub fn keys(&self) -> &RegionKeys {
        &self.keys
    }

    /// Each region with its key, in the order of the file.
    pub fn regions(&self) -> impl ExactSizeIterator<Item = (&str, &Region)> {
        self.regions.iter().map(|(key, region)| (key.as_str(), region))
    }

    /// What was chosen, done and left out.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The anchors as a GeoJSON collection of points, with one on each line.
    pub fn points_geojson(&self) -> String {
        let points = self.keys.iter().map(|(key, RegionContext { name, anchor, .. })| {
            let mut point = Feature::from(GeometryValue::new_point([anchor.lon, anchor.lat]));
            point.set_property("key", key);
            point.set_property("name", name.as_str());
            point.set_property("spread", anchor.spread);
            point.to_string()
        });
        let features = Vec::from_iter(points).join(",\n");
        format!("{{\"type\":\"FeatureCollection\",\"features\":[\n{features}\n]}}\n")
    }
}
