//! Finding a road for one edge: A* over (cell, heading), in hops of 1 to `maxGap`.
//!
//! A clash has a price and is not forbidden. So a road exists even in a crowd, and its clashes show the
//! search which nodes to push aside.

use std::{cmp::Reverse, collections::BinaryHeap};

use mesh_core::{Axis, Cell, Side};
use rustc_hash::FxHashSet;

use crate::graph::{
    Constraints, Port, Sides,
    board::{Board, Road, Seen, Stage},
};

/// How many of its own earlier junctions a new one is checked against. Older ones are far behind.
const LOOK_BACK: usize = 6;

/// Each junction still to come counts this much extra, which is more than the looks of a hop. So among roads
/// of equal cost the search runs ahead with one, instead of widening over all of them.
const HEURISTIC_WEIGHT: i64 = 24;

/// The junctions past which a road gets no more patience at one obstacle.
const LONG_ROAD: usize = 8;

/// This many hops beyond where it had to hurry, a search keeps the road so far and takes its time again.
const PAST_OBSTACLE: i64 = 4;

/// What a road may cost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    /// The most for its junctions and clashes together.
    pub cost: i64,
    /// The price of one clash.
    pub clash: i64,
    /// The most cells to look at, for each junction that the road needs.
    pub patience: usize,
}

#[derive(Clone, Copy, Debug)]
struct Step {
    cell: Cell,
    /// The heading on which the road comes to this cell.
    heading: Side,
    before: Option<u32>,
    cost: i64,
    looks: i64,
    /// The fewest hops from here to the goal.
    hops_left: i64,
}

/// The two ends of the edge that is being routed.
struct Trip<'a, 't> {
    board: &'a Board<'t>,
    near: Port,
    far: Port,
    goal: Cell,
    arrivals: Sides,
    budget: Budget,
}

/// Finds roads, reusing its memory.
#[derive(Debug, Default)]
pub(crate) struct Router {
    steps: Vec<Step>,
    open: BinaryHeap<Reverse<(i64, u32)>>,
    closed: FxHashSet<(Cell, Side)>,
    seen: Vec<Seen>,
    weight: i64,
    /// Cells looked at so far, for step budgets.
    pub work: u64,
}

impl Router {
    /// The cheapest road for the edge at `near`, if one is within the budget.
    pub fn route(
        &mut self,
        board: &Board,
        near: Port,
        budget: Budget,
        rng: &mut fastrand::Rng,
    ) -> Option<Road> {
        let far = board.far(near)?;
        let [outs, arrivals] = [near, far].map(|end| board[end.vertex()].choices(end.side()));
        let trip = Trip { board, near, far, goal: board[far.vertex()].cell, arrivals, budget };
        let (fewest, ..) = board.constraints.fewest_junctions(outs, board.offset(near, far), arrivals);
        self.weight = HEURISTIC_WEIGHT;
        self.steps.clear();
        self.open.clear();
        self.closed.clear();
        self.closed.shrink_to(128);
        for out in outs.iter() {
            let start = Step {
                cell: board[near.vertex()].cell,
                heading: out,
                before: None,
                cost: 0,
                looks: 0,
                hops_left: 0,
            };
            self.hop(&trip, start, rng);
        }
        // A long road gets as much patience at each obstacle as a short one gets in all.
        let patience = budget.patience * (fewest as usize + 2).min(LONG_ROAD);
        let limit = (3 * budget.patience).saturating_mul(fewest as usize + 2);
        let (mut nearest, mut hurried_at, mut deadline) = (i64::MAX, 0, patience);
        while let Some(Reverse((_, index))) = self.open.pop() {
            let step = self.steps[index as usize];
            if step.cell == trip.goal {
                return Some(self.road(step));
            }
            if !self.closed.insert((step.cell, step.heading)) {
                continue;
            }
            nearest = nearest.min(step.hops_left);
            if self.closed.len() > limit {
                return None;
            } else if self.weight > HEURISTIC_WEIGHT && step.hops_left + PAST_OBSTACLE <= hurried_at {
                self.open.clear();
                (self.weight, deadline) = (HEURISTIC_WEIGHT, self.closed.len() + patience);
            } else if self.closed.len() >= deadline {
                self.hurry();
                (hurried_at, deadline) = (nearest, deadline + patience / 4 + 1);
            }
            self.expand(&trip, index, rng);
        }
        None
    }

    /// Raises the weight of weighted A*. The search ends sooner, and its road may not be the cheapest.
    fn hurry(&mut self) {
        let more = (2 * self.weight + Constraints::JUNCTION / 4).min(100 * Constraints::JUNCTION);
        self.weight += more;
        let mut open = std::mem::take(&mut self.open).into_vec();
        for Reverse((priority, index)) in &mut open {
            *priority += more * self.steps[*index as usize].hops_left;
        }
        self.open = open.into();
    }

    /// Puts a junction on a step's cell, and tries each way out of it.
    fn expand(&mut self, trip: &Trip, index: u32, rng: &mut fastrand::Rng) {
        self.work += 2;
        let step = self.steps[index as usize];
        self.look_around(trip, step);
        let mut goal = sighting(trip, step.cell, trip.goal, trip.board[trip.far.vertex()].tight);
        for onward in [0, 1, 3].map(|turns| step.heading.turned(turns)) {
            let linked = Sides::only(step.heading.opposite()) | Sides::only(onward);
            if let Some(goal) = &mut goal {
                let back = goal.towards.map(Side::opposite);
                goal.faces = back.is_some_and(|back| {
                    trip.board[trip.far.vertex()].tight.has(back) || trip.arrivals.has(back)
                });
            }
            let clashes = self.seen.iter().chain(&goal).filter(|seen| seen.clashes(linked));
            let cost =
                step.cost + clashes.map(|seen| trip.budget.clash + i64::from(seen.clash_weight)).sum::<i64>();
            let looks = step.looks + Board::BEND * i64::from(onward != step.heading);
            if cost <= trip.budget.cost {
                self.hop(trip, Step { heading: onward, before: Some(index), cost, looks, ..step }, rng);
            }
        }
    }

    /// Lists what a junction on this step would see: the board, and the road so far.
    fn look_around(&mut self, trip: &Trip, step: Step) {
        self.seen.clear();
        let ends = [trip.near.vertex(), trip.far.vertex()];
        let end_views = ends.map(|end| {
            sighting(trip, step.cell, trip.board[end].cell, Sides::NONE).and_then(|seen| seen.towards)
        });
        trip.board.occupancy().around(step.cell, |seen| {
            // Only a street that carries on past one of the ends can share a line with this road. Counting
            // every node of any other street, and not just its last, keeps two roads from running as one.
            let faces = seen.faces && end_views.contains(&seen.towards);
            self.seen.extend((!ends.contains(&seen.vertex)).then_some(Seen { faces, ..seen }));
        });
        let mut later = step;
        for _ in 0..LOOK_BACK {
            let earlier = later.before.map(|index| self.steps[index as usize]);
            let (cell, others) = match earlier {
                Some(earlier) => (earlier.cell, Sides::only(earlier.heading.opposite())),
                None => (trip.board[ends[0]].cell, trip.board[ends[0]].tight),
            };
            self.seen.extend(sighting(trip, step.cell, cell, others | Sides::only(later.heading)));
            let Some(earlier) = earlier else { break };
            later = earlier;
        }
    }

    /// Opens the steps that lie one hop from `from.cell` on `from.heading`.
    #[inline]
    fn hop(&mut self, trip: &Trip, from: Step, rng: &mut fastrand::Rng) {
        let (board, constraints) = (trip.board, trip.board.constraints);
        let onward = !Sides::only(from.heading.opposite());
        let to_goal = from.heading.along(trip.goal - from.cell);
        for length in
            (1..constraints.gap + 1).filter(|length| worth_trying(*length, constraints.gap, to_goal))
        {
            let cell = from.cell + from.heading.offset(length);
            let (cost, to_come) = if cell == trip.goal {
                if !trip.arrivals.has(from.heading.opposite()) {
                    break;
                }
                (from.cost, 0)
            } else {
                let (to_come, ..) = constraints.fewest_junctions(onward, trip.goal - cell, trip.arrivals);
                (
                    from.cost + Constraints::JUNCTION + board.sea.map_or(0, |sea| sea.junction_cost(cell)),
                    i64::from(to_come),
                )
            };
            let least = cost + to_come * Constraints::JUNCTION;
            if least <= trip.budget.cost && constraints.bounds.contains(cell) {
                let mut looks = from.looks + rng.i64(0..4) + i64::from(length == 1);
                if board.stage() == Stage::Polish {
                    looks += Board::CROSSING * board.crossings(from.cell, from.heading, length);
                }
                let hops_left = if cell == trip.goal { 0 } else { to_come + 1 };
                self.open.push(Reverse((least + looks + hops_left * self.weight, self.steps.len() as u32)));
                self.steps.push(Step { cell, cost, looks, hops_left, ..from });
            }
        }
    }

    fn road(&self, last: Step) -> Road {
        let mut junctions = Vec::new();
        let mut later = last;
        while let Some(step) = later.before.map(|index| self.steps[index as usize]) {
            junctions.push((step.cell, later.heading));
            later = step;
        }
        junctions.reverse();
        Road { out: later.heading, junctions, arrival: last.heading.opposite() }
    }
}

/// With a wide gap, only short hops, long hops and those that end about level with the goal differ much.
#[inline]
fn worth_trying(length: i32, gap: i32, to_goal: i32) -> bool {
    length <= 4 || gap - length < 4 || (length - to_goal).abs() <= 2
}

/// How a node at `other` with links on these sides appears from `cell`, if it is within reach.
#[inline]
fn sighting(trip: &Trip, cell: Cell, other: Cell, linked: Sides) -> Option<Seen> {
    let offset = other - cell;
    let axis = Axis::ALL.into_iter().find(|axis| offset[axis.other()] == 0)?;
    let side = axis.side(offset[axis]);
    (offset[axis].abs() <= trip.board.constraints.gap).then(|| Seen {
        vertex: trip.near.vertex(),
        towards: (offset[axis] != 0).then_some(side),
        faces: linked.has(side.opposite()),
        clash_weight: 0,
    })
}
