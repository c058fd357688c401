//! A scratch folder to run `mesh` in.

use std::{fs, process::Command};

use tempfile::TempDir;

pub const WALKABLE: &str = r#"{"nodes": {"INN": {"label": "The Inn", "E": "WELL"}, "WELL": {"W": "INN"}},
"coords": {"INN": {"r": 0, "c": 0}, "WELL": {"r": 0, "c": 2}}}"#;

pub const DIAGONAL: &str = r#"{"nodes": {"INN": {"label": "The Inn", "E": "WELL"}, "WELL": {"W": "INN"}},
"coords": {"INN": {"r": 0, "c": 0}, "WELL": {"r": 1, "c": 2}}}"#;

pub struct Sandbox(TempDir);

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    /// A folder whose `world.json` holds `world`.
    pub fn with(world: impl AsRef<[u8]>) -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        sandbox.write("world.json", world);
        sandbox
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// Copies what a folder holds, under a prefix.
    pub fn copy(&self, folder: &std::path::Path, prefix: &str) {
        for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
            match entry.path().is_dir() {
                true => self.copy(&entry.path(), &format!("{name}/")),
                false => self.write(&name, fs::read(entry.path()).unwrap()),
            }
        }
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    pub fn path(&self) -> &std::path::Path {
        self.0.path()
    }

    pub fn file_count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    /// `args` are separated by spaces.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mesh"));
        command.args(args.split_whitespace()).current_dir(&self.0);
        for name in [
            "MESH_WORLD",
            "MESH_GAMES",
            "MESH_LLM_URL",
            "MESH_LLM_MODEL",
            "MESH_LLM_KEY",
            "CLICOLOR_FORCE",
            "NO_COLOR",
        ] {
            command.env_remove(name);
        }
        command
    }

    pub fn run(&self, args: &str) -> Run {
        Run::of(&mut self.command(args))
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), stdout, stderr }
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
