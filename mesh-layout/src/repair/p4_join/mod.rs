//! Phase 4: the parts put together on one board, with a bridge to each that nothing reaches.
//!
//! Needs: each part laid out on its own. Leaves true: every node is on the board, and reachable unless
//! bridges are turned off. Bridges may still be loose, and parts that hold their cells may clash.

pub(crate) mod declared;
mod dock;
mod link;
mod park;
mod reach;
mod span;

use std::cmp::Reverse;

use mesh_core::{Cell, NodeId};

use crate::{
    graph::{
        Constraints, Graph, Kind, NodeIndex,
        board::{Board, Stage},
    },
    grid::Rect,
    repair::job::Job,
};
pub(crate) use reach::{Reach, reach};

/// A part that is laid out, and how the player gets to it.
#[derive(Debug)]
pub(crate) struct Piece {
    pub graph: Graph,
    pub reach: Reach,
}

struct Assembly<'a> {
    job: Job<'a>,
    board: Board<'a>,
    /// For each node on the board, whether a bridge may end there.
    hosts: Vec<bool>,
    /// For each place of the world, where it is on the board.
    vertices: Vec<Option<NodeIndex>>,
    /// The host that lies furthest towards each side. Beyond it there is always room.
    extremes: [Option<NodeIndex>; 4],
    extent: Option<Rect>,
    bins: park::Bins,
}

pub(crate) fn assemble(job: Job<'_>, pieces: Vec<Piece>) -> Board<'_> {
    let ties = reach::Ties::of(job.world);
    let (mut held, mut floating): (Vec<Piece>, Vec<Piece>) =
        pieces.into_iter().partition(|piece| holds_its_cells(job, piece, &ties));
    held.sort_by_key(|piece| (!is_confined(&piece.graph), Reverse(piece.graph.len())));
    let mut assembly = Assembly {
        job,
        board: Board::new(Graph::default(), job.constraints, Stage::Sketch),
        hosts: Vec::new(),
        vertices: vec![None; job.world.len()],
        extremes: [None; 4],
        extent: None,
        bins: park::Bins::default(),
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
    let (mut strays, parked): (Vec<Piece>, Vec<Piece>) =
        floating.into_iter().partition(|piece| piece.reach == Reach::ByBridge);
    let (reached, behind_portals): (Vec<Piece>, Vec<Piece>) =
        parked.into_iter().partition(|piece| piece.reach == Reach::Already);
    for piece in reached {
        islands.push((assembly.park_near(piece, &ties), Reach::Already));
    }
    assembly.span(&islands);
    // A stray's city may be a stray too, so those that can go to their city go first.
    for patient in [true, false] {
        for piece in std::mem::take(&mut strays) {
            let city = ties.quest_cities(&piece.graph).find_map(|id| assembly.host_at(id));
            if patient && city.is_none() && ties.quest_cities(&piece.graph).next().is_some() {
                strays.push(piece);
            } else {
                assembly.dock(piece, city);
            }
        }
    }
    for piece in behind_portals {
        assembly.park_near(piece, &ties);
    }
    assembly.board
}

/// Whether a part stays where it is, instead of being moved as a whole to wherever suits.
fn holds_its_cells(job: Job, Piece { graph, reach }: &Piece, ties: &reach::Ties) -> bool {
    let nodes = || graph.vertices().map(|vertex| &graph[vertex]);
    let moving = cost_of_moving(graph, job.constraints);
    if is_confined(graph) || (*reach != Reach::ByBridge && nodes().any(|node| node.home.is_some())) {
        return true;
    }
    // Moving next to a host saves the bridge's junctions: one at least, or all those on the way to its city.
    let city = ties.quest_cities(graph).find_map(|id| job.world[id].pin().or(job.world[id].cell()));
    let distance = city.and_then(|city| nodes().map(|node| node.cell.manhattan(city)).min()).unwrap_or(0);
    moving > Constraints::JUNCTION * (i64::from(distance) / i64::from(job.constraints.gap)).max(1)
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
        let clashes = part
            .vertices()
            .map(|vertex| self.board.occupancy().clashes(part[vertex].cell, part[vertex].linked).0);
        !is_confined(part)
            && clashes.sum::<i64>() * self.job.constraints.move_cost
                > cost_of_moving(part, self.job.constraints)
    }

    /// Puts a piece on the board as it stands, and returns its slots.
    fn add(&mut self, piece: &Piece) -> std::ops::Range<usize> {
        self.hosts.resize(self.board.len(), true);
        let slots = self.board.absorb(&piece.graph)..self.board.len();
        self.hosts.resize(slots.end, piece.reach != Reach::Later);
        for vertex in
            slots.clone().map(NodeIndex::new).filter(|vertex| self.board[*vertex].kind != Kind::Spare)
        {
            let node = &self.board[vertex];
            if let Some(id) = node.origin.filter(|_| node.kind == Kind::Place) {
                self.vertices[id.index()] = Some(vertex);
            }
            let cell = Rect::around(node.cell, 0);
            self.extent = Some(self.extent.map_or(cell, |extent| extent.union(cell)));
            for side in mesh_core::Side::ALL.into_iter().filter(|_| piece.reach != Reach::Later) {
                let extreme = &mut self.extremes[side as usize];
                if extreme.is_none_or(|old| side.along(node.cell - self.board[old].cell) > 0) {
                    *extreme = Some(vertex);
                }
            }
        }
        slots
    }

    fn is_host(&self, vertex: NodeIndex) -> bool {
        // Slots past the list are forks in the edges of hosts.
        self.hosts.get(vertex.index()).is_none_or(|host| *host) && self.board[vertex].kind != Kind::Spare
    }

    fn host_at(&self, id: NodeId) -> Option<NodeIndex> {
        self.vertices[id.index()].filter(|vertex| self.is_host(*vertex))
    }

    fn park_near(&mut self, piece: Piece, ties: &reach::Ties) -> std::ops::Range<usize> {
        let door = ties.portal_ends(&piece.graph).find_map(|id| self.vertices[id.index()]);
        let near: Option<Cell> = door.map(|vertex| self.board[vertex].cell);
        self.park(piece, near)
    }
}
