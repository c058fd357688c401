//! The files that hold worlds. Each format is one implementation of [`Document`], behind a cargo feature that
//! has the format's [name](Format::name).
//!
//! The file is the user's: a plan is written as a [`Patch`] on the bytes that were read, so whatever the plan
//! does not touch stays as it was.

// Each format uses its own part of the shared helpers.
#![cfg_attr(not(all(feature = "all-formats", feature = "store")), allow(dead_code, unused_imports))]

mod are;
pub(crate) mod bundle;
pub(crate) mod content;
mod convert;
mod csv;
mod descriptor;
mod dot;
mod encoding;
mod error;
mod evennia;
mod foreign;
mod format;
mod geojson;
mod holds;
mod js;
pub mod json;
mod lists;
#[cfg(any(feature = "wld", feature = "are"))]
mod mud;
mod mudlet;
pub(crate) mod numbering;
pub(crate) mod parts;
mod patch;
mod places;
mod ranvier;
mod recognise;
mod renaming;
pub(crate) mod resets;
mod sheet;
mod shortfall;
pub(crate) mod sidecar;
#[cfg(feature = "csv")]
#[doc(hidden)]
pub mod spreadsheet;
mod text;
mod tiled;
mod trizbort;
mod ways;
mod wld;
mod world_file;

pub use convert::{Conversion, Converted, convert};
pub(crate) use descriptor::Zones;
pub use encoding::{Encoding, ReadOptions};
pub use error::{Cause, Malformation, ReadError, Warning, WriteError};
pub(crate) use foreign::Origin;
pub use format::Format;
pub use holds::Holds;
pub use patch::{Patch, Splice};
pub(crate) use recognise::{Kind, check_known, recognise};
#[cfg(feature = "tiled")]
pub use tiled::tileset::Tileset;
pub use world_file::{Rewritten, WorldFile, WorldFileError};

use self::foreign::Foreign;
use crate::{Change, World};

mod sealed {
    pub trait Sealed {}

    impl Sealed for super::json::JsonDocument<'_> {}
    impl Sealed for super::parts::LeftOut {}
    impl<S> Sealed for super::Foreign<S> {}
}

/// A file that has been read: its bytes, its world, and where in the bytes each node came from.
///
/// Only this crate implements it.
pub trait Document: sealed::Sealed + std::fmt::Debug + Send + Sync {
    /// The file's format.
    fn format(&self) -> Format;

    /// The world that the file holds.
    fn world(&self) -> &World;

    /// The world, without the file.
    fn into_world(self: Box<Self>) -> World;

    /// The bytes that were read.
    fn source(&self) -> &[u8];

    /// The encoding that the file was read in, and that patches are written in.
    fn encoding(&self) -> Encoding;

    /// What the reader passed over or had to choose between, in file order.
    fn warnings(&self) -> &[Warning] {
        &[]
    }

    /// The names of what the file holds beside its world, which no other format gets.
    #[doc(hidden)]
    fn extras(&self) -> Vec<String> {
        Vec::new()
    }

    /// The patch on [`Self::source`] after which the file holds `self.world().apply(changes)`.
    ///
    /// # Errors
    /// If the changes do not fit the world, or the format cannot hold them.
    fn patch(&self, changes: &[Change]) -> Result<Patch, WriteError>;

    /// The patch on [`Self::source`] that brings the file as near to `new` as its format allows. What remains
    /// is for a sidecar, or is refused.
    ///
    /// # Errors
    /// If the file would grow too large.
    #[doc(hidden)]
    fn revise(&self, new: &World) -> Result<Patch, WriteError>;
}

/// Reads a file's bytes, in whichever format they are.
///
/// # Errors
/// If they hold no world. The error gives the position and the cause.
pub fn open(bytes: Vec<u8>) -> Result<Box<dyn Document>, ReadError> {
    open_with(bytes, &ReadOptions::default())
}

/// As [`open`], with options.
///
/// ```
/// # #[cfg(feature = "csv")] {
/// use mesh_core::formats::{self, Encoding, ReadOptions};
///
/// let options = ReadOptions::default().encoding("koi8-r".parse::<Encoding>()?);
/// let document = formats::open_with(b"id,name,north\n1,\xe1\xc4,\n".to_vec(), &options)?;
/// assert_eq!(document.world().nodes().next().unwrap().1.label(), "Ад");
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As [`open`].
pub fn open_with(bytes: Vec<u8>, options: &ReadOptions) -> Result<Box<dyn Document>, ReadError> {
    check_known(&bytes)?;
    let format = recognise(&bytes, None, options.encoding).unwrap_or(Format::Json);
    let mut file =
        [parts::Part::open(format, bytes, Origin { encoding: options.encoding, ..Origin::default() })?];
    parts::renumber(&mut file)?;
    let [part] = file;
    Ok(part.document)
}

pub(crate) fn open_as(
    format: Format,
    bytes: Vec<u8>,
    origin: Origin,
) -> Result<Box<dyn Document>, ReadError> {
    let open = format.reader().and_then(|reader| reader.open);
    open.ok_or_else(|| ReadError::after("", String::new(), Cause::NoReader(format)))?(bytes, origin)
}
