//! The routes that move nodes: one, the strays, the broken ones or the cities.

use std::{collections::BTreeMap, sync::Arc};

use mesh_core::{Cell, Change, Code, Side, World, health::Summary, query};
use mesh_layout::{City, GeoSeed, Operation, Projection, Road, ops};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{OK_OR_CREATED, Success, TAG, Terms, cell_of, created_if, linked_sides, success};
use crate::{
    api::{Answer, Api, Call, NoParams, Reply},
    world::WorldFile,
};

pub(super) fn routes(api: &mut Api, file: &Arc<WorldFile>) {
    api.versioned(file, TAG)
        .post("codexMove", "/api/graph/move", "Move a node, and leave its links", move_node)
        .conditional()
        .post(
            "codexFixAllBroken",
            "/api/graph/fix-all-broken",
            "Mend every fault but unreachability",
            fix_all_broken,
        )
        .conditional()
        .post(
            "codexRipAndConnect",
            "/api/graph/rip-and-connect",
            "Place and join the strays. A dry run by default",
            rip_and_connect,
        )
        .conditional()
        .answers(OK_OR_CREATED)
        .post(
            "codexGeoSeed",
            "/api/layout/geo-seed",
            "Pin cities by latitude and longitude. A dry run by default",
            geo_seed,
        )
        .conditional();
}

#[derive(Deserialize, JsonSchema)]
struct Move {
    code: Code,
    r: i32,
    c: i32,
    #[serde(default)]
    swap: bool,
    #[serde(flatten)]
    terms: Terms,
}

#[derive(Serialize, JsonSchema)]
struct NodeMoved {
    code: Code,
    from: Option<Cell>,
    to: Cell,
    #[serde(skip_serializing_if = "Option::is_none")]
    swapped: Option<Swapped>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Swapped {
    code: Code,
    moved_to: Option<Cell>,
}

fn moves(changes: &[Change]) -> impl Iterator<Item = (&Code, Option<Cell>)> {
    changes.iter().filter_map(|change| match change {
        Change::Move { node, to, .. } => Some((node, *to)),
        _ => None,
    })
}

fn move_node(file: &WorldFile, call: Call<NoParams, Move>) -> Reply<Success<NodeMoved>> {
    let Move { code, r, c, swap, terms } = call.body;
    let to = Cell::new(r, c);
    let operation = Operation::from(ops::Move::new(code.clone(), to).swap(swap));
    let moved = file.operate(&operation, &terms.mode(false, call.caller), |world, plan| {
        let swapped = moves(&plan.changes).find(|(other, _)| **other != code);
        let swapped = swapped.map(|(other, moved_to)| Swapped { code: other.clone(), moved_to });
        Answer::json(&success(NodeMoved { from: cell_of(world, &code), code, to, swapped }))
    });
    moved.map_err(|refusal| match refusal.has("occupier") {
        true => refusal.with("tip", "send \"swap\": true to exchange the two"),
        false => refusal,
    })
}

#[derive(Deserialize, JsonSchema)]
struct Bulk {
    limit: Option<usize>,
    #[serde(flatten)]
    terms: Terms,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct BrokenFixed {
    dry_run: bool,
    /// How many changes it takes.
    changes: usize,
    before: Summary,
    after: Summary,
}

fn fix_all_broken(file: &WorldFile, call: Call<NoParams, Bulk>) -> Reply<Success<BrokenFixed>> {
    let mode = call.body.terms.mode(false, call.caller);
    file.operate(&Operation::from(ops::FixAllBroken::new().limit(call.body.limit)), &mode, |_, plan| {
        let (before, after) = (plan.report.before, plan.report.after);
        Answer::json(&success(BrokenFixed {
            dry_run: mode.dry_run,
            changes: plan.changes.len(),
            before,
            after,
        }))
    })
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct StraysConnected {
    dry_run: bool,
    hub: Option<Code>,
    total_strays: usize,
    processed: usize,
    placed: Vec<StrayPlaced>,
    /// What is still unreachable afterwards, unless the limit was reached.
    failed: Vec<StrayLeft>,
    skipped: Vec<Code>,
}

#[derive(Serialize, JsonSchema)]
struct StrayPlaced {
    stray: Code,
    plan: StrayPlan,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<&'static str>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct StrayPlan {
    stray: Code,
    /// The node that it is joined to.
    best_city: Code,
    slot_node: Code,
    slot_deg: usize,
    needs_junction: bool,
    attach_dir: Side,
    target_coord: Option<Cell>,
    stray_label: String,
}

#[derive(Serialize, JsonSchema)]
struct StrayLeft {
    stray: Code,
    reason: &'static str,
}

impl StrayPlan {
    fn of(before: &World, after: &World, road: &Road) -> Self {
        Self {
            stray: road.to.clone(),
            best_city: road.from.clone(),
            slot_node: road.from.clone(),
            slot_deg: linked_sides(before, &road.from).len(),
            needs_junction: !road.junctions.is_empty(),
            attach_dir: road.side,
            target_coord: cell_of(after, &road.to),
            stray_label: after.id(&road.to).map(|id| after[id].label().into()).unwrap_or_default(),
        }
    }
}

fn rip_and_connect(file: &WorldFile, call: Call<NoParams, Bulk>) -> Reply<Success<StraysConnected>> {
    let (mode, limit) = (call.body.terms.mode(true, call.caller), call.body.limit.unwrap_or(50));
    let dry_run = mode.dry_run;
    file.operate(&Operation::from(ops::RipAndConnect::new().limit(Some(limit))), &mode, |world, plan| {
        let after = world.apply(&plan.changes)?;
        let placed = Vec::from_iter(plan.report.roads.iter().map(|road| StrayPlaced {
            stray: road.to.clone(),
            plan: StrayPlan::of(world, &after, road),
            status: (!dry_run).then_some("placed"),
        }));
        let reach = query::reachability(&after);
        let left = reach.clusters.into_iter().filter(|_| placed.len() < limit).filter_map(|cluster| {
            let reason =
                if cluster.behind_broken_link { "behind a broken link" } else { "no room was found" };
            Some(StrayLeft { stray: cluster.nodes.into_iter().next()?, reason })
        });
        let reply = StraysConnected {
            dry_run,
            hub: reach.hub,
            total_strays: plan.report.before.faults.unreachable,
            processed: if dry_run { 0 } else { placed.len() },
            failed: left.collect(),
            placed,
            skipped: Vec::new(),
        };
        Ok(created_if(!dry_run && !plan.changes.is_empty(), Answer::json(&success(reply))?))
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Seeding {
    /// Without them, the cities are the nodes that have `lat` and `lon`.
    #[serde(default)]
    cities: Vec<City>,
    min_lat: Option<f64>,
    max_lat: Option<f64>,
    min_lon: Option<f64>,
    max_lon: Option<f64>,
    grid_min: Option<i32>,
    grid_max: Option<i32>,
    #[serde(flatten)]
    terms: Terms,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Seeded {
    dry_run: bool,
    seeded: usize,
    skipped: Vec<Code>,
    coords: BTreeMap<Code, Cell>,
}

fn geo_seed(file: &WorldFile, call: Call<NoParams, Seeding>) -> Reply<Success<Seeded>> {
    let Seeding { cities, min_lat, max_lat, min_lon, max_lon, grid_min, grid_max, terms } = call.body;
    let projection = Projection::default()
        .min_lat(min_lat)
        .max_lat(max_lat)
        .min_lon(min_lon)
        .max_lon(max_lon)
        .grid_min(grid_min)
        .grid_max(grid_max);
    let (seed, mode) =
        (GeoSeed::default().cities(cities).projection(projection), terms.mode(true, call.caller));
    file.operate(&Operation::GeoSeed(seed.clone()), &mode, |world, plan| {
        let after = world.apply(&plan.changes)?;
        let (cities, skipped) = seed.cities_in(world)?;
        let coords = BTreeMap::from_iter(
            cities.into_iter().filter_map(|code| Some((code.clone(), cell_of(&after, &code)?))),
        );
        Answer::json(&success(Seeded { dry_run: mode.dry_run, seeded: coords.len(), skipped, coords }))
    })
}
