//! `mesh diff`

use std::path::PathBuf;

use mesh_core::{Cell, query};

use crate::{
    args::Globals,
    outcome::{Outcome, Status},
    output::{self, BAD, GOOD},
};

/// Compare two files or folders by their rooms, exits, doors and texts
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mesh diff world.json repaired.json\n\nIt exits 1 if they differ.")]
pub struct Diff {
    /// The earlier world
    old: PathBuf,
    /// The later world
    new: PathBuf,
}

impl Diff {
    pub fn run(self, globals: &Globals) -> Outcome {
        let (old, new) = (globals.read(&self.old)?, globals.read(&self.new)?);
        let diff = query::diff(&old, &new);
        let title = |code: &str| {
            new.id(code)
                .and_then(|id| new[id].fields().text("label"))
                .map(|title| format!(" {title}"))
                .unwrap_or_default()
        };
        let cell = |cell: Option<Cell>| cell.map_or("no cell".into(), |cell| cell.to_string());
        output::show(globals.json, &diff, |out| {
            for (style, sign, places, ways) in
                [(BAD, '-', &diff.removed, &diff.unlinked), (GOOD, '+', &diff.added, &diff.linked)]
            {
                places
                    .iter()
                    .try_for_each(|code| out.styled(style, sign)?.line(format_args!(" place {code}")))?;
                ways.iter().try_for_each(|way| {
                    out.styled(style, sign)?
                        .line(format_args!(" link {} {} → {}", way.from, way.side, way.to))
                })?;
            }
            for moved in &diff.moved {
                out.line(format_args!(
                    "~ move {} to {}, was {}",
                    moved.node,
                    cell(moved.to),
                    cell(moved.from)
                ))?;
            }
            diff.edited.iter().try_for_each(|edit| out.line(format_args!("~ {}", edit.change)))?;
            diff.quests.iter().try_for_each(|id| out.line(format_args!("~ quest {id}")))?;
            for (words, codes) in [("now unreachable", &diff.unreachable), ("now a trap", &diff.traps)] {
                codes.iter().try_for_each(|code| {
                    out.styled(BAD, '!')?.line(format_args!(" {words}: {code}{}", title(code)))
                })?;
            }
            match diff.junctions {
                _ if diff.same => out.line("The worlds are the same."),
                [0, 0] => Ok(()),
                [old, new] => out.line(format_args!("Generated junctions: {new}, was {old}.")),
            }
        })?;
        Ok(Status::walkable(diff.same))
    }
}
