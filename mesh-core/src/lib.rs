//! What a world is: its model, its health, plans that change it, and the files that hold it.
//!
//! ```
//! use mesh_core::{Cell, Change, formats::json, health};
//!
//! let text = r#"{"nodes": {"INN": {"E": "WELL"}, "WELL": {"W": "INN"}},
//!     "coords": {"INN": {"r": 0, "c": 0}, "WELL": {"r": 1, "c": 2}}}"#;
//! let world = json::read(text)?;
//! assert_eq!(health::check(&world).summary().faults.broken, 2);
//!
//! let changes = [Change::Move { node: "WELL".into(), from: Some(Cell::new(1, 2)), to: Some(Cell::new(0, 2)) }];
//! assert!(health::check(&world.apply(&changes)?).is_walkable());
//! assert_eq!(json::write(text, &changes)?, text.replace(r#""r": 1"#, r#""r": 0"#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each change that a command can make is a `mesh_layout::Operation`. What these pages do not show is shared
//! between Worldmesh's own crates, and is no part of the API.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `store` | The module `store`: locks, atomic writes and undo. Without it the crate does no I/O. |
//! | `all-formats` | Every format besides JSON. Each is also a feature: `are`, `csv`, `dot`, `evennia`, `geojson`, `js`, `mudlet`, `ranvier`, `tiled`, `trizbort` and `wld`. |
//! | `petgraph` | The module `graph`: a world as a graph for the algorithms of `petgraph`. |
//! | `png` | Maps as PNG, by `resvg`, with a font of their own. |
//! | `schema` | A JSON Schema for each type that serializes, by `schemars`. |

pub mod diagnosis;
pub mod edit;
pub mod formats;
#[cfg(feature = "petgraph")]
pub mod graph;
pub mod health;
pub mod limits;
mod model;
mod plan;
pub mod query;
#[cfg(feature = "schema")]
mod schema;
mod setters;
#[cfg(feature = "store")]
pub mod store;
#[doc(hidden)]
pub mod traverse;
pub mod views;

pub use model::{
    Axis, BridgeChoice, Cell, Code, Direction, Door, Exit, ExitDetail, ExitRule, ExitSource, Fields,
    Geography, Json, JsonError, Land, Link, Location, Node, NodeId, NodeRecord, OneWayRule, Portal, Quest,
    Rules, Settings, Setup, Side, Source, UnknownName, Waiver, World, WorldBuilder, WorldError, Zone,
};
pub use plan::{ApplyError, Change, Plan};
