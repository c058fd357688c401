//! The list of formats.

use std::{fmt, path::Path, str::FromStr};

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Format {
    /// Worldmesh's own file.
    Json,
    /// `NODE_MAP` and `NODE_COORDS` in a script or a page.
    Js,
    /// The rooms of CircleMUD, tbaMUD or DikuMUD.
    Wld,
    /// An area of Merc, ROM or SMAUG.
    Are,
    /// A map of Trizbort.
    Trizbort,
    /// Mudlet's JSON export.
    Mudlet,
    /// Ranvier's `rooms.yml`.
    Ranvier,
    /// A table of rooms with exit columns.
    Csv,
    /// Graphviz, which is only written.
    Dot,
    /// GeoJSON, which is only written.
    GeoJson,
}

/// Each format in the order of its declaration: its name, what messages call it, and its extensions.
const FORMATS: [(Format, &str, &str, &[&str]); 10] = [
    (Format::Json, "json", "a JSON world", &["json"]),
    (Format::Js, "js", "a script", &["js", "mjs", "cjs", "ts", "html", "htm"]),
    (Format::Wld, "wld", "a .wld file", &["wld"]),
    (Format::Are, "are", "a .are file", &["are"]),
    (Format::Trizbort, "trizbort", "a Trizbort map", &["trizbort", "xml"]),
    (Format::Mudlet, "mudlet", "a Mudlet map", &["mudlet"]),
    (Format::Ranvier, "ranvier", "a Ranvier area", &["yml", "yaml"]),
    (Format::Csv, "csv", "a CSV table", &["csv", "tsv"]),
    (Format::Dot, "dot", "a Graphviz graph", &["dot", "gv"]),
    (Format::GeoJson, "geojson", "GeoJSON", &["geojson"]),
];

impl Format {
    /// Its name on the command line and among the cargo features, such as `wld`.
    pub const fn name(self) -> &'static str {
        FORMATS[self as usize].1
    }

    /// The format that a file of this name is written in. A Mudlet map's name ends in `.mudlet.json`.
    pub fn of_path(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let (_, extension) = name
            .strip_suffix(".json")
            .filter(|stem| stem.ends_with(".mudlet"))
            .unwrap_or(&name)
            .rsplit_once('.')?;
        FORMATS.iter().find(|(.., extensions)| extensions.contains(&extension)).map(|row| row.0)
    }

    /// Whether a new file of this format is a drawing, so that a world is best laid out first.
    pub const fn needs_cells(self) -> bool {
        matches!(self, Self::Trizbort | Self::Mudlet | Self::Dot | Self::GeoJson)
    }

    pub(crate) const fn is_export(self) -> bool {
        matches!(self, Self::Dot | Self::GeoJson)
    }

    pub(crate) const fn is_created(self) -> bool {
        !matches!(self, Self::Js | Self::Wld | Self::Are | Self::Ranvier)
    }

    /// Whether files of this format name each other's rooms, so that a folder of them is one world.
    pub(crate) const fn is_zone(self) -> bool {
        matches!(self, Self::Wld | Self::Are | Self::Ranvier)
    }

    /// What can be changed in such a file, for the message that refuses something else.
    pub(super) const fn holds(self) -> &'static str {
        match self {
            Self::Wld | Self::Are => {
                "Titles and exits to numbered rooms can be changed there; a JSON world holds everything"
            }
            Self::Trizbort => "Rooms can be moved there; a JSON world holds everything",
            Self::Mudlet => {
                "Positions and exits to numbered rooms can be changed there; a JSON world holds everything"
            }
            Self::Ranvier => {
                "Positions and the targets of declared exits can be changed there; a JSON world holds everything"
            }
            _ => "A JSON world holds everything",
        }
    }

    /// What such a file holds that is no part of a world.
    pub(crate) const fn beyond_the_map(self) -> Option<&'static str> {
        match self {
            Self::Js => Some("the code around the tables"),
            Self::Wld | Self::Are => {
                Some("doors, flags, the descriptions of exits and things, and all but the rooms")
            }
            Self::Trizbort => Some("colours, shapes, objects, captions and lines with a loose end"),
            Self::Mudlet => Some("areas, doors, weights, stubs, labels, colours and user data"),
            Self::Ranvier => Some("doors, items, characters and scripts"),
            _ => None,
        }
    }
}

/// What a sentence calls such a file, as in `a Trizbort map`.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(FORMATS[*self as usize].2)
    }
}

impl FromStr for Format {
    type Err = crate::UnknownName;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let row = FORMATS.iter().find(|row| row.1.eq_ignore_ascii_case(name));
        row.map(|row| row.0).ok_or(crate::UnknownName {
            expected: "json, trizbort, mudlet, csv, dot, geojson, js, wld, are or ranvier",
        })
    }
}
