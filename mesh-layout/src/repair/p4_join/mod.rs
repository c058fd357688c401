//! Phase 4: the parts put together on one board, with a bridge to each that nothing reaches.
//!
//! Needs: each part laid out on its own. Leaves true: every node is on the board, and reachable unless
//! bridges are turned off. Bridges may still be loose, and parts that hold their cells may clash.

mod bridger;
pub(crate) mod declared;
mod dock;
mod labels;
mod landmarks;
mod link;
mod reach;
mod set_down;
mod span;
mod story;
mod stray;

use std::{cmp::Reverse, ops::Range};

use mesh_core::{Cell, NodeId};

use crate::{
    graph::{
        Constraints, Graph, Kind, NodeIndex,
        board::{Board, Stage},
    },
    grid::{Rect, Shelves},
    repair::{error::RepairError, job::Job, report::BridgeReason},
};
pub(crate) use bridger::Bridger;
pub(crate) use landmarks::Landmarks;
pub(crate) use reach::{Reach, reach};
pub(crate) use story::{Reasons, Story, Wish};
pub(crate) use stray::{Map, Stray};

/// How many dockings that fit are compared.
const CHOICES: usize = 12;

/// A part that is laid out, and how the player gets to it.
#[derive(Debug)]
pub(crate) struct Piece {
    pub graph: Graph,
    pub reach: Reach,
}

struct Assembly<'a> {
    job: Job<'a>,
    board: Board<'a>,
    /// For each place of the world, where it is on the board.
    vertices: Vec<Option<NodeIndex>>,
    extent: Option<Rect>,
    story: Story<'a>,
    reasons: Reasons,
    bridger: Bridger<NodeIndex>,
    /// The extents of the parts that may need a shelf.
    afloat: Vec<Rect>,
    shelves: Option<Shelves>,
}

pub(crate) fn assemble(job: Job<'_>, pieces: Vec<Piece>) -> Result<(Board<'_>, Reasons), RepairError> {
    let story = Story::of(job.world);
    let (mut held, mut floating): (Vec<Piece>, Vec<Piece>) =
        pieces.into_iter().partition(|piece| holds_its_cells(job, piece, &story));
    held.sort_by_key(|piece| (!is_confined(&piece.graph), Reverse(piece.graph.len())));
    let mut assembly = Assembly {
        job,
        board: Board::new(Graph::default(), job.constraints, Stage::Sketch),
        vertices: vec![None; job.world.len()],
        extent: None,
        story,
        reasons: Reasons::default(),
        bridger: Bridger::new(job.world, CHOICES),
        afloat: Vec::new(),
        shelves: None,
    };
    assembly.board.reserve(held.iter().chain(&floating).map(|piece| piece.graph.len()).sum());

    let mut islands = Vec::new();
    for piece in held {
        if assembly.is_crowded_out(&piece.graph) {
            floating.push(piece);
        } else {
            islands.push((assembly.add(&piece), piece.reach));
        }
    }
    floating.sort_by_key(|piece| Reverse(piece.graph.len()));
    let (strays, parked): (Vec<Piece>, Vec<Piece>) =
        floating.into_iter().partition(|piece| piece.reach == Reach::ByBridge);
    assembly.afloat = parked.iter().filter_map(|piece| piece.graph.extent()).collect();
    let (reached, behind_portals): (Vec<Piece>, Vec<Piece>) =
        parked.into_iter().partition(|piece| piece.reach == Reach::Already);
    for piece in reached {
        islands.push((assembly.park_by_door(piece), Reach::Already));
    }
    let waiting = assembly.span(&islands)?;
    let members = Vec::from_iter(strays.iter().map(|piece| Vec::from_iter(places(&piece.graph))));
    let wishes = Vec::from_iter(members.iter().map(|places| assembly.story.wish(places)));
    let order = assembly.story.docking_order(&Vec::from_iter(members.into_iter().zip(&wishes)));
    let mut strays = Vec::from_iter(strays.into_iter().zip(wishes).map(Some));
    for (piece, wish) in order.into_iter().filter_map(|index| strays[index].take()) {
        assembly.dock(piece, wish)?;
    }
    waiting.into_iter().try_for_each(|(slots, wish)| assembly.link_island(slots, wish, None))?;
    for piece in behind_portals {
        assembly.park_by_door(piece);
    }
    Ok((assembly.board, assembly.reasons))
}

/// Whether a part stays where it is, instead of being moved as a whole to wherever suits.
fn holds_its_cells(job: Job, Piece { graph, reach }: &Piece, story: &Story) -> bool {
    let nodes = || graph.vertices().map(|vertex| &graph[vertex]);
    let moving = cost_of_moving(graph, job.constraints);
    if is_confined(graph) || (*reach != Reach::ByBridge && nodes().any(|node| node.home.is_some())) {
        return true;
    }
    // Moving next to a host saves the bridge's junctions: one at least, or all those on the way to its city.
    let wish = (moving > Constraints::JUNCTION).then(|| story.wish(&Vec::from_iter(places(graph))));
    let city = wish.and_then(|wish| wish.named().find_map(|id| job.world[id].pin().or(job.world[id].cell())));
    let distance = city.and_then(|city| nodes().map(|node| node.cell.manhattan(city)).min()).unwrap_or(0);
    moving > Constraints::JUNCTION * (i64::from(distance) / i64::from(job.constraints.gap)).max(1)
}

fn places(part: &Graph) -> impl Iterator<Item = NodeId> + '_ {
    part.vertices()
        .filter(|vertex| part[*vertex].kind == Kind::Place)
        .filter_map(|vertex| part[vertex].origin)
}

fn is_confined(part: &Graph) -> bool {
    part.vertices().any(|vertex| part[vertex].confined)
}

fn cost_of_moving(part: &Graph, constraints: &Constraints) -> i64 {
    part.vertices().filter(|vertex| part[*vertex].home == Some(part[*vertex].cell)).count() as i64
        * constraints.move_cost
}

impl Assembly<'_> {
    /// Whether moving a part as a whole is cheaper than clearing its clashes with the board, at a move each.
    fn is_crowded_out(&self, part: &Graph) -> bool {
        let constraints = self.job.constraints;
        !is_confined(part)
            && self.clashes(part, Cell::default()) * constraints.move_cost > cost_of_moving(part, constraints)
    }

    fn clashes(&self, part: &Graph, offset: Cell) -> i64 {
        let nodes = part.vertices().map(|vertex| &part[vertex]);
        nodes.map(|node| self.board.occupancy().clashes(node.cell + offset, node.linked).0).sum()
    }

    /// Puts a piece on the board as it stands, and returns its slots.
    fn add(&mut self, piece: &Piece) -> Range<usize> {
        let slots = self.board.absorb(&piece.graph)..self.board.len();
        for vertex in
            slots.clone().map(NodeIndex::new).filter(|vertex| self.board[*vertex].kind != Kind::Spare)
        {
            let node = &self.board[vertex];
            if let Some(id) = node.origin.filter(|_| node.kind == Kind::Place) {
                self.vertices[id.index()] = Some(vertex);
            }
            let cell = Rect::around(node.cell, 0);
            self.extent = Some(self.extent.map_or(cell, |extent| extent.union(cell)));
            if piece.reach != Reach::Later {
                self.bridger.add_host(vertex, node.cell);
            }
        }
        if piece.reach == Reach::Already {
            self.story.join(places(&piece.graph), None);
        }
        slots
    }

    /// The places in these slots.
    fn places_in(&self, slots: Range<usize>) -> Vec<NodeId> {
        slots.filter_map(|slot| self.board.origin(NodeIndex::new(slot))).collect()
    }

    /// Notes that the part in these slots has a bridge from `host`.
    fn bridged(&mut self, slots: Range<usize>, host: NodeIndex, reason: &BridgeReason) {
        let places = self.places_in(slots);
        let joined = self.board.places_at(host).find(|place| self.story.chain(*place).is_some());
        self.reasons.extend(places.iter().map(|id| (*id, reason.clone())));
        self.story.join(places, joined);
    }

    /// The host nearest to a cell that a stray does not refuse.
    fn nearest_host(&mut self, cell: Cell, wish: &Wish) -> Option<NodeIndex> {
        let Self { bridger, board, story, .. } = self;
        let hosts =
            bridger.hosts_near(cell).filter(|(host, _)| board.objection(story, wish, *host).is_some());
        hosts.take(4).min_by_key(|(_, at)| at.manhattan(cell)).map(|(host, _)| host)
    }

    /// The error for a stray that refuses every host.
    fn refusal(&self, wish: &Wish) -> RepairError {
        let nodes = wish.entrance.iter().chain(&wish.refused).map(|id| self.job.world[*id].code().clone());
        RepairError::Conflict { nodes: nodes.collect(), limits: vec!["the bridges that are refused".into()] }
    }
}
