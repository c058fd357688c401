//! The single edits under declared rules. They add no junction and move no other node, and lines follow.

use std::ops::ControlFlow;

use mesh_core::{
    Cell, Change, Code, Fields, NodeId, NodeRecord, Side, World,
    edit::{self, Draft, changes_between},
    views::{self, Line, LineState},
};
use rustc_hash::FxHashSet;

use crate::{
    operation::{Operation, OperationError, OperationReport, ops, site::Site},
    repair::{
        declared::pitch,
        error::RepairError,
        options::Effort,
        p1_contract::{levels, ties::Ties},
        p3_place::{
            pieces,
            plot::{Plot, restate},
        },
        p4_join::declared::dock,
        p5_route::bends::{apply, route},
        progress::{Phase, Watch},
    },
};

/// The changes and the report of any operation but those that solve a whole world.
pub(crate) fn edit(
    operation: &Operation,
    world: &World,
) -> Result<(Vec<Change>, OperationReport), OperationError> {
    let mut site = Site::new(world);
    let find = |code: &Code| edit::find(world, code);
    // The node to find a cell for, and the links to route even if they were broken before.
    let (mut homeless, mut asked) = (None, Vec::new());
    match operation {
        Operation::Add(request @ ops::Add { node, cell, .. }) => {
            add(&mut site, node, &request.all_fields(world)?, *cell)?;
            homeless = cell.is_none().then_some(node);
        }
        Operation::Place(ops::Place { node, near, .. }) => {
            place(&mut site.draft, find(node)?, near.as_ref().map(find).transpose()?)?;
            homeless = Some(node);
        }
        Operation::Connect(ops::Connect { from, side, to, .. }) => {
            site.draft.connect(find(from)?, *side, find(to)?)?
        }
        Operation::Elbow(ops::Elbow { from, side, to })
        | Operation::FillGap(ops::FillGap { from, side, to, .. }) => {
            asked.push((find(from)?, *side));
            if site.draft.target(find(from)?, *side) != Some(find(to)?) {
                site.draft.connect(find(from)?, *side, find(to)?)?;
            }
        }
        Operation::FixBroken(ops::FixBroken { node }) => {
            let id = find(node)?;
            let lines = views::lines(world).into_iter().filter(|line| line.from == id || line.to == Some(id));
            asked.extend(lines.map(|line| (line.from, line.side)));
            homeless = Some(node);
        }
        Operation::SmartConnect(ops::SmartConnect { from, to, .. }) => {
            join(&mut site.draft, find(from)?, find(to)?)?
        }
        Operation::Junction(_) | Operation::Highway(_) => {
            let cause = "under declared rules a link bends and needs no junction; use connect";
            return Err(OperationError::invalid(cause));
        }
        Operation::Set(ops::Set { node, fields, .. }) => site.set(find(node)?, fields)?,
        _ => operation.carry_out(&mut site, &|_| ControlFlow::Continue(()))?,
    }
    let (mut changes, report) = site.finish();
    if (changes.is_empty() && asked.is_empty() && homeless.is_none())
        || matches!(operation, Operation::Rules(_) | Operation::Baseline(_))
    {
        return Ok((changes, report));
    }
    let mut next = world.apply(&changes)?;
    if let Some(id) = homeless.and_then(|code| next.id(code)) {
        next = apply(&next, &house(&next, |other| other == id, false)?)?;
    }
    next = apply(&next, &unbend(world, &next))?;

    // A line that was broken before, and that the edit did not touch, is not this edit's business.
    let was_broken: FxHashSet<_> = (views::lines(world).into_iter())
        .filter(|line| line.state == LineState::Broken)
        .filter(|line| {
            asked.iter().all(|end| *end != (line.from, line.side) && Some(*end) != line.to.zip(line.back))
        })
        .map(|line| (world[line.from].code(), line.side))
        .collect();
    let wanted = |line: &Line| {
        !was_broken.contains(&(next[line.from].code(), line.side))
            || is_touched(world, &next, line.from, line.side)
    };
    changes = changes_between(world, &apply(&next, &route(&next, wanted).changes)?);
    Ok((changes, report))
}

/// The world with a cell for each node and a line for each link that can have one. No placed node moves.
pub(crate) fn complete(world: &World) -> Result<World, RepairError> {
    let housed = apply(world, &house(world, |_| true, true)?)?;
    apply(&housed, &route(&housed, |_| true).changes)
}

/// Finds cells for the unplaced nodes that are `wanted`.
fn house(world: &World, wanted: impl Fn(NodeId) -> bool, islands: bool) -> Result<Vec<Change>, RepairError> {
    let ties = Ties::of(world);
    let mut levels = levels::assign(world, &ties, |id| usize::from(world[id].cell().is_some()));
    for (id, node) in world.nodes().filter(|(_, node)| node.cell().is_some()) {
        levels[id.index()] = node.level();
    }
    let waiting = world.nodes().map(|(id, node)| node.cell().is_none() && wanted(id)).collect();
    let watch = Watch::new(&|_| ControlFlow::Continue(()), Phase::Placing, 0);
    let pieces = pieces::pieces(world, &ties, (&levels, waiting), Effort::Normal, &watch)?;
    let mut plot = Plot::of(world, &ties, levels);
    dock(&mut plot, pieces, pitch(world), islands);
    Ok(plot.changes())
}

/// Whether a link of `new` is not as it was in `old`, or has an end elsewhere.
fn is_touched(old: &World, new: &World, id: NodeId, side: Side) -> bool {
    let ends = |world: &World, id: NodeId| {
        let ends =
            [Some(id), world[id].target(side)].map(|end| end.map(|id| (world[id].cell(), world[id].level())));
        (world.link_code(id, side).cloned(), ends, world.way_back(id, side))
    };
    old.id(new[id].code()).is_none_or(|was| ends(old, was) != ends(new, id))
}

/// Drops the bends of the links that an edit has touched, so that those which can be straight are.
fn unbend(old: &World, new: &World) -> Vec<Change> {
    let mut changes = Vec::new();
    for (id, node) in new.nodes() {
        let kept = |side| {
            let corners = node.bends(side);
            if corners.is_empty() || is_touched(old, new, id, side) { Vec::new() } else { corners.to_vec() }
        };
        restate(node, (node.cell(), node.level()), kept, &mut changes);
    }
    changes
}

fn add(site: &mut Site, code: &Code, fields: &Fields, cell: Option<Cell>) -> Result<(), OperationError> {
    let id = site.draft.add(NodeRecord::new(code.clone()))?;
    site.set(id, fields)?;
    let draft = &mut site.draft;
    let level = Side::ALL.into_iter().find_map(|side| draft.target(id, side)).map_or(0, |to| draft.level(to));
    Ok(cell.map_or(Ok(()), |cell| draft.move_to_level(id, cell, level, false))?)
}

/// Lifts a node so that it is set down beside its neighbours, of which `near` becomes one.
fn place(draft: &mut Draft, id: NodeId, near: Option<NodeId>) -> Result<(), OperationError> {
    draft.edit(id, |record| record.cell = None);
    match near {
        Some(near) if Side::ALL.into_iter().all(|side| draft.target(near, side) != Some(id)) => {
            join(draft, near, id)
        }
        _ => Ok(()),
    }
}

/// Links two nodes by the free pair of opposite sides that points most nearly from one to the other.
fn join(draft: &mut Draft, from: NodeId, to: NodeId) -> Result<(), OperationError> {
    let offset = draft.cell(to).zip(draft.cell(from)).map_or(Cell::default(), |(to, from)| to - from);
    let is_free = |side: &Side| draft.claim(from, *side).or(draft.claim(to, side.opposite())).is_none();
    let side = Side::ALL.into_iter().filter(is_free).min_by_key(|side| -side.along(offset));
    let side = side.ok_or_else(|| OperationError::NoRoom {
        nodes: vec![draft.code(from).clone(), draft.code(to).clone()],
        cause: format!("{} and {} have no opposite sides free", draft.code(from), draft.code(to)),
    })?;
    Ok(draft.connect(from, side, to)?)
}
