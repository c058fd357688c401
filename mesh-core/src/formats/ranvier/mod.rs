//! Ranvier's `rooms.yml`. A room has the exits that it declares, and one to each room whose coordinates are next
//! to its own.

#[cfg(feature = "ranvier")]
mod area;

use super::{
    descriptor::{Descriptor, Reader, Signature, Zones, if_feature},
    recognise::lines,
};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    noun: "a Ranvier area",
    extensions: &["yml", "yaml"],
    signature: Signature::Text(is_list),
    reader: Some(Reader {
        open: if_feature!("ranvier", super::Foreign::<area::Ranvier>::open),
        known_as: "Ranvier's rooms.yml",
        zones: Zones::Named("rooms"),
        editable: Some(
            "Rooms with their positions, titles and texts, and declared exits with their doors and texts, unless other rooms inherit them,",
        ),
        holds: super::Holds { keys: true, ..super::Holds::DRAWING },
        beyond_the_map: Some("items, characters and scripts"),
    }),
    writer: None,
};

fn is_list(text: &str) -> bool {
    let first = lines(text).find(|line| !line.starts_with(['#', '%']) && !line.starts_with("---"));
    first.is_some_and(|line| line == "-" || line == "[]" || line.starts_with("- "))
}
