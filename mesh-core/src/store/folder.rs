//! A folder of generated files, such as a site. A list in it tells a later export which files it may replace.

use std::{
    collections::BTreeSet,
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use super::{Problem, StoreError, error::About};

const LIST: &str = "mesh-files.txt";
const HEADING: &str = "Worldmesh wrote these files, and will replace or remove them.";

/// Why a folder was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FolderError {
    /// The folder holds something that no export put there. Nothing was written.
    #[error(
        "{}: this folder holds {entry:?}, which no earlier export wrote, so it is left alone; name a new or empty folder",
        folder.display()
    )]
    #[non_exhaustive]
    Foreign {
        /// The folder, as the caller named it.
        folder: PathBuf,
        /// The first such name in it.
        entry: String,
    },
    /// The name of a file is not a plain one, such as `index.html`. Nothing was written.
    #[error("{0:?} is no name for a file of an export")]
    BadName(String),
    /// The system would not read or write something.
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// Makes a folder hold these files, each given by its name and its text, and a list of them, `mesh-files.txt`.
///
/// The folder must be new, empty or an earlier export, whose files are replaced or removed. One that a crash or a
/// full disk has left half written counts as an earlier export.
///
/// # Errors
/// If the folder holds anything else, or cannot be written.
pub fn export_folder(folder: &Path, files: &[(String, String)]) -> Result<(), FolderError> {
    let new = BTreeSet::from_iter(files.iter().map(|(name, _)| name.clone()));
    if let Some(name) = new.iter().find(|name| !is_plain(name)) {
        return Err(FolderError::BadName(name.clone()));
    }
    let old = earlier_files(folder)?;
    fs::create_dir_all(folder).map_err(Problem::CannotWrite).about(folder)?;
    // At every moment the list names each file that is there.
    write_list(folder, old.union(&new))?;
    for path in old.iter().map(|name| folder.join(name)) {
        fs::remove_file(&path).map_err(Problem::CannotWrite).about(&path)?;
    }
    for (path, text) in files.iter().map(|(name, text)| (folder.join(name), text)) {
        fs::write(&path, text).map_err(Problem::CannotWrite).about(&path)?;
    }
    if !old.is_subset(&new) {
        write_list(folder, new.iter())?;
    }
    Ok(())
}

fn is_plain(name: &str) -> bool {
    name != LIST
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
}

/// The files in the folder besides the list, if that names them all.
fn earlier_files(folder: &Path) -> Result<BTreeSet<String>, FolderError> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(BTreeSet::new()),
        entries => entries.and_then(|entries| entries.collect::<Result<Vec<_>, _>>()),
    };
    let entries = entries.map_err(Problem::CannotWrite).about(folder)?;
    let found = BTreeSet::from_iter(entries.iter().map(|entry| {
        (entry.file_name().to_string_lossy().into_owned(), entry.file_type().is_ok_and(|kind| kind.is_file()))
    }));
    let list = found.contains(&(LIST.into(), true)).then(|| super::read_bytes(&folder.join(LIST)));
    let list = list.transpose()?.unwrap_or_default();
    let list = String::from_utf8_lossy(&list);
    let listed = match list.lines().next() {
        Some(HEADING) => list.lines().skip(1).chain([LIST]).collect(),
        _ => BTreeSet::new(),
    };
    match found.iter().find(|(name, is_file)| !is_file || !listed.contains(name.as_str())) {
        Some((entry, _)) => Err(FolderError::Foreign { folder: folder.into(), entry: entry.clone() }),
        None => Ok(found.into_iter().map(|(name, _)| name).filter(|name| name != LIST).collect()),
    }
}

fn write_list<'a>(folder: &Path, names: impl Iterator<Item = &'a String>) -> Result<(), StoreError> {
    let list = names.fold(format!("{HEADING}\n"), |list, name| list + name + "\n");
    super::write(&folder.join(LIST), list.as_bytes())
}
