//! Runs a command, then prints its seconds and its peak memory in bytes as the last line of standard error.
//!
//! It is a program of its own because a child's peak starts from its parent's, so the parent must be small.
//! If `STOPWATCH_LIMIT` is set, the command is killed after that many seconds.

use std::{
    process::Command,
    thread,
    time::{Duration, Instant},
};

use wait4::Wait4;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args_os().skip(1);
    let program = args.next().ok_or("usage: stopwatch PROGRAM [ARGUMENT]...")?;
    let limit = std::env::var("STOPWATCH_LIMIT").ok().map(|seconds| seconds.parse()).transpose()?;
    let limit = limit.map(Duration::try_from_secs_f64).transpose()?;
    let start = Instant::now();
    let mut child = Command::new(program).args(args).spawn()?;
    if let Some(limit) = limit {
        // Waiting borrows the child, so the shell ends it.
        let kill = format!("kill -KILL {}", child.id());
        thread::spawn(move || {
            thread::sleep(limit);
            Command::new("sh").args(["-c", &kill]).status()
        });
    }
    let ended = child.wait4()?;
    eprintln!("\n{} {}", start.elapsed().as_secs_f64(), ended.rusage.maxrss);
    std::process::exit(ended.status.code().unwrap_or(-1))
}
