//! The search for the course of one line: pattern routing, which is quick, and A*, which finds any course.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, hash_map::Entry},
};

use mesh_core::{Cell, Side};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    grid::{Rect, between},
    repair::{
        p1_contract::sides::fewest_bends,
        p5_route::lanes::{BEND, Lanes},
    },
};

/// The most bends in a pattern. With an empty row or column beside both ends, that is enough for any line.
const MOST_BENDS: i32 = 4;
/// Once a pattern is found, others are tried until this many cells have been looked at.
const PATIENCE: u64 = 400;
/// An end that cannot reach this many cells is walled in.
const POCKET: usize = 2_000;

/// One line to find.
#[derive(Clone, Copy)]
pub(crate) struct RouteRequest {
    pub from: Cell,
    pub side: Side,
    pub to: Cell,
    /// The side by which it must enter.
    pub arrival: Option<Side>,
    /// Lines of one bundle may merge.
    pub bundle: u32,
}

impl RouteRequest {
    /// What the line costs on an empty grid, at least.
    #[inline]
    pub fn least_cost(&self) -> i32 {
        self.least_from(self.from, self.side)
    }

    #[inline]
    fn least_from(&self, at: Cell, heading: Side) -> i32 {
        BEND * fewest_bends(heading, self.to - at, self.arrival)
            + 1
            + (at + heading.offset(1)).manhattan(self.to) as i32
    }

    fn may_end(&self, heading: Side) -> bool {
        self.arrival.is_none_or(|side| side == heading.opposite())
    }
}

/// A search for a course that costs less than `limit`. Each one found lowers the limit.
pub(crate) struct CourseSearch<'a> {
    lanes: &'a Lanes,
    /// Where corners may lie. No node stands on its border.
    area: Rect,
    request: RouteRequest,
    limit: i32,
    /// The ends and corners of the best course so far, or nothing.
    pub best: Vec<Cell>,
    /// The cells looked at.
    pub steps: u64,
}

impl<'a> CourseSearch<'a> {
    pub fn new(lanes: &'a Lanes, area: Rect, request: RouteRequest, limit: i32) -> Self {
        Self { lanes, area, request, limit, best: Vec::new(), steps: 0 }
    }

    /// Tries the courses that turn only near the start of a leg or near the goal's row or column, those with the
    /// fewest bends first.
    pub fn try_patterns(&mut self) {
        let RouteRequest { from, side, to, arrival, .. } = self.request;
        let mut corners = [from; MOST_BENDS as usize + 1];
        for bends in fewest_bends(side, to - from, arrival)..=MOST_BENDS {
            if BEND * bends + (from.manhattan(to) as i32) < self.limit {
                self.extend(&mut corners, (0, bends), side, 0);
            }
        }
    }

    /// Branch and bound over the lengths of the leg that starts at `corners[leg]`, with `bends` more to come.
    fn extend(&mut self, corners: &mut [Cell], (leg, bends): (usize, i32), heading: Side, mut cost: i32) {
        let (request, mut at) = (self.request, corners[leg]);
        let ahead = heading.along(request.to - at);
        for length in 1..=(ahead + 1).max(3) {
            (at, cost, self.steps) = (at + heading.offset(1), cost + 1, self.steps + 1);
            let is_tired = self.steps > PATIENCE && !self.best.is_empty();
            if is_tired || cost + BEND * bends + at.manhattan(request.to) as i32 >= self.limit {
                return;
            } else if at == request.to && request.may_end(heading) {
                self.best.clear();
                self.best.extend(corners[..=leg].iter().chain([&at]));
                self.limit = cost;
            }
            let slot = self.lanes.get(at);
            if slot.nodes.count > 0 || !self.area.contains(at) {
                return;
            } else if bends > 0 && (length <= 3 || length >= ahead - 1) {
                let near = if heading.turned(1).along(request.to - at) > 0 { 1 } else { 3 };
                for onward in [near, 4 - near].map(|turns| heading.turned(turns)) {
                    if fewest_bends(onward, request.to - at, request.arrival) < bends {
                        corners[leg + 1] = at;
                        let cost = cost + slot.toll([heading, onward], request.bundle);
                        self.extend(corners, (leg + 1, bends - 1), onward, cost);
                    }
                }
            }
            cost += slot.toll([heading; 2], request.bundle);
        }
    }

    /// Tries the courses that go round by the border. If each end faces an empty row or column, they or the
    /// patterns succeed.
    pub fn try_border(&mut self) {
        let RouteRequest { from, side, to, arrival, .. } = self.request;
        let axis = side.axis().other();
        for last in
            [side, side.opposite()].into_iter().filter(|last| arrival.is_none_or(|side| side == *last))
        {
            let doors = [from + side.offset(1), to + last.offset(1)];
            let [mut first, mut second] = doors;
            (first[axis], second[axis]) = (self.area.min[axis], self.area.min[axis]);
            let course = [from, doors[0], first, second, doors[1], to];
            let cells = course.windows(2).flat_map(|leg| between(leg[0], leg[1])).chain(doors);
            let mut cells = cells.inspect(|_| self.steps += 1);
            if first != second
                && [from, to].iter().all(|end| self.area.grown(-1).contains(*end))
                && cells.all(|cell| self.lanes.get(cell).nodes.count == 0)
            {
                self.best = course.to_vec();
            }
        }
    }

    /// A* over cells and headings, for at most `budget` states. A `weight` above 1 makes it weighted A*, which
    /// finds a course sooner and may miss the cheapest.
    pub fn try_all(&mut self, budget: u64, weight: i32) {
        let request = self.request;
        let first = (request.from, request.side);
        // A state is a cell and the heading by which the line leaves it. Of equals, the one furthest on goes first.
        let mut came = FxHashMap::default();
        let mut queue = BinaryHeap::from([(Reverse(0), 0, first, first)]);
        while let Some((_, cost, state, previous)) = queue.pop().filter(|_| (came.len() as u64) < budget) {
            let Entry::Vacant(entry) = came.entry(state) else { continue };
            entry.insert(previous);
            let (at, heading) = (state.0 + state.1.offset(1), state.1);
            if at == request.to && request.may_end(heading) {
                let states =
                    std::iter::successors(Some(state), |state| (*state != first).then(|| came[state]));
                let turns = states.filter(|state| *state == first || came[state].1 != state.1);
                self.best = [at].into_iter().chain(turns.map(|state| state.0)).collect();
                self.best.reverse();
                self.limit = cost + 1;
                break;
            }
            let slot = self.lanes.get(at);
            if slot.nodes.count == 0 && self.area.contains(at) {
                for onward in [0, 1, 3].map(|turns| heading.turned(turns)) {
                    let cost = cost + 1 + slot.toll([heading, onward], request.bundle);
                    let rest = request.least_from(at, onward);
                    if cost + rest < self.limit {
                        queue.push((Reverse(cost + weight * rest), cost, (at, onward), state));
                    }
                }
            }
        }
        // A state takes about as long as ten cells of a pattern.
        self.steps += 10 * came.len() as u64;
    }

    /// Whether a flood fill from the goal ends without having come to the start.
    pub fn is_goal_walled_in(&mut self) -> bool {
        let RouteRequest { from, side, to, .. } = self.request;
        let doors = Side::ALL.into_iter().filter(|door| self.request.may_end(door.opposite()));
        let mut todo = Vec::from_iter(doors.map(|door| to + door.offset(1)));
        let mut seen = FxHashSet::default();
        while let Some(at) = todo.pop() {
            self.steps += 1;
            if at == from + side.offset(1) || seen.len() == POCKET || !self.area.contains(at) {
                return false;
            } else if self.lanes.get(at).nodes.count == 0 && seen.insert(at) {
                todo.extend(Side::ALL.map(|side| at + side.offset(1)));
            }
        }
        true
    }
}
