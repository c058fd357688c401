//! `highway`: roads between cities.

mod network;
mod routes;
mod spine;

use mesh_core::{NodeId, Side, traverse};

pub use self::routes::{HighwayRoute, read_routes, read_routes_with};
use self::{network::network, spine::spine};
use crate::{
    operation::{
        NoRoom, PlanError,
        planner::{Planned, Planner},
        request::{Request, request, yes},
        site::Site,
    },
    repair::shortcuts::{ShortcutCause, shortcuts},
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
        /// Whether to add, after any `routes`, the roads that keep each pinned city from being far on foot from its
        /// three nearest, and that join them all.
        network: bool,
        /// For a network, how many times the fewest steps between two such cities the walk may take. The default
        /// is 2.5.
        max_detour: Option<f64>,
    }
}

impl Highway {
    /// See [`max_detour`](field@Self::max_detour).
    pub const DEFAULT_MAX_DETOUR: f64 = 2.5;
}

impl Request for Highway {
    fn title(&self) -> String {
        match &self.routes[..] {
            _ if self.network => "highway --network".into(),
            [] => "highway --spine".into(),
            [route] => format!("highway {} {}", route.from, route.to),
            routes => format!("highway, {} routes", routes.len()),
        }
    }

    fn lays_nodes(&self) -> bool {
        true
    }

    fn plan(&self, planner: Planner) -> Planned {
        let name = self.name.as_deref();
        let mut plan = planner.lay_junctions(|site| {
            site.auto(self.auto_junction).step(self.step)?;
            if !(self.network && self.routes.is_empty()) {
                highways(site, &self.routes, name)?;
            }
            if self.network {
                network(site, self.max_detour.unwrap_or(Self::DEFAULT_MAX_DETOUR), name)
            } else {
                Ok(())
            }
        })?;
        if !plan.report.network.is_empty() {
            let after = planner.world.apply(&plan.changes)?;
            plan.report.shortcuts =
                shortcuts([planner.world, &after], false, |_| Some(ShortcutCause::Highway));
        }
        Ok(plan)
    }
}

fn highways(site: &mut Site, routes: &[HighwayRoute], name: Option<&str>) -> Result<(), PlanError> {
    if routes.is_empty() {
        return spine(site, |id, side| site.both_ways(id, side))?
            .into_iter()
            .try_for_each(|[from, to]| highway(site, from, to, name));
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
