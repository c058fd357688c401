//! `mesh list`

use std::io;

use mesh_core::{
    Code,
    query::{self, NodeFilter, NodeRow, QuestFilter, QuestRow, ZoneRow},
};

use crate::{
    args::{Globals, ZoneArg},
    outcome::{Outcome, Status},
    output::{self, Count, FAINT, Out},
};

/// A longer cell does not widen its column.
const WIDEST: usize = 32;

/// List nodes, zones or quests
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mesh list node --terrain forest --reachable false\n  mesh list quest --node INN"
)]
pub struct List {
    #[command(subcommand)]
    kind: Kind,
}

#[derive(clap::Subcommand)]
enum Kind {
    /// List nodes
    #[command(alias = "nodes", after_help = "Example:\n  mesh list node --search mill --junction false")]
    Node(Nodes),
    /// List zones
    #[command(alias = "zones", after_help = "Example:\n  mesh list zone --world lib/world/wld")]
    Zone,
    /// List quests
    #[command(alias = "quests", after_help = "Example:\n  mesh list quest --node INN")]
    Quest(Quests),
}

#[derive(clap::Args)]
struct Nodes {
    /// This node, and those with a link to or from it
    #[arg(long, value_name = "CODE")]
    node: Option<Code>,
    /// Those whose code or label holds this
    #[arg(long, short = 'q', value_name = "TEXT")]
    search: Option<String>,
    /// Those with this terrain
    #[arg(long)]
    terrain: Option<String>,
    /// Those in this act
    #[arg(long)]
    act: Option<String>,
    /// Those with this many links
    #[arg(long, value_name = "N")]
    degree: Option<usize>,
    /// Junctions, or with false the rest
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    junction: Option<bool>,
    /// Those without coordinates
    #[arg(long)]
    no_coords: bool,
    /// Those with a pin, or with false the rest
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    pinned: Option<bool>,
    /// Those that a quest names, or with false the rest
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    has_quests: Option<bool>,
    /// Those that the player can get to, or with false the rest
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    reachable: Option<bool>,
    #[command(flatten)]
    zone: ZoneArg,
}

#[derive(clap::Args)]
struct Quests {
    /// Those that name this node
    #[arg(long, value_name = "CODE")]
    node: Option<Code>,
    /// Those whose id or title holds this
    #[arg(long, short = 'q', value_name = "TEXT")]
    search: Option<String>,
    /// Those whose id starts with this
    #[arg(long, value_name = "PREFIX")]
    arc: Option<String>,
    /// Those of this type
    #[arg(long = "type", value_name = "TYPE")]
    kind: Option<String>,
    /// Those in this act
    #[arg(long)]
    act: Option<String>,
}

impl List {
    pub fn run(self, globals: &Globals) -> Outcome {
        let world = globals.read(&globals.world_path())?;
        match self.kind {
            Kind::Node(Nodes {
                node,
                search,
                terrain,
                act,
                degree,
                junction,
                no_coords,
                pinned,
                has_quests,
                reachable,
                zone,
            }) => {
                let placed = no_coords.then_some(false);
                let filter = NodeFilter::default()
                    .node(node)
                    .search(search)
                    .terrain(terrain)
                    .act(act)
                    .degree(degree)
                    .junction(junction)
                    .placed(placed)
                    .pinned(pinned)
                    .has_quests(has_quests)
                    .reachable(reachable)
                    .zone(zone.zone);
                let nodes = query::list_nodes(&world, &filter)?;
                output::show(globals.json, &nodes, |out| {
                    table(out, nodes.iter().map(node_row))?;
                    out.styled(FAINT, Count(nodes.len(), "node"))?.end_line()
                })?;
            }
            Kind::Zone => {
                let zones = query::list_zones(&world);
                output::show(globals.json, &zones, |out| {
                    table(out, zones.iter().map(zone_row))?;
                    out.styled(FAINT, Count(zones.len(), "zone"))?.end_line()
                })?;
            }
            Kind::Quest(Quests { node, search, arc, kind, act }) => {
                let fields = [("type", kind), ("act", act)]
                    .into_iter()
                    .filter_map(|(key, text)| Some((key.into(), text?)));
                let quests = query::list_quests(
                    &world,
                    &QuestFilter::default().node(node).search(search).arc(arc).fields(Vec::from_iter(fields)),
                )?;
                let row = |quest: &QuestRow| {
                    [quest.id.clone(), quest.start.as_deref().unwrap_or("-").to_owned(), quest.title.clone()]
                };
                output::show(globals.json, &quests, |out| {
                    table(out, quests.iter().map(row))?;
                    out.styled(FAINT, Count(quests.len(), "quest"))?.end_line()
                })?;
            }
        }
        Ok(Status::Success)
    }
}

fn zone_row(zone: &ZoneRow) -> [String; 5] {
    [
        zone.id.clone(),
        zone.numbers.map(|[first, last]| format!("{first}-{last}")).unwrap_or_default(),
        Count(zone.rooms, "room").to_string(),
        format!("{} reachable", zone.reachable),
        if zone.name == zone.id { String::new() } else { zone.name.clone() },
    ]
}

fn node_row(node: &NodeRow) -> [String; 5] {
    let links = Vec::from_iter(node.links.iter().map(|(side, to)| format!("{side}→{to}"))).join(" ");
    let cell = node.cell.map_or("-".into(), |cell| cell.to_string());
    [node.code.to_string(), node.label.clone(), node.terrain.clone().unwrap_or("-".into()), cell, links]
}

/// Rows in columns that line up.
pub(super) fn table<const N: usize>(
    out: &mut Out,
    rows: impl Iterator<Item = [String; N]>,
) -> io::Result<()> {
    let rows: Vec<_> = rows.collect();
    let widths: [usize; N] = std::array::from_fn(|at| {
        rows.iter().map(|row| row[at].chars().count().min(WIDEST)).max().unwrap_or(0)
    });
    rows.iter().try_for_each(|row| {
        let line: String = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
        out.line(line.trim_end())
    })
}
