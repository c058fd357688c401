//! Mudlet's JSON export: areas of rooms, each area with its own origin. x grows east, y north and z up.

#[cfg(feature = "mudlet")]
mod map;

use super::{
    descriptor::{Descriptor, Reader, Signature, Writer, Zones, if_feature},
    recognise::before_nodes,
};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    noun: "a Mudlet map",
    extensions: &["mudlet", "mudlet.json"],
    signature: Signature::Object(has_areas),
    reader: Some(Reader {
        open: if_feature!("mudlet", super::Foreign::<map::Mudlet>::open),
        known_as: "Mudlet's JSON",
        zones: Zones::None,
        editable: Some(
            "Numbered rooms with their positions, titles and texts, and exits with their doors and texts",
        ),
        holds: super::Holds::DRAWING,
        beyond_the_map: Some("weights, stubs, labels, colours and user data"),
    }),
    writer: Some(Writer {
        create: if_feature!("mudlet", |world| Ok(map::create(world))),
        needs_cells: true,
        numbers_rooms: true,
        omits: None,
    }),
};

/// Only a file that could be either is parsed, and a damaged one goes by the words in it.
fn has_areas(json: &[u8]) -> bool {
    #[derive(serde::Deserialize)]
    struct Top {
        nodes: Option<serde::de::IgnoredAny>,
        areas: Option<serde::de::IgnoredAny>,
    }
    let (before_nodes, has_nodes) = before_nodes(json);
    let mentions = |word: &str| memchr::memmem::find(before_nodes, word.as_bytes()).is_some();
    mentions("\"areas\"")
        && serde_json::from_slice(json)
            .map_or(!has_nodes || mentions("\"exitId\""), |Top { nodes, areas }| {
                nodes.is_none() && areas.is_some()
            })
}
