//! The `.wld` files of CircleMUD, tbaMUD and DikuMUD: rooms, and then `$`.

#[cfg(feature = "wld")]
mod rooms;

use super::{
    descriptor::{Descriptor, Reader, Signature, Zones, if_feature},
    recognise::{first_line, first_word},
};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    noun: "a .wld file",
    extensions: &["wld"],
    signature: Signature::Text(starts_with_room),
    reader: Some(Reader {
        open: if_feature!("wld", super::Foreign::<rooms::Wld>::open),
        known_as: ".wld",
        zones: Zones::All,
        editable: Some(
            "Rooms with numbers of their zone, titles of one line and texts of up to 4,000 bytes with no ~, exits in the server's directions (the rule `directions` can add D10=in and D11=out), and closed or locked doors",
        ),
        holds: super::Holds::MUD,
        beyond_the_map: Some("flags, keywords, the descriptions of things, and all but the rooms"),
    }),
    writer: None,
};

fn starts_with_room(text: &str) -> bool {
    let number = first_word(text).strip_prefix('#').unwrap_or_default();
    !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())
        || matches!(first_line(text), "$" | "$~")
}
