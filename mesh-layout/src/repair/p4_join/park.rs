//! Finding empty ground for a part that no link has to reach.

use std::ops::Range;

use mesh_core::{Axis, Cell};
use rustc_hash::FxHashMap;

use super::{Assembly, Piece};
use crate::{
    graph::{Graph, Kind, Spot},
    grid::{Rect, spiral},
};

/// How many lots out from a cell the search for room, or for a host, goes.
const RINGS: i32 = 20;

/// The ground in square lots of `maxGap + 1` cells, so that nodes with a lot between them are out of sight.
#[derive(Debug, Default)]
pub(super) struct Lots {
    /// A node in each lot that has any, a host if possible.
    taken: FxHashMap<Cell, Spot>,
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
            let mut bounds = self.job.terms.bounds;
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

    pub(super) fn nearest_host(&mut self, cell: Cell) -> Option<Spot> {
        self.survey_lots();
        let found = nearby().filter_map(|offset| self.lots.taken.get(&(self.lot(cell) + offset)).copied());
        found
            .filter(|spot| self.is_host(*spot))
            .take(4)
            .min_by_key(|spot| self.board[*spot].cell.manhattan(cell))
    }

    fn lot(&self, cell: Cell) -> Cell {
        Cell::from_fn(|axis| cell[axis].div_euclid(self.job.terms.gap + 1))
    }

    fn survey_lots(&mut self) {
        for spot in (self.lots.known..self.board.len())
            .map(Spot::new)
            .filter(|spot| self.board[*spot].kind != Kind::Spare)
        {
            let (lot, host) = (self.lot(self.board[spot].cell), self.is_host(spot));
            self.lots
                .taken
                .entry(lot)
                .and_modify(|old| *old = if host { spot } else { *old })
                .or_insert(spot);
        }
        self.lots.known = self.board.len();
    }

    /// The offset that takes `own` to the empty ground nearest to `near`.
    fn vacancy(&mut self, own: Rect, near: Cell, allowed: impl Fn(&Cell) -> bool) -> Option<Cell> {
        self.survey_lots();
        let size = self.job.terms.gap + 1;
        let offsets = nearby().map(|step| near - own.centre() + Cell::from_fn(|axis| step[axis] * size));
        offsets.filter(allowed).find(|offset| {
            let ground = own.shifted(*offset).grown(size);
            let (first, last) = (self.lot(ground.min), self.lot(ground.max));
            (first.r..=last.r)
                .all(|r| (first.c..=last.c).all(|c| !self.lots.taken.contains_key(&Cell::new(r, c))))
        })
    }

    /// The offset that takes `own` to the next free stretch of the rows below the map.
    fn shelve(&mut self, own: Rect, map: Rect) -> Cell {
        let margin = 2 * self.job.terms.gap;
        let width = (map.max.c - map.min.c).max(self.job.world.len().isqrt() as i32 * margin);
        let below = Cell::new(map.max.r + margin, map.min.c);
        let (mut corner, mut columns) = self.lots.shelf.take().unwrap_or((below, below.c..below.c + width));
        let end = |corner: Cell| corner.c + own.max.c - own.min.c;
        if end(corner) > columns.end
            || self
                .vacancy(own, corner - own.min + own.centre(), |offset| *offset == corner - own.min)
                .is_none()
        {
            (corner, columns) = (below, below.c..columns.end);
        }
        self.lots.shelf = Some((Cell::new(corner.r, end(corner) + margin), columns));
        corner - own.min
    }

    /// On a full map, the offset within bounds that clashes least.
    fn squeeze(&self, part: &Graph, own: Rect) -> Cell {
        let bounds = self.job.terms.bounds;
        let mut rng = fastrand::Rng::with_seed(self.job.seed(self.board.len() as u64));
        let mut any = |axis| rng.i32(bounds.min[axis] - own.min[axis]..=bounds.max[axis] - own.max[axis]);
        let clashes = |offset: &Cell| -> i64 {
            part.spots()
                .map(|spot| self.board.sight().clashes(part[spot].cell + *offset, part[spot].linked).0)
                .sum()
        };
        (0..200).map(|_| Cell::from_fn(&mut any)).min_by_key(clashes).unwrap_or_default()
    }
}
