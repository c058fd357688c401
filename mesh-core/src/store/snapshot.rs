//! The bytes of all of a world's files at one moment.

use std::{fs::File, io::ErrorKind, path::Path};

use super::{
    Problem, StoreError, commit,
    error::About,
    load,
    lock::Lock,
    revision::stamp_of,
    site::{Member, SIDECAR, Site},
};
use crate::formats::{Format, recognise};

/// How often a reader starts again because the files changed under it.
const ATTEMPTS: usize = 100;

pub(super) struct Snapshot {
    pub site: Site,
    /// The zones, and then the sidecar unless the world is JSON or a pipe.
    pub members: Vec<Member>,
    /// One for each member. A sidecar that is not there is empty.
    pub contents: Vec<Vec<u8>>,
}

impl Snapshot {
    /// Reads without a lock. One file is replaced whole, but several are read again if one changes meanwhile.
    pub fn take(path: &Path) -> Result<Self, StoreError> {
        for _ in 0..ATTEMPTS {
            let site = Site::of(path)?;
            if commit::is_pending(&site) {
                commit::hold(&site)?;
            }
            let before = stamp_of(&site);
            let snapshot = Self::read(site, None)?;
            if snapshot.members.len() == 1
                || !commit::is_pending(&snapshot.site) && before == stamp_of(&snapshot.site)
            {
                return Ok(snapshot);
            }
        }
        Err(Problem::ChangedMeanwhile).about(path)
    }

    /// Waits for the world's lock, and reads.
    pub fn hold(path: &Path) -> Result<(Self, Lock), StoreError> {
        let site = Site::of(path)?;
        let lock = commit::hold(&site)?;
        Ok((Self::read(site, Some(&lock))?, lock))
    }

    fn read(site: Site, lock: Option<&Lock>) -> Result<Self, StoreError> {
        let mut members = site.zones.clone();
        let read = |(index, zone): (usize, &Member)| match lock.filter(|_| index == 0) {
            Some(lock) => load::bytes(lock.file()).about(&zone.shown),
            None => load::path(&zone.shown).about(&zone.shown),
        };
        let mut contents = members.iter().enumerate().map(read).collect::<Result<Vec<_>, _>>()?;
        // No chosen encoding counts here, so that a revision and an undo need none.
        if site.is_folder
            || site.root.is_file()
                && recognise(&contents[0], Format::of_path(&site.shown), None) != Some(Format::Json)
        {
            let sidecar = site.sidecar();
            contents.push(read_or_empty(&sidecar.path).about(&sidecar.shown)?);
            members.push(sidecar);
        }
        Ok(Self { site, members, contents })
    }

    pub fn sources(&self) -> Vec<&[u8]> {
        self.contents.iter().map(Vec::as_slice).collect()
    }

    pub fn has_sidecar(&self) -> bool {
        self.members.last().is_some_and(|last| last.name == SIDECAR)
    }
}

pub(super) fn read_or_empty(path: &Path) -> Result<Vec<u8>, Problem> {
    match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        file => load::bytes(&file.map_err(Problem::CannotRead)?),
    }
}
