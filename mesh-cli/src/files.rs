//! Opening a world, and saying what was read and written.

use std::{
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use mesh_core::{
    formats::Warning,
    store::{self, Destination, Opened, Transaction},
};

use crate::{
    args::Globals,
    outcome::Failure,
    output::{BAD, Count, WARY},
    text::Safe,
};

pub fn open(globals: &Globals, path: &Path) -> Result<Opened, Failure> {
    let opened = store::open_with(path, &globals.read_options())?;
    warn(path, opened.warnings());
    Ok(opened)
}

/// Opens a folder without the zones that cannot be read, and names those.
pub fn open_readable(globals: &Globals, path: &Path) -> Result<Opened, Failure> {
    let opened = store::open_with(path, &globals.read_options().skip_unreadable(true))?;
    warn(path, opened.warnings());
    for Warning { file, line, message, .. } in opened.unreadable() {
        let file = path.join(file.as_deref().unwrap_or_default());
        let text = format_args!("{}:{line}: {message}; this zone is left out", file.display());
        let _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {}", Safe(text));
    }
    Ok(opened)
}

pub fn begin(globals: &Globals, path: &Path, destination: Destination<'_>) -> Result<Transaction, Failure> {
    let transaction = store::begin_with(path, destination, &globals.read_options())?;
    warn(path, transaction.warnings());
    Ok(transaction)
}

/// After a write has failed, the step of a batch that the world's files do not accept, if that was the cause.
pub fn refused_step(globals: &Globals, operation: &mesh_layout::Operation) -> Option<(usize, String)> {
    let mesh_layout::Operation::Batch(_) = operation else { return None };
    let opened = store::open_with(&globals.world_path(), &globals.read_options()).ok()?;
    operation.refused_step(opened.world(), globals.exits, |changes| opened.accepts(changes))
}

/// Far more than the largest state of a game or batch, and little enough to refuse an endless stream.
const MOST_PIPED_BYTES: u64 = 1 << 28;

/// Reads a file, or standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    if path != Path::new("-") {
        return Ok(store::read_bytes(path)?);
    }
    let mut bytes = Vec::new();
    io::stdin()
        .take(MOST_PIPED_BYTES)
        .read_to_end(&mut bytes)
        .map_err(|error| Failure::bad_file(path, error))?;
    Ok(bytes)
}

pub fn say_waiting(path: &Path) {
    let text = format_args!("Waiting for another edit of {} to finish…", path.display());
    let _ = writeln!(anstream::stderr(), "{}", Safe(text));
}

/// The names of a few files, or the first of many and a count.
pub fn listed(files: &[PathBuf]) -> String {
    match files {
        [] => "nothing".into(),
        [only] => only.display().to_string(),
        [first, second] => format!("{} and {}", first.display(), second.display()),
        [first, rest @ ..] => format!("{} and {}", first.display(), Count(rest.len(), "other file")),
    }
}

/// They go to standard error, so that `--json` stays one value. A terminal gets the first few, and a log all.
fn warn(path: &Path, warnings: &[Warning]) {
    const SHOWN: usize = 10;
    let mut stream = anstream::stderr();
    let shown = if stream.is_terminal() { SHOWN } else { usize::MAX };
    // If these writes fail, there is nowhere left to say so.
    for Warning { file, line, message, .. } in warnings.iter().take(shown) {
        let file = match file {
            Some(name) if path.is_dir() => path.join(name),
            Some(name) => path.with_file_name(name),
            None => path.to_owned(),
        };
        let _ = writeln!(
            stream,
            "{WARY}warning:{WARY:#} {}",
            Safe(format_args!("{}:{line}: {message}", file.display()))
        );
    }
    if warnings.len() > shown {
        let _ = writeln!(
            stream,
            "and {}; add `2> warnings.txt` to get them all",
            Count(warnings.len() - shown, "more warning")
        );
    }
}
