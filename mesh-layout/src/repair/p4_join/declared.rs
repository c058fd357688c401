//! Setting the pieces down, each beside a node that it has an exit with, and the rest in rows below.

use std::{cmp::Reverse, collections::BinaryHeap};

use mesh_core::{Cell, NodeId};

use crate::{
    grid::{Rect, between, scaled, spiral},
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
    let mut dock = Dock { plot, pieces, piece_of, pitch, grain: 1, queue: Queue::new(), met: 0 };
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
                docked.extend(self.set_down(&piece, self.docking(&piece)));
            }
        }
        docked
    }

    /// The offset at which a piece covers nothing, and its exits to placed nodes cost least.
    fn docking(&self, piece: &Piece) -> Cell {
        let (plot, pitch, any) = (&*self.plot, self.pitch, piece.cells[0].0);
        let cells = piece.cells.iter().map(|&(id, cell)| (id, scaled(cell, pitch)));
        let anchors: Vec<(&Tie, Cell, Cell)> = (cells.clone())
            .flat_map(|(id, cell)| {
                plot.ties.from(id).iter().filter_map(move |tie| Some((tie, cell, plot.cell(tie.to)?)))
            })
            .collect();
        let Some(&(tie, own, other)) = anchors.iter().min_by_key(|(tie, ..)| tie.kind) else {
            return Cell::default();
        };
        let ideal = other - scaled(tie.step, pitch) - own;

        let mut footprint = Vec::from_iter(cells.map(|(_, cell)| cell));
        footprint
            .extend(piece.strokes.iter().flat_map(|[a, b]| between(scaled(*a, pitch), scaled(*b, pitch))));
        // The cell that failed last is likely to fail again one step on, so it is asked first.
        let mut fits = |offset: &Cell| {
            let taken = footprint.iter().position(|cell| !plot.is_free(any, *cell + *offset));
            taken.inspect(|index| footprint.swap(0, *index)).is_none()
        };
        let in_line = (0..LONGEST_STRETCH).map(|length| ideal - scaled(tie.step, length * self.grain));
        let mut offsets: Vec<Cell> = in_line.filter(&mut fits).take(COMPARED / 20).collect();
        let cost = |offset: &Cell| -> u64 {
            anchors.iter().map(|(tie, own, _)| u64::from(plot.cost(tie, *own + *offset, pitch))).sum()
        };
        if offsets.first().is_none_or(|first| cost(first) > 0) {
            let around = spiral(Cell::default()).map(|step| ideal + scaled(step, self.grain));
            offsets.extend(around.filter(&mut fits).take(COMPARED));
        }
        offsets.into_iter().min_by_key(cost).unwrap_or(ideal)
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
    let extent = |island: &Vec<NodeId>| {
        let cells = island.iter().filter_map(|id| plot.cell(*id));
        cells
            .map(|cell| Rect::around(cell, 0))
            .reduce(Rect::union)
            .unwrap_or(Rect::around(Cell::default(), 0))
    };
    let extents: Vec<Rect> = islands.iter().map(extent).collect();
    let spaced = |extent: &Rect| {
        let space = if extent.min == extent.max { pitch } else { 2 * pitch };
        extent.max - extent.min + Cell::new(space, space)
    };
    let area: f64 = extents.iter().map(spaced).map(|size| f64::from(size.r) * f64::from(size.c)).sum();
    let widest = extents.iter().chain(&mainland).map(|extent| spaced(extent).c).max().unwrap_or_default();
    let width = widest.max((1.2 * area.sqrt()) as i32);
    let width = plot.world.rules().size.map_or(width, |size| width.min(size as i32));

    let start = mainland.map_or(Cell::default(), |land| Cell::new(land.max.r + 2 * pitch, land.min.c));
    let (mut corner, mut next_row) = (start, start.r);
    for (island, extent) in islands.into_iter().zip(extents) {
        if corner.c > start.c && corner.c - start.c + spaced(&extent).c > width {
            corner = Cell::new(next_row, start.c);
        }
        for id in island {
            plot.put(id, plot.cell(id).unwrap_or_default() - extent.min + corner);
        }
        next_row = next_row.max(corner.r + spaced(&extent).r);
        corner.c += spaced(&extent).c;
    }
}
