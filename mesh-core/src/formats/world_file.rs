//! One file and its sidecar in memory, for a program that has no file system.

use std::path::Path;

use super::{
    Cause, Encoding, Format, Origin, ReadError, ReadOptions, WriteError, check_known,
    content::{Content, Removal},
    parts::{self, Part},
    recognise,
    resets::Referrer,
    sidecar::{self, Sidecar},
};
use crate::{Change, Code, World, diagnosis::Check};

/// A world's file with its name and its sidecar. It is read and rewritten as on a disk, except that no other file
/// beside it counts.
///
/// ```
/// # #[cfg(feature = "wld")] {
/// use mesh_core::{Cell, Change, formats::{ReadOptions, WorldFile}};
///
/// let zone = b"#100\nHall~\n~\n1 0 0\nS\n$~\n";
/// let file = WorldFile::read("1.wld", zone.into(), Vec::new(), &ReadOptions::default())?;
/// let new = file.rewrite(&[Change::Move { node: "100".into(), from: None, to: Some(Cell::new(2, 3)) }])?;
///
/// // A zone has no place for coordinates.
/// assert_eq!((&new.bytes[..], &*file.sidecar_name()), (&zone[..], "1.mesh.json"));
/// let file = WorldFile::read("1.wld", new.bytes, new.sidecar, &ReadOptions::default())?;
/// assert_eq!(file.world().nodes().next().unwrap().1.cell(), Some(Cell::new(2, 3)));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct WorldFile {
    name: String,
    content: Content,
    encodings: Vec<Encoding>,
    numbering: Option<String>,
}

/// A [`WorldFile`] after some changes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rewritten {
    /// The file, in the encoding that it was read in.
    pub bytes: Vec<u8>,
    /// What its format cannot hold. It is empty if there is no such thing.
    pub sidecar: Vec<u8>,
}

/// Why a [`WorldFile`] cannot be read or rewritten.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldFileError {
    /// The file holds no world.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The sidecar is malformed, or does not fit the file.
    #[error("in the sidecar, {0}")]
    Sidecar(ReadError),
    /// The changes do not fit the world or its format.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// A change takes away a room or a door that one of an area's resets names.
    #[error("line {line} names the room {node}; resets are not rewritten, so change that line first")]
    #[non_exhaustive]
    StillNamed {
        /// The room.
        node: Code,
        /// The line, counted from 1.
        line: usize,
    },
}

impl WorldFile {
    /// Reads a file in whichever format it is. The name and the sidecar may be empty, and a JSON world needs neither.
    ///
    /// The name may be a path, whose last folder names a Ranvier area.
    ///
    /// # Errors
    /// If the two hold no world.
    pub fn read(
        name: &str,
        bytes: Vec<u8>,
        sidecar: Vec<u8>,
        options: &ReadOptions,
    ) -> Result<Self, WorldFileError> {
        let path = Path::new(name);
        check_known(&bytes)?;
        let format = recognise(&bytes, Format::of_path(path), options.encoding)
            .ok_or_else(|| ReadError::after("", String::new(), Cause::Unrecognised))?;
        let held = Sidecar::read(if format == Format::Json { &[] } else { &sidecar })
            .map_err(WorldFileError::Sidecar)?;
        let last = |path: &Path| Some(path.file_name()?.to_string_lossy().into_owned());
        let origin = Origin {
            folder: path.parent().and_then(last),
            encoding: options.encoding,
            name: last(path).map(Into::into),
            directions: held.directions(),
            ..Origin::default()
        };
        let mut parts = vec![Part::open(format, bytes, origin)?];
        let numbering = parts::renumber(&mut parts)?.map(|numbering| numbering.to_string());
        let content = Content::new(parts, Vec::new(), (held, sidecar), &sidecar_name(path))
            .map_err(WorldFileError::Sidecar)?;
        Ok(Self { name: name.into(), encodings: content.encodings(), content, numbering })
    }

    /// The world.
    pub fn world(&self) -> &World {
        self.content.world()
    }

    /// The file's format.
    pub fn format(&self) -> Format {
        self.content.format()
    }

    /// The name under which the store looks for the sidecar, beside the file.
    pub fn sidecar_name(&self) -> String {
        sidecar_name(Path::new(&self.name))
    }

    /// The world's faults and suspects, with what the reader had to say.
    pub fn check(&self) -> Check<'_> {
        let check = Check::of(self.world())
            .with_reading(self.content.warnings(), &self.encodings)
            .with_numbering(self.numbering.as_deref());
        if self.name.is_empty() { check } else { check.at_path(Path::new(&self.name), false) }
    }

    /// The file and its sidecar with these changes. Every byte that they do not concern stays.
    ///
    /// # Errors
    /// If the changes do not fit the world, or neither its format nor a sidecar can hold them.
    pub fn rewrite(&self, changes: &[Change]) -> Result<Rewritten, WorldFileError> {
        let sources = self.content.sources();
        if self.format() == Format::Are {
            for Removal { room, door, .. } in self.content.removals(changes) {
                if let Some(line) = Referrer::Area.line_naming(sources[0], room, door) {
                    return Err(WorldFileError::StillNamed { node: room.clone(), line });
                }
            }
        }
        let extension = Path::new(&self.name).extension().unwrap_or_default().to_string_lossy();
        let patches = self.content.patches(changes, &extension)?;
        let mut files = patches.iter().zip(sources).map(|(patch, source)| patch.apply(source));
        Ok(Rewritten { bytes: files.next().unwrap_or_default(), sidecar: files.next().unwrap_or_default() })
    }
}

fn sidecar_name(file: &Path) -> String {
    format!("{}{}", file.file_stem().map_or("world".into(), |stem| stem.to_string_lossy()), sidecar::SUFFIX)
}
