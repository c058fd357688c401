//! What goes wrong with a file.

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::formats::{Format, ReadError, WriteError};

/// A file, and what went wrong with it.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
#[non_exhaustive]
pub struct StoreError {
    /// The file, as the caller named it.
    pub path: PathBuf,
    /// What went wrong.
    pub problem: Problem,
}

/// What went wrong with a file. After any problem but [`Problem::NotFlushed`] and the two about an
/// unfinished change, the file is as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The system would not read it.
    #[error("cannot read the file: {0}")]
    CannotRead(io::Error),
    /// The system would not lock it.
    #[error("cannot lock the file: {0}")]
    CannotLock(io::Error),
    /// The system would not write it.
    #[error("cannot write the file: {0}")]
    CannotWrite(io::Error),
    /// It was replaced, but the system could not flush its folder to disk.
    #[error("the file is written, but may not outlast a power cut: {0}")]
    NotFlushed(io::Error),
    /// It holds no world.
    #[error(transparent)]
    BadInput(#[from] ReadError),
    /// The changes do not fit it.
    #[error(transparent)]
    BadPlan(#[from] WriteError),
    /// A program that takes no lock, such as a text editor, changed it after it was read.
    #[error("another program changed the file meanwhile, so nothing was written; try again")]
    ChangedMeanwhile,
    /// It is a pipe, a device or a folder.
    #[error("only an ordinary file can be changed in place")]
    NotAFile,
    /// It is a folder without zones.
    #[error("this folder holds no zones: no .wld, .are or rooms.yml file")]
    NoZones,
    /// The zones of a folder would have to be joined into one file of their own format.
    #[error("zones are not joined into one file of their own format; name a folder, or another format")]
    FolderIntoFile,
    /// An edit would be written under the name of another format, and could lose something unnoticed.
    #[error("this is the name of {0}; write to a .json file, and convert that")]
    OtherFormat(Format),
    /// The name of a copy says no format.
    #[error("this name says no format")]
    NoFormat,
    /// A change to several files has happened, but the system would not put one of them in place.
    #[error("the change is saved, but not yet in place; the next command finishes it: {0}")]
    Unfinished(io::Error),
    /// Another program edited the file between an interrupted change and its completion.
    #[error(
        "an interrupted change is now complete, except in this file, which has been edited since and is \
         left as it is; what it would have become is beside it, in a hidden file that ends in .mesh-next"
    )]
    EditedWhileUnfinished,
    /// The record of an interrupted change cannot be understood.
    #[error("this record of an interrupted change is damaged or from a later version; remove it to go on")]
    DamagedCommit,
    /// An export would replace the world that it was made from.
    #[error("this is the world itself; write to another file")]
    OverwritesWorld,
    /// An output would replace a file of another kind, which the text names.
    #[error("this is {0}, so it is left alone; write to another file, or remove this one")]
    OtherKind(String),
    /// A room would lose its number or a door, which a line of this file names.
    #[error(
        "line {line} names the room {node}; resets and shops are not rewritten, so change that line first"
    )]
    #[non_exhaustive]
    StillNamed {
        /// The room.
        node: crate::Code,
        /// The line, counted from 1.
        line: usize,
    },
    /// A copy would take the sidecar of the world that it was made from.
    #[error("the new file would take this sidecar from its source; give the new file another name")]
    SharedSidecar,
    /// A new world would replace a file.
    #[error("the file exists already; choose another name")]
    Exists,
    /// The journal has no step to undo.
    #[error("there is nothing to undo")]
    NothingToUndo,
    /// The journal has no step to redo.
    #[error("there is nothing to redo")]
    NothingToRedo,
    /// The file is not as the journal's step left it, so the step would overwrite an edit.
    #[error("another program has edited the file since `{0}`, so nothing was written")]
    EditedSince(String),
    /// The system would not read or write the journal.
    #[error("cannot use the journal beside the file: {0}")]
    Journal(io::Error),
    /// The journal cannot be understood. The next edit starts a new one.
    #[error("the journal beside the file is damaged; the next edit starts a new one")]
    DamagedJournal,
}

/// Names the file that a problem is about.
pub(super) trait About<T> {
    fn about(self, path: &Path) -> Result<T, StoreError>;
}

impl<T, E: Into<Problem>> About<T> for Result<T, E> {
    fn about(self, path: &Path) -> Result<T, StoreError> {
        self.map_err(|problem| StoreError { path: path.to_owned(), problem: problem.into() })
    }
}
