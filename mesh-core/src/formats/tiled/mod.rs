//! A map of Tiled: the rooms as objects, over a layer of tiles.

#[cfg(feature = "tiled")]
mod layer;
#[cfg(feature = "tiled")]
mod map;
#[cfg(feature = "tiled")]
pub(super) mod tileset;

use super::{
    descriptor::{Descriptor, Signature, Writer, if_feature},
    recognise::before_nodes,
};
use crate::World;

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    noun: "a Tiled map",
    extensions: &["tmj"],
    signature: Signature::Object(is_map),
    reader: None,
    writer: Some(Writer {
        create: if_feature!("tiled", map::create),
        needs_cells: true,
        numbers_rooms: false,
        omits: Some(omits),
    }),
};

fn omits(world: &World) -> Vec<&'static str> {
    ["the rules"].into_iter().chain(super::convert::overwritten_fields(world)).collect()
}

fn is_map(json: &[u8]) -> bool {
    let (head, has_nodes) = before_nodes(json);
    let has = |key: &str| memchr::memmem::find(head, key.as_bytes()).is_some();
    // The game's own keys may come before a world's nodes, so one of Tiled's is not enough.
    !has_nodes && has("\"tilesets\"") && has("\"tileheight\"")
}
