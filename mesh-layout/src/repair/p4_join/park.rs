//! Finding empty ground for a part that no link has to reach.

use std::ops::Range;

use mesh_core::{Axis, Cell};
use rustc_hash::FxHashMap;

use super::{Assembly, Piece};
use crate::{
    graph::{Graph, Kind, NodeIndex},
    grid::{Rect, spiral},
};

/// How many bins out from a cell the search for room, or for a host, goes.
const RINGS: i32 = 20;

/// The ground in square bins of `maxGap + 1` cells, so that nodes with a bin between them are out of sight.
#[derive(Debug, Default)]
pub(super) struct Bins {
    /// A node in each bin that has any, a host if possible.
    taken: FxHashMap<Cell, NodeIndex>,
    /// How many slots of the board `taken` knows of.
    known: usize,
    /// Where the next part goes in the rows below the map, and the columns that those rows span.
    shelf: Option<(Cell, Range<i32>)>,
}

/// Offsets in growing squares around the origin.
fn nearby() -> impl Iterator<Item = Cell> {
    spiral(Cell::default()).take((2 * RINGS as usize + 1).pow(2))
}

impl Assembly<'_> {
    /// Adds a part on empty ground, near a cell if there is room there, and otherwise below the map.
    pub(super) fn park(&mut self, mut piece: Piece, near: Option<Cell>) -> Range<usize> {
        if let (Some(own), Some(map)) = (piece.graph.extent(), self.extent) {
            let mut bounds = self.job.constraints.bounds;
            // A game that has kept its coordinates positive may depend on that.
            let positive = piece.graph.len() < self.board.len()
                && self.job.world.nodes().next().is_some_and(|(_, node)| node.cell().is_some());
            for axis in Axis::ALL.into_iter().filter(|axis| positive && map.min[*axis] >= 0) {
                bounds.min[axis] = 0;
            }
            let inside = |offset: &Cell| bounds.covers(own.shifted(*offset));
            let offset = near.and_then(|near| self.vacancy(own, near, inside));
            let offset = offset.or_else(|| Some(self.shelve(own, map)).filter(inside));
            piece.graph.translate(offset.unwrap_or_else(|| self.squeeze(&piece.graph, own)));
        }
        self.add(&piece)
    }

    pub(super) fn nearest_host(&mut self, cell: Cell) -> Option<NodeIndex> {
        self.fill_bins();
        let found = nearby().filter_map(|offset| self.bins.taken.get(&(self.bin(cell) + offset)).copied());
        found
            .filter(|vertex| self.is_host(*vertex))
            .take(4)
            .min_by_key(|vertex| self.board[*vertex].cell.manhattan(cell))
    }

    fn bin(&self, cell: Cell) -> Cell {
        Cell::from_fn(|axis| cell[axis].div_euclid(self.job.constraints.gap + 1))
    }

    fn fill_bins(&mut self) {
        for vertex in (self.bins.known..self.board.len())
            .map(NodeIndex::new)
            .filter(|vertex| self.board[*vertex].kind != Kind::Spare)
        {
            let (bin, host) = (self.bin(self.board[vertex].cell), self.is_host(vertex));
            self.bins
                .taken
                .entry(bin)
                .and_modify(|old| *old = if host { vertex } else { *old })
                .or_insert(vertex);
        }
        self.bins.known = self.board.len();
    }

    /// The offset that takes `own` to the empty ground nearest to `near`.
    fn vacancy(&mut self, own: Rect, near: Cell, allowed: impl Fn(&Cell) -> bool) -> Option<Cell> {
        self.fill_bins();
        let size = self.job.constraints.gap + 1;
        let offsets = nearby().map(|step| near - own.centre() + Cell::from_fn(|axis| step[axis] * size));
        offsets.filter(allowed).find(|offset| {
            let ground = own.shifted(*offset).grown(size);
            let (first, last) = (self.bin(ground.min), self.bin(ground.max));
            (first.r..=last.r)
                .all(|r| (first.c..=last.c).all(|c| !self.bins.taken.contains_key(&Cell::new(r, c))))
        })
    }

    /// The offset that takes `own` to the next free stretch of the rows below the map.
    fn shelve(&mut self, own: Rect, map: Rect) -> Cell {
        let margin = 2 * self.job.constraints.gap;
        let width = (map.max.c - map.min.c).max(self.job.world.len().isqrt() as i32 * margin);
        let below = Cell::new(map.max.r + margin, map.min.c);
        let (mut corner, mut columns) = self.bins.shelf.take().unwrap_or((below, below.c..below.c + width));
        let end = |corner: Cell| corner.c + own.max.c - own.min.c;
        if end(corner) > columns.end
            || self
                .vacancy(own, corner - own.min + own.centre(), |offset| *offset == corner - own.min)
                .is_none()
        {
            (corner, columns) = (below, below.c..columns.end);
        }
        self.bins.shelf = Some((Cell::new(corner.r, end(corner) + margin), columns));
        corner - own.min
    }

    /// On a full map, the offset within bounds that clashes least.
    fn squeeze(&self, part: &Graph, own: Rect) -> Cell {
        let bounds = self.job.constraints.bounds;
        let mut rng = fastrand::Rng::with_seed(self.job.seed(self.board.len() as u64));
        let mut any = |axis| rng.i32(bounds.min[axis] - own.min[axis]..=bounds.max[axis] - own.max[axis]);
        let clashes = |offset: &Cell| -> i64 {
            part.vertices()
                .map(|vertex| {
                    self.board.occupancy().clashes(part[vertex].cell + *offset, part[vertex].linked).0
                })
                .sum()
        };
        (0..200).map(|_| Cell::from_fn(&mut any)).min_by_key(clashes).unwrap_or_default()
    }
}
