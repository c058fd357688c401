//! From a world to a drawing of each level, and back to the changes that the work on them comes to.

use std::{collections::BTreeMap, ops::ControlFlow};

use mesh_core::{
    Cell, Change, NodeId, Side, World,
    views::{self, Line, LineState},
};
use rayon::prelude::*;

use crate::repair::{
    error::RepairError,
    p1_contract::sides::pair_sides,
    p5_route::drawing::{Compression, Drawing, Room, Wire},
    progress::{Phase, Watch},
};

/// The steps for rip-up and reroute after an edit.
const EDIT_STEPS: u64 = 200_000;

#[derive(Default)]
pub(crate) struct Routing {
    pub changes: Vec<Change>,
    /// Both ends of each line that found no way.
    pub stuck: Vec<(NodeId, Side)>,
}

/// Routes the broken lines that are `wanted`, and drops the corners that belong to no line. No node moves.
pub(crate) fn route(world: &World, wanted: impl Fn(&Line) -> bool + Sync) -> Routing {
    let watch = Watch::new(&|_| ControlFlow::Continue(()), Phase::Joining, 0);
    let work =
        |drawing: &mut Drawing| drawing.route(&watch).and_then(|()| drawing.reroute(EDIT_STEPS, &watch));
    // Nothing can cancel it.
    redraw(world, wanted, |_| None, |drawing| drawing.wires.iter().any(|wire| wire.is_ours), work)
        .unwrap_or_default()
}

/// Draws each level, with no course yet for the broken lines that are `wanted`, and does `work` on those that
/// `need` it. `home` is the cell that a node should not leave without cause.
pub(crate) fn redraw(
    world: &World,
    wanted: impl Fn(&Line) -> bool + Sync,
    home: impl Fn(NodeId) -> Option<Cell> + Sync,
    need: impl Fn(&Drawing) -> bool + Sync,
    work: impl Fn(&mut Drawing) -> Result<(), RepairError> + Sync,
) -> Result<Routing, RepairError> {
    let mut levels = BTreeMap::<(u32, i32), (Vec<NodeId>, Vec<Line>)>::new();
    let mut bends = BTreeMap::new();
    for (id, node) in world.nodes() {
        levels.entry((world.plane(id), node.level())).or_default().0.extend(node.cell().map(|_| id));
        let orphaned =
            Side::ALL.into_iter().filter(|side| !node.bends(*side).is_empty() && node.link(*side).is_none());
        bends.extend(orphaned.map(|side| ((id, side), Vec::new())));
    }
    for line in views::lines(world) {
        if line.state != LineState::Broken || wanted(&line) {
            if line.state != LineState::Sound {
                bends.extend(ends(&line).map(|end| (end, Vec::new())));
            }
            levels.entry((world.plane(line.from), world[line.from].level())).or_default().1.push(line);
        }
    }

    let drawn = levels.par_iter().map(|(_, (nodes, lines))| {
        let mut drawing = draw(world, nodes, lines, &home);
        if !need(&drawing) {
            return Ok(None);
        }
        drawing.mark_all();
        work(&mut drawing).map(|()| Some(drawing))
    });
    let mut routing = Routing::default();
    for drawing in drawn.collect::<Result<Vec<_>, _>>()?.into_iter().flatten() {
        let expand = |cell: &Cell| drawing.compression.expand(*cell);
        for room in &drawing.rooms {
            let (node, to) = (&world[room.id], Some(expand(&room.cell)));
            let moved = || Change::Move { node: node.code().clone(), from: node.cell(), to };
            routing.changes.extend((node.cell() != to).then(moved));
        }
        for wire in drawing.wires.iter().filter(|wire| wire.is_ours) {
            let [from, to] = wire.ends.map(|end| drawing.rooms[end].id);
            let corners = if let [_, corners @ .., _] = &wire.course[..] {
                corners
            } else {
                routing.stuck.extend([(from, wire.side), (to, wire.back.unwrap_or(wire.side.opposite()))]);
                &[]
            };
            bends.insert((from, wire.side), corners.iter().map(expand).collect());
            bends.extend(wire.back.map(|back| ((to, back), Vec::new())));
        }
    }
    let changed = bends.into_iter().filter(|((id, side), to)| world[*id].bends(*side) != to);
    routing.changes.extend(changed.map(|((id, side), to)| Change::Bends {
        node: world[id].code().clone(),
        side,
        from: world[id].bends(side).to_vec(),
        to,
    }));
    Ok(routing)
}

pub(crate) fn apply(world: &World, changes: &[Change]) -> Result<World, RepairError> {
    world.apply(changes).map_err(|error| RepairError::Unverified(error.to_string()))
}

/// The links that a line stands for.
fn ends(line: &Line) -> impl Iterator<Item = (NodeId, Side)> {
    [(line.from, line.side)].into_iter().chain(line.to.zip(line.back))
}

/// `nodes` are the placed nodes of one level, sorted, and `lines` start on that level.
fn draw(world: &World, nodes: &[NodeId], lines: &[Line], home: impl Fn(NodeId) -> Option<Cell>) -> Drawing {
    let cells = nodes.iter().flat_map(|id| world[*id].cell().into_iter().chain(home(*id)));
    let corners = lines.iter().flat_map(|line| line.corners.iter().copied());
    let compression = Compression::new(&Vec::from_iter(cells.chain(corners)));
    let compress = |cell: Cell| compression.compress(cell);
    let room = |&id: &NodeId| {
        let cell = compress(world[id].cell().unwrap_or_default());
        Room { id, cell, home: home(id).map(compress), wires: Vec::new(), stubs: Vec::new() }
    };
    let mut rooms = Vec::from_iter(nodes.iter().map(room));

    let index = |id: NodeId| nodes.binary_search(&id).ok();
    let mut between = Vec::new();
    for line in lines {
        match (index(line.from), line.to.filter(|to| *to != line.from).map(index)) {
            (Some(from), None) => rooms[from].stubs.push(line.side),
            (Some(from), Some(Some(to))) => between.push(([from.min(to), from.max(to)], [from, to], line)),
            _ => {}
        }
    }
    between.sort_by_key(|(pair, ..)| *pair);

    let mut wires = Vec::new();
    for lines in between.chunk_by(|a, b| a.0 == b.0) {
        let (pair, mut sides) = (lines[0].0, [Vec::new(), Vec::new()]);
        let is_broken = lines.iter().any(|(.., line)| line.state == LineState::Broken);
        for &(_, [from, to], line) in lines {
            // A way back that is straight by chance is better drawn as one line with the link that it answers.
            if line.state == LineState::Broken
                || (is_broken && line.back.is_none() && line.corners.is_empty())
            {
                ends(line).for_each(|(id, side)| sides[usize::from(id == nodes[pair[1]])].push(side));
            } else {
                let course = line.course(world).into_iter().map(compress).collect();
                wires.push(Wire {
                    ends: [from, to],
                    side: line.side,
                    back: line.back,
                    course,
                    cost: 0,
                    is_ours: false,
                });
            }
        }
        if is_broken {
            let offset = rooms[pair[1]].cell - rooms[pair[0]].cell;
            wires.extend(pair_sides(&sides, &[offset]).into_iter().map(|(start, side, back)| {
                let ends = [pair[start], pair[1 - start]];
                Wire { ends, side, back, course: Vec::new(), cost: 0, is_ours: true }
            }));
        }
    }
    Drawing::new(compression, rooms, wires)
}
