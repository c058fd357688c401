//! Trizbort's XML: rooms as boxes at any pixel, and lines between their ports.

#[cfg(feature = "trizbort")]
mod map;

use super::{
    descriptor::{Descriptor, Reader, Signature, Writer, Zones, if_feature},
    recognise::first_line,
};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    noun: "a Trizbort map",
    extensions: &["trizbort", "xml"],
    signature: Signature::Text(|text| first_line(text).starts_with('<') && text.contains("<trizbort")),
    reader: Some(Reader {
        open: if_feature!("trizbort", super::Foreign::<map::Trizbort>::open),
        known_as: "Trizbort",
        zones: Zones::None,
        editable: Some(
            "Numbered rooms with their positions, titles and texts, and exits with their doors and texts",
        ),
        holds: super::Holds::DRAWING,
        beyond_the_map: Some("colours, shapes, objects, captions and lines with a loose end"),
    }),
    writer: Some(Writer {
        create: if_feature!("trizbort", |world| Ok(map::create(world))),
        needs_cells: true,
        numbers_rooms: true,
        omits: None,
    }),
};
