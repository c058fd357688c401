//! The table of formats.

use std::{fmt, path::Path, str::FromStr};

use super::descriptor::{Descriptor, Reader, Writer, Zones};

/// Declares [`Format`] from rows of a variant, its number, which never changes, and the module whose `DESCRIPTOR`
/// says the rest. The module's name is the format's.
macro_rules! formats {
    ($($(#[$doc:meta])* $variant:ident = $number:literal in $module:ident,)*) => {
        /// A kind of file.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
        #[serde(rename_all = "lowercase")]
        #[non_exhaustive]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        pub enum Format {
            $($(#[$doc])* $variant = $number,)*
        }

        impl Format {
            const NAMES: &str = concat!("one of:", $(" ", stringify!($module)),*);

            /// Every format, with or without its feature.
            pub fn all() -> impl Iterator<Item = Self> {
                [$(Self::$variant),*].into_iter()
            }

            /// Its name on the command line and among the cargo features, such as `wld`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($module),)*
                }
            }

            pub(crate) const fn descriptor(self) -> &'static Descriptor {
                match self {
                    $(Self::$variant => &super::$module::DESCRIPTOR,)*
                }
            }
        }
    };
}

// A file is in the first format whose signature it has.
formats! {
    /// Mudlet's JSON export.
    Mudlet = 5 in mudlet,
    /// GeoJSON, which is only written.
    GeoJson = 9 in geojson,
    /// A map of Tiled, which is only written.
    Tiled = 10 in tiled,
    /// Worldmesh's own file.
    Json = 0 in json,
    /// Batch commands for Evennia, which are only written.
    Evennia = 11 in evennia,
    /// Ranvier's `rooms.yml`.
    Ranvier = 6 in ranvier,
    /// The rooms of CircleMUD, tbaMUD or DikuMUD.
    Wld = 2 in wld,
    /// An area of Merc, ROM or SMAUG.
    Are = 3 in are,
    /// A map of Trizbort.
    Trizbort = 4 in trizbort,
    /// `NODE_MAP` and `NODE_COORDS` in a script or a page.
    Js = 1 in js,
    /// Graphviz, which is only written.
    Dot = 8 in dot,
    /// A table of rooms with exit columns.
    Csv = 7 in csv,
}

impl Format {
    /// The format that a file of this name is written in. A Mudlet map's name ends in `.mudlet.json`.
    pub fn of_path(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        // The longest extension comes first.
        let mut extensions = name.match_indices('.').map(|(dot, _)| &name[dot + 1..]);
        extensions.find_map(|extension| {
            Self::all().find(|format| format.descriptor().extensions.contains(&extension))
        })
    }

    /// Whether a new file of this format is a drawing, so that a world is best laid out first.
    pub const fn needs_cells(self) -> bool {
        matches!(self.descriptor().writer, Some(Writer { needs_cells: true, .. }))
    }

    pub(crate) fn reader(self) -> Option<&'static Reader> {
        self.descriptor().reader.as_ref()
    }

    pub(crate) fn is_export(self) -> bool {
        self.reader().is_none()
    }

    pub(crate) fn is_created(self) -> bool {
        self.descriptor().writer.is_some()
    }

    /// Whether its files may be named as those of a JSON world are.
    pub(crate) fn is_json(self) -> bool {
        self.descriptor().extensions.iter().any(|extension| extension.rsplit('.').next() == Some("json"))
    }

    pub(crate) fn zones(self) -> Zones {
        self.reader().map_or(Zones::None, |reader| reader.zones)
    }

    /// What an edit in place can set. There is nothing for a format that is only written.
    pub fn holds(self) -> Option<super::Holds> {
        Some(self.reader()?.holds)
    }

    pub(super) fn editable(self) -> Option<&'static str> {
        self.reader()?.editable
    }

    /// Every format that is read, in words.
    pub(super) fn readable() -> String {
        Vec::from_iter(Self::all().filter_map(Self::reader).map(|reader| reader.known_as)).join(", ")
    }
}

/// What a sentence calls such a file, as in `a Trizbort map`.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.descriptor().noun)
    }
}

impl FromStr for Format {
    type Err = crate::UnknownName;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::all()
            .find(|format| format.name().eq_ignore_ascii_case(name))
            .ok_or(crate::UnknownName { expected: Self::NAMES })
    }
}
