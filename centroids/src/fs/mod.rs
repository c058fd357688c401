//! The tables on disk. This is the crate's only I/O, behind the feature `fs`.

#[cfg(feature = "geometry")]
mod draft;
#[cfg(feature = "geometry")]
mod job;

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

#[cfg(feature = "geometry")]
pub use job::{FileState, Job, JobFile, JobReport};
use serde::{Serialize, de::DeserializeOwned};

use crate::{KEYS_FILE, MANIFEST_FILE, Manifest, RegionKeys, Table, TableError};

/// Where a web project keeps the tables: among its sources, in its build, or at its root.
const FOLDERS: [&str; 3] = ["public", "dist", ""];

/// A file, and what went wrong with it.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
#[non_exhaustive]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// What went wrong.
    pub problem: Problem,
}

/// What went wrong with a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The system would not read it.
    #[error("cannot read the file: {0}")]
    CannotRead(io::Error),
    /// The system would not write it.
    #[error("cannot write the file: {0}")]
    CannotWrite(io::Error),
    /// It does not hold the table that it should.
    #[error("this is not a table of regions: {0}")]
    BadTable(TableError),
    /// It holds no usable map.
    #[cfg(feature = "geometry")]
    #[error(transparent)]
    BadMap(crate::MapError),
    /// The keys would replace something else, such as a game's own keys.
    #[error("this is not a keys file of ours, so it is left alone ({0})")]
    ForeignKeys(String),
    /// The manifest or the points would replace a file of another kind.
    #[error("this is another kind of file, so it is left alone; write to another, or remove this one")]
    OtherKind,
    /// One file is named for two purposes.
    #[error("this file cannot be both the {0} and the {1}")]
    UsedTwice(&'static str, &'static str),
}

impl Problem {
    fn about(self, path: &Path) -> FileError {
        FileError { path: path.to_owned(), problem: self }
    }
}

/// Reads a manifest file. Given a directory, it looks in `public/`, then `dist/`, then the directory itself,
/// and if there is none, the manifest is empty: see [`Manifest::has_centroids`].
///
/// # Errors
/// If `path` does not exist, or the first manifest that is found cannot be read or is damaged.
pub fn load_manifest(path: &Path) -> Result<Manifest, FileError> {
    load(path, MANIFEST_FILE)
}

/// Like [`load_manifest`], for the keys file.
///
/// # Errors
/// If `path` does not exist, or the first keys file that is found cannot be read or is damaged.
pub fn load_keys(path: &Path) -> Result<RegionKeys, FileError> {
    load(path, KEYS_FILE)
}

fn load<T: Serialize + DeserializeOwned>(path: &Path, name: &str) -> Result<Table<T>, FileError> {
    let parse = |path: &Path, json: &[u8]| {
        Table::from_json(json).map_err(|error| Problem::BadTable(error).about(path))
    };
    if !path.is_dir() {
        return parse(path, &read(path)?);
    }
    for file in FOLDERS.map(|folder| path.join(folder).join(name)) {
        if let Some(json) = read_if_present(&file)? {
            return parse(&file, &json);
        }
    }
    Ok(Table::default())
}

fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    std::fs::read(path).map_err(|error| Problem::CannotRead(error).about(path))
}

fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>, FileError> {
    match std::fs::read(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        result => result.map(Some).map_err(|error| Problem::CannotRead(error).about(path)),
    }
}
