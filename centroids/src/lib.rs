//! A stable key and a safe anchor for every region of a map.
//!
//! A game needs only the tables, which it can have with default features off:
//!
//! ```
//! let manifest = centroids::Manifest::from_json(br#"{"mgzt": {"lat": 4, "lon": 2, "spread": 0.5}}"#)?;
//! assert!(manifest.has_centroids());
//! assert_eq!(manifest.centroid_of("mgzt").map(|anchor| anchor.lat), Some(4.0));
//! # Ok::<(), centroids::TableError>(())
//! ```
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `geometry` (default) | `Map` reads GeoJSON or TopoJSON, or takes the types of `geo` and `geojson`, and `Atlas` makes the tables from it |
//! | `fs` | The module `fs` finds the tables on disk and, with `geometry`, keeps them up to date |

mod code;
#[cfg(feature = "fs")]
pub mod fs;
mod tables;

pub use code::{fnv1a, key_of};
pub use tables::{Anchor, KEYS_FILE, MANIFEST_FILE, Manifest, RegionContext, RegionKeys, Table, TableError};

#[cfg(feature = "geometry")]
mod anchor;
#[cfg(feature = "geometry")]
mod atlas;
#[cfg(feature = "geometry")]
mod borders;
#[cfg(feature = "geometry")]
mod cause;
#[cfg(feature = "geometry")]
mod error;
#[cfg(feature = "geometry")]
mod keys;
#[cfg(feature = "geometry")]
mod map;
#[cfg(feature = "geometry")]
mod options;
#[cfg(feature = "geometry")]
mod read;
#[cfg(feature = "geometry")]
mod region;
#[cfg(feature = "geometry")]
mod report;
#[cfg(feature = "geometry")]
mod shape;

#[cfg(feature = "geometry")]
pub use {
    atlas::Atlas,
    cause::Cause,
    encoding_rs::Encoding,
    error::MapError,
    geo, geojson,
    map::Map,
    options::{KeyRule, Method, Options, Space},
    region::{Point, Polygon, Region, Ring},
    report::{FeatureLabel, Report, Warning},
};
