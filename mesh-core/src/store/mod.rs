//! Worlds on disk. This is the crate's only I/O, behind the feature `store`.
//!
//! A world is a file or a folder of zones, and beside any format but JSON a sidecar. Its files change together,
//! so a reader or a crash finds the old world or the new one. An edit holds the world's lock from reading to
//! writing, so edits made at once take turns and none is lost.
//!
//! ```
//! use mesh_core::store::{self, Destination};
//! use mesh_core::{Cell, Change};
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("world.json");
//! store::write(&path, br#"{"nodes": {"INN": {}}}"#)?;
//!
//! let edit = store::begin(&path, Destination::InPlace)?;
//! assert_eq!(edit.world().len(), 1);
//! edit.commit(&[Change::Move { node: "INN".into(), from: None, to: Some(Cell::new(0, 0)) }])?;
//!
//! assert!(mesh_core::health::check(&store::read(&path)?).is_walkable());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atomic;
mod beside;
mod commit;
mod error;
mod folder;
mod history;
mod journal;
mod load;
mod lock;
mod opened;
mod reading;
mod revision;
mod site;
mod snapshot;
mod swap;
mod transaction;

use std::path::Path;

pub use error::{Problem, StoreError};
pub use folder::{FolderError, export_folder};
pub use history::{
    History, HistoryStep, history, preview_redo, preview_undo, redo, redo_from, undo, undo_from,
};
pub use lock::on_long_wait;
pub use opened::{Opened, Saved, open, open_with};
pub use revision::{Revision, Stamp, revision, stamp};
pub use transaction::{Committed, Destination, Transaction, begin, begin_with};

use self::error::About;
use crate::{World, formats::Kind};

/// Reads a world, as [`open`] does. It works in a read-only folder: it takes no lock and writes nothing, unless
/// a change to several files is unfinished.
///
/// # Errors
/// If the file cannot be read, or holds no world.
pub fn read(path: &Path) -> Result<World, StoreError> {
    Ok(open(path)?.into_world())
}

/// Reads any file, within the limit on a world's size.
///
/// # Errors
/// If it cannot be read.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, StoreError> {
    load::path(path).about(path)
}

/// Creates or replaces a file, atomically.
///
/// # Errors
/// If it cannot be written.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    atomic::write(path, [bytes]).about(path)
}

/// Creates a file, atomically.
///
/// # Errors
/// If it exists, or cannot be written.
pub fn create(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    atomic::write_new(path, bytes).about(path)
}

/// Like [`write()`], for something made from the world in `source`, such as a picture.
///
/// # Errors
/// If the file cannot be written, or is `source` itself or a file of another kind.
pub fn export(source: &Path, path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    let is_own = |site: site::Site| {
        site.zones.iter().chain([&site.sidecar()]).any(|own| lock::same_file(&own.path, path))
    };
    if site::Site::of(source).is_ok_and(is_own) {
        Err(Problem::OverwritesWorld).about(path)
    } else {
        check_kind(path, Kind::of(bytes)).and_then(|()| write(path, bytes))
    }
}

/// Refuses to replace a file by one of another kind.
fn check_kind(path: &Path, new: Option<Kind>) -> Result<(), StoreError> {
    let old = path.is_file().then(|| read_bytes(path)).transpose()?.and_then(|bytes| Kind::of(&bytes));
    match old.filter(|old| Some(old) != new.as_ref()) {
        Some(old) => Err(Problem::OtherKind(old.noun())).about(path),
        None => Ok(()),
    }
}
