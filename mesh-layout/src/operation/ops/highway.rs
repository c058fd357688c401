//! `highway`: roads between cities.

use mesh_core::{Cell, Code, NodeId, Side, formats::ReadOptions, traverse};
use petgraph::{algo::min_spanning_tree_prim, data::Element, graph::UnGraph, unionfind::UnionFind};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::{
    operation::{
        InvalidRequest, NoRoom, PlanError,
        planner::{Planned, Planner},
        request::{Request, request, yes},
        site::Site,
    },
    table::{Column, SpreadsheetError, Table, TableFault},
};

request! {
    /// Builds roads between cities.
    Highway {} => {
        /// The roads. With none, it builds the shortest tree that joins all pinned cities.
        routes: Vec<HighwayRoute>,
        /// The distance between junctions. The default is `maxGap`.
        step: Option<u32>,
        /// The name of each road that has none of its own.
        name: Option<String>,
        /// Whether a new link on a node with three goes through a new junction.
        auto_junction: bool = "yes",
    }
}

impl Request for Highway {
    fn title(&self) -> String {
        match &self.routes[..] {
            [] => "highway --spine".into(),
            [route] => format!("highway {} {}", route.from, route.to),
            routes => format!("highway, {} routes", routes.len()),
        }
    }

    fn lays_nodes(&self) -> bool {
        true
    }

    fn plan(&self, planner: Planner) -> Planned {
        planner.lay_junctions(|site| {
            highways(site.auto(self.auto_junction).step(self.step)?, &self.routes, self.name.as_deref())
        })
    }
}

fn highways(site: &mut Site, routes: &[HighwayRoute], name: Option<&str>) -> Result<(), PlanError> {
    if routes.is_empty() {
        return spine(site)?.into_iter().try_for_each(|[from, to]| highway(site, from, to, name));
    }
    routes.iter().try_for_each(|route| {
        highway(
            site,
            site.draft.find(&route.from)?,
            site.draft.find(&route.to)?,
            route.name.as_deref().or(name),
        )
    })
}

fn highway(site: &mut Site, from: NodeId, to: NodeId, name: Option<&str>) -> Result<(), PlanError> {
    let [a, b] = site.two_places(from, to)?;
    let onward = |id| {
        let passes = id == from || site.is_junction(id);
        Side::ALL.map(|side| site.both_ways(id, side).filter(|_| passes)).into_iter().flatten()
    };
    let seen = Vec::from_iter(traverse::breadth_first(onward(from), onward));
    // A named road is built even beside another, unless that has its name.
    let named = |id: &NodeId| site.draft.fields(*id).text("road").as_deref() == name;
    if seen.contains(&to) && (name.is_none() || site.is_beside(to, from) || seen.iter().any(named)) {
        site.note(format!("A road joins {a} and {b} already."));
        return Ok(());
    }
    site.road_between(from, to, name).ok_or_else(|| NoRoom::ForHighway(a, b).into())
}

/// The shortest tree of roads that joins the pinned cities which no walk joins yet, by Prim's method.
fn spine(site: &Site) -> Result<Vec<[NodeId; 2]>, PlanError> {
    let world = site.draft.world();
    let mut parts = UnionFind::<usize>::new(world.len());
    for (id, _) in world.nodes() {
        let next = [Side::E, Side::S].into_iter().filter_map(|side| site.both_ways(id, side));
        next.for_each(|next| _ = parts.union(id.index(), next.index()));
    }
    let pinned = world.nodes().filter(|(_, node)| node.pin().is_some());
    let cities = pinned.map(|(id, _)| Ok((id, site.draft.placed(id)?)));
    let cities: Vec<(NodeId, Cell)> = cities.collect::<Result<_, PlanError>>()?;
    if cities.len() < 2 {
        return Err(InvalidRequest::TooFewPins.into());
    }
    // Some shortest tree uses only each city's nearest in each octant (the Yao graph).
    let mut candidates = Vec::new();
    let mut first_in_part = FxHashMap::default();
    for (a, &(city, cell)) in (0_u32..).zip(&cities) {
        let first = *first_in_part.entry(parts.find(city.index())).or_insert(a);
        candidates.push((first, a, (0, first, a)));
        let mut nearest = [(u32::MAX, a, a); 8];
        for (b, (_, other)) in (0..).zip(&cities).filter(|(b, _)| *b != a) {
            let Cell { r, c } = *other - cell;
            let octant = 4 * usize::from(r < 0) + 2 * usize::from(c < 0) + usize::from(r.abs() < c.abs());
            nearest[octant] = nearest[octant].min((1 + cell.manhattan(*other), a.min(b), a.max(b)));
        }
        candidates.extend(nearest.map(|road| (road.1, road.2, road)));
    }
    let graph = UnGraph::<(), _>::from_edges(candidates);
    let roads = min_spanning_tree_prim(&graph).filter_map(|element| match element {
        Element::Edge { source, target, weight: (1.., ..) } => Some([cities[source].0, cities[target].0]),
        _ => None,
    });
    Ok(roads.collect())
}

/// A road to build between two cities.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct HighwayRoute {
    /// Where it starts.
    pub from: Code,
    /// Where it ends.
    pub to: Code,
    /// Its name, which its junctions carry as `road`.
    pub name: Option<String>,
}

impl HighwayRoute {
    /// A road with no name.
    pub fn new(from: impl Into<Code>, to: impl Into<Code>) -> Self {
        Self { from: from.into(), to: to.into(), name: None }
    }
}

mesh_core::setters!(HighwayRoute { name: Option<String> });

const COLUMNS: [Column; 3] = [
    Column { names: &["from", "start", "origin", "source", "a"], required: true },
    Column { names: &["to", "end", "destination", "target", "b"], required: true },
    Column { names: &["name", "road", "route", "roadname", "highway"], required: false },
];

/// Reads a spreadsheet with the columns `from`, `to` and optionally `name`, as leniently as
/// [`read_cities`](crate::read_cities).
///
/// # Errors
/// If it has no such columns or no route, or a route lacks an end.
pub fn read_routes(bytes: &[u8]) -> Result<Vec<HighwayRoute>, SpreadsheetError> {
    read_routes_with(bytes, &ReadOptions::default())
}

/// As [`read_routes`], with options such as the encoding.
///
/// # Errors
/// As [`read_routes`].
pub fn read_routes_with(bytes: &[u8], options: &ReadOptions) -> Result<Vec<HighwayRoute>, SpreadsheetError> {
    let routes = Table::read(bytes, options, &COLUMNS)?.rows.into_iter().map(|(line, [from, to, name])| {
        if from.is_empty() || to.is_empty() {
            return Err(SpreadsheetError::new(
                line,
                TableFault::NoCode,
                "a route needs a code under both `from` and `to`",
            ));
        }
        Ok(HighwayRoute {
            from: from.into(),
            to: to.into(),
            name: Some(name).filter(|name| !name.is_empty()),
        })
    });
    routes.collect()
}
