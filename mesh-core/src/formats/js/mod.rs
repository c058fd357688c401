//! `NODE_MAP`, `NODE_COORDS` and a table of quests, as object literals in a script or a page. Nothing is run.

#[cfg(feature = "js")]
mod script;

use super::descriptor::{Descriptor, Reader, Signature, Zones, if_feature};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    noun: "a script",
    extensions: &["js", "mjs", "cjs", "ts", "html", "htm"],
    signature: Signature::Text(|text| text.contains("NODE_MAP")),
    reader: Some(Reader {
        open: if_feature!("js", super::Foreign::<script::Script>::open),
        known_as: "a script with NODE_MAP",
        zones: Zones::None,
        editable: None,
        holds: super::Holds::ANYTHING,
        beyond_the_map: Some("the code around the tables"),
    }),
    writer: None,
};
