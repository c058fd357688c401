//! What follows a single edit under declared rules: lines are routed again, and no other node moves.

use std::ops::ControlFlow;

use mesh_core::{
    Change, Code, Node, NodeId, Side, World,
    edit::changes_between,
    views::{self, Line, LineState},
};
use rustc_hash::FxHashSet;

use crate::{
    operation::PlanError,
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

/// What an edit wants drawn, besides the lines of the links that it has touched.
#[derive(Default)]
pub(crate) struct Redraw {
    /// The node to find a cell for.
    pub homeless: Option<Code>,
    /// The links to route even if they were broken before.
    pub asked: Vec<(NodeId, Side)>,
}

/// The changes of an edit, with those of the cells and lines that follow from it.
pub(crate) fn redraw(
    world: &World,
    changes: Vec<Change>,
    Redraw { homeless, asked }: Redraw,
) -> Result<Vec<Change>, PlanError> {
    if changes.is_empty() && asked.is_empty() && homeless.is_none() || stays_undrawn(world, &changes) {
        return Ok(changes);
    }
    let mut next = world.apply(&changes)?;
    if let Some(id) = homeless.and_then(|code| next.id(&code)) {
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
    Ok(changes_between(world, &apply(&next, &route(&next, wanted).changes)?))
}

/// Whether the world has no cell and no bend, and gets none. Drawing reads the whole world at each step of a batch.
fn stays_undrawn(world: &World, changes: &[Change]) -> bool {
    let draws = |change: &Change| match change {
        Change::Add(record) => record.cell.is_some() || record.bends.iter().any(|bends| !bends.is_empty()),
        Change::Move { .. } | Change::Bends { .. } => true,
        _ => false,
    };
    let is_drawn =
        |node: &Node| node.cell().is_some() || Side::ALL.iter().any(|side| !node.bends(*side).is_empty());
    !changes.iter().any(draws) && !world.nodes().any(|(_, node)| is_drawn(node))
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
