//! `mesh worldmap`

use std::io;

use anstyle::{AnsiColor, Style};
use mesh_core::{
    Code,
    query::{self, NodeDetail, Route},
    views::{self, Chart, Ink, View},
};
use serde::Serialize;

use super::{get::show_node, list::table};
use crate::{
    args::{Globals, WorldArg, ZoneArg},
    outcome::{Outcome, Status},
    output::{self, BAD, Count, FAINT, GOOD, Out, STRONG},
};

const EXAMPLES: &str = "\
Examples:
  mesh worldmap
  mesh worldmap --regions
  mesh worldmap --region B2
  mesh worldmap --city INN
  mesh worldmap --district INN
  mesh worldmap --route INN --to PORT";

/// Draw the world, a part of it or a route in the terminal
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("view"))]
pub struct Worldmap {
    #[command(flatten)]
    world: WorldArg,
    #[command(flatten)]
    zone: ZoneArg,
    /// An overview in 6×6 regions
    #[arg(long, group = "view")]
    regions: bool,
    /// One of those regions, from A1 in the north-west to F6
    #[arg(long, group = "view")]
    region: Option<String>,
    /// A node with its links and their state
    #[arg(long, value_name = "CODE", group = "view")]
    city: Option<Code>,
    /// The cells around a node
    #[arg(long, value_name = "CODE", group = "view")]
    district: Option<Code>,
    /// How many cells the district reaches [default: 25]
    #[arg(long, value_name = "N", requires = "district")]
    radius: Option<u32>,
    /// The shortest walk from this node
    #[arg(long, value_name = "CODE", group = "view", requires = "to")]
    route: Option<Code>,
    /// Where the walk ends
    #[arg(long, value_name = "CODE", requires = "route")]
    to: Option<Code>,
    /// The width in characters [default: the terminal's, then $COLUMNS, then 100]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
}

/// What `--json` prints.
#[derive(Serialize)]
struct Shown {
    #[serde(flatten)]
    chart: Chart,
    #[serde(skip_serializing_if = "Option::is_none")]
    city: Option<NodeDetail>,
    #[serde(skip_serializing_if = "Option::is_none")]
    route: Option<Route>,
}

impl Worldmap {
    pub fn run(self, globals: &Globals) -> Outcome {
        let world = self.zone.narrow(globals.read(&self.world.path(globals))?)?;
        let world = mesh_layout::charted(world).map_err(mesh_layout::PlanError::from)?;
        let ends = self.route.zip(self.to);
        let views = [
            self.regions.then_some(View::Regions),
            self.region.map(View::Region),
            self.city.clone().map(View::City),
            self.district.map(|code| View::District(code, self.radius)),
            ends.clone().map(|(from, to)| View::Route(from, to)),
        ];
        let terminal = || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
        let width = self
            .width
            .or_else(terminal)
            .or_else(|| std::env::var("COLUMNS").ok()?.parse().ok())
            .unwrap_or(views::DEFAULT_CHART_WIDTH);
        let shown = Shown {
            chart: views::chart(&world, &views.into_iter().flatten().next().unwrap_or_default(), width)?,
            city: self.city.map(|code| query::get_node(&world, &code)).transpose()?,
            route: ends.map(|(from, to)| query::route(&world, &from, &to)).transpose()?,
        };
        output::show(globals.json, &shown, |out| {
            for line in &shown.chart.lines {
                line.iter().try_for_each(|span| out.styled(style(span.ink), &span.text).map(drop))?;
                out.end_line()?;
            }
            shown.city.iter().try_for_each(|city| out.end_line().and_then(|()| show_node(out, city)))?;
            shown.route.iter().try_for_each(|route| out.end_line().and_then(|()| show_route(out, route)))
        })?;
        Ok(Status::walkable(shown.route.is_none_or(|route| route.found)))
    }
}

fn style(ink: Ink) -> Style {
    match ink {
        Ink::Road => AnsiColor::Blue.on_default(),
        Ink::Sea => AnsiColor::Blue.on_default().dimmed(),
        Ink::Fault => BAD,
        Ink::Unreachable => AnsiColor::Yellow.on_default(),
        Ink::Place => Style::new(),
        Ink::City => AnsiColor::Cyan.on_default().bold(),
        Ink::Focus => GOOD,
        _ => FAINT,
    }
}

fn show_route(out: &mut Out, route: &Route) -> io::Result<()> {
    if !route.found {
        return out.styled(BAD, "There is no route.")?.line(" `mesh reachability` shows what is cut off.");
    }
    let mut rows = Vec::new();
    // Junctions in a row are one line, unless one of them has a battle.
    let is_road = |hop: &query::Hop| hop.node.junction && hop.battle.is_none() && hop.exit.is_some();
    let mut count = 0;
    for run in route.path.chunk_by(|a, b| is_road(a) && is_road(b)) {
        let (node, exits) = (&run[0].node, run.chunk_by(|a, b| a.exit == b.exit));
        let legs = exits.filter_map(|leg| {
            Some(format!(
                "{}{}",
                leg[0].exit.as_ref()?,
                if leg.len() > 1 { format!("×{}", leg.len()) } else { String::new() }
            ))
        });
        let [code, label] = match run.len() {
            1 => [node.code.to_string(), node.label.clone()],
            length => ["⋮".into(), Count(length, "junction").to_string()],
        };
        let battle = if run[0].battle.is_some() { "battle" } else { "" };
        rows.push([
            format!("{count:4}"),
            code,
            label,
            node.terrain.clone().unwrap_or_default(),
            battle.into(),
            Vec::from_iter(legs).join(" "),
        ]);
        count += run.len();
    }
    table(out, rows.into_iter())?;
    out.styled(STRONG, Count(route.hops, "hop"))?
        .text(format_args!(", {}", Count(route.battles.len(), "battle")))?;
    let terrains = Vec::from_iter(route.terrains.iter().map(|(terrain, count)| format!("{count} {terrain}")));
    out.line(if terrains.is_empty() { String::new() } else { format!("; terrains: {}", terrains.join(", ")) })
}
