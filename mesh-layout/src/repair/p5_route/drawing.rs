//! One level with its nodes and lines, which can be moved and routed one at a time.
//!
//! Its cells are compressed coordinates: only the rows and columns near a node or a corner count, so empty land
//! costs nothing to cross.

use mesh_core::{Axis, Cell, NodeId, Side, limits::MAX_COORDINATE};

use crate::{
    grid::Rect,
    repair::{
        error::RepairError,
        p5_route::{
            course::{CourseSearch, RouteRequest},
            lanes::Lanes,
        },
        progress::Watch,
    },
};

/// What a line without a course costs.
pub(crate) const STUCK: i32 = 100_000;
/// How many rows and columns count on each side of a node or a corner.
const MARGIN: i32 = 6;
/// The states that A* may always spend on a line for which no pattern fits.
const LEAST_STATES: u64 = 500;
/// The steps that it may spend beyond those: for a level, and for each of its nodes.
const SPARE_STEPS: [u64; 2] = [2_000_000, 2_000];
/// The states that it may spend on bettering one line.
const REROUTE_STATES: u64 = 1_500;

/// The rows and the columns that count. A compressed coordinate is a position in these lists.
pub(crate) struct Compression([Vec<i32>; 2]);

impl Compression {
    pub fn new(cells: &[Cell]) -> Self {
        Self(Axis::ALL.map(|axis| {
            let mut used = Vec::from_iter(cells.iter().map(|cell| cell[axis]));
            used.sort_unstable();
            used.dedup();
            let mut lines: Vec<i32> = Vec::new();
            for line in used {
                let start = line - MARGIN;
                // An even distance stays even, so that the lanes between rooms stay lanes.
                let first = lines.last().map_or(start, |last| (last + 1).max(start - (start - last + 1) % 2));
                lines.extend(first.max(-MAX_COORDINATE)..=(line + MARGIN).min(MAX_COORDINATE));
            }
            lines
        }))
    }

    pub fn compress(&self, cell: Cell) -> Cell {
        Cell::from_fn(|axis| self.0[axis as usize].partition_point(|line| *line < cell[axis]) as i32)
    }

    pub fn expand(&self, cell: Cell) -> Cell {
        Cell::from_fn(|axis| self.0[axis as usize][cell[axis] as usize])
    }

    pub fn area(&self) -> Rect {
        Rect { min: Cell::default(), max: Cell::from_fn(|axis| self.0[axis as usize].len() as i32 - 1) }
    }
}

#[derive(Clone)]
pub(crate) struct Room {
    pub id: NodeId,
    pub cell: Cell,
    /// Where the author put it, if leaving there counts as a move.
    pub home: Option<Cell>,
    /// The wires that start or end here.
    pub wires: Vec<usize>,
    pub stubs: Vec<Side>,
}

/// A line between two rooms.
#[derive(Clone)]
pub(crate) struct Wire {
    pub ends: [usize; 2],
    pub side: Side,
    /// The side of the second room whose link shares this line.
    pub back: Option<Side>,
    /// Its ends and corners. It is empty while the line has no course.
    pub course: Vec<Cell>,
    /// What it cost when it was last laid. Later lines may have changed that.
    pub cost: i32,
    /// Whether its course is ours to choose. Any other is the author's, and stays while it is sound.
    pub is_ours: bool,
}

pub(crate) struct Drawing {
    pub compression: Compression,
    pub rooms: Vec<Room>,
    pub wires: Vec<Wire>,
    pub lanes: Lanes,
    /// The work done so far, in cells looked at.
    pub steps: u64,
}

impl Drawing {
    pub fn new(compression: Compression, mut rooms: Vec<Room>, wires: Vec<Wire>) -> Self {
        for (index, wire) in wires.iter().enumerate() {
            wire.ends.into_iter().for_each(|end| rooms[end].wires.push(index));
        }
        Self { compression, rooms, wires, lanes: Lanes::default(), steps: 0 }
    }

    pub fn snapshot(&self) -> (Vec<Room>, Vec<Wire>) {
        (self.rooms.clone(), self.wires.clone())
    }

    pub fn restore(&mut self, snapshot: (Vec<Room>, Vec<Wire>)) {
        (self.rooms, self.wires) = snapshot;
        self.mark_all();
    }

    /// Fills the lanes, which a level that needs no work can do without.
    pub fn mark_all(&mut self) {
        self.lanes = Lanes::default();
        (0..self.rooms.len()).for_each(|room| _ = self.mark_room(room, 1));
        (0..self.wires.len()).for_each(|wire| _ = self.mark_wire(wire, 1));
    }

    #[inline]
    pub fn request(&self, index: usize) -> RouteRequest {
        let wire = &self.wires[index];
        let [from, to] = wire.ends.map(|end| self.rooms[end].cell);
        // One-way lines into one room may merge. Scattering the numbers keeps their sums apart.
        let bundle = if wire.back.is_none() { wire.ends[1] } else { self.rooms.len() + index } as u32 + 1;
        let bundle = bundle.wrapping_mul(0x9E37_79B9);
        RouteRequest { from, side: wire.side, to, arrival: wire.back, bundle: bundle ^ bundle >> 15 }
    }

    /// Puts a room in the lanes, or takes it out if `times` is -1. Returns what its stubs cost.
    pub fn mark_room(&mut self, index: usize, times: i32) -> i32 {
        let room = &self.rooms[index];
        self.lanes.mark_node(index, room.cell, &room.stubs, times)
    }

    /// Lays a wire along its course, or rips it up if `times` is -1. Returns what it costs.
    pub fn mark_wire(&mut self, index: usize, times: i32) -> i32 {
        let bundle = self.request(index).bundle;
        let wire = &mut self.wires[index];
        self.steps += wire.course.windows(2).map(|leg| u64::from(leg[0].manhattan(leg[1]))).sum::<u64>();
        wire.cost = if wire.course.is_empty() {
            STUCK
        } else {
            self.lanes.mark_line(index, bundle, &wire.course, times)
        };
        wire.cost
    }

    /// A course that costs less than `limit`, or nothing. If no pattern fits, and a limit of [`STUCK`] or more
    /// allows any course, A* looks at up to `states` more than its least.
    pub fn find(&mut self, index: usize, limit: i32, states: u64) -> Vec<Cell> {
        let request = self.request(index);
        let limit = if limit < STUCK { limit } else { i32::MAX };
        let mut search = CourseSearch::new(&self.lanes, self.compression.area(), request, limit);
        if request.from != request.to {
            search.try_patterns();
            if search.best.is_empty() && limit >= STUCK && !search.is_goal_walled_in() {
                search.try_all(LEAST_STATES + states, 2);
                if search.best.is_empty() {
                    search.try_border();
                }
            }
        }
        self.steps += search.steps;
        search.best
    }

    /// Routes the wires that have no course, the two-way and the short ones first.
    pub fn route(&mut self, watch: &Watch) -> Result<(), RepairError> {
        let mut waiting =
            Vec::from_iter((0..self.wires.len()).filter(|wire| self.wires[*wire].course.is_empty()));
        waiting
            .sort_by_cached_key(|wire| (self.wires[*wire].back.is_none(), self.request(*wire).least_cost()));
        let mut spare = SPARE_STEPS[0] + SPARE_STEPS[1] * self.rooms.len() as u64;
        for wire in waiting {
            watch.check()?;
            let before = self.steps;
            self.wires[wire].course = self.find(wire, STUCK, spare / 20);
            spare = spare.saturating_sub(self.steps - before);
            self.mark_wire(wire, 1);
        }
        Ok(())
    }

    /// Rip-up and reroute: gives each of our wires in turn the cheapest course beside all the others, until none
    /// changes or `budget` steps are spent.
    pub fn reroute(&mut self, budget: u64, watch: &Watch) -> Result<(), RepairError> {
        let (end, mut changed) = (self.steps + budget, true);
        let mut ours = Vec::from_iter((0..self.wires.len()).filter(|wire| self.wires[*wire].is_ours));
        ours.retain(|wire| self.wires[*wire].course.len() > 2);
        ours.sort_by_cached_key(|wire| self.request(*wire).least_cost());
        while std::mem::take(&mut changed) {
            for &wire in &ours {
                watch.check()?;
                if self.steps >= end {
                    return Ok(());
                }
                let cost = self.mark_wire(wire, -1);
                let mut search =
                    CourseSearch::new(&self.lanes, self.compression.area(), self.request(wire), cost);
                search.try_all(REROUTE_STATES, 1);
                self.steps += search.steps;
                if !search.best.is_empty() {
                    (self.wires[wire].course, changed) = (search.best, true);
                }
                self.mark_wire(wire, 1);
            }
        }
        Ok(())
    }
}
