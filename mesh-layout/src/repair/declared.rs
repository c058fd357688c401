//! The solver under declared rules. It changes cells, levels and bends, and never a link or the set of nodes.
//!
//! Nodes need not keep out of each other's sight here, and a line of any length is free. So a valid map can be
//! computed, and search only improves on it.

use std::{cmp::min_by_key, collections::BTreeSet};

use mesh_core::{
    Cell, Change, ExitRule, Node, NodeId, Plan, Side, World,
    health::{self, Health},
};

use crate::{
    graph::Constraints,
    grid::Rect,
    repair::{
        error::RepairError,
        options::RepairOptions,
        p1_contract::{levels, ties::Ties},
        p3_place::{
            pieces,
            plot::{Plot, restate},
            seat::{self, range},
        },
        p4_join::declared::dock,
        p5_route::bends::apply,
        p6_improve::lines::Lines,
        p7_emit::verify,
        progress::{Observer, Phase, Watch},
        report::{Moved, RepairReport},
        scope,
    },
};

/// The cells from one node to the next in a new map. It leaves a lane between any two rows for lines that bend.
const PITCH: i32 = 2;

pub(crate) fn repair(
    world: &World,
    options: &RepairOptions,
    observer: Observer,
) -> Result<Plan<RepairReport>, RepairError> {
    let before = health::check(world);
    let mut report =
        RepairReport { exits: ExitRule::Declared, before: before.summary(), ..RepairReport::default() };
    let done = match world.nodes().all(|(id, _)| world.plane(id) == 0) {
        true => mend(world, options, before.faults().is_empty(), observer)?,
        false => Some(mend_planes(world, options, &before, observer)?),
    };
    Watch::new(observer, Phase::Verifying, world.len()).check()?;
    report.after = done.as_ref().map_or(Ok(report.before), |done| verify(done, options))?;
    report.bends = bends(done.as_ref().unwrap_or(world));
    let mut changes = done.map(|done| differences(world, &done)).unwrap_or_default();
    for change in &changes {
        match change {
            Change::Move { node, from: Some(from), to: Some(to) } => {
                report.moved.push(Moved { node: node.clone(), from: *from, to: *to });
            }
            Change::Move { .. } => report.placed += 1,
            _ => {}
        }
    }
    for (code, cell) in world.stray_cells() {
        changes.push(Change::Move { node: code.clone(), from: Some(*cell), to: None });
        report.dropped_coords.push(code.clone());
    }
    Ok(Plan { changes, report })
}

/// A better drawing of a world of one plane, if it needs one.
fn mend(
    world: &World,
    options: &RepairOptions,
    is_sound: bool,
    observer: Observer,
) -> Result<Option<World>, RepairError> {
    let constraints = scope::constraints(world, options)?;
    if is_sound && !options.fresh && !options.tidy {
        return Ok(None);
    }
    let done = solve(world, &constraints, options, observer)?;
    let is_better = cost(world, &done, &constraints) < cost(world, world, &constraints);
    Ok((options.fresh || !is_sound || is_better).then_some(done))
}

/// Mends each plane as a world of its own, so one that has no fault stays as it is.
fn mend_planes(
    world: &World,
    options: &RepairOptions,
    health: &Health,
    observer: Observer,
) -> Result<World, RepairError> {
    let held = scope::held(world, options)?;
    let faulty = BTreeSet::from_iter(health.faults().iter().map(|fault| world.plane(fault.node)));
    let planes = BTreeSet::from_iter(world.nodes().map(|(id, _)| world.plane(id)));
    let mut changes = Vec::new();
    for plane in planes.into_iter().filter(|plane| options.fresh || options.tidy || faulty.contains(plane)) {
        let part = world.part(|id| world.plane(id) == plane);
        let keep = held.iter().filter(|id| world.plane(**id) == plane).map(|id| world[*id].code().clone());
        let options = RepairOptions { only: None, ..options.clone().keep(keep) };
        let Some(done) = mend(&part, &options, !faulty.contains(&plane), observer)? else { continue };
        // A plane that is drawn anew stays where it was among the others.
        let corner = |world: &World| {
            Rect::enclosing(world.nodes().filter_map(|(_, node)| node.cell())).map(|extent| extent.min)
        };
        let is_free = options.keep.is_empty()
            && world.rules().size.is_none()
            && part.nodes().all(|(id, node)| node.pin().is_none() && node.cell() != done[id].cell());
        let offset = corner(&part)
            .zip(corner(&done))
            .filter(|_| is_free)
            .map_or(Cell::default(), |(old, new)| old - new);
        let done = done.shifted(|_| offset).map_err(|error| RepairError::Unverified(error.to_string()))?;
        changes.extend(differences(&part, &done));
    }
    apply(world, &changes)
}

/// The cheapest drawing among those from each start: the author's cells with collisions pushed apart, those cells
/// as they are, and none.
fn solve(
    world: &World,
    constraints: &Constraints,
    options: &RepairOptions,
    observer: Observer,
) -> Result<World, RepairError> {
    let ties = Ties::of(world);
    let watch = |phase| Watch::new(observer, phase, world.len());
    let from = |start: &World, fresh: bool| {
        let options = &options.clone().fresh(fresh);
        let placed = apply(start, &place(start, &ties, constraints, options, &watch(Phase::Placing))?)?;
        let home = |id: NodeId| world[id].cell().filter(|_| !fresh);
        let pitch = spacing(start, fresh);
        Lines { ties: &ties, constraints, options, pitch, watch: &watch(Phase::Joining) }.draw(placed, home)
    };
    if options.fresh
        || world.nodes().all(|(_, node)| node.cell().is_none())
        || scope::has_placeholder_cells(world)
    {
        return from(world, true);
    }

    let lines = Lines { ties: &ties, constraints, options, pitch: 1, watch: &watch(Phase::Placing) };
    let parted = lines.part_collisions(world)?;
    let mut best = from(parted.as_ref().unwrap_or(world), false);
    for fresh in parted.map(|_| false).into_iter().chain([true]) {
        best = match (best, from(world, fresh)) {
            (Err(RepairError::Cancelled), _) | (_, Err(RepairError::Cancelled)) => {
                return Err(RepairError::Cancelled);
            }
            (Ok(best), Ok(next)) => Ok(min_by_key(best, next, |done| cost(world, done, constraints))),
            (best, next) => best.or_else(|error| next.or(Err(error))),
        };
    }
    best
}

/// What a repair minimises: the bends of `done`, and the nodes that have left their cells in `world`.
fn cost(world: &World, done: &World, constraints: &Constraints) -> i64 {
    let moved = |(id, node): &(NodeId, &Node)| node.cell().is_some_and(|cell| done[*id].cell() != Some(cell));
    Constraints::JUNCTION * bends(done) as i64
        + constraints.move_cost * world.nodes().filter(moved).count() as i64
}

/// Gives every node a cell of its own in its range, on the level of the nodes that it is linked with.
fn place(
    world: &World,
    ties: &Ties,
    constraints: &Constraints,
    options: &RepairOptions,
    watch: &Watch,
) -> Result<Vec<Change>, RepairError> {
    let ids = || world.nodes().map(|(id, _)| id);
    let is_held = |id| range(constraints, id).min == range(constraints, id).max;
    let kept = |id: NodeId| world[id].cell().filter(|_| !options.fresh || is_held(id));
    let votes = |id| kept(id).map_or(0, |_| if is_held(id) { world.len() } else { 1 });
    let mut plot = Plot::new(world, ties, levels::assign(world, ties, votes));
    let conflict = |id| scope::conflict(world, options, vec![id]);

    // 1. Keep the nodes that may stay. Of two in a cell that is the one with a range of its own, or in line with more others.
    let mut staying: Vec<(NodeId, Cell)> = ids().filter_map(|id| Some((id, kept(id)?))).collect();
    let is_new = staying.is_empty() && constraints.ranges.len() < 2;
    staying.sort_by_cached_key(|&(id, cell)| {
        let askew = |side: &(Side, NodeId)| {
            world[side.1].cell().is_some_and(|to| Side::towards(to - cell) != Some(side.0))
        };
        (!is_held(id), !constraints.ranges.contains_key(&id), world[id].targets().filter(askew).count())
    });
    for (id, cell) in staying {
        if range(constraints, id).contains(cell) && plot.occupant(id, cell).is_none() {
            plot.put(id, cell);
        }
    }
    plot.paint_sound_lines();
    let pitch = spacing(world, options.fresh);

    // 2. Seat the pinned nodes.
    let pinned = ids().filter(|id| !is_new && plot.cell(*id).is_none());
    let pinned = pinned.filter_map(|id| Some((id, constraints.ranges.get(&id)?.centre()))).collect();
    seat::seat_all(&mut plot, constraints, pinned).map_err(conflict)?;

    // 3. Shape the rest into pieces, and dock them.
    let waiting = ids().map(|id| plot.cell(id).is_none()).collect();
    let pieces = pieces::pieces(world, ties, (&plot.levels, waiting), options.effort, watch)?;
    dock(&mut plot, pieces, pitch, true);

    // 4. Slide a new map under its one pin, and fetch in whatever lies out of range.
    let pin = constraints.ranges.iter().next().filter(|_| is_new);
    let slide =
        pin.and_then(|(id, own_range)| Some(own_range.centre() - plot.cell(*id)?)).unwrap_or_default();
    let cells: Vec<(NodeId, Cell)> = ids().filter_map(|id| Some((id, plot.cell(id)? + slide))).collect();
    ids().for_each(|id| plot.lift(id));
    plot.clear_ground();
    let (inside, outside): (Vec<_>, _) =
        cells.into_iter().partition(|(id, cell)| range(constraints, *id).contains(*cell));
    inside.into_iter().for_each(|(id, cell)| plot.put(id, cell));
    seat::seat_all(&mut plot, constraints, outside).map_err(conflict)?;

    let mut changes = plot.changes();
    if options.fresh || options.tidy {
        changes.retain(|change| !matches!(change, Change::Bends { .. }));
        for (_, node) in world.nodes() {
            restate(node, (node.cell(), node.level()), |_| Vec::new(), &mut changes);
        }
    }
    Ok(changes)
}

/// The cells from one node to the next that a repair aims for.
fn spacing(world: &World, fresh: bool) -> i32 {
    match world.rules().size {
        Some(size) if u64::from(size).pow(2) < 8 * world.len() as u64 => 1,
        _ if fresh => PITCH,
        _ => pitch(world),
    }
}

/// The spacing for new nodes: one cell if most of the world's links are that long.
pub(crate) fn pitch(world: &World) -> i32 {
    let lengths = world.nodes().flat_map(|(_, node)| {
        node.targets().filter_map(|(_, to)| Some(node.cell()?.manhattan(world[to].cell()?)))
    });
    if lengths.map(|length| if length == 1 { 1 } else { -1 }).sum::<i64>() > 0 { 1 } else { PITCH }
}

fn bends(world: &World) -> usize {
    world.nodes().flat_map(|(_, node)| Side::ALL.map(|side| node.bends(side).len())).sum()
}

/// The changes between two drawings of the same nodes.
fn differences(old: &World, new: &World) -> Vec<Change> {
    let mut changes = Vec::new();
    for ((_, old), (_, new)) in old.nodes().zip(new.nodes()) {
        restate(old, (new.cell(), new.level()), |side| new.bends(side).to_vec(), &mut changes);
    }
    changes
}
