//! Worldmesh's own JSON file.
//!
//! ```
//! use mesh_core::{Change, Side, formats::json};
//!
//! let text = r#"{"nodes": {"1": {"east": 2, "gold": 1.50}, "2": {}}}"#;
//! assert_eq!(json::read(text)?.len(), 2);
//!
//! let back = Change::Link { node: "2".into(), side: Side::W, from: None, to: Some("1".into()) };
//! let written = json::write(text, &[back])?;
//! assert_eq!(written, r#"{"nodes": {"1": {"east": 2, "gold": 1.50}, "2": {"west": 1}}}"#);
//! # Ok::<(), mesh_core::formats::WriteError>(())
//! ```
//!
//! The scanner is our own because writing needs the position of every member, and speed needs a single pass.

mod bends;
mod create;
pub(super) mod flaw;
mod habit;
mod layout;
mod print;
mod read;
mod read_node;
mod read_settings;
mod rename;
mod revise;
mod scan;
mod shape;
mod values;
mod write;
mod write_node;
mod write_setup;

use std::borrow::Cow;

pub use create::create;

use self::{flaw::Flaw, layout::Layout};
use super::{
    Cause, Document, Encoding, Format, Patch, ReadError, WriteError,
    descriptor::{Descriptor, Reader, Signature, Writer, Zones},
};
use crate::{Change, World};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    noun: "a JSON world",
    extensions: &["json"],
    signature: Signature::Object(|_| true),
    reader: Some(Reader {
        open: Some(|bytes, _| Ok(Box::new(JsonDocument::from_bytes(bytes)?))),
        known_as: "its own JSON",
        zones: Zones::None,
        editable: None,
        holds: super::Holds::ANYTHING,
        beyond_the_map: None,
    }),
    writer: Some(Writer { create: Some(create), needs_cells: false, numbers_rooms: false, omits: None }),
};

/// The newest `formatVersion` that this version reads.
pub const FORMAT_VERSION: i32 = 1;

/// Reads a world.
///
/// # Errors
/// If the text holds no world. The error gives the line, the column, the field and the cause.
pub fn read(text: &str) -> Result<World, ReadError> {
    JsonDocument::parse(text).map(|document| document.world)
}

/// The text with these changes made, and every other byte as it was.
///
/// # Errors
/// If the text holds no world, or the changes do not fit it.
pub fn write(text: &str, changes: &[Change]) -> Result<String, WriteError> {
    Ok(into_text(JsonDocument::parse(text)?.patch(changes)?.apply(text.as_bytes())))
}

/// What we print is UTF-8, and splices fall between characters, so nothing is ever replaced here.
fn into_text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

/// A JSON file that has been read. Writing into it takes time in proportion to the plan.
#[derive(Debug)]
pub struct JsonDocument<'a> {
    text: Cow<'a, str>,
    world: World,
    layout: Layout,
}

impl<'a> JsonDocument<'a> {
    /// Reads text, borrowed or owned.
    ///
    /// # Errors
    /// If the text holds no world.
    pub fn parse(text: impl Into<Cow<'a, str>>) -> Result<Self, ReadError> {
        let text = text.into();
        let (world, layout) = read::read(&text).map_err(|flaw| flaw.locate(&text))?;
        Ok(Self { text, world, layout })
    }

    /// Reads a file's bytes.
    ///
    /// # Errors
    /// If they are not UTF-8, or hold no world.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, ReadError> {
        if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b'{', 0, ..] | [0, b'{', ..] = bytes[..] {
            return Err(Flaw::new(0, Cause::Encoding("the text is UTF-16")).locate(""));
        }
        Self::parse(String::from_utf8(bytes).map_err(|error| {
            let valid = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
            Flaw::new(valid.len(), Cause::Encoding("this character is in another encoding")).locate(&valid)
        })?)
    }
}

impl Document for JsonDocument<'_> {
    fn world(&self) -> &World {
        &self.world
    }

    fn into_world(self: Box<Self>) -> World {
        self.world
    }

    fn format(&self) -> Format {
        Format::Json
    }

    fn encoding(&self) -> Encoding {
        Encoding::UTF_8
    }

    fn revise(&self, new: &World) -> Result<Patch, WriteError> {
        self.patch(&crate::edit::changes_between(&self.world, new))
    }

    fn extras(&self) -> Vec<String> {
        read::extras(&self.text, &self.layout)
    }

    fn source(&self) -> &[u8] {
        self.text.as_bytes()
    }

    fn patch(&self, changes: &[Change]) -> Result<Patch, WriteError> {
        write::patch(self, changes)
    }
}
