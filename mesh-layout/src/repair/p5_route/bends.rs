//! Bends for the links that have no sound line. No node moves.

use std::collections::BTreeMap;

use mesh_core::{
    Cell, Change, NodeId, Side, World,
    views::{self, Line, LineState},
};
use rayon::prelude::*;

use crate::repair::p5_route::lanes::{Lanes, RouteRequest, Traffic};

#[derive(Default)]
pub(crate) struct Routing {
    pub changes: Vec<Change>,
    /// Both ends of each line that found no way.
    pub stuck: Vec<(NodeId, Side)>,
}

/// Routes the broken lines that are `wanted`, and drops the corners that belong to no line.
pub(crate) fn route(world: &World, wanted: impl Fn(&Line) -> bool + Sync) -> Routing {
    let mut levels = BTreeMap::<i32, (Vec<Cell>, Vec<Line>)>::new();
    for (_, node) in world.nodes() {
        levels.entry(node.level()).or_default().0.extend(node.cell());
    }
    let mut bends = BTreeMap::new();
    for line in views::lines(world) {
        let is_moot = matches!(line.state, LineState::Stub | LineState::SelfLink);
        if is_moot || (line.state == LineState::Broken && wanted(&line)) {
            bends.extend(
                [(line.from, line.side)]
                    .into_iter()
                    .chain(line.to.zip(line.back))
                    .map(|end| (end, Vec::new())),
            );
        }
        levels.entry(world[line.from].level()).or_default().1.push(line);
    }
    for (id, node) in world.nodes() {
        let orphaned =
            Side::ALL.into_iter().filter(|side| !node.bends(*side).is_empty() && node.link(*side).is_none());
        bends.extend(orphaned.map(|side| ((id, side), Vec::new())));
    }

    let found: Vec<_> =
        levels.par_iter().flat_map_iter(|(_, (nodes, lines))| level(world, nodes, lines, &wanted)).collect();
    let mut routing = Routing::default();
    for (line, corners) in found {
        match corners {
            Some(corners) => _ = bends.insert((line.from, line.side), corners),
            None => {
                let far_end = line.to.map(|to| (to, line.back.unwrap_or(line.side.opposite())));
                routing.stuck.extend([(line.from, line.side)].into_iter().chain(far_end));
            }
        }
    }
    let changed = bends.into_iter().filter(|((id, side), to)| world[*id].bends(*side) != to);
    routing.changes.extend(changed.map(|((id, side), to)| Change::Bends {
        node: world[id].code().clone(),
        side,
        from: world[id].bends(side).to_vec(),
        to,
    }));
    routing
}

fn traffic(line: &Line) -> Traffic {
    line.to.filter(|_| line.back.is_none()).map_or(Traffic::Other, Traffic::Into)
}

fn request(world: &World, line: &Line) -> Option<RouteRequest> {
    let to = line
        .to
        .filter(|to| line.state == LineState::Broken && world[*to].level() == world[line.from].level())?;
    let (from, to) = world[line.from].cell().zip(world[to].cell()).filter(|(from, to)| from != to)?;
    Some(RouteRequest { from, side: line.side, to, arrival: line.back, traffic: traffic(line) })
}

fn level<'l>(
    world: &World,
    nodes: &[Cell],
    lines: &'l [Line],
    wanted: impl Fn(&Line) -> bool,
) -> Vec<(&'l Line, Option<Vec<Cell>>)> {
    let mut requests: Vec<_> = lines
        .iter()
        .filter(|line| wanted(line))
        .filter_map(|line| Some((line, request(world, line)?)))
        .collect();
    if requests.is_empty() {
        return Vec::new();
    }
    let mut lanes =
        Lanes::new(nodes, &Vec::from_iter(lines.iter().flat_map(|line| line.corners.iter().copied())));
    for line in lines {
        lanes.lay(&line.course(world), traffic(line));
        // The first cell of a line that is still to come, and of a stub, is best left clear.
        for (id, side) in [(line.from, line.side)].into_iter().chain(line.to.zip(line.back)) {
            if let Some(cell) = world[id].cell().filter(|_| line.state != LineState::Sound) {
                lanes.lay(&[cell, cell + side.offset(1)], traffic(line));
            }
        }
    }
    requests.sort_by_key(|(line, request)| (line.back.is_none(), request.from.manhattan(request.to)));
    let run = |(line, request): (&'l Line, RouteRequest)| {
        // A way back that is straight by chance is better drawn as one line with this link.
        let straight_back =
            |back: &Side| line.back.is_none() && line.to.is_some_and(|to| world[to].bends(*back).is_empty());
        let shared = world.way_back(line.from, line.side).filter(straight_back);
        let corners = (shared.and_then(|back| lanes.find(&RouteRequest { arrival: Some(back), ..request })))
            .or_else(|| lanes.find(&request));
        if let Some(corners) = &corners {
            lanes.lay(&[&[request.from], &corners[..], &[request.to]].concat(), request.traffic);
        }
        (line, corners)
    };
    requests.into_iter().map(run).collect()
}
