//! Undo, redo and the list of what they can reach.

use std::path::Path;

use serde::Serialize;

use super::{
    Problem, Revision, StoreError,
    commit::Replacement,
    error::About,
    journal::{self, Entry, Journal, state},
    snapshot::Snapshot,
    swap::{self, Direction},
};

/// The edits that a world's journal remembers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct History {
    /// The steps, oldest first.
    pub steps: Vec<HistoryStep>,
    /// Whether another program has changed the file since the last edit, undo or redo.
    pub edited_since: bool,
}

/// One edit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct HistoryStep {
    /// What was done, such as `move INN 3 4`.
    pub title: String,
    /// When, in seconds since 1970.
    pub time: u64,
    /// Whether it has been taken back.
    pub undone: bool,
}

impl HistoryStep {
    fn of(entry: &Entry, undone: bool) -> Self {
        Self { title: entry.title.clone(), time: entry.time, undone }
    }
}

/// Reads the journal of the world at `path`. It takes no lock and writes nothing.
///
/// # Errors
/// If the world or its journal cannot be read.
pub fn history(path: &Path) -> Result<History, StoreError> {
    let snapshot = Snapshot::take(path)?;
    let world = state(&snapshot.members, snapshot.sources().into_iter().map(|source| [source]));
    let journal = Journal::read(&snapshot.site, world).about(path)?;
    let steps = journal
        .entries
        .iter()
        .enumerate()
        .map(|(index, entry)| HistoryStep::of(entry, index >= journal.done));
    Ok(History {
        steps: steps.collect(),
        edited_since: !journal.entries.is_empty() && journal.world != world,
    })
}

/// Takes back the last step, byte for byte, and returns it.
///
/// # Errors
/// If there is none, or another program has changed the file since.
pub fn undo(path: &Path) -> Result<HistoryStep, StoreError> {
    Ok(travel(path, Direction::Undo, false, None)?.0)
}

/// The step that [`undo`] would take back.
///
/// # Errors
/// Where [`undo`] would refuse.
pub fn preview_undo(path: &Path) -> Result<HistoryStep, StoreError> {
    Ok(travel(path, Direction::Undo, true, None)?.0)
}

/// Repeats the step that was last undone, and returns it.
///
/// # Errors
/// If there is none, or another program has changed the file since.
pub fn redo(path: &Path) -> Result<HistoryStep, StoreError> {
    Ok(travel(path, Direction::Redo, false, None)?.0)
}

/// The step that [`redo`] would repeat.
///
/// # Errors
/// Where [`redo`] would refuse.
pub fn preview_redo(path: &Path) -> Result<HistoryStep, StoreError> {
    Ok(travel(path, Direction::Redo, true, None)?.0)
}

/// As [`undo`], if the world is still at this revision. It also gives the new one.
///
/// # Errors
/// As [`undo`], or if the world is at another revision.
pub fn undo_from(path: &Path, revision: Revision) -> Result<(HistoryStep, Revision), StoreError> {
    travel(path, Direction::Undo, false, Some(revision))
}

/// As [`redo`], if the world is still at this revision. It also gives the new one.
///
/// # Errors
/// As [`redo`], or if the world is at another revision.
pub fn redo_from(path: &Path, revision: Revision) -> Result<(HistoryStep, Revision), StoreError> {
    travel(path, Direction::Redo, false, Some(revision))
}

fn travel(
    path: &Path,
    direction: Direction,
    dry_run: bool,
    expected: Option<Revision>,
) -> Result<(HistoryStep, Revision), StoreError> {
    let (snapshot, lock) = Snapshot::hold(path)?;
    let Snapshot { site, members, contents } = &snapshot;
    let world = state(members, contents.iter().map(|source| [&source[..]]));
    if expected.is_some_and(|expected| expected != Revision(world)) {
        return Err(Problem::ChangedMeanwhile).about(path);
    }
    let mut journal = Journal::recover(site, world).about(path)?;
    let back = direction == Direction::Undo;
    let index = journal.done.checked_sub(back.into()).filter(|index| *index < journal.entries.len());
    let index =
        index.ok_or(if back { Problem::NothingToUndo } else { Problem::NothingToRedo }).about(path)?;

    let entry = &journal.entries[index];
    let (from, to) = if back { (entry.after, entry.before) } else { (entry.before, entry.after) };
    if world != from {
        return Err(Problem::EditedSince(entry.title.clone())).about(path);
    }
    let swap_of = |name: &str| entry.files.iter().find(|file| file.name == name).map(|file| &file.swap[..]);
    let files = members.iter().zip(contents).map(|(member, old)| {
        Some(Replacement {
            member,
            old,
            pieces: swap::pieces(swap_of(&member.name).unwrap_or_default(), old, direction)?,
        })
    });
    let files = files
        .collect::<Option<Vec<_>>>()
        .filter(|files| state(members, files.iter().map(|file| file.pieces.iter().copied())) == to);
    let mut files = files.ok_or(Problem::DamagedJournal).about(path)?;
    files.retain(|file| swap_of(&file.member.name).is_some());
    (journal.world, journal.done) = (to, index + usize::from(!back));
    if !dry_run {
        journal::replace_world(site, &lock, &files, Some(&journal))?;
    }
    Ok((HistoryStep::of(entry, back), Revision(to)))
}
