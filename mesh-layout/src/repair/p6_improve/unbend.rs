//! Fewer bends and crossings under declared rules, by shifting rooms.
//!
//! Rooms that the author placed move by steepest descent, and only where that saves more than the moves cost. The
//! others are annealed, by threshold accepting.

use fastrand::Rng;
use mesh_core::{Axis, Cell, Side};

use crate::repair::{
    error::RepairError,
    p5_route::{drawing::STUCK, lanes::BEND},
    p6_improve::shift::{Change, Followers, Shift, Shifter},
    progress::Watch,
};

/// The most rooms in one shift of the descent, and of the annealing.
const MOST_IN_DESCENT: usize = 48;
const MOST_IN_ANNEALING: usize = 12;
/// The furthest that the descent pushes rooms along one axis, unless to bring them into line.
const FURTHEST_PUSH: i32 = 3;
/// The most that a shift may add to the cost when the annealing starts.
const FIRST_THRESHOLD: i32 = 3 * BEND / 2;

impl Shifter<'_> {
    /// The rooms that this one has a wire with.
    fn neighbours(&self, room: usize) -> impl Iterator<Item = usize> {
        let ends = self.drawing.rooms[room].wires.iter().map(|wire| self.drawing.wires[*wire].ends);
        ends.map(move |ends| ends[0] + ends[1] - room)
    }

    fn pushes(room: usize) -> impl Iterator<Item = Shift> {
        let offsets = (1..=FURTHEST_PUSH).flat_map(|distance| Side::ALL.map(|side| side.offset(distance)));
        offsets.map(move |by| Shift { room, by, followers: Followers::All })
    }

    /// Makes the shift that saves most in faults, bends and moves, if any does. Of equals, it is the first.
    fn make_best(&mut self, shifts: impl Iterator<Item = Shift>, end: u64) -> bool {
        let mut best: Option<(Shift, Change)> = None;
        self.most = MOST_IN_DESCENT;
        for shift in shifts {
            // The slack lets a shift through that saves bends and lengthens lines.
            let limit = best.map_or(0, |(_, change)| change.cost) + BEND;
            if self.drawing.steps < end
                && let Some(change) = self.apply(shift, limit)
            {
                self.undo();
                if change.price < 0
                    && best.is_none_or(|(_, best)| (change.price, change.cost) < (best.price, best.cost))
                {
                    best = Some((shift, change));
                }
            }
        }
        best.is_some_and(|(shift, change)| self.apply(shift, change.cost + BEND).is_some())
    }

    /// Parts each two rooms that share a cell by pushing one aside, with all that its straight lines take along.
    pub fn part_collisions(&mut self, budget: u64, watch: &Watch) -> Result<(), RepairError> {
        let end = self.drawing.steps + budget;
        for room in (0..self.drawing.rooms.len()).rev() {
            if let Some(other) = self.drawing.lanes.get(self.drawing.rooms[room].cell).nodes.other_than(room)
            {
                watch.check()?;
                self.make_best(Self::pushes(room).chain(Self::pushes(other)), end);
            }
        }
        Ok(())
    }

    /// For each of our wires that bends or is stuck, makes the best shift of one of its ends, while one helps.
    pub fn descend(&mut self, pitch: i32, budget: u64, watch: &Watch) -> Result<(), RepairError> {
        let end = self.drawing.steps + budget;
        let mut todo = Vec::from_iter(0..self.drawing.wires.len());
        todo.sort_by_key(|wire| self.drawing.wires[*wire].cost);
        while let Some(index) = todo.pop().filter(|_| self.drawing.steps < end) {
            let wire = &self.drawing.wires[index];
            let has_home = wire.ends.iter().any(|end| self.drawing.rooms[*end].home.is_some());
            if wire.is_ours && wire.course.len() != 2 && (has_home || wire.cost == STUCK) {
                watch.check()?;
                let shifts = self.shifts_for(index, pitch);
                if self.make_best(shifts.into_iter(), end) {
                    todo.extend(&self.wires);
                }
            }
        }
        Ok(())
    }

    /// The shifts that bring an end of a wire into line with its neighbours, or a room out of its way.
    fn shifts_for(&self, index: usize, pitch: i32) -> Vec<Shift> {
        let (rooms, wire, mut shifts) = (&self.drawing.rooms, &self.drawing.wires[index], Vec::new());
        for room in wire.ends.into_iter().rev() {
            let cell = rooms[room].cell;
            let [rows, columns] = Axis::ALL.map(|axis| {
                let near = self.neighbours(room).take(8).map(|other| rooms[other].cell).chain([cell]);
                let lines = near.flat_map(|near| [0, -1, 1, -pitch, pitch].map(|by| near[axis] + by));
                let mut offsets = Vec::from_iter(
                    lines.chain(rooms[room].home.map(|home| home[axis])).map(|line| line - cell[axis]),
                );
                offsets.sort_unstable_by_key(|offset| (offset.abs(), *offset));
                offsets.dedup();
                offsets
            });
            for by in rows.iter().flat_map(|r| columns.iter().map(|c| Cell::new(*r, *c))) {
                shifts.extend([Followers::None, Followers::Except(index)].map(|followers| Shift {
                    room,
                    by,
                    followers,
                }));
            }
        }
        let [from, to] = wire.ends.map(|end| rooms[end].cell);
        let occupant = |cell: Cell| self.drawing.lanes.get(cell).nodes.only();
        let ahead = (1..wire.side.along(to - from).clamp(2, 64))
            .find_map(|step| occupant(from + wire.side.offset(step)));
        let behind = occupant(to + wire.back.unwrap_or(wire.side.opposite()).offset(1));
        for shift in ahead.into_iter().chain(behind).chain(wire.ends).flat_map(Self::pushes) {
            shifts.extend([Shift { followers: Followers::None, ..shift }, shift]);
        }
        shifts
    }

    /// The wires that bend, cross or run along another, and have an end that is free to move.
    pub fn flawed(&mut self) -> Vec<usize> {
        let all = 0..self.drawing.wires.len();
        all.filter(|&index| {
            // A wire that seems clean may have been crossed since it was laid.
            if !self.is_flawed(index) {
                self.drawing.mark_wire(index, -1);
                self.drawing.mark_wire(index, 1);
            }
            self.is_flawed(index)
        })
        .collect()
    }

    fn is_flawed(&self, index: usize) -> bool {
        let wire = &self.drawing.wires[index];
        let [from, to] = wire.ends.map(|end| &self.drawing.rooms[end]);
        wire.cost > from.cell.manhattan(to.cell) as i32 && (from.home.is_none() || to.home.is_none())
    }

    /// Anneals the rooms around the `flawed` wires for `budget` steps. The result is dropped unless it has fewer
    /// bends and moves, or as many and looks better.
    pub fn anneal(
        &mut self,
        mut flawed: Vec<usize>,
        pitch: i32,
        budget: u64,
        rng: &mut Rng,
        watch: &Watch,
    ) -> Result<(), RepairError> {
        let (end, start) = (self.drawing.steps + budget, self.drawing.snapshot());
        let mut is_listed = vec![false; self.drawing.wires.len()];
        flawed.iter().for_each(|wire| is_listed[*wire] = true);
        let (mut total, mut next_check) = ((0, 0), 0);
        self.most = MOST_IN_ANNEALING;
        while self.drawing.steps < end && !flawed.is_empty() {
            if self.drawing.steps >= next_check {
                next_check = self.drawing.steps + 100_000;
                watch.check()?;
            }
            let position = rng.u32(..flawed.len() as u32) as usize;
            if !self.is_flawed(flawed[position]) {
                is_listed[flawed.swap_remove(position)] = false;
                continue;
            }
            let left = end - self.drawing.steps;
            let threshold = (FIRST_THRESHOLD as u64 * left / budget) as i32;
            let shift = self.random_shift(flawed[position], pitch, rng);
            let limit = rng.i32(0..=threshold);
            match self.apply(shift, limit) {
                // Looks alone are no cause to move the author's rooms, and nothing is worth a wrong diagonal.
                Some(change) if change.askew <= 0 && (!change.uproots || change.price < 0) => {
                    total = (total.0 + i64::from(change.price), total.1 + i64::from(change.cost));
                    flawed.extend(
                        self.wires.iter().filter(|wire| !std::mem::replace(&mut is_listed[**wire], true)),
                    );
                }
                Some(_) => self.undo(),
                None => {}
            }
        }
        if total >= (0, 0) {
            self.drawing.restore(start);
        }
        Ok(())
    }

    fn random_shift(&self, wire: usize, pitch: i32, rng: &mut Rng) -> Shift {
        let (rooms, wires) = (&self.drawing.rooms, &self.drawing.wires);
        let any_wire = |room: usize, rng: &mut Rng| {
            rooms[room].wires[rng.u32(..rooms[room].wires.len() as u32) as usize]
        };
        let any_neighbour =
            |room: usize, rng: &mut Rng| wires[any_wire(room, rng)].ends.iter().sum::<usize>() - room;
        let mut room = wires[wire].ends[usize::from(rng.bool())];
        if rng.u32(..8) == 0 {
            room = any_neighbour(room, rng);
        }
        let cell = rooms[room].cell;
        let by = if rng.u32(..8) == 0 {
            Side::ALL[rng.u32(..4) as usize].offset(pitch)
        } else {
            // Each coordinate stays, or comes to lie on or next to that of a neighbour.
            Cell::from_fn(|axis| match rng.u32(..4) {
                0 => 0,
                _ => rooms[any_neighbour(room, rng)].cell[axis] + pitch * rng.i32(-1..=1) - cell[axis],
            })
        };
        let followers = match rng.u32(..4) {
            0 => Followers::None,
            1 => Followers::TwoWay,
            2 => Followers::All,
            _ => Followers::Except(any_wire(room, rng)),
        };
        Shift { room, by, followers }
    }
}
