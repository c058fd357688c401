//! Small maps, and their atlases.

use centroids::{Anchor, Atlas, Map, MapError, Options, RegionContext, RegionKeys, Ring, Space};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

pub fn seeded(cases: u32) -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases, ..Config::default() }
}

pub fn rectangle([west, south, east, north]: [f64; 4]) -> Ring {
    vec![[west, south], [east, south], [east, north], [west, north], [west, south]]
}

pub fn feature(properties: Value, parts: Value) -> Value {
    json!({"type": "Feature", "properties": properties, "geometry": {"type": "MultiPolygon", "coordinates": parts}})
}

pub fn block(name: &str, sides: [f64; 4]) -> Value {
    feature(json!({"name": name}), json!([[rectangle(sides)]]))
}

pub fn collection(features: &[Value]) -> String {
    json!({"type": "FeatureCollection", "features": features}).to_string()
}

pub fn planar() -> Options {
    let mut options = Options::default();
    options.space = Space::Planar;
    options
}

pub fn build(text: impl AsRef<[u8]>, options: &Options, earlier: &RegionKeys) -> Result<Atlas, MapError> {
    Atlas::new(Map::parse(text.as_ref(), options)?, options, earlier)
}

pub fn atlas(features: &[Value]) -> Atlas {
    build(collection(features), &Options::default(), &RegionKeys::default()).unwrap()
}

/// The longitude, latitude and spread of a region with these parts.
pub fn anchor_with(options: &Options, parts: Value) -> [f64; 3] {
    let atlas = build(feature(json!({}), parts).to_string(), options, &RegionKeys::default()).unwrap();
    let Anchor { lon, lat, spread } = *atlas.manifest().iter().next().unwrap().1;
    [lon, lat, spread]
}

pub fn named<'a>(atlas: &'a Atlas, name: &str) -> (&'a str, &'a RegionContext) {
    atlas.keys().iter().find(|(_, context)| context.name == name).unwrap()
}

pub fn warnings(atlas: &Atlas) -> Vec<String> {
    atlas.report().warnings.iter().map(ToString::to_string).collect()
}
