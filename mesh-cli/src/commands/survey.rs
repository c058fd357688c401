//! `mesh broken`, `reachability` and `find-open`

use mesh_core::{
    health::{self, FaultKind, Finding},
    query,
};
use serde::Serialize;

use super::{list::table, operate::list};
use crate::{
    args::{Globals, WorldArg},
    outcome::{Outcome, Status},
    output::{self, BAD, Count, FAINT, GOOD, STRONG},
};

/// How many codes stand for a cluster, and how many open nodes for their kind.
const NAMED: usize = 10;

/// List the links that cannot be walked
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mesh broken")]
pub struct Broken {
    #[command(flatten)]
    world: WorldArg,
}

#[derive(Serialize)]
struct BrokenLinks<'a> {
    broken: usize,
    links: Vec<Finding<'a>>,
}

impl Broken {
    pub fn run(self, globals: &Globals) -> Outcome {
        let world = globals.read(&self.world.path(globals))?;
        let (health, is_unmapped) = (health::check(&world), world.is_unmapped());
        let links: Vec<_> = health
            .report(&world)
            .findings()
            .filter(|finding| !is_unmapped && finding.kind() == FaultKind::Broken)
            .collect();
        let report = BrokenLinks { broken: links.len(), links };
        output::show(globals.json, &report, |out| {
            if is_unmapped {
                return out.line("This world follows its links and is not laid out, so no link is broken.");
            }
            for link in &report.links {
                out.text(format_args!("{} ", link.cause()))?.styled(FAINT, link.fix())?.end_line()?;
            }
            out.styled(if report.broken == 0 { GOOD } else { BAD }, Count(report.broken, "broken link"))?;
            match health.faults().len() - report.broken {
                0 => out.end_line(),
                others => {
                    out.line(format_args!(". `mesh check` also lists {}.", Count(others, "other fault")))
                }
            }
        })?;
        Ok(Status::walkable(report.broken == 0))
    }
}

/// Say how much the player can get to, and list the clusters that are cut off
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mesh reachability")]
pub struct Reachability {
    #[command(flatten)]
    world: WorldArg,
}

impl Reachability {
    pub fn run(self, globals: &Globals) -> Outcome {
        let report = query::reachability(&globals.read(&self.world.path(globals))?);
        let cluster = |cluster: &query::Cluster| {
            let more = if cluster.nodes.len() > NAMED { " …" } else { "" };
            let named = cluster.nodes[..cluster.nodes.len().min(NAMED)].join(" ");
            let way =
                if cluster.behind_broken_link { "behind a broken link" } else { "that nothing leads into" };
            let quests = Some(cluster.quests.len())
                .filter(|count| *count > 0)
                .map(|count| format!(" and {}", Count(count, "quest")));
            format!(
                "{}{} {way}: {named}{more}",
                Count(cluster.nodes.len(), "node"),
                quests.unwrap_or_default()
            )
        };
        output::show(globals.json, &report, |out| {
            let style = if report.clusters.is_empty() { GOOD } else { BAD };
            out.styled(
                style,
                format_args!("{} of {} reachable", report.reachable, Count(report.total, "node")),
            )?;
            out.line(format_args!(" from {}", report.hub.as_deref().unwrap_or("nowhere")))?;
            if !report.clusters.is_empty() {
                out.styled(STRONG, Count(report.clusters.len(), "cluster"))?.line(" cut off")?;
            }
            list(out, report.clusters.iter().map(cluster))
        })?;
        Ok(Status::walkable(report.clusters.is_empty()))
    }
}

/// List the nodes near one that have room for a new neighbour
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mesh find-open INN --radius 3")]
pub struct FindOpen {
    /// The node to start from
    #[arg(value_name = "A")]
    code: String,
    /// How many hops to look
    #[arg(long, value_name = "N", default_value_t = query::DEFAULT_OPEN_RADIUS)]
    radius: u32,
}

impl FindOpen {
    pub fn run(self, globals: &Globals) -> Outcome {
        let open = query::find_open(&globals.read(&globals.world_path())?, &self.code, self.radius)?;
        let row = |node: &query::OpenNode| {
            let sides = Vec::from_iter(node.free_sides.iter().map(|side| side.letter())).join(" ");
            let hops = Count(node.depth as usize, "hop").to_string();
            [
                format!("  {}", node.code),
                hops,
                node.cell.to_string(),
                format!("free {sides}"),
                node.label.clone(),
            ]
        };
        let kinds = [
            ("Attach directly", &open.direct),
            ("Attach by a junction", &open.junction_needed),
            ("Dead ends", &open.dead_ends),
        ];
        output::show(globals.json, &open, |out| {
            kinds.into_iter().try_for_each(|(title, nodes)| {
                out.styled(STRONG, title)?.line(format_args!(" ({})", nodes.len()))?;
                table(out, nodes.iter().take(NAMED).map(row))
            })
        })?;
        Ok(Status::Success)
    }
}
