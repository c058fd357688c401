//! Keeping the tables on disk up to date with a map.

use std::{
    collections::BTreeSet,
    io,
    path::{Path, PathBuf},
};

use serde::{Serialize, Serializer};

use super::{
    FileError, Problem,
    draft::{Draft, resolve},
    read, read_if_present,
};
use crate::{Atlas, KEYS_FILE, Map, Options, RegionKeys, Report};

/// A map file, and the files to make from it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Job {
    /// The map.
    pub regions: PathBuf,
    /// The manifest.
    pub manifest: PathBuf,
    /// The keys file, whose keys are kept.
    pub keys: PathBuf,
    /// The anchors as GeoJSON points, if they are wanted.
    pub points: Option<PathBuf>,
    /// How to make them.
    pub options: Options,
}

/// The result of a [`Job`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct JobReport {
    /// What was made of the map.
    #[serde(flatten)]
    pub report: Report,
    /// The keys file, the manifest, and the points if they were wanted.
    pub files: Vec<JobFile>,
}

/// One file of a [`Job`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct JobFile {
    /// The file.
    #[serde(serialize_with = "lossy")]
    pub path: PathBuf,
    /// How it stands.
    pub state: FileState,
}

/// How a file stands after a [`Job`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum FileState {
    /// It was right already.
    UpToDate,
    /// It was created or replaced.
    Written,
    /// A check found other content in it.
    OutOfDate,
    /// A check did not find it.
    Missing,
}

impl Job {
    /// A job with default options, and the keys file beside the manifest.
    pub fn new(regions: impl Into<PathBuf>, manifest: impl Into<PathBuf>) -> Self {
        let (regions, manifest): (PathBuf, PathBuf) = (regions.into(), manifest.into());
        let keys = manifest.with_file_name(KEYS_FILE);
        Self { regions, manifest, keys, points: None, options: Options::default() }
    }

    /// Puts the keys file elsewhere.
    #[must_use]
    pub fn keys(self, path: impl Into<PathBuf>) -> Self {
        Self { keys: path.into(), ..self }
    }

    /// Also writes the anchors as GeoJSON points.
    #[must_use]
    pub fn points(self, path: impl Into<PathBuf>) -> Self {
        Self { points: Some(path.into()), ..self }
    }

    /// Says how to read the map, and how to make its keys and anchors.
    #[must_use]
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Writes each file that is not up to date, atomically.
    ///
    /// # Errors
    /// If the map is unusable, the keys file is not one of ours, or a file cannot be read or written. No
    /// file is replaced until all the new content is on disk.
    pub fn write(&self) -> Result<JobReport, FileError> {
        let (mut done, contents) = self.compare()?;
        let failed = |error, path: &Path| Problem::CannotWrite(error).about(path);
        let mut drafts = Vec::new();
        for (file, content) in done.files.iter_mut().zip(contents) {
            if file.state != FileState::UpToDate {
                drafts.push((
                    Draft::new(&file.path, &content).map_err(|error| failed(error, &file.path))?,
                    file,
                ));
            }
        }
        // The keys go first: from them, a run that is cut short here can be finished.
        for (draft, file) in drafts {
            draft.publish().map_err(|error| failed(error, &file.path))?;
            file.state = FileState::Written;
        }
        Ok(done)
    }

    /// Compares each file with what [`Self::write`] would write, and changes nothing.
    ///
    /// # Errors
    /// If the map is unusable, the keys file is not one of ours, or a file cannot be read.
    pub fn check(&self) -> Result<JobReport, FileError> {
        Ok(self.compare()?.0)
    }

    fn compare(&self) -> Result<(JobReport, Vec<String>), FileError> {
        self.check_paths()?;
        let earlier = self.earlier_keys()?;
        let bad_map = |error| Problem::BadMap(error).about(&self.regions);
        let map = Map::parse(&read(&self.regions)?, &self.options).map_err(bad_map)?;
        let atlas = Atlas::new(map, &self.options, &earlier).map_err(bad_map)?;

        let mut contents = vec![atlas.keys().to_json(), atlas.manifest().to_json()];
        contents.extend(self.points.as_ref().map(|_| atlas.points_geojson()));
        let mut files = Vec::new();
        for ((_, path), content) in self.outputs().zip(&contents) {
            let state = match read_if_present(path)? {
                None => FileState::Missing,
                // Git may have changed the line ends.
                Some(old) if String::from_utf8_lossy(&old).lines().eq(content.lines()) => FileState::UpToDate,
                // An earlier release wrote the members of a point in another order.
                Some(old) if Some(path) == self.points.as_ref() && is_same_json(&old, content) => {
                    FileState::UpToDate
                }
                Some(old) if !is_same_kind(&old, content) => return Err(Problem::OtherKind.about(path)),
                Some(_) => FileState::OutOfDate,
            };
            files.push(JobFile { path: path.clone(), state });
        }
        let report = atlas.report().clone();
        // Freeing a large map takes as long as flushing its tables, so the two overlap.
        rayon::spawn(move || drop(atlas));
        Ok((JobReport { report, files }, contents))
    }

    fn outputs(&self) -> impl Iterator<Item = (&'static str, &PathBuf)> {
        let points = self.points.iter().map(|path| ("points", path));
        [("keys file", &self.keys), ("manifest", &self.manifest)].into_iter().chain(points)
    }

    fn check_paths(&self) -> Result<(), FileError> {
        let mut seen = vec![("map", &self.regions)];
        for (role, path) in self.outputs() {
            if path.exists() && !path.is_file() {
                return Err(Problem::CannotWrite(io::Error::other("it is not an ordinary file")).about(path));
            }
            if let Some((first, _)) = seen.iter().find(|(_, other)| is_same_file(path, other)) {
                return Err(Problem::UsedTwice(first, role).about(path));
            }
            seen.push((role, path));
        }
        Ok(())
    }

    /// A file is ours if each entry has our fields and no others, so that replacing it loses nothing.
    fn earlier_keys(&self) -> Result<RegionKeys, FileError> {
        let Some(json) = read_if_present(&self.keys)? else { return Ok(RegionKeys::default()) };
        let cause = match RegionKeys::from_json(&json) {
            Ok(keys) if !keys.is_empty() => return Ok(keys),
            Ok(_) => "it has no regions".into(),
            Err(error) => error.to_string(),
        };
        Err(Problem::ForeignKeys(cause).about(&self.keys))
    }
}

impl JobReport {
    /// Whether every file now has the right content.
    pub fn is_up_to_date(&self) -> bool {
        self.files.iter().all(|file| matches!(file.state, FileState::UpToDate | FileState::Written))
    }
}

/// Whether a file is empty, or a table of regions or a collection of points as its new content is.
fn is_same_kind(old: &[u8], new: &str) -> bool {
    let kind = |json: &[u8]| {
        let value = serde_json::from_slice::<serde_json::Value>(
            json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json),
        )
        .ok()?;
        let fields =
            |entry: &serde_json::Value| Some(BTreeSet::from_iter(entry.as_object()?.keys().cloned()));
        match value["features"].as_array() {
            Some(features) => {
                features.iter().all(|feature| feature["geometry"]["type"] == "Point").then(BTreeSet::new)
            }
            None => value
                .as_object()?
                .values()
                .map(fields)
                .reduce(|a, b| Some(&a? & &b?))?
                .filter(|shared| !shared.is_empty()),
        }
    };
    let is_alike = |(old, new): (BTreeSet<String>, BTreeSet<String>)| old == new || !old.is_disjoint(&new);
    matches!(old.trim_ascii(), b"" | b"{}") || kind(old).zip(kind(new.as_bytes())).is_some_and(is_alike)
}

fn is_same_json(old: &[u8], new: &str) -> bool {
    let value = |json| serde_json::from_slice::<serde_json::Value>(json).ok();
    value(old) == value(new.as_bytes())
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    resolve(a).is_ok_and(|a| resolve(b).is_ok_and(|b| a == b))
}

fn lossy<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}
