//! Which files make up the world at a path.

use std::{
    ffi::{OsStr, OsString},
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use rustc_hash::FxHashSet;

use super::{Problem, StoreError, atomic, error::About};
use crate::formats::{
    Format, Zones, recognise,
    sidecar::{Heading, SUFFIX as SIDECAR_SUFFIX},
};

/// What the journal calls the sidecar. No zone has such a name.
pub(super) const SIDECAR: &str = "/sidecar";

/// What the sidecar of a folder says that it is for.
const FOLDER: &str = "folder";

/// How far below a folder its zones may lie, as in `bundles/NAME/areas/NAME/rooms.yml`.
const DEEPEST: usize = 4;

/// How much of a file is read to tell whether it is a zone.
const HEAD: u64 = 1 << 14;

#[derive(Clone, Debug)]
pub(super) struct Member {
    /// Its path within the folder, or [`SIDECAR`]. It is empty for a file that is a world by itself.
    pub name: String,
    /// Where it really is, with no symbolic link on the way.
    pub path: PathBuf,
    /// What messages call it.
    pub shown: PathBuf,
}

#[derive(Debug)]
pub(super) struct Site {
    /// The file or the folder, as the caller named it.
    pub shown: PathBuf,
    /// Where it really is.
    pub root: PathBuf,
    pub is_folder: bool,
    /// The file, or the zones in order. There is at least one.
    pub zones: Vec<Member>,
}

impl Site {
    pub fn of(path: &Path) -> Result<Self, StoreError> {
        let is_folder = fs::metadata(path).map_err(Problem::CannotRead).about(path)?.is_dir();
        let mut site = Self::planned(path, is_folder, Vec::new());
        if is_folder {
            site.zones = zones(path)?;
        }
        Ok(site)
    }

    /// A site that need not exist yet. A folder gets zones of these names.
    pub fn planned(path: &Path, is_folder: bool, names: Vec<String>) -> Self {
        let zones = match is_folder {
            true => names.into_iter().map(|name| member(path.join(&name), name)).collect(),
            false => vec![member(path.to_owned(), String::new())],
        };
        Self { shown: path.to_owned(), root: real(path), is_folder, zones }
    }

    /// Where the journal, or another hidden file about the whole world, is kept.
    pub fn hidden(&self, suffix: &str) -> PathBuf {
        if self.is_folder { self.root.join(suffix) } else { hidden(&self.root, suffix) }
    }

    /// What its sidecar says that it is for.
    pub fn owner(&self) -> String {
        if self.is_folder {
            FOLDER.into()
        } else {
            self.root.extension().unwrap_or_default().to_string_lossy().into()
        }
    }

    /// `NAME.mesh.json`, and the name that is used instead when another world has that one.
    pub fn sidecar_names(&self) -> [PathBuf; 2] {
        let name = self.root.file_name().unwrap_or_default();
        let join =
            |parts: &[&OsStr]| OsString::from_iter(parts.iter().copied().chain([SIDECAR_SUFFIX.as_ref()]));
        match self.is_folder {
            true => [join(&[name]), join(&[name, ".folder".as_ref()])].map(|name| self.root.join(name)),
            false => [self.root.file_stem().unwrap_or_default(), name]
                .map(|name| self.root.with_file_name(join(&[name]))),
        }
    }

    /// The sidecar, which need not exist.
    pub fn sidecar(&self) -> Member {
        let [usual, other] = self.sidecar_names();
        let owner_of = |path: &Path| Heading::of(&fs::read(path).ok()?).owner;
        let is_taken = || match owner_of(&usual).filter(|owner| *owner != self.owner()) {
            Some(owner) => self.is_folder || owner == FOLDER || self.root.with_extension(owner).exists(),
            None => false,
        };
        // A folder that has been renamed or copied still holds its sidecar under the old name.
        let renamed = || {
            let paths = fs::read_dir(&self.root).ok()?.flatten().map(|entry| entry.path());
            let is_sidecar = |path: &PathBuf| path.to_string_lossy().ends_with(SIDECAR_SUFFIX);
            paths.filter(|path| is_sidecar(path) && owner_of(path).as_deref() == Some(FOLDER)).min()
        };
        let path = match (other.exists() || is_taken(), usual.exists()) {
            (true, _) => other,
            (false, true) => usual,
            (false, false) => renamed().unwrap_or(usual),
        };
        let name = path.file_name().unwrap_or_default();
        let shown = match (self.is_folder, self.shown.is_symlink()) {
            (true, _) => self.shown.join(name),
            (false, false) => self.shown.with_file_name(name),
            (false, true) => path.clone(),
        };
        Member { name: SIDECAR.into(), path: real(&path), shown }
    }
}

/// `.NAME` and a suffix, beside a file.
pub(super) fn hidden(file: &Path, suffix: &str) -> PathBuf {
    let mut name = OsString::from(".");
    name.extend([file.file_name().unwrap_or_default(), suffix.as_ref()]);
    file.with_file_name(name)
}

/// A pipe, and a file that is still to be made, have no canonical path.
fn real(path: &Path) -> PathBuf {
    fs::canonicalize(path)
        .unwrap_or_else(|_| if path.exists() { path.to_owned() } else { atomic::follow_links(path) })
}

fn member(shown: PathBuf, name: String) -> Member {
    Member { name, path: real(&shown), shown }
}

/// The zones that lie nearest to the top, so that a folder of backups below them does not count.
///
/// A server's other files can look like rooms, so names decide wherever any file has the name of a zone.
fn zones(folder: &Path) -> Result<Vec<Member>, StoreError> {
    let (mut folders, mut top) = (vec![PathBuf::new()], None);
    let mut found = Vec::new();
    for _ in 0..=DEEPEST {
        let mut files = Vec::new();
        for inner in std::mem::take(&mut folders) {
            let entries = fs::read_dir(folder.join(&inner)).and_then(Iterator::collect::<Result<Vec<_>, _>>);
            for entry in entries.map_err(Problem::CannotRead).about(&folder.join(&inner))? {
                let name = entry.file_name();
                if !name.as_encoded_bytes().starts_with(b".") && name != "node_modules" {
                    if entry.path().is_dir() { &mut folders } else { &mut files }.push(inner.join(name));
                }
            }
        }
        found.extend(files.iter().filter(|file| has_zone_name(file)).cloned());
        top.get_or_insert(files);
        if !found.is_empty() {
            break;
        }
    }
    if found.is_empty() {
        found.extend(top.into_iter().flatten().filter(|file| has_zone_content(&folder.join(file))));
    }
    // `9.wld` comes before `10.wld`.
    found.sort_by_cached_key(|file| {
        (
            file.file_stem().and_then(|stem| stem.to_str()?.parse::<u64>().ok()).unwrap_or(u64::MAX),
            file.clone(),
        )
    });
    let name = |file: &Path| Vec::from_iter(file.iter().map(OsStr::to_string_lossy)).join("/");
    let mut zones = Vec::from_iter(found.iter().map(|file| member(folder.join(file), name(file))));
    let mut seen = FxHashSet::default();
    zones.retain(|zone| seen.insert(zone.path.clone()));
    if zones.is_empty() { Err(Problem::NoZones).about(folder) } else { Ok(zones) }
}

fn has_zone_name(file: &Path) -> bool {
    match Format::of_path(file).map_or(Zones::None, Format::zones) {
        Zones::Named(name) => file.file_stem().is_some_and(|stem| stem == name),
        zones => zones == Zones::All,
    }
}

fn has_zone_content(file: &Path) -> bool {
    let mut head = Vec::new();
    let is_read =
        file.is_file() && File::open(file).and_then(|file| file.take(HEAD).read_to_end(&mut head)).is_ok();
    is_read && recognise(&head, None, None).is_some_and(|format| format.zones() == Zones::All)
}
