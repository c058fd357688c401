//! One level as the router sees it, and the search for one line on it.
//!
//! Only the rows and columns at and next to nodes and corners count, so empty land costs nothing to cross.

use std::{cmp::Reverse, collections::BinaryHeap};

use mesh_core::{Axis, Cell, NodeId, Side, limits::MAX_COORDINATE};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::between;

/// Costs.
const STEP: u32 = 2;
const TURN: u32 = 5;
const CROSSING: u32 = 4;
const SHARING: u32 = 16;
/// A goal that cannot reach this many cells is walled in.
const POCKET: usize = 3_000;
/// After this many states a search stops looking for the best line, and heads for the goal.
const THOROUGH: usize = 6_000;

/// What runs through a cell along one axis.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Traffic {
    /// One-way lines into this node, which may merge.
    Into(NodeId),
    Other,
}

/// One line to find.
pub(crate) struct RouteRequest {
    pub from: Cell,
    pub side: Side,
    pub to: Cell,
    /// The side by which it must enter.
    pub arrival: Option<Side>,
    pub traffic: Traffic,
}

pub(crate) struct Lanes {
    /// The rows and the columns that count. All other cells in here are positions in these lists.
    lines: [Vec<i32>; 2],
    nodes: FxHashSet<Cell>,
    traffic: FxHashMap<Cell, [Option<Traffic>; 2]>,
}

impl Lanes {
    pub fn new(nodes: &[Cell], corners: &[Cell]) -> Self {
        let lines = Axis::ALL.map(|axis| {
            let around = nodes.iter().chain(corners).flat_map(|cell| cell[axis] - 2..=cell[axis] + 2);
            let mut lines = Vec::from_iter(around.filter(|line| line.abs() <= MAX_COORDINATE));
            lines.sort_unstable();
            lines.dedup();
            lines
        });
        let mut lanes = Self { lines, nodes: FxHashSet::default(), traffic: FxHashMap::default() };
        lanes.nodes = nodes.iter().map(|cell| lanes.position(*cell)).collect();
        lanes
    }

    fn position(&self, cell: Cell) -> Cell {
        Cell::from_fn(|axis| self.lines[axis as usize].partition_point(|line| *line < cell[axis]) as i32)
    }

    fn is_open(&self, at: Cell) -> bool {
        let inside = |axis: Axis| (0..self.lines[axis as usize].len() as i32).contains(&at[axis]);
        Axis::ALL.into_iter().all(inside) && !self.nodes.contains(&at)
    }

    /// Notes a line, given by its ends and corners.
    pub fn lay(&mut self, course: &[Cell], traffic: Traffic) {
        for leg in course.windows(2) {
            let (from, to) = (self.position(leg[0]), self.position(leg[1]));
            let axis = if from.r == to.r { Axis::Col } else { Axis::Row };
            for at in between(from, to).chain([from, to].into_iter().filter(|at| !self.nodes.contains(at))) {
                let held = &mut self.traffic.entry(at).or_default()[axis as usize];
                *held = Some(if held.is_none_or(|held| held == traffic) { traffic } else { Traffic::Other });
            }
        }
    }

    /// What it costs to pass through a cell, entering and leaving with these headings.
    fn toll(&self, at: Cell, [entering, leaving]: [Side; 2], own: Traffic) -> u32 {
        let turn = if entering == leaving { 0 } else { TURN };
        let Some(traffic) = self.traffic.get(&at) else { return turn };
        let toll = |axis: Axis| match traffic[axis as usize] {
            None => 0,
            Some(other) if other == own && own != Traffic::Other => 0,
            Some(_) if axis == entering.axis() || axis == leaving.axis() => SHARING,
            Some(_) => CROSSING,
        };
        turn + toll(Axis::Row) + toll(Axis::Col)
    }

    /// The corners of a short line with few turns, which keeps off other lines where it can.
    pub fn find(&self, request: &RouteRequest) -> Option<Vec<Cell>> {
        let (start, goal) = (self.position(request.from), self.position(request.to));
        let first = (start + request.side.offset(1), request.side);
        let mut came = FxHashMap::default();
        let mut queue = BinaryHeap::from([Reverse((0, 0, first, first))]);
        let mut haste = 1;
        while let Some(Reverse((_, cost, state, previous))) = queue.pop() {
            let (at, heading) = state;
            let arrives = at == goal && request.arrival.is_none_or(|side| side == heading.opposite());
            if came.contains_key(&state) || !(arrives || self.is_open(at)) {
                continue;
            }
            came.insert(state, previous);
            if arrives {
                return Some(self.corners(&came, state));
            } else if came.len() == THOROUGH {
                self.has_outlet(goal, request.arrival, first.0).then_some(())?;
                haste = 3;
                let hasten = |Reverse((_, cost, state, previous)): Reverse<(u32, u32, (Cell, Side), _)>| {
                    Reverse((cost + haste * STEP * state.0.manhattan(goal), cost, state, previous))
                };
                queue = queue.into_iter().map(hasten).collect();
            }
            for onward in [0, 1, 3].map(|turns| heading.turned(turns)) {
                let next = at + onward.offset(1);
                let cost = cost + STEP + self.toll(at, [heading, onward], request.traffic);
                queue.push(Reverse((
                    cost + haste * STEP * next.manhattan(goal),
                    cost,
                    (next, onward),
                    state,
                )));
            }
        }
        None
    }

    /// Whether a walk from the goal comes to `start`, or gets far enough to be no pocket.
    fn has_outlet(&self, goal: Cell, arrival: Option<Side>, start: Cell) -> bool {
        let doors = Side::ALL.into_iter().filter(|side| arrival.is_none_or(|arrival| arrival == *side));
        let (mut todo, mut seen) =
            (Vec::from_iter(doors.map(|side| goal + side.offset(1))), FxHashSet::default());
        while let Some(at) = todo.pop().filter(|_| seen.len() < POCKET) {
            if self.is_open(at) && seen.insert(at) {
                todo.extend(Side::ALL.map(|side| at + side.offset(1)));
            }
        }
        seen.len() == POCKET || seen.contains(&start)
    }

    fn corners(&self, came: &FxHashMap<(Cell, Side), (Cell, Side)>, mut state: (Cell, Side)) -> Vec<Cell> {
        let mut corners = Vec::new();
        while let Some(&previous) = came.get(&state).filter(|previous| **previous != state) {
            if previous.1 != state.1 {
                corners.push(Cell::from_fn(|axis| self.lines[axis as usize][previous.0[axis] as usize]));
            }
            state = previous;
        }
        corners.reverse();
        corners
    }
}
