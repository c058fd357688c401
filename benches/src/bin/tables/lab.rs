//! Running whole processes on world files, and measuring them.

use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use mesh_benches::{Shared, Zone, ZoneKind};
use serde_json::Value;
use tempfile::TempDir;

use crate::{Result, table::median};

pub struct Lab {
    quick: bool,
    /// The folder of this program, `mesh` and the other built ones.
    programs: PathBuf,
    scratch: TempDir,
    shared: Option<Shared>,
}

/// One process, from its start to its end.
pub struct Run {
    pub seconds: f64,
    pub peak_bytes: usize,
    pub stdout: String,
}

/// One run of `mesh repair`, with counts from its report.
pub struct Repair {
    pub seconds: f64,
    pub nodes: usize,
    pub junctions: usize,
    pub lower_bound: usize,
    pub moved: usize,
    /// The links of the original.
    pub exits: usize,
}

impl Lab {
    pub fn new(quick: bool) -> Result<Self> {
        let programs = std::env::current_exe()?.with_file_name("");
        Ok(Self { quick, programs, scratch: tempfile::tempdir()?, shared: Shared::find() })
    }

    pub fn conditions(&self) -> String {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let (os, arch) = (std::env::consts::OS, std::env::consts::ARCH);
        let quick = if self.quick { " This is a quick run on small worlds." } else { "" };
        format!(
            "Measured on {os} {arch} with {cores} cores. Times are of the whole process, and a repair writes its file.{quick}"
        )
    }

    pub fn is_quick(&self) -> bool {
        self.quick
    }

    /// `full`, unless this is a quick run.
    pub fn size(&self, full: usize, quick: usize) -> usize {
        if self.quick { quick } else { full }
    }

    pub fn shared(&self) -> Result<&Shared> {
        Ok(self.shared.as_ref().ok_or("skipped: needs `../shared`")?)
    }

    pub fn zones(&self, kind: ZoneKind) -> Result<Vec<Zone>> {
        Ok(self.shared()?.zones(kind)?.into_iter().step_by(self.size(1, 20)).collect())
    }

    /// Measures once for each of the seeds from 1 to `count`.
    pub fn seeds<T>(&self, count: usize, measure: impl FnMut(u64) -> Result<T>) -> Result<Vec<T>> {
        (1..=self.size(count, 1) as u64).map(measure).collect()
    }

    /// Writes the scratch world, in place of the last one.
    pub fn world(&self, text: &str) -> Result<PathBuf> {
        let path = self.scratch.path().join("world.json");
        fs::write(&path, text)?;
        Ok(path)
    }

    /// The file that the last repair wrote.
    pub fn output(&self) -> PathBuf {
        self.scratch.path().join("repaired.json")
    }

    pub fn built(&self, program: &str) -> PathBuf {
        self.programs.join(program)
    }

    /// A command that `run` can measure.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(self.built("stopwatch"));
        command.arg(program);
        command
    }

    pub fn repair_command(&self, world: &Path, flags: &str) -> Command {
        let mut command = self.command(self.built("mesh"));
        command.arg("repair").arg(world).arg("-o").arg(self.output()).args(flags.split_whitespace());
        command
    }

    pub fn check_command(&self, world: &Path) -> Command {
        let mut command = self.command(self.built("mesh"));
        command.arg("check").arg(world);
        command
    }

    pub fn repair(&self, world: &Path, flags: &str) -> Result<Repair> {
        let run = run(self.repair_command(world, flags).arg("--json"))?;
        let report: Value = serde_json::from_str(&run.stdout)?;
        let number = |pointer| {
            report.pointer(pointer).and_then(Value::as_u64).map(|number| number as usize).ok_or(pointer)
        };
        Ok(Repair {
            seconds: run.seconds,
            nodes: number("/after/nodes")?,
            junctions: number("/after/junctions")?,
            lower_bound: number("/lowerBound")?,
            moved: report["moved"].as_array().ok_or("/moved")?.len(),
            exits: number("/before/links")?,
        })
    }

    /// The median seconds of two commands over the seeds. They take turns, so that both meet the same noise.
    pub fn race(
        &self,
        seeds: usize,
        mut commands: impl FnMut(u64) -> Result<[Command; 2]>,
    ) -> Result<[f64; 2]> {
        let rounds = self.seeds(seeds, |seed| {
            let [mut first, mut second] = commands(seed)?;
            Ok([run(&mut first)?.seconds, run(&mut second)?.seconds])
        })?;
        Ok([0, 1].map(|runner| median(rounds.iter().map(|round| round[runner]))))
    }
}

/// Fails unless the command succeeds, or is a `mesh check` that finds faults.
pub fn run(command: &mut Command) -> Result<Run> {
    let output = command.output()?;
    let found_faults =
        output.status.code() == Some(1) && command.get_args().nth(1).is_some_and(|verb| verb == "check");
    Run::of(&output).filter(|_| output.status.success() || found_faults).ok_or_else(|| Run::failure(&output))
}

impl Run {
    /// Reads the stopwatch's line, however the command ended.
    pub fn of(output: &Output) -> Option<Self> {
        let stderr = String::from_utf8_lossy(&output.stderr);
        let (seconds, bytes) = stderr.lines().last()?.split_once(' ')?;
        let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
        Some(Self { seconds: seconds.parse().ok()?, peak_bytes: bytes.parse().ok()?, stdout })
    }

    /// The last thing that a command said.
    pub fn failure(output: &Output) -> Box<dyn std::error::Error> {
        let stderr = String::from_utf8_lossy(&output.stderr);
        let mut messages = stderr.lines().rev().skip(Self::of(output).is_some().into());
        let last = messages.find(|line| !line.trim().is_empty()).unwrap_or_default();
        format!("**failed** ({}): {last}", output.status).into()
    }
}
