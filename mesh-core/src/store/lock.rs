//! The lock that edits of one file take in turn.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Seek},
    path::{Path, PathBuf},
    sync::{
        OnceLock,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use same_file::Handle;

use super::Problem;

/// Most edits hold a lock for far less.
const LONG_WAIT: Duration = Duration::from_secs(1);

static ON_LONG_WAIT: OnceLock<fn(&Path)> = OnceLock::new();

/// Has `tell` called with a file's path whenever this process has waited a second for its lock. Only the first call
/// counts.
pub fn on_long_wait(tell: fn(&Path)) {
    let _ = ON_LONG_WAIT.set(tell);
}

fn wait_for(file: &File, shown: &Path) -> io::Result<()> {
    let Some(tell) = ON_LONG_WAIT.get() else { return file.lock() };
    if file.try_lock().is_ok() {
        return Ok(());
    }
    let (_waiting, ended) = mpsc::channel::<()>();
    let shown = shown.to_owned();
    thread::spawn(move || {
        (ended.recv_timeout(LONG_WAIT) == Err(RecvTimeoutError::Timeout)).then(|| tell(&shown))
    });
    file.lock()
}

/// The lock is on the file itself, so there is no lock file to leave behind, and it ends with its process.
#[derive(Debug)]
pub(super) struct Lock {
    handle: Handle,
    /// Where the file really is, with no symbolic link on the way.
    pub path: PathBuf,
}

impl Lock {
    /// Waits for the lock of a file that exists.
    pub fn take(shown: &Path) -> Result<Self, Problem> {
        if !fs::metadata(shown).map_err(Problem::CannotRead)?.is_file() {
            return Err(Problem::NotAFile);
        }
        loop {
            let path = fs::canonicalize(shown).map_err(Problem::CannotRead)?;
            // A rename would replace even a read-only file. Asking to write lets the system refuse.
            let file = File::options().read(true).write(true).open(&path).map_err(Problem::CannotWrite)?;
            wait_for(&file, shown).map_err(Problem::CannotLock)?;
            let lock = Self { handle: Handle::from_file(file).map_err(Problem::CannotLock)?, path };
            // Whoever held the lock before may have put a new file in this one's place.
            if lock.is_current() {
                return Ok(lock);
            }
        }
    }

    pub fn file(&self) -> &File {
        self.handle.as_file()
    }

    fn is_current(&self) -> bool {
        Handle::from_path(&self.path).is_ok_and(|current| current == self.handle)
    }

    /// Whether the file at the path is still the locked one, and holds exactly `expected`.
    pub fn still_holds(&self, mut expected: &[u8]) -> io::Result<bool> {
        let mut reader = BufReader::with_capacity(1 << 16, self.file());
        reader.rewind()?;
        loop {
            let chunk = reader.fill_buf()?;
            match (chunk.len(), expected.strip_prefix(chunk)) {
                (_, None) => return Ok(false),
                (0, Some(rest)) => return Ok(rest.is_empty() && self.is_current()),
                (length, Some(rest)) => {
                    reader.consume(length);
                    expected = rest;
                }
            }
        }
    }
}

/// Whether two paths lead to one ordinary file or folder. Two hard links are two files here, as a rename parts them.
pub(super) fn same_file(a: &Path, b: &Path) -> bool {
    (a.is_file() || a.is_dir())
        && matches!((fs::canonicalize(a), fs::canonicalize(b)), (Ok(a), Ok(b)) if a == b)
}
