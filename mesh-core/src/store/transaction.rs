//! One edit: read, plan, write.

use std::path::{Path, PathBuf};

use super::{
    Opened, Problem, Revision, StoreError, atomic,
    commit::Replacement,
    error::About,
    journal::{self, Journal, state},
    lock::{Lock, same_file},
    snapshot::Snapshot,
};
use crate::{
    Change, World,
    formats::{Format, Kind, Patch, ReadOptions, Warning},
};

/// Where an edit's result goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Destination<'a> {
    /// Nowhere.
    DryRun,
    /// Into the files that were read. One that does not change is not touched.
    InPlace,
    /// Into this path, even if nothing changes. If it is the path that was read, this is [`Self::InPlace`].
    ///
    /// It gets the format that was read, or Worldmesh's own if it ends in `.json` and that one does not.
    File(&'a Path),
}

/// A world that has been read in order to change it. Dropping it changes nothing and leaves nothing on disk.
#[derive(Debug)]
pub struct Transaction {
    opened: Opened,
    target: Target,
}

/// What a commit did.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Committed {
    /// The patch on [`Transaction::source`], which a dry run gives too. It is empty if only other files change or
    /// the destination has another format.
    pub patch: Patch,
    /// The files that were written. In place, those are only the ones that changed, which may be just a sidecar.
    pub files: Vec<PathBuf>,
}

#[derive(Debug)]
enum Target {
    Nowhere,
    Source(Lock),
    Other(PathBuf, Format),
}

/// Reads a world in order to change it. An edit in place first waits for the world's lock, and keeps it until
/// the transaction ends.
///
/// # Errors
/// If a file cannot be read or holds no world, or if the destination is plainly not writable.
pub fn begin(path: &Path, destination: Destination<'_>) -> Result<Transaction, StoreError> {
    begin_with(path, destination, &ReadOptions::default())
}

/// As [`begin`], with options for reading. Each file is written in the encoding that it was read in.
///
/// # Errors
/// As [`begin`].
pub fn begin_with(
    path: &Path,
    destination: Destination<'_>,
    options: &ReadOptions,
) -> Result<Transaction, StoreError> {
    let options = &options.clone().skip_unreadable(false);
    let (opened, target) = match destination {
        Destination::DryRun => (super::open_with(path, options)?, Target::Nowhere),
        Destination::File(other) if !same_file(path, other) => {
            if !path.is_dir() {
                atomic::check_folder(other).about(other)?;
            }
            let opened = super::open_with(path, options)?;
            let format = match (opened.format(), Format::of_path(other)) {
                (own, None) => own,
                (own, Some(Format::Json)) if own.is_json() => own,
                (own, Some(named)) if named == own || named == Format::Json => named,
                (_, Some(named)) => return Err(Problem::OtherFormat(named)).about(other),
            };
            super::check_kind(other, Some(Kind::Map(format)))?;
            (opened, Target::Other(other.to_owned(), format))
        }
        Destination::InPlace | Destination::File(_) => {
            let (snapshot, lock) = Snapshot::hold(path)?;
            (Opened::parse(snapshot, options)?, Target::Source(lock))
        }
    };
    Ok(Transaction { opened, target })
}

impl Transaction {
    /// The world as it was read.
    pub fn world(&self) -> &World {
        self.opened.world()
    }

    /// What the readers passed over or had to choose between.
    pub fn warnings(&self) -> &[Warning] {
        self.opened.warnings()
    }

    /// The bytes of the file, or of a folder's first zone, which [`Committed::patch`] refers to.
    pub fn source(&self) -> &[u8] {
        self.opened.sources()[0]
    }

    /// The revision of what was read.
    pub fn revision(&self) -> Revision {
        self.opened.revision()
    }

    /// The world as it was read. This ends the transaction.
    pub fn into_world(self) -> World {
        self.opened.into_world()
    }

    /// Writes the changes to the destination, in all of its files or in none. When it returns, they are on
    /// disk. A dry run fails on the same plans.
    ///
    /// # Errors
    /// If the changes do not fit the world or its format, another program has changed a file, or one cannot be
    /// written.
    pub fn commit(self, changes: &[Change]) -> Result<Committed, StoreError> {
        self.finish(None, changes).map(Committed::of)
    }

    /// Like [`Self::commit`], and an edit in place also becomes a step of the journal, under this title, so
    /// that [`undo`](super::undo) can take it back.
    ///
    /// # Errors
    /// As [`Self::commit`], or if the journal cannot be written.
    pub fn commit_as(self, title: &str, changes: &[Change]) -> Result<Committed, StoreError> {
        self.finish(Some(title), changes).map(Committed::of)
    }

    /// Like [`Self::commit_as`], but gives the revision that the changes make.
    ///
    /// # Errors
    /// As [`Self::commit_as`].
    pub fn commit_with_revision(self, title: &str, changes: &[Change]) -> Result<Revision, StoreError> {
        Ok(self.commit_with_files(title, changes)?.0)
    }

    /// Like [`Self::commit_with_revision`], and also gives the files that change, or in a dry run would.
    ///
    /// # Errors
    /// As [`Self::commit_as`].
    pub fn commit_with_files(
        self,
        title: &str,
        changes: &[Change],
    ) -> Result<(Revision, Vec<PathBuf>), StoreError> {
        let (patches, written) = self.finish(Some(title), changes)?;
        if let Target::Other(other, _) = &self.target {
            return Ok((super::revision(other)?, written));
        }
        let members = &self.opened.members;
        let changed = members.iter().zip(&patches).filter(|(_, patch)| !patch.is_empty());
        let files = patches.iter().zip(self.opened.sources()).map(|(patch, source)| patch.pieces(source));
        Ok((Revision(state(members, files)), changed.map(|(member, _)| member.shown.clone()).collect()))
    }

    /// Gives the patch on each member, and the files that were written.
    fn finish(
        &self,
        title: Option<&str>,
        changes: &[Change],
    ) -> Result<(Vec<Patch>, Vec<PathBuf>), StoreError> {
        let Opened { site, members, .. } = &self.opened;
        let save_as = |other: &PathBuf, format| {
            let saved = self.opened.save_as(other, format, changes)?;
            Ok::<_, StoreError>(Vec::from_iter([other.clone()].into_iter().chain(saved.sidecar)))
        };
        if let Target::Other(other, format) = &self.target
            && *format != self.opened.format()
        {
            return Ok((Vec::new(), save_as(other, *format)?));
        }
        self.opened.check_unnamed(changes)?;
        let (patches, sources) = (self.opened.patches(changes).about(&site.shown)?, self.opened.sources());
        let written = match &self.target {
            Target::Source(lock) if patches.iter().any(|patch| !patch.is_empty()) => {
                let journal = title.map(|title| Journal::extended(site, members, title, &sources, &patches));
                let changed =
                    members.iter().zip(&sources).zip(&patches).filter(|(_, patch)| !patch.is_empty());
                let files = Vec::from_iter(changed.map(|((member, old), patch)| Replacement {
                    member,
                    old,
                    pieces: patch.pieces(old).collect(),
                }));
                journal::replace_world(site, lock, &files, journal.transpose().about(&site.shown)?.as_ref())?;
                files.iter().map(|file| file.member.shown.clone()).collect()
            }
            Target::Other(other, Format::Json) => {
                atomic::write(other, patches[0].pieces(sources[0])).about(other)?;
                vec![other.clone()]
            }
            Target::Other(other, format) => save_as(other, *format)?,
            Target::Source(_) | Target::Nowhere => Vec::new(),
        };
        Ok((patches, written))
    }
}

impl Committed {
    fn of((patches, files): (Vec<Patch>, Vec<PathBuf>)) -> Self {
        Self { patch: patches.into_iter().next().unwrap_or_default(), files }
    }
}
