//! Replacing several files as one step.
//!
//! Each new file is written beside the old one and flushed. Then a record that lists them is put in place, and
//! from that moment the change has happened: the files are renamed, and the record is removed. Whoever finds a
//! record finishes the renaming before reading.

use std::{
    fs::{self, File},
    io,
    path::Path,
};

use serde::{Deserialize, Serialize};

use super::{
    Problem, StoreError,
    atomic::{self, Draft},
    error::About,
    journal::fingerprint,
    lock::Lock,
    site::{self, Member, SIDECAR, Site},
    snapshot::read_or_empty,
};

const RECORD: &str = ".mesh-commit";
const NEXT_RECORD: &str = ".mesh-commit-next";
const NEXT: &str = ".mesh-next";
const VERSION: u32 = 1;

/// One file, with what it holds and what it is to hold. A sidecar that is to hold nothing is removed.
pub(super) struct Replacement<'a> {
    pub member: &'a Member,
    pub old: &'a [u8],
    pub pieces: Vec<&'a [u8]>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    files: Vec<Listed>,
}

/// A member, with the fingerprints of its two states.
#[derive(Serialize, Deserialize)]
struct Listed {
    name: String,
    before: u64,
    after: u64,
}

pub(super) fn is_pending(site: &Site) -> bool {
    site.hidden(RECORD).exists()
}

/// Waits for the world's lock, which is that of its first file, and finishes what a killed process left.
pub(super) fn hold(site: &Site) -> Result<Lock, StoreError> {
    loop {
        let lock = Lock::take(&site.zones[0].shown).about(&site.zones[0].shown)?;
        if !is_pending(site) {
            return Ok(lock);
        }
        let path = site.hidden(RECORD);
        let record = serde_json::from_slice::<Record>(&read_or_empty(&path).about(&path)?).ok();
        let record =
            record.filter(|record| record.version <= VERSION).ok_or(Problem::DamagedCommit).about(&path)?;
        finish(site, &record)?;
    }
}

/// Replaces the files, under the world's lock if it exists yet. `ready` runs once they are drafted.
///
/// It returns what keeps the world locked now that its first file may be another.
pub(super) fn replace(
    site: &Site,
    lock: Option<&Lock>,
    files: &[Replacement<'_>],
    ready: impl FnOnce() -> Result<(), StoreError>,
) -> Result<Option<File>, StoreError> {
    if let ([Replacement { member, old, pieces }], Some(lock)) = (files, lock)
        && member.path == lock.path
    {
        let draft = Draft::over(lock, pieces.iter().copied()).about(&member.shown)?;
        ready()?;
        unchanged(Some(lock), member, old)?;
        return draft.publish().map(Some).about(&member.shown);
    }
    let (record, _locks) = prepare(site, lock, files, ready)?;
    finish(site, &record)
}

/// Everything up to the moment at which the change has happened. A failure leaves nothing behind.
fn prepare(
    site: &Site,
    lock: Option<&Lock>,
    files: &[Replacement<'_>],
    ready: impl FnOnce() -> Result<(), StoreError>,
) -> Result<(Record, Vec<Option<Lock>>), StoreError> {
    let held = |member: &Member| lock.filter(|lock| lock.path == member.path);
    let (mut locks, mut drafts) = (Vec::new(), Vec::new());
    for Replacement { member, pieces, .. } in files {
        // A zone may also be opened as a world by itself, and then its own lock is the one that is taken.
        let needs_lock = held(member).is_none() && member.path.exists();
        locks.push(needs_lock.then(|| Lock::take(&member.path)).transpose().about(&member.shown)?);
        let draft = atomic::stage(&site::hidden(&member.path, NEXT), &member.path, pieces);
        drafts.push(draft.map_err(Problem::CannotWrite).about(&member.shown)?);
    }
    flush_folders(files.iter().map(|file| file.member)).map_err(Problem::CannotWrite).about(&site.shown)?;
    ready()?;
    for (Replacement { member, old, .. }, own) in files.iter().zip(&locks) {
        unchanged(own.as_ref().or(held(member)), member, old)?;
    }
    let listed = files.iter().map(|Replacement { member, old, pieces }| Listed {
        name: member.name.clone(),
        before: fingerprint([*old]),
        after: fingerprint(pieces.iter().copied()),
    });
    let record = Record { version: VERSION, files: listed.collect() };
    let (path, text) = (site.hidden(RECORD), serde_json::to_vec(&record).unwrap_or_default());
    let put = || Ok(atomic::stage(&site.hidden(NEXT_RECORD), &path, &[&text])?.persist(&path)?);
    put().map_err(Problem::CannotWrite).about(&site.shown)?;
    drafts.into_iter().for_each(|draft| _ = draft.keep());
    atomic::flush_folder(atomic::folder(&path)).map_err(Problem::Unfinished).about(&site.shown)?;
    Ok((record, locks))
}

fn unchanged(lock: Option<&Lock>, member: &Member, old: &[u8]) -> Result<(), StoreError> {
    let same = match lock {
        Some(lock) => lock.still_holds(old).map_err(Problem::CannotRead),
        None => Ok(old.is_empty() && !member.path.exists()),
    };
    same.and_then(|same| if same { Ok(()) } else { Err(Problem::ChangedMeanwhile) }).about(&member.shown)
}

/// Renames what is still to be renamed. Only the world's own files are touched, whatever the record says.
fn finish(site: &Site, record: &Record) -> Result<Option<File>, StoreError> {
    let sidecar = site.sidecar();
    let find = |name: &str| site.zones.iter().chain([&sidecar]).find(|member| member.name == name);
    let listed = Vec::from_iter(record.files.iter().filter_map(|listed| Some((find(&listed.name)?, listed))));
    let (mut first, mut edited) = (None, None);
    for &(member, Listed { before, after, .. }) in &listed {
        let next = site::hidden(&member.path, NEXT);
        let goes = member.name == SIDECAR && *after == fingerprint([&[][..]]);
        if !next.exists() && !goes {
            continue;
        }
        let [old, new] = [&member.path, &next].map(|path| read_or_empty(path).about(path));
        let (old, new) = (old?, new?);
        let is_gone = goes && old.is_empty();
        if !is_gone && [fingerprint([&old[..]]), fingerprint([&new[..]])] != [*before, *after] {
            edited = Some(member);
            continue;
        }
        let mut rename = || {
            if goes {
                return [&member.path, &next]
                    .into_iter()
                    .filter(|path| path.exists())
                    .try_for_each(fs::remove_file);
            }
            if member.path == site.zones[0].path {
                // The next edit must not start on the new file before the others are in place.
                first.insert(File::open(&next)?).lock()?;
            }
            fs::rename(&next, &member.path)
        };
        rename().map_err(Problem::Unfinished).about(&member.shown)?;
    }
    let close = || {
        flush_folders(listed.iter().map(|(member, _)| *member))?;
        fs::remove_file(site.hidden(RECORD))?;
        atomic::flush_folder(atomic::folder(&site.hidden(RECORD)))
    };
    close().map_err(Problem::Unfinished).about(&site.shown)?;
    edited.map_or(Ok(first), |member| Err(Problem::EditedWhileUnfinished).about(&member.shown))
}

fn flush_folders<'a>(members: impl Iterator<Item = &'a Member>) -> io::Result<()> {
    let folders =
        std::collections::BTreeSet::<&Path>::from_iter(members.map(|member| atomic::folder(&member.path)));
    folders.into_iter().try_for_each(atomic::flush_folder)
}

#[cfg(test)]
mod tests {
    use super::{super::snapshot::Snapshot, *};

    /// Starts to replace two zones and to add a sidecar, and stops as a killed process would.
    fn interrupted(renamed: usize) -> (tempfile::TempDir, Vec<Member>) {
        let folder = tempfile::tempdir().unwrap();
        ["1.wld", "2.wld"].into_iter().for_each(|name| fs::write(folder.path().join(name), "old").unwrap());
        let (snapshot, lock) = Snapshot::hold(folder.path()).unwrap();
        let files = snapshot.members.iter().zip(snapshot.sources());
        let files =
            Vec::from_iter(files.map(|(member, old)| Replacement { member, old, pieces: vec![b"new"] }));
        prepare(&snapshot.site, Some(&lock), &files, || Ok(())).unwrap();
        for member in &snapshot.members[..renamed] {
            fs::rename(site::hidden(&member.path, NEXT), &member.path).unwrap();
        }
        (folder, snapshot.members)
    }

    #[test]
    fn a_kill_before_the_record_changes_nothing() {
        let (folder, _) = interrupted(0);
        fs::remove_file(folder.path().join(RECORD)).unwrap();
        assert_eq!(Snapshot::take(folder.path()).unwrap().sources(), [&b"old"[..], b"old", b""]);
    }

    #[test]
    fn a_kill_after_the_record_is_made_good_by_the_next_reader() {
        for renamed in 0..=3 {
            let (folder, _) = interrupted(renamed);
            assert_eq!(Snapshot::take(folder.path()).unwrap().sources(), [b"new"; 3]);
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
        }
    }

    #[test]
    fn a_kill_while_a_sidecar_goes_leaves_no_empty_one() {
        let kills: [fn(&Path, &Path); 4] = [
            |_, _| {},
            |own, _| fs::remove_file(own).unwrap(),
            |own, next| [own, next].into_iter().try_for_each(fs::remove_file).unwrap(),
            // Release 0.1.0 put the empty draft in place first.
            |own, next| fs::rename(next, own).unwrap(),
        ];
        for kill in kills {
            let folder = tempfile::tempdir().unwrap();
            fs::write(folder.path().join("1.wld"), "old").unwrap();
            let sidecar = Site::of(folder.path()).unwrap().sidecar();
            fs::write(&sidecar.path, "{}").unwrap();
            let (snapshot, lock) = Snapshot::hold(folder.path()).unwrap();
            let files = [Replacement { member: &sidecar, old: b"{}", pieces: Vec::new() }];
            prepare(&snapshot.site, Some(&lock), &files, || Ok(())).unwrap();
            kill(&sidecar.path, &site::hidden(&sidecar.path, NEXT));
            drop(lock);
            Snapshot::take(folder.path()).unwrap();
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        }
    }

    #[test]
    fn an_edit_by_hand_after_the_kill_is_kept_and_reported() {
        let (folder, members) = interrupted(1);
        fs::write(&members[1].path, "own").unwrap();
        let error = Snapshot::take(folder.path()).err().unwrap();
        assert!(matches!(error.problem, Problem::EditedWhileUnfinished) && error.path.ends_with("2.wld"));
        assert_eq!(Snapshot::take(folder.path()).unwrap().sources(), [b"new", b"own", b"new"]);
    }
}
