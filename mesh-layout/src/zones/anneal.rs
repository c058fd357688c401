//! A straight-line drawing of a connected graph on a grid, by threshold accepting: a move is taken unless it costs
//! more than a random allowance, which shrinks to nothing. All of it is in integers, so it repeats on any machine.

use fastrand::Rng;
use mesh_core::Cell;
use rustc_hash::FxHashMap;

use crate::{
    grid::{Rect, Search, Vacancies},
    random::Draw,
};

/// What an edge costs besides its length, of which one cell is 10.
const AGAINST_BEARING: i64 = 12;
const CROSSING: i64 = 22;
const OVER_NODE: i64 = 45;

/// The moves for each node while only lengths and bearings count, and the first allowance.
const ROUGH: (u64, i64) = (1_500, 90);
/// The same once crossings count too.
const FINE: (u64, i64) = (400, 40);
/// Each stage ends at this much work, so that thousands of zones take no longer than hundreds.
const MOST_MOVES: u64 = 1_000_000;
const MOST_COMPARISONS: u64 = 40_000_000;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: usize,
    /// The way in which its far end should lie, if any.
    pub bearing: Cell,
}

struct Drawing<'a> {
    edges: &'a [Vec<Edge>],
    pairs: Vec<[usize; 2]>,
    cells: Vec<Cell>,
    occupants: FxHashMap<Cell, usize>,
}

/// A cell for each node. Each but the first has an edge to an earlier one.
pub(super) fn arrange(edges: &[Vec<Edge>]) -> Vec<Cell> {
    let ends = edges.iter().enumerate().flat_map(|(from, own)| own.iter().map(move |edge| [from, edge.to]));
    let pairs = ends.filter(|[from, to]| from < to).collect();
    let mut drawing = Drawing { edges, pairs, cells: Vec::new(), occupants: FxHashMap::default() };
    drawing.seat();
    let (nodes, pairs, mut rng) = (edges.len() as u64, drawing.pairs.len() as u64, Rng::with_seed(0));
    if pairs > 1 {
        drawing.improve((ROUGH.0 * nodes).min(MOST_MOVES * nodes / pairs), ROUGH.1, false, &mut rng);
        let moves = (FINE.0 * nodes).min(MOST_COMPARISONS * nodes / (2 * pairs * (nodes + pairs)));
        drawing.improve(moves, FINE.1, true, &mut rng);
    }
    drawing.cells
}

impl Drawing<'_> {
    /// Puts each node as near as it can to where an earlier neighbour wants it.
    fn seat(&mut self) {
        let mut vacancies = Vacancies::default();
        for (node, edges) in self.edges.iter().enumerate() {
            let wanted = edges.iter().find(|edge| edge.to < node).map_or(Cell::default(), |edge| {
                self.cells[edge.to] - Cell::from_fn(|axis| edge.bearing[axis].signum())
            });
            let search = Search::new(wanted, Rect::sized(None));
            let cell = vacancies.first(search, |cell| !self.occupants.contains_key(&cell)).unwrap_or(wanted);
            self.cells.push(cell);
            self.occupants.insert(cell, node);
        }
    }

    fn improve(&mut self, moves: u64, allowance: i64, counts_clashes: bool, rng: &mut Rng) {
        for left in (0..moves as i64).rev() {
            let node = rng.index(self.cells.len());
            let near = rng.pick(&self.edges[node]).filter(|_| rng.bool()).map_or(node, |edge| edge.to);
            let reach = rng.i32(1..=2);
            let (from, to) =
                (self.cells[node], self.cells[near] + Cell::from_fn(|_| rng.i32(-reach..=reach)));
            let other = self.occupants.get(&to).copied();
            if other == Some(node) {
                continue;
            }
            let moved = || [node].into_iter().chain(other);
            let lengths = |drawing: &Self| moved().map(|node| drawing.lengths(node)).sum::<i64>();
            let clashes = |drawing: &Self| {
                moved().filter(|_| counts_clashes).map(|node| drawing.clashes(node)).sum::<i64>()
            };
            let most = lengths(self) + clashes(self) + rng.i64(0..=allowance * left / moves as i64);
            self.cells[node] = to;
            other.into_iter().for_each(|other| self.cells[other] = from);
            let spare = most - lengths(self);
            if spare >= 0 && clashes(self) <= spare {
                self.occupants.remove(&from);
                moved().for_each(|node| _ = self.occupants.insert(self.cells[node], node));
            } else {
                self.cells[node] = from;
                other.into_iter().for_each(|other| self.cells[other] = to);
            }
        }
    }

    fn lengths(&self, node: usize) -> i64 {
        let cost = |edge: &Edge| {
            let offset = self.cells[edge.to] - self.cells[node];
            let (squared, along) = (dot(offset, offset), dot(offset, edge.bearing));
            let is_against = edge.bearing != Cell::default() && along <= 0;
            // A square root is exact in IEEE 754, and so the same everywhere.
            ((100 * squared) as f64).sqrt() as i64 + squared / 2 + AGAINST_BEARING * i64::from(is_against)
        };
        self.edges[node].iter().map(cost).sum()
    }

    /// The cost of the edges that pass over a node, and of what its own edges cross or pass over.
    fn clashes(&self, node: usize) -> i64 {
        let (here, line) = (self.cells[node], |ends: &[usize; 2]| ends.map(|end| self.cells[end]));
        let mut over = self.pairs.iter().filter(|ends| passes_over(line(ends), here)).count();
        let mut crossings = 0;
        for own in self.edges[node].iter().map(|edge| [here, self.cells[edge.to]]) {
            crossings += self.pairs.iter().filter(|ends| crosses(own, line(ends))).count();
            if own[0].chebyshev(own[1]) > 1 {
                over += self.cells.iter().filter(|cell| passes_over(own, **cell)).count();
            }
        }
        CROSSING * crossings as i64 + OVER_NODE * over as i64
    }
}

#[inline]
fn dot(a: Cell, b: Cell) -> i64 {
    i64::from(a.r) * i64::from(b.r) + i64::from(a.c) * i64::from(b.c)
}

/// Twice the signed area between a line and a cell.
#[inline]
fn turn([from, to]: [Cell; 2], cell: Cell) -> i64 {
    let along = to - from;
    dot(Cell::new(-along.c, along.r), cell - from)
}

#[inline]
fn crosses(a: [Cell; 2], b: [Cell; 2]) -> bool {
    let parts = |line, [from, to]: [Cell; 2]| turn(line, from).signum() * turn(line, to).signum() < 0;
    parts(a, b) && parts(b, a)
}

/// Whether a line comes within 0.4 cells of a cell between its ends.
#[inline]
fn passes_over(line @ [from, to]: [Cell; 2], cell: Cell) -> bool {
    dot(cell - from, to - cell) > 0 && 6 * turn(line, cell).pow(2) < dot(to - from, to - from)
}
