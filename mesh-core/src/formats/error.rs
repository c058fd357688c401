//! Why a file cannot be read, or a plan cannot be written.

use std::fmt;

use super::Format;
use crate::{ApplyError, Code, Side, WorldError, limits};

/// Where a file stops making sense, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct ReadError {
    /// The line, counted from 1.
    pub line: usize,
    /// The column in characters, counted from 1.
    pub column: usize,
    /// The field, such as `coords.INN.r`. It is empty outside every field.
    pub field: String,
    /// What is wrong there.
    pub cause: Cause,
    /// The kind of a [`Cause::Malformed`], and `None` for any other cause.
    pub malformation: Option<Malformation>,
}

impl ReadError {
    /// An error just after `before`, the text that precedes it.
    pub(crate) fn after(before: &str, field: String, cause: Cause) -> Self {
        let before = before.trim_start_matches('\u{feff}');
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let column = before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count();
        Self { line: breaks + 1, column: column + 1, field, cause, malformation: None }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)?;
        if !self.field.is_empty() {
            write!(f, ", in {}", self.field)?;
        }
        write!(f, ": {}", self.cause)
    }
}

/// Something in a file that was read, but perhaps not as its author meant.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Warning {
    /// The file, if it is not the one that was asked for: a zone of a folder, or the sidecar.
    pub file: Option<String>,
    /// The line, counted from 1.
    pub line: usize,
    /// What is there, and what was made of it.
    pub message: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{file}: ")?;
        }
        write!(f, "line {}: {}", self.line, self.message)
    }
}

/// What is wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// There is nothing in it.
    #[error("the file is empty; the smallest world is {{\"nodes\": {{}}}}")]
    Empty,
    /// It is past [`limits::MAX_FILE_BYTES`].
    #[error("the file is past the limit of {} bytes", limits::MAX_FILE_BYTES)]
    TooLarge,
    /// It is not UTF-8.
    #[error("{0}; save the file as UTF-8")]
    Encoding(&'static str),
    /// It is in none of the formats.
    #[error("this is no map that Worldmesh reads: those are {}", Format::readable())]
    Unrecognised,
    /// Its format is only exported, or this build leaves out the format's feature.
    #[error("{}", if .0.is_export() { format!("{} is written, but never read", .0) } else { left_out(*.0) })]
    NoReader(Format),
    /// It breaks the rules of its format, in the way that the text and [`ReadError::malformation`] say.
    #[error("{0}")]
    Malformed(Box<str>),
    /// It is malformed, or a value has the wrong type.
    #[error("expected {expected}, found {found}")]
    Unexpected {
        /// What belongs there.
        expected: &'static str,
        /// What is there.
        found: Box<str>,
    },
    /// It nests deeper than [`limits::MAX_NESTING`].
    #[error("objects and lists are nested more than {} deep", limits::MAX_NESTING)]
    TooDeep,
    /// A required field is not there.
    #[error("the field {0:?} is missing")]
    Missing(&'static str),
    /// A key that must be unique is there twice.
    #[error("this key is given twice; keep one")]
    Repeated,
    /// A node gives one side twice, with different targets.
    #[error("the {} side is given twice, with different targets; keep one", .0.word())]
    ConflictingSide(Side),
    /// A number is too large or too small.
    #[error("{found} is out of range: it must be from {min} to {max}")]
    OutOfRange {
        /// The number, as the file spells it.
        found: Box<str>,
        /// The least that is allowed.
        min: i32,
        /// The most that is allowed.
        max: i32,
    },
    /// A later version of Worldmesh wrote the file.
    #[error("formatVersion {0} is newer than this version of Worldmesh reads; upgrade it")]
    NewerVersion(i32),
    /// The file asks for something that this version does not do.
    #[error("{0} is not supported")]
    Unsupported(&'static str),
    /// The nodes and settings make no world.
    #[error(transparent)]
    Invalid(#[from] WorldError),
}

/// The ways in which a file breaks the rules of its format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Malformation {
    /// There is nothing in it.
    Empty,
    /// It is not valid JSON, XML or YAML, or not of the format's shape.
    Syntax,
    /// A text lacks the quote or the tilde that ends it.
    UnclosedText,
    /// A room or an exit lacks a part that it must have.
    Incomplete,
    /// An exit's direction is none that the format has.
    UnknownDirection,
    /// The rooms are in a form that is not read.
    UnknownDialect,
    /// It has more columns, exits or nesting than any map.
    PastLimit,
    /// It is a spreadsheet program's own file, and no text.
    Workbook,
    /// Two columns mean the same.
    RepeatedColumn,
    /// A row has more cells than the header.
    ExtraCells,
    /// A coordinate is no whole number.
    BadCoordinate,
    /// The sidecar and the world's files together make no world.
    SidecarMismatch,
}

/// Why changes cannot be written into a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The file cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The changes do not fit the file's world.
    #[error(transparent)]
    Apply(#[from] ApplyError),
    /// The file would not give back what was written.
    #[error("{node:?} cannot be written: {cause}")]
    Unwritable {
        /// The node.
        node: Code,
        /// What the format cannot hold.
        cause: &'static str,
    },
    /// Neither the format nor a sidecar can hold one of the changes.
    #[error("nothing was written, because {format} cannot hold this change: {change}. {}JSON world holds everything", format.editable().map_or("A ".into(), |what| format!("{what} can be changed there; a ")))]
    CannotHold {
        /// The file's format.
        format: Format,
        /// The change, in words.
        change: Box<str>,
    },
    /// Files of this format are only edited, or this build leaves out the format's feature.
    #[error("{}", if .0.is_created() { left_out(*.0) } else { format!("{} is edited in place, but never made from another format", .0) })]
    NoWriter(Format),
    /// The result would be past [`limits::MAX_FILE_BYTES`].
    #[error("the file would grow past the limit of {} bytes", limits::MAX_FILE_BYTES)]
    TooLarge,
    /// A layer of tiles would be past [`limits::MAX_TILES`].
    #[error("the map would be {width} by {height} tiles, which is past the limit of {}", limits::MAX_TILES)]
    TooManyTiles {
        /// Its columns.
        width: u64,
        /// Its rows.
        height: u64,
    },
}

fn left_out(format: Format) -> String {
    format!("{format} needs the feature `{}` of mesh-core", format.name())
}
