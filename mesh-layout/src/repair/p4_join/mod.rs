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
        Graph, Kind, Spot, Terms,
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
    spots: Vec<Option<Spot>>,
    /// The host that lies furthest towards each side. Beyond it there is always room.
    outposts: [Option<Spot>; 4],
    extent: Option<Rect>,
    lots: park::Lots,
}

pub(crate) fn assemble(job: Job<'_>, pieces: Vec<Piece>) -> Board<'_> {
    let ties = reach::Ties::of(job.world);
    let (mut held, mut floating): (Vec<Piece>, Vec<Piece>) =
        pieces.into_iter().partition(|piece| holds_its_cells(job, piece, &ties));
    held.sort_by_key(|piece| (!is_leashed(&piece.graph), Reverse(piece.graph.len())));
    let mut assembly = Assembly {
        job,
        board: Board::new(Graph::default(), job.terms, Stage::Sketch),
        hosts: Vec::new(),
        spots: vec![None; job.world.len()],
        outposts: [None; 4],
        extent: None,
        lots: park::Lots::default(),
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
    let nodes = || graph.spots().map(|spot| &graph[spot]);
    let moving = cost_of_moving(graph, job.terms);
    if is_leashed(graph) || (*reach != Reach::ByBridge && nodes().any(|node| node.home.is_some())) {
        return true;
    }
    // Moving next to a host saves the bridge's junctions: one at least, or all those on the way to its city.
    let city = ties.quest_cities(graph).find_map(|id| job.world[id].pin().or(job.world[id].cell()));
    let distance = city.and_then(|city| nodes().map(|node| node.cell.manhattan(city)).min()).unwrap_or(0);
    moving > Terms::JUNCTION * (i64::from(distance) / i64::from(job.terms.gap)).max(1)
}

fn is_leashed(part: &Graph) -> bool {
    part.spots().any(|spot| part[spot].leashed)
}

fn cost_of_moving(part: &Graph, terms: &Terms) -> i64 {
    part.spots().filter(|spot| part[*spot].home == Some(part[*spot].cell)).count() as i64 * terms.move_cost
}

impl Assembly<'_> {
    /// Whether moving a part as a whole is cheaper than clearing its clashes with the board, at a move each.
    fn is_crowded_out(&self, part: &Graph) -> bool {
        let clashes =
            part.spots().map(|spot| self.board.sight().clashes(part[spot].cell, part[spot].linked).0);
        !is_leashed(part)
            && clashes.sum::<i64>() * self.job.terms.move_cost > cost_of_moving(part, self.job.terms)
    }

    /// Puts a piece on the board as it stands, and returns its slots.
    fn add(&mut self, piece: &Piece) -> std::ops::Range<usize> {
        self.hosts.resize(self.board.len(), true);
        let slots = self.board.absorb(&piece.graph)..self.board.len();
        self.hosts.resize(slots.end, piece.reach != Reach::Later);
        for spot in slots.clone().map(Spot::new).filter(|spot| self.board[*spot].kind != Kind::Spare) {
            let node = &self.board[spot];
            if let Some(id) = node.origin.filter(|_| node.kind == Kind::Place) {
                self.spots[id.index()] = Some(spot);
            }
            let cell = Rect::around(node.cell, 0);
            self.extent = Some(self.extent.map_or(cell, |extent| extent.union(cell)));
            for side in mesh_core::Side::ALL.into_iter().filter(|_| piece.reach != Reach::Later) {
                let outpost = &mut self.outposts[side as usize];
                if outpost.is_none_or(|old| side.along(node.cell - self.board[old].cell) > 0) {
                    *outpost = Some(spot);
                }
            }
        }
        slots
    }

    fn is_host(&self, spot: Spot) -> bool {
        // Slots past the list are forks in the edges of hosts.
        self.hosts.get(spot.index()).is_none_or(|host| *host) && self.board[spot].kind != Kind::Spare
    }

    fn host_at(&self, id: NodeId) -> Option<Spot> {
        self.spots[id.index()].filter(|spot| self.is_host(*spot))
    }

    fn park_near(&mut self, piece: Piece, ties: &reach::Ties) -> std::ops::Range<usize> {
        let door = ties.portal_ends(&piece.graph).find_map(|id| self.spots[id.index()]);
        let near: Option<Cell> = door.map(|spot| self.board[spot].cell);
        self.park(piece, near)
    }
}
