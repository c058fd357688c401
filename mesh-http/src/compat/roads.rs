//! `/api/graph/smart-connect` and `/api/graph/fill-gap`

use std::sync::Arc;

use mesh_core::{Cell, Change, Code, Side, World, query};
use mesh_layout::{Operation, ops};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{OK_OR_CREATED, Success, TAG, Terms, cell_of, chain, linked_sides, success};
use crate::{
    api::{Answer, Api, Call, NoParams, Refusal, Reply},
    world::WorldFile,
};

pub(super) fn routes(api: &mut Api, file: &Arc<WorldFile>) {
    api.versioned(file, TAG)
        .post(
            "codexSmartConnect",
            "/api/graph/smart-connect",
            "Join the surroundings of two nodes. A dry run by default",
            smart_connect,
        )
        .conditional()
        .post(
            "codexFillGap",
            "/api/graph/fill-gap",
            "Lay the junctions that a link needs. A dry run by default",
            fill_gap,
        )
        .conditional()
        .answers(OK_OR_CREATED);
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct SmartConnect {
    from: Code,
    to: Code,
    mesh_radius: Option<u32>,
    #[serde(flatten)]
    terms: Terms,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct SmartConnected {
    dry_run: bool,
    plan: SmartPlan,
    /// The command that does the same, for a dry run.
    commands: Vec<String>,
    note: String,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct SmartPlan {
    from_city: Code,
    to_city: Code,
    insert_a: Insertion,
    insert_b: Insertion,
    direction: Side,
    gap: u32,
    needs_fill_gap: bool,
    dry_run: bool,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Insertion {
    code: Code,
    degree: usize,
    /// Hops from its own city.
    depth: usize,
    /// Cells from the other city.
    dist: u32,
    free_slots: Vec<Side>,
    needs_junction: bool,
    label: String,
    coords: Option<Cell>,
    action: &'static str,
}

impl Insertion {
    fn of(world: &World, code: &Code, [own, other]: [&Code; 2]) -> Self {
        let taken = linked_sides(world, code);
        let needs_junction = taken.len() == 3;
        Self {
            code: code.clone(),
            degree: taken.len(),
            depth: query::route(world, own, code).map_or(0, |route| route.hops),
            dist: distance(world, code, other),
            free_slots: Side::ALL.into_iter().filter(|side| !taken.contains(side)).collect(),
            needs_junction,
            label: world.id(code).map(|id| world[id].label().into()).unwrap_or_default(),
            coords: cell_of(world, code),
            action: if needs_junction { "spawn_junction_then_connect" } else { "connect_direct" },
        }
    }
}

fn distance(world: &World, a: &Code, b: &Code) -> u32 {
    cell_of(world, a).zip(cell_of(world, b)).map_or(0, |(a, b)| a.manhattan(b))
}

/// The command that applies an operation, with each word as a shell needs it.
fn command(words: &[&str]) -> String {
    let words = ["mesh"].iter().chain(words).chain(&["--execute"]);
    Vec::from_iter(words.map(|word| mesh_core::edit::shell_word(word))).join(" ")
}

fn smart_connect(file: &WorldFile, call: Call<NoParams, SmartConnect>) -> Reply<Success<SmartConnected>> {
    let SmartConnect { from, to, mesh_radius: radius, terms } = call.body;
    let mode = terms.mode(true, call.caller);
    let (operation, dry_run) =
        (Operation::from(ops::SmartConnect::new(from.clone(), to.clone()).radius(radius)), mode.dry_run);
    let connected = file.operate(&operation, &mode, |world, plan| {
        let road = plan.report.roads.last().ok_or_else(|| Refusal::conflict("no road was laid"))?;
        let (gap, radius) = (distance(world, &road.from, &road.to), radius.unwrap_or(6).to_string());
        let commands = dry_run.then(|| command(&["smart-connect", &from, &to, "--radius", &radius]));
        let plan = SmartPlan {
            insert_a: Insertion::of(world, &road.from, [&from, &to]),
            insert_b: Insertion::of(world, &road.to, [&to, &from]),
            from_city: from,
            to_city: to,
            direction: road.side,
            gap,
            needs_fill_gap: gap > world.rules().max_gap,
            dry_run,
        };
        let note = chain([&road.from].into_iter().chain(&road.junctions).chain([&road.to]));
        Answer::json(&success(SmartConnected { dry_run, plan, commands: Vec::from_iter(commands), note }))
    });
    connected.map_err(|refusal| refusal.with("advice", "check both codes, or try a larger meshRadius"))
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct FillGap {
    from: Code,
    dir: Side,
    to: Code,
    /// Caps `step`. The world's own rule decides what can be walked.
    max_gap: Option<u32>,
    step: Option<u32>,
    /// The terrain of the junctions, or `inherit`.
    terrain: Option<String>,
    #[serde(flatten)]
    terms: Terms,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct GapFilled {
    dry_run: bool,
    message: String,
    note: String,
    from: Code,
    to: Code,
    dir: Side,
    gap: u32,
    max_gap: u32,
    step: u32,
    terrain: String,
    junctions_needed: usize,
    junctions_created: usize,
    plan: Vec<GapJunction>,
    created: Vec<GapJunction>,
    /// Always empty, since a road goes round what is in its way.
    conflicts: Vec<GapJunction>,
    wire_chain: String,
    execute_command: String,
}

#[derive(Clone, Serialize, JsonSchema)]
struct GapJunction {
    code: Code,
    #[serde(flatten)]
    cell: Cell,
    /// Its position on the road, from 1.
    slot: usize,
    conflict: Option<Code>,
}

fn fill_gap(file: &WorldFile, call: Call<NoParams, FillGap>) -> Reply<Success<GapFilled>> {
    let FillGap { from, dir, to, max_gap, step, terrain, terms } = call.body;
    let (mode, terrain) = (terms.mode(true, call.caller), terrain.unwrap_or_else(|| "inherit".into()));
    file.edit(&mode, |edit| {
        let (world, dry_run) = (edit.world(), mode.dry_run);
        let max_gap = max_gap.unwrap_or(u32::MAX).min(world.rules().max_gap);
        let step = step.unwrap_or(max_gap).min(max_gap);
        let operation = Operation::from(ops::FillGap::new(from.clone(), dir, to.clone()).step(Some(step)));
        let mut plan = file.plan(&operation, world, &mode)?;
        for change in plan.changes.iter_mut().filter(|_| terrain != "inherit") {
            if let Change::Add(junction) = change {
                junction.fields = junction.fields.with("name", Some(&terrain.as_str().into()));
            }
        }
        let after = world.apply(&plan.changes)?;
        let road = Vec::from_iter(plan.report.roads.iter().flat_map(|road| &road.junctions));
        let junctions = Vec::from_iter(road.iter().zip(1..).filter_map(|(&code, slot)| {
            Some(GapJunction { code: code.clone(), cell: cell_of(&after, code)?, slot, conflict: None })
        }));
        let created = if dry_run { Vec::new() } else { junctions.clone() };
        let answer = Answer::json(&success(GapFilled {
            message: format!("Junctions needed: {}.", junctions.len()),
            note: plan.report.notes.join(" "),
            gap: distance(world, &from, &to),
            junctions_needed: junctions.len(),
            junctions_created: created.len(),
            plan: junctions,
            created,
            conflicts: Vec::new(),
            wire_chain: chain([&from].into_iter().chain(road).chain([&to])),
            execute_command: command(&["fill-gap", &from, dir.letter(), &to, "--step", &step.to_string()]),
            dry_run,
            from,
            to,
            dir,
            max_gap,
            step,
            terrain,
        }))?;
        mode.save(
            edit,
            &operation,
            &plan.changes,
            super::created_if(!dry_run && !plan.changes.is_empty(), answer),
        )
    })
}
