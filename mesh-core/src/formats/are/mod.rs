//! The `.are` files of Merc, ROM and SMAUG. Only their rooms are read: mobiles and objects reuse the numbers.

#[cfg(feature = "are")]
mod area;

use super::{
    descriptor::{Descriptor, Reader, Signature, Zones, if_feature},
    recognise::first_word,
};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    noun: "a .are file",
    extensions: &["are"],
    signature: Signature::Text(starts_with_section),
    reader: Some(Reader {
        open: if_feature!("are", super::Foreign::<area::Are>::open),
        known_as: ".are",
        zones: Zones::All,
        editable: Some(
            "Rooms with numbers of their zone, titles of one line and texts of up to 4,000 bytes with no ~, exits in the server's directions (the rule `directions` can add D10=in and D11=out), and closed or locked doors",
        ),
        holds: super::Holds::MUD,
        beyond_the_map: Some("flags, keywords, the descriptions of things, and all but the rooms"),
    }),
    writer: None,
};

fn starts_with_section(text: &str) -> bool {
    let name = first_word(text).strip_prefix('#').unwrap_or_default();
    name.len() >= 4 && name.bytes().all(|byte| byte.is_ascii_uppercase())
}
