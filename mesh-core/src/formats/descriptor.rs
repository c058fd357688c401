//! What a format says of itself. Nothing here has a default.

use super::{Document, Holds, Origin, ReadError, WriteError};
use crate::World;

type Open = fn(Vec<u8>, Origin) -> Result<Box<dyn Document>, ReadError>;
type Create = fn(&World) -> Result<String, WriteError>;

/// It is there even without the format's feature, so that such a file is recognised and the feature named.
pub(crate) struct Descriptor {
    /// What a sentence calls such a file.
    pub noun: &'static str,
    /// How the names of its files end, after a dot.
    pub extensions: &'static [&'static str],
    pub signature: Signature,
    /// `None` if it is only exported.
    pub reader: Option<Reader>,
    /// `None` if it is only edited in place.
    pub writer: Option<Writer>,
}

/// Whether a file is in the format, given that it is in none of those above it in the table.
pub(crate) enum Signature {
    /// For a file that starts with `{`. It gets the bytes, so that a large one is not decoded.
    Object(fn(&[u8]) -> bool),
    /// For any other.
    Text(fn(&str) -> bool),
}

pub(crate) struct Reader {
    /// `None` without the format's feature.
    pub open: Option<Open>,
    /// What a file must be, for the message about one that is in no format.
    pub known_as: &'static str,
    pub zones: Zones,
    /// What can be changed in place, for the message that refuses something else. `None` is nearly everything.
    pub editable: Option<&'static str>,
    pub holds: Holds,
    /// What such a file holds that is no part of a world.
    pub beyond_the_map: Option<&'static str>,
}

/// Which files of a folder are zones, which name each other's rooms and so make one world.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Zones {
    None,
    All,
    /// Only those with this stem, since other files have the format's extension and signature too.
    Named(&'static str),
}

pub(crate) struct Writer {
    /// `None` without the format's feature.
    pub create: Option<Create>,
    /// Whether it is a drawing.
    pub needs_cells: bool,
    /// Whether its rooms are numbered from 1. Such a format has its own place for descriptions.
    pub numbers_rooms: bool,
    /// What an export leaves out of a world, besides pins, waivers and unresolved links. `None` if the format is
    /// read, since reading the new file back shows that.
    pub omits: Option<fn(&World) -> Vec<&'static str>>,
}

/// `Some` function if the cargo feature is on, and otherwise `None`.
macro_rules! if_feature {
    ($feature:literal, $function:expr) => {
        'built: {
            #[cfg(feature = $feature)]
            break 'built Some($function);
            #[cfg(not(feature = $feature))]
            break 'built None;
        }
    };
}
pub(super) use if_feature;
