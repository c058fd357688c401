//! Runs the commands in the docs. Each page gets a scratch folder that has a copy of `examples`.
//!
//! In a `console` block, what follows `$ ` must print the lines under it, where `...` stands for any lines. In an
//! `sh` block, each `mesh` and `curl` command must be accepted.
#![cfg(unix)]

use std::{
    fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

/// The names by which reference pages mean the reader's own files, and what stands in for each.
const STAND_INS: [(&str, &str); 6] = [
    ("30.wld", "mesh-core/tests/formats/samples/mill.wld"),
    ("midgaard.are", "mesh-core/tests/formats/samples/mill.are"),
    ("lib/world/wld/30.wld", "mesh-core/tests/formats/samples/mill.wld"),
    ("world.json", "examples/worlds/archipelago.json"),
    ("provinces.geojson", "examples/regions/four-realms.geojson"),
    ("zone.wld", "mesh-core/tests/formats/samples/mill.wld"),
];

struct Step {
    command: String,
    output: Option<Vec<String>>,
}

struct Server(Child, String);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = Command::new("kill").arg(self.0.id().to_string()).status();
        let _ = self.0.wait();
    }
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn steps(page: &str) -> Vec<Step> {
    let mut steps = Vec::new();
    for (language, block) in page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        match language {
            "console" => steps.extend(format!("\n{block}").split("\n$ ").skip(1).map(|step| {
                let mut lines = step.trim_end().lines().map(String::from);
                Step { command: lines.next().unwrap(), output: Some(lines.collect()) }
            })),
            // No test has a language model.
            "sh" if !block.contains("MESH_LLM_URL") => {
                let lines = block.lines().map(|line| line.replace("cargo run --release --", "mesh"));
                let commands = lines.filter(|line| line.starts_with("mesh ") || line.starts_with("curl "));
                steps.extend(commands.map(|command| Step { command, output: None }));
            }
            _ => {}
        }
    }
    steps
}

fn shell(folder: &Path, script: &str) -> Command {
    let binaries = Path::new(env!("CARGO_BIN_EXE_mesh")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut command = Command::new("sh");
    command.args(["-c", script]).current_dir(folder).env_clear().env("PATH", path);
    command
}

/// Runs a `mesh serve` command on a free port and with no browser.
fn serve(folder: &Path, command: &str) -> Server {
    let script =
        format!("exec {}", command.replacen("serve", "serve --port 0 --json", 1).replace(" --open", ""));
    let mut child = shell(folder, &script).stdout(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let url = serde_json::from_str::<serde_json::Value>(&line).unwrap()["url"].as_str().map(String::from);
    Server(child, url.unwrap_or_else(|| panic!("{command}: {line}")))
}

fn fits(expected: &[String], printed: &[&str]) -> bool {
    match expected.split_first() {
        None => printed.is_empty(),
        Some((line, rest)) if line.trim() == "..." => {
            (0..=printed.len()).any(|skip| fits(rest, &printed[skip..]))
        }
        Some((line, rest)) => {
            printed.first().is_some_and(|first| first.trim_end() == line) && fits(rest, &printed[1..])
        }
    }
}

fn run(folder: &Path, Step { command, output }: &Step) -> Result<(), String> {
    if command.starts_with("mesh serve") {
        serve(folder, command);
        return Ok(());
    }
    let server = command.starts_with("curl ").then(|| serve(folder, "mesh serve --demo"));
    let script = match &server {
        Some(Server(_, url)) => command.replace("localhost:1367/", &format!("-fsS {url}")),
        None => command.clone(),
    };
    let done = shell(folder, &format!("exec 2>&1\n{script}")).output().unwrap();
    let printed = String::from_utf8_lossy(&done.stdout);
    let is_right = match output {
        Some(expected) => fits(expected, &Vec::from_iter(printed.trim_end().lines())),
        // Status 1 also means that a question found faults.
        None => matches!(done.status.code(), Some(0 | 1)) && !printed.contains("error:"),
    };
    is_right.then_some(()).ok_or_else(|| format!("$ {command}\n{printed:.3000}"))
}

/// Runs pages one after another in one folder.
fn run_pages(paths: &[PathBuf]) -> Result<usize, String> {
    let steps = Vec::from_iter(paths.iter().flat_map(|path| steps(&fs::read_to_string(path).unwrap())));
    let folder = tempfile::tempdir().unwrap();
    // `wasm` may hold a build and its tools, which are slow to copy.
    let examples = fs::read_dir(root().join("examples")).unwrap().map(|entry| entry.unwrap().path());
    let (examples, copy) = (examples.filter(|path| !path.ends_with("wasm")), folder.path().join("examples"));
    fs::create_dir(&copy).unwrap();
    assert!(Command::new("cp").arg("-R").args(examples).arg(copy).status().unwrap().success());
    for (name, source) in STAND_INS {
        let (named, copy) = (name.split('/').next().unwrap(), folder.path().join(name));
        if steps.iter().any(|step| step.output.is_none() && step.command.contains(named)) {
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::copy(root().join(source), copy).unwrap();
        }
    }
    steps
        .iter()
        .try_for_each(|step| run(folder.path(), step))
        .map_err(|wrong| format!("{paths:?}: {wrong}"))?;
    Ok(steps.len())
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let files =
        [root().to_owned(), root().join("docs")].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    files
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
}

#[test]
fn the_commands_in_the_docs_do_what_they_say() {
    let (ran, failed): (Vec<_>, Vec<_>) = pages().map(|page| run_pages(&[page])).partition(Result::is_ok);
    assert!(failed.is_empty(), "{}", Vec::from_iter(failed.into_iter().filter_map(Result::err)).join("\n"));
    assert!(ran.into_iter().flatten().sum::<usize>() > 40);
}

#[test]
fn the_tutorials_can_be_followed_in_one_folder_in_either_order() {
    let mut tutorials = ["tutorial", "tutorial-geography", "tutorial-markers"]
        .map(|name| root().join(format!("docs/{name}.md")));
    run_pages(&tutorials).unwrap();
    tutorials.reverse();
    run_pages(&tutorials).unwrap();
}

#[test]
fn the_links_in_the_docs_lead_somewhere() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    let mut broken = Vec::new();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for link in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|link| !link.contains("://"))
        {
            let (file, part) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_part = || {
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == part)
            };
            if !target.exists() || !(part.is_empty() || has_part()) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
