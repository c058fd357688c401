//! GeoJSON on the plane of the grid, where x is the column and y the row negated, so that north is up.

#[cfg(feature = "geojson")]
mod features;

use super::{
    descriptor::{Descriptor, Signature, Writer, if_feature},
    recognise::before_nodes,
};

#[cfg(feature = "geojson")]
use super::ways;

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    noun: "GeoJSON",
    extensions: &["geojson"],
    signature: Signature::Object(is_collection),
    reader: None,
    writer: Some(Writer {
        create: if_feature!("geojson", |world| Ok(features::create(world))),
        needs_cells: true,
        numbers_rooms: false,
        omits: Some(omits),
    }),
};

fn omits(world: &crate::World) -> Vec<&'static str> {
    ["the hub and the rules"].into_iter().chain(super::convert::overwritten_fields(world)).collect()
}

fn is_collection(json: &[u8]) -> bool {
    let (_, has_nodes) = before_nodes(json);
    !has_nodes && memchr::memmem::find(json, b"\"FeatureCollection\"").is_some()
}
