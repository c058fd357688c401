//! The world on disk. Reads share a copy for as long as the file stays the same. An edit reads the file itself,
//! under its lock, so it never overwrites what another program wrote.

use std::{
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
    time::{Duration, Instant},
};

use mesh_core::{
    Change, ExitRule, Plan, World,
    diagnosis::{self, Check, Suspect},
    formats::{Encoding, Format, ReadOptions, Warning},
    health::{self, Health},
    store::{self, Destination, HistoryStep, Revision, Stamp, StoreError, Transaction},
};
use mesh_layout::{Operation, OperationReport};

use crate::api::{Answer, Caller, Refusal, Reply};

/// No file system's clock ticks slower, so a write that comes this long after a stamp gets another.
const COARSEST_TICK: Duration = Duration::from_secs(2);

pub(crate) struct WorldFile {
    path: PathBuf,
    /// The rule to use instead of the file's own.
    pub exits: Option<ExitRule>,
    pub options: ReadOptions,
    seen: Mutex<Seen>,
    /// The file's lock would do between edits, but an undo must also check its revision first.
    turn: Mutex<()>,
}

/// The world at one revision.
pub(crate) struct Snapshot {
    pub world: World,
    pub revision: Revision,
    pub format: Format,
    warnings: Vec<Warning>,
    encodings: Vec<Encoding>,
    health: OnceLock<Health>,
    suspects: OnceLock<Vec<Suspect>>,
}

struct Seen {
    snapshot: Arc<Snapshot>,
    /// `None` once this server has written.
    stamp: Option<Stamp>,
    /// When to compare the bytes once more, in case a second write got the same stamp.
    recheck: Option<Instant>,
    /// The revision that the last reader got, or `None` if it got an error.
    served: Option<Revision>,
    /// How often `served` has changed.
    changes: u64,
}

/// How to run an edit.
pub(crate) struct Mode {
    pub dry_run: bool,
    /// The world must have the revision that it names, and the solver stops if it goes.
    pub caller: Caller,
}

impl Snapshot {
    fn read(path: &Path, options: &ReadOptions) -> Result<Self, StoreError> {
        let opened = store::open_with(path, options)?;
        let (revision, warnings) = (opened.revision(), opened.warnings().to_vec());
        Ok(Self {
            revision,
            warnings,
            format: opened.format(),
            encodings: opened.encodings(),
            world: opened.into_world(),
            health: OnceLock::new(),
            suspects: OnceLock::new(),
        })
    }

    fn under(self, exits: Option<ExitRule>) -> Self {
        Self { world: exits.into_iter().fold(self.world, World::with_exits), ..self }
    }

    pub fn check(&self) -> Check<'_> {
        let suspects = self.suspects.get_or_init(|| diagnosis::suspects(&self.world));
        Check::from_parts(&self.world, self.health(), suspects).with_reading(&self.warnings, &self.encodings)
    }

    pub fn health(&self) -> &Health {
        self.health.get_or_init(|| health::check(&self.world))
    }
}

impl Mode {
    pub fn write(caller: Caller) -> Self {
        Self { dry_run: false, caller }
    }

    /// Commits, and only then gives the answer, with the revision that is now on disk.
    pub fn save<T>(
        &self,
        edit: Transaction,
        operation: &Operation,
        changes: &[Change],
        answer: Answer<T>,
    ) -> Reply<T> {
        Ok(answer.revision(self.commit(edit, operation, changes)?.0))
    }

    /// Gives the revision that is now on disk, and the names of the files that change.
    pub fn commit(
        &self,
        edit: Transaction,
        operation: &Operation,
        changes: &[Change],
    ) -> Result<(Revision, Vec<String>), Refusal> {
        let unchanged = self.dry_run.then(|| edit.revision());
        let (after, files) = edit.commit_with_files(&operation.to_string(), changes)?;
        let names = files.iter().filter_map(|file| Some(file.file_name()?.to_string_lossy().into()));
        Ok((unchanged.unwrap_or(after), names.collect()))
    }

    pub fn check(&self, current: Revision) -> Result<(), Refusal> {
        let current = current.to_string();
        if self.caller.revision.as_ref().is_some_and(|named| *named != current) {
            let stale =
                Refusal::conflict("the world has changed since that revision, so nothing was written");
            return Err(stale.with("revision", current));
        }
        Ok(())
    }
}

impl WorldFile {
    pub fn open(path: &Path, options: ReadOptions) -> Result<Self, StoreError> {
        let stamp = store::stamp(path).ok();
        let snapshot = Arc::new(Snapshot::read(path, &options)?);
        let (recheck, served) = (Some(Instant::now() + COARSEST_TICK), Some(snapshot.revision));
        let seen = Seen { snapshot, stamp, recheck, served, changes: 0 };
        Ok(Self { path: path.to_owned(), exits: None, options, seen: seen.into(), turn: Mutex::default() })
    }

    /// Sets the rule for exits. It comes before any read.
    pub fn under(self, exits: Option<ExitRule>) -> Self {
        let mut seen = self.seen.into_inner().unwrap_or_else(PoisonError::into_inner);
        seen.snapshot =
            Arc::try_unwrap(seen.snapshot).map_or_else(|shared| shared, |own| own.under(exits).into());
        Self { exits, seen: seen.into(), ..self }
    }

    /// Plans an operation on the world of an [edit](Self::edit).
    pub fn plan(
        &self,
        operation: &Operation,
        world: &World,
        mode: &Mode,
    ) -> Result<Plan<OperationReport>, Refusal> {
        let observer =
            |_| if mode.caller.has_gone() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        Ok(operation.try_plan_under(world, self.exits, &observer)?)
    }

    /// The refusal of a write, with the step of a batch that the files do not accept, if that was the cause.
    pub fn with_step(&self, operation: &Operation, refusal: Refusal) -> Refusal {
        let Operation::Batch(_) = operation else { return refusal };
        let step = store::open_with(&self.path, &self.options).ok().and_then(|opened| {
            operation.refused_step(opened.world(), self.exits, |changes| opened.accepts(changes))
        });
        let Some((step, words)) = step else { return refusal };
        let error = format!("{words}: {}", refusal.error);
        refusal.in_step(step, error)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The world as it is on disk now. It never waits for an edit.
    pub fn snapshot(&self) -> Result<Arc<Snapshot>, StoreError> {
        self.counted_snapshot().0
    }

    /// The same, with a count of the changes that any reader has seen. A revision alone would not do for a watcher:
    /// an undo and a redo between two looks bring it back, and a page may have loaded what lay between.
    pub fn counted_snapshot(&self) -> (Result<Arc<Snapshot>, StoreError>, u64) {
        let mut seen = lock(&self.seen);
        let now = self.catch_up(&mut seen);
        let served = now.as_ref().ok().map(|now| now.revision);
        seen.changes += u64::from(served != seen.served);
        seen.served = served;
        (now, seen.changes)
    }

    fn catch_up(&self, seen: &mut Seen) -> Result<Arc<Snapshot>, StoreError> {
        let stamp = Some(store::stamp(&self.path)?);
        let (now, is_new) = (Instant::now(), stamp != seen.stamp);
        if is_new || seen.recheck.is_some_and(|due| due <= now) {
            if store::revision(&self.path)? != seen.snapshot.revision {
                seen.snapshot = Snapshot::read(&self.path, &self.options)?.under(self.exits).into();
            }
            (seen.stamp, seen.recheck) = (stamp, is_new.then(|| now + COARSEST_TICK));
        }
        Ok(seen.snapshot.clone())
    }

    /// Plans an operation and commits it. `reply` sees the plan and the world before it, and can still refuse.
    pub fn operate<T>(
        &self,
        operation: &Operation,
        mode: &Mode,
        reply: impl FnOnce(&World, &Plan<OperationReport>) -> Reply<T>,
    ) -> Reply<T> {
        self.edit(mode, |edit| {
            let plan = self.plan(operation, edit.world(), mode)?;
            let answer = reply(edit.world(), &plan)?;
            mode.save(edit, operation, &plan.changes, answer)
        })
    }

    pub fn edit<T>(
        &self,
        mode: &Mode,
        work: impl FnOnce(Transaction) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.in_turn(mode, || {
            let edit = store::begin_with(
                &self.path,
                if mode.dry_run { Destination::DryRun } else { Destination::InPlace },
                &self.options,
            )?;
            mode.check(edit.revision())?;
            work(edit)
        })
    }

    /// Runs [`store::undo`] or [`store::redo`], or the preview of one.
    pub fn travel(
        &self,
        mode: &Mode,
        travel: fn(&Path) -> Result<HistoryStep, StoreError>,
    ) -> Result<(HistoryStep, Revision), Refusal> {
        self.in_turn(mode, || {
            mode.check(store::revision(&self.path)?)?;
            Ok((travel(&self.path)?, store::revision(&self.path)?))
        })
    }

    fn in_turn<T>(&self, mode: &Mode, work: impl FnOnce() -> T) -> T {
        if mode.dry_run {
            return work();
        }
        let _turn = lock(&self.turn);
        let result = work();
        lock(&self.seen).stamp = None;
        result
    }
}

/// Nothing that is locked in this crate is ever left half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
