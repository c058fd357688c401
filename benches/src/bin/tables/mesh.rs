//! One build of `mesh`, run under a time limit. Its results are read back, checked and counted here.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use mesh_core::{ExitRule, Side, formats::json, health};
use serde_json::Value;

use crate::{
    Result,
    lab::{Lab, Run},
    table::median,
};

/// The seconds after which a run is cut off.
pub const LIMIT: f64 = 20.0;
/// A run that takes less than this many seconds is timed three times.
const BRIEF: f64 = 3.0;

pub struct Mesh<'a> {
    lab: &'a Lab,
    program: PathBuf,
}

/// A walkable result.
pub struct Outcome {
    pub seconds: f64,
    pub junctions: usize,
    pub lower_bound: usize,
    pub bends: usize,
    pub crossings: usize,
}

impl<'a> Mesh<'a> {
    pub fn new(lab: &'a Lab, program: PathBuf) -> Self {
        Self { lab, program }
    }

    pub fn repair(&self, world: &Path, flags: &str) -> Result<Outcome> {
        let mut command = self.lab.command(&self.program);
        command.arg("repair").arg(world).arg("-o").arg(self.lab.output()).args(flags.split_whitespace());
        self.run(&mut command, &self.lab.output())
    }

    /// It changes the file in place.
    pub fn rip_and_connect(&self, world: &Path) -> Result<Outcome> {
        self.run(
            self.lab.command(&self.program).args(["rip-and-connect", "--execute", "--world"]).arg(world),
            world,
        )
    }

    /// The outcome of `run`, with the median time if it is brief enough to repeat.
    pub fn timed(&self, run: impl Fn() -> Result<Outcome>) -> Result<Outcome> {
        let first = run()?;
        let more = if first.seconds < BRIEF { self.lab.size(2, 0) } else { 0 };
        let times = (0..more).map(|_| Ok(run()?.seconds)).collect::<Result<Vec<f64>>>()?;
        Ok(Outcome { seconds: median(times.into_iter().chain([first.seconds])), ..first })
    }

    fn run(&self, command: &mut Command, result: &Path) -> Result<Outcome> {
        let output = command.arg("--json").env("STOPWATCH_LIMIT", LIMIT.to_string()).output()?;
        let Run { seconds, stdout, .. } = Run::of(&output).ok_or_else(|| Run::failure(&output))?;
        let report: Value = serde_json::from_str(&stdout).unwrap_or_default();
        match output.status.code() {
            _ if seconds >= LIMIT => return Err(format!("cut off after {LIMIT} s").into()),
            Some(0) => {}
            Some(1) if report["error"].is_string() => return Err("refused".into()),
            _ => return Err(Run::failure(&output)),
        }
        let mut world = json::read(&fs::read_to_string(result)?)?;
        if report["exits"] == "declared" {
            world = world.with_exits(ExitRule::Declared);
        }
        let summary = health::check(&world).summary();
        if summary.faults.total() > 0 {
            return Err(format!("**not walkable**: {} faults", summary.faults.total()).into());
        }
        Ok(Outcome {
            seconds,
            junctions: summary.junctions,
            lower_bound: report["lowerBound"].as_u64().unwrap_or(0) as usize,
            bends: world.nodes().flat_map(|(_, node)| Side::ALL.map(|side| node.bends(side).len())).sum(),
            crossings: health::crossings(&world),
        })
    }
}
