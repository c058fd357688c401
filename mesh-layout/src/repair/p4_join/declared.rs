//! Setting the pieces down, each beside a node that it has an exit with, and the rest in rows below.

use std::{cmp::Reverse, collections::BinaryHeap};

use mesh_core::{Cell, NodeId};

use super::dock::{Docking, Footprint, Ground};
use crate::{
    grid::{Rect, Search, Shelves, Vacancies, between, scaled},
    repair::{
        p1_contract::ties::{Kind, Tie},
        p3_place::{plot::Plot, shape::Piece},
    },
};

/// How many free positions are compared, and how far a link is stretched to find one in line.
const COMPARED: usize = 150;
const LONGEST_STRETCH: i32 = 24;

/// The surest exit first, and of equals the one that was met first. Then the piece that it leads to.
type Queue = BinaryHeap<Reverse<(Kind, usize, usize)>>;

struct Dock<'p, 'a> {
    plot: &'p mut Plot<'a>,
    pieces: Vec<Option<Piece>>,
    piece_of: Vec<usize>,
    /// The cells from one node to the next.
    pitch: i32,
    /// The cells between two positions that are tried.
    grain: i32,
    queue: Queue,
    met: usize,
    vacancies: Vacancies,
}

/// The plot as one piece sees it.
struct Surroundings<'p, 'a> {
    plot: &'p Plot<'a>,
    pitch: i32,
    /// Any node of the piece, for its level.
    member: NodeId,
    /// The piece's ties to placed nodes, each with the cell of its own end.
    anchors: Vec<(&'a Tie, Cell)>,
}

impl Ground for Surroundings<'_, '_> {
    type Cover = ();
    type Joint = ();

    fn admits(&self, cell: Cell, (): (), _: Docking<()>) -> bool {
        self.plot.is_free(self.member, cell)
    }

    fn cost(&self, Docking { offset, .. }: Docking<()>) -> i64 {
        self.anchors.iter().map(|(tie, own)| i64::from(self.plot.cost(tie, *own + offset, self.pitch))).sum()
    }
}

/// Gives a cell to every node of the pieces. With `islands` off, only to those that exits join to a placed node.
pub(crate) fn dock(plot: &mut Plot, pieces: Vec<Piece>, pitch: i32, islands: bool) {
    let mut piece_of = vec![usize::MAX; plot.world.len()];
    for (index, piece) in pieces.iter().enumerate() {
        piece.cells.iter().for_each(|(id, _)| piece_of[id.index()] = index);
    }
    let mut largest_first = Vec::from_iter(0..pieces.len());
    largest_first.sort_by_key(|index| Reverse(pieces[*index].cells.len()));
    let placed: Vec<NodeId> =
        plot.world.nodes().map(|(id, _)| id).filter(|id| plot.cell(*id).is_some()).collect();
    let pieces = pieces.into_iter().map(Some).collect();
    let (queue, vacancies) = Default::default();
    let mut dock = Dock { plot, pieces, piece_of, pitch, grain: 1, queue, met: 0, vacancies };
    placed.into_iter().for_each(|id| dock.meet(id));
    dock.spread();
    if !islands {
        return;
    }

    let mainland = dock.plot.extent();
    dock.grain = pitch;
    let mut islands = Vec::new();
    for index in largest_first {
        if let Some(piece) = dock.pieces[index].take() {
            dock.plot.clear_ground();
            dock.vacancies = Vacancies::default();
            let mut island = dock.set_down(&piece, Cell::default());
            island.extend(dock.spread());
            islands.push(island);
        }
    }
    shelve(plot, mainland, islands, pitch);
}

impl Dock<'_, '_> {
    fn meet(&mut self, id: NodeId) {
        for tie in self.plot.ties.from(id).iter().filter(|tie| self.plot.cell(tie.to).is_none()) {
            self.met += 1;
            self.queue.push(Reverse((tie.kind, self.met, self.piece_of[tie.to.index()])));
        }
    }

    /// Docks all that the queue leads to, and returns those nodes.
    fn spread(&mut self) -> Vec<NodeId> {
        let mut docked = Vec::new();
        while let Some(Reverse((.., index))) = self.queue.pop() {
            if let Some(piece) = self.pieces.get_mut(index).and_then(Option::take) {
                let offset = self.docking(&piece);
                docked.extend(self.set_down(&piece, offset));
            }
        }
        docked
    }

    /// The offset at which a piece covers nothing, and its exits to placed nodes cost least.
    fn docking(&mut self, piece: &Piece) -> Cell {
        let (plot, pitch, member) = (&*self.plot, self.pitch, piece.cells[0].0);
        let cells = piece.cells.iter().map(|&(id, cell)| (id, scaled(cell, pitch)));
        let ties = cells.clone().flat_map(|(id, cell)| plot.ties.from(id).iter().map(move |tie| (tie, cell)));
        let anchors = Vec::from_iter(ties.filter(|(tie, _)| plot.cell(tie.to).is_some()));
        let Some(&(tie, own)) = anchors.iter().min_by_key(|(tie, _)| tie.kind) else {
            return Cell::default();
        };
        let ideal = plot.cell(tie.to).unwrap_or_default() - scaled(tie.step, pitch) - own;

        let lines = piece.strokes.iter().flat_map(|[a, b]| between(scaled(*a, pitch), scaled(*b, pitch)));
        let mut footprint = Footprint::new(cells.map(|(_, cell)| cell).chain(lines).map(|cell| (cell, ())));
        let ground = Surroundings { plot, pitch, member, anchors };
        let in_line = (0..LONGEST_STRETCH).map(|length| ideal - scaled(tie.step, length * self.grain));
        let in_line = footprint.dock(&ground, in_line.map(Docking::at), COMPARED / 20);
        let nearby = in_line.is_none_or(|(cost, _)| cost > 0).then(|| {
            let search = Search::new(footprint.extent.centre() + ideal, Rect::sized(None));
            let search = Search { stride: self.grain, level: plot.levels[member.index()], ..search };
            footprint.dock_near(&ground, &mut self.vacancies, search, COMPARED)
        });
        let best = in_line.into_iter().chain(nearby.flatten()).min_by_key(|(cost, _)| *cost);
        best.map_or(ideal, |(_, docking)| docking.offset)
    }

    fn set_down(&mut self, piece: &Piece, offset: Cell) -> Vec<NodeId> {
        let ties = self.plot.ties;
        let cells =
            Vec::from_iter(piece.cells.iter().map(|&(id, cell)| (id, scaled(cell, self.pitch) + offset)));
        cells.iter().for_each(|&(id, cell)| self.plot.put(id, cell));
        for &(id, cell) in &cells {
            for tie in ties.from(id).iter().filter(|tie| tie.kind.is_straight()) {
                if let Some(end) = self.plot.cell(tie.to).filter(|_| self.plot.is_straight(tie, cell)) {
                    self.plot.paint([id, tie.to], [cell, end]);
                }
            }
            self.meet(id);
        }
        cells.into_iter().map(|(id, _)| id).collect()
    }
}

/// Sets the islands out in rows, under the mainland if there is one.
fn shelve(plot: &mut Plot, mainland: Option<Rect>, mut islands: Vec<Vec<NodeId>>, pitch: i32) {
    islands.sort_by_key(|island| Reverse(island.len()));
    let spaced = |island: &Vec<NodeId>| {
        let extent = Rect::enclosing(island.iter().filter_map(|id| plot.cell(*id))).unwrap_or_default();
        (extent, if extent.min == extent.max { pitch } else { 2 * pitch })
    };
    let extents = Vec::from_iter(islands.iter().map(spaced));
    let bounds = Rect::sized(plot.world.rules().size);
    let mut shelves = Shelves::below(mainland, 2 * pitch, bounds, extents.iter().copied());
    for (island, (extent, margin)) in islands.into_iter().zip(extents) {
        let offset = shelves.put(extent, margin);
        island.into_iter().for_each(|id| plot.put(id, plot.cell(id).unwrap_or_default() + offset));
    }
}
