//! `mesh get`

use std::io;

use mesh_core::{
    Fields,
    query::{self, NodeDetail},
};

use super::list::table;
use crate::{
    args::Globals,
    outcome::{Outcome, Status},
    output::{self, BAD, Count, FAINT, GOOD, Out, STRONG},
};

/// Show everything about one node or quest
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mesh get node INN\n  mesh get quest lost-ledger")]
pub struct Get {
    /// What to show
    #[arg(value_enum)]
    kind: Kind,
    /// The node's code, or the quest's id
    #[arg(value_name = "CODE")]
    key: String,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Node,
    Quest,
}

impl Get {
    pub fn run(self, globals: &Globals) -> Outcome {
        let world = globals.read(&globals.world_path())?;
        match self.kind {
            Kind::Node => {
                let node = query::get_node(&world, &self.key)?;
                output::show(globals.json, &node, |out| {
                    show_node(out, &node).and_then(|()| show_fields(out, &node.fields))
                })?;
            }
            Kind::Quest => {
                let quest = query::get_quest(&world, &self.key)?;
                output::show(globals.json, &quest, |out| {
                    out.styled(STRONG, &quest.id)?.end_line()?;
                    show_fields(out, &quest.fields)
                })?;
            }
        }
        Ok(Status::Success)
    }
}

/// A label to follow its code, unless it only repeats that.
fn title(code: &str, label: Option<&str>) -> String {
    label.filter(|label| *label != code).map(|label| format!(" {label}")).unwrap_or_default()
}

fn show_fields(out: &mut Out, fields: &Fields) -> io::Result<()> {
    let on_one_line = |value: &str| Vec::from_iter(value.lines().map(str::trim)).join(" ");
    table(out, fields.iter().map(|(key, value)| [format!("  {key}"), on_one_line(value)]))
}

/// A node's cell, sides, portals, quests and faults.
pub(super) fn show_node(out: &mut Out, detail: &NodeDetail) -> io::Result<()> {
    let node = &detail.node;
    out.styled(STRONG, &node.code)?.text(title(&node.code, Some(&node.label)))?;
    out.text(detail.zone.as_ref().map(|zone| format!(", in {zone}")).unwrap_or_default())?;
    out.text(node.cell.map(|cell| format!(", at {cell}")).unwrap_or_default())?;
    out.text(detail.pin.map(|pin| format!(", pinned at {pin}")).unwrap_or_default())?.text(", ")?;
    if detail.reachable { out.styled(GOOD, "reachable") } else { out.styled(BAD, "unreachable") }?
        .end_line()?;
    for exit in &detail.exits {
        out.text(format_args!("  {} ", exit.side))?;
        match (&exit.target, &exit.road_to, &exit.unresolved) {
            (Some(target), Some((end, hops)), _) => {
                out.text(format_args!("→ {target}, and on to {end} in {}", Count(*hops, "hop")))
            }
            (Some(target), ..) => {
                out.text(format_args!("→ {target}{}", title(target, exit.label.as_deref())))
            }
            (.., Some(missing)) => out.styled(FAINT, format_args!("kept for {missing}")),
            _ => out.styled(FAINT, "free"),
        }?;
        exit.fault.iter().try_for_each(|fault| out.styled(BAD, format_args!("  × {fault}")).map(drop))?;
        out.end_line()?;
    }
    detail.portals.iter().try_for_each(|(key, to)| out.line(format_args!("  portal {key} → {to}")))?;
    detail
        .quests
        .iter()
        .try_for_each(|quest| out.line(format_args!("  quest {}: {}", quest.id, quest.title)))?;
    detail.faults.iter().try_for_each(|fault| out.styled(BAD, format_args!("  × {fault}"))?.end_line())
}
