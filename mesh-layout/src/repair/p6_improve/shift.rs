//! The one move on a drawing: shift some rooms, rip up the lines that this touches, and route them again.

use mesh_core::{Cell, Side};

use crate::{
    graph::Constraints,
    repair::{
        p1_contract::ties::{Kind, Ties},
        p5_route::{
            drawing::{Drawing, STUCK},
            lanes::BEND,
        },
    },
};

/// What a diagonal exit costs for each axis on which its target lies the wrong way.
const ASKEW: i32 = 2 * BEND;
/// What two rooms in one cell cost.
const COLLISION: i32 = 10 * STUCK;
/// The most wires that a shift may touch for each room that it may move.
const WIRES_A_ROOM: usize = 5;

/// Which rooms go along with the first, so that the straight lines between them stay straight.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Followers {
    None,
    TwoWay,
    All,
    /// All but along this wire.
    Except(usize),
}

#[derive(Clone, Copy)]
pub(crate) struct Shift {
    pub room: usize,
    pub by: Cell,
    pub followers: Followers,
}

/// What a shift changed the cost by.
#[derive(Clone, Copy, Default)]
pub(crate) struct Change {
    pub cost: i32,
    /// The part of that which is not looks: faults, bends and moves.
    pub price: i32,
    /// The axes on which a diagonal exit points the wrong way.
    pub askew: i32,
    /// Whether a room left its home.
    pub uproots: bool,
}

pub(crate) struct Shifter<'a> {
    pub drawing: &'a mut Drawing,
    constraints: &'a Constraints,
    /// The most rooms in one shift.
    pub most: usize,
    /// For each room, those that it has a diagonal exit with, and which way they should lie.
    diagonals: Vec<Vec<(usize, Cell)>>,
    /// The rooms and the wires of the last shift.
    rooms: Vec<usize>,
    pub wires: Vec<usize>,
    /// The courses that those wires had, and whether they were ours.
    former: Vec<(Vec<Cell>, bool)>,
    /// How many of those wires are laid anew.
    laid: usize,
    by: Cell,
}

impl<'a> Shifter<'a> {
    pub fn new(drawing: &'a mut Drawing, ties: &Ties, constraints: &'a Constraints) -> Self {
        let index = |id| drawing.rooms.binary_search_by_key(&id, |room| room.id).ok();
        let diagonals = drawing.rooms.iter().map(|room| {
            let own = ties
                .from(room.id)
                .iter()
                .filter(|tie| matches!(tie.kind, Kind::Diagonal | Kind::OneWayDiagonal));
            own.filter_map(|tie| Some((index(tie.to)?, tie.step))).collect()
        });
        let (diagonals, (rooms, wires, former, laid, by)) = (diagonals.collect(), Default::default());
        Self { drawing, constraints, most: 1, diagonals, rooms, wires, former, laid, by }
    }

    /// Makes the shift if it changes the cost by less than `limit`.
    pub fn apply(&mut self, shift: Shift, limit: i32) -> Option<Change> {
        self.gather(shift)?;
        // Most shifts would be too dear even on an empty grid, which takes no routing to see.
        let before = self.rooms_cost();
        self.slide(self.by);
        let after = self.rooms_cost();
        let least: i32 = self.wires.iter().map(|wire| self.drawing.request(*wire).least_cost()).sum();
        self.slide(-self.by);
        let change = Change {
            cost: after.cost - before.cost,
            price: after.price - before.price,
            askew: after.askew - before.askew,
            ..before
        };
        let parted = COLLISION * self.collisions();
        let wires = self.wires.iter().map(|wire| self.drawing.wires[*wire].cost).fold(0, i32::saturating_add);
        (change.cost + least - parted < limit.saturating_add(wires)).then_some(())?;

        let change = Change { cost: change.cost - parted, price: change.price - parted, ..change };
        let change = self.reroute(change, limit).filter(|change| change.cost < limit);
        change.or_else(|| {
            self.undo();
            None
        })
    }

    /// Takes back the last shift that was made.
    pub fn undo(&mut self) {
        self.wires[..self.laid].iter().for_each(|wire| _ = self.drawing.mark_wire(*wire, -1));
        self.move_rooms(-self.by);
        for (&index, former) in self.wires.iter().zip(self.former.drain(..)) {
            let wire = &mut self.drawing.wires[index];
            (wire.course, wire.is_ours) = former;
            self.drawing.mark_wire(index, 1);
        }
    }

    /// Finds the rooms that move and their wires, unless they are too many or one may not move.
    fn gather(&mut self, Shift { room, by, followers }: Shift) -> Option<()> {
        let drawing = &mut *self.drawing;
        let area = drawing.compression.area().grown(-1);
        self.rooms.clear();
        self.wires.clear();
        self.rooms.push(room);
        self.by = Some(by).filter(|by| *by != Cell::default())?;
        let mut done = 0;
        drawing.steps += 4;
        while let Some(&index) = self.rooms.get(done) {
            done += 1;
            let (room, to) = (&drawing.rooms[index], drawing.rooms[index].cell + by);
            let range = self.constraints.ranges.get(&room.id).unwrap_or(&self.constraints.bounds);
            let is_small = self.rooms.len() <= self.most
                && self.wires.len() + room.wires.len() <= WIRES_A_ROOM * self.most;
            (is_small && area.contains(to) && range.contains(drawing.compression.expand(to))).then_some(())?;
            drawing.steps += 2 * room.wires.len() as u64;

            let mut add = |other: usize| {
                if !self.rooms.contains(&other) {
                    self.rooms.push(other);
                }
            };
            let occupants = drawing.lanes.get(to).nodes;
            if occupants.count > 0 {
                add(occupants.only().filter(|_| followers != Followers::None)?);
            }
            for &wire_index in &room.wires {
                if self.wires.contains(&wire_index) {
                    continue;
                }
                self.wires.push(wire_index);
                let wire = &drawing.wires[wire_index];
                let follows = match followers {
                    Followers::None => false,
                    Followers::TwoWay => wire.back.is_some(),
                    Followers::All => true,
                    Followers::Except(loose) => loose != wire_index,
                };
                let offset = drawing.rooms[wire.ends[1]].cell - drawing.rooms[wire.ends[0]].cell;
                let is_straight = |offset| Side::towards(offset) == Some(wire.side);
                let is_first = wire.ends[0] == index;
                if follows
                    && wire.back.is_none_or(|back| back == wire.side.opposite())
                    && is_straight(offset)
                    && !is_straight(if is_first { offset - by } else { offset + by })
                {
                    add(wire.ends[usize::from(is_first)]);
                }
            }
        }
        Some(())
    }

    /// The moving rooms that share their cell with one that stays.
    fn collisions(&self) -> i32 {
        let cell = |room: &usize| self.drawing.rooms[*room].cell;
        let shared = self.rooms.iter().filter(|room| self.drawing.lanes.get(cell(room)).nodes.count > 1);
        shared
            .filter(|room| self.rooms.iter().all(|other| other == *room || cell(other) != cell(room)))
            .count() as i32
    }

    /// What the moving rooms cost where they are, apart from their wires.
    fn rooms_cost(&self) -> Change {
        let (mut total, rooms) = (Change::default(), &self.drawing.rooms);
        let move_cost = (i64::from(BEND) * self.constraints.move_cost / Constraints::JUNCTION).max(1) as i32;
        for &index in &self.rooms {
            let room = &rooms[index];
            total.uproots |= room.home == Some(room.cell);
            total.price += move_cost * i32::from(room.home.is_some_and(|home| home != room.cell));
            for &(other, step) in &self.diagonals[index] {
                let offset = rooms[other].cell - room.cell;
                let (down, across) = (offset.r * step.r, offset.c * step.c);
                total.askew += i32::from(down <= 0) + i32::from(across <= 0);
                total.cost += 2 * down.abs().max(across.abs());
            }
        }
        Change { cost: total.cost + total.price + ASKEW * total.askew, ..total }
    }

    fn slide(&mut self, by: Cell) {
        for &room in &self.rooms {
            self.drawing.rooms[room].cell = self.drawing.rooms[room].cell + by;
        }
    }

    /// Moves the rooms in the lanes too, and returns the change in what their stubs cost.
    fn move_rooms(&mut self, by: Cell) -> i32 {
        let before: i32 = self.rooms.iter().map(|room| self.drawing.mark_room(*room, -1)).sum();
        self.slide(by);
        self.rooms.iter().map(|room| self.drawing.mark_room(*room, 1)).sum::<i32>() - before
    }

    fn rip_up(&mut self, index: usize, change: &mut Change) {
        change.cost -= self.drawing.mark_wire(index, -1);
        let wire = &mut self.drawing.wires[index];
        change.price -= price(&wire.course);
        self.former.push((std::mem::take(&mut wire.course), std::mem::replace(&mut wire.is_ours, true)));
    }

    /// Carries the shift out, and stops halfway if the change is sure to reach `limit`.
    fn reroute(&mut self, mut change: Change, limit: i32) -> Option<Change> {
        self.former.clear();
        self.laid = 0;
        (0..self.wires.len()).for_each(|index| self.rip_up(self.wires[index], &mut change));
        change.cost += self.move_rooms(self.by);
        for (room, axis) in (0..self.rooms.len()).flat_map(|room| [(room, 0), (room, 1)]) {
            let covered = self.drawing.lanes.get(self.drawing.rooms[self.rooms[room]].cell).lines[axis];
            if covered.count > 0 {
                self.wires.push(covered.only()?);
                self.rip_up(covered.only()?, &mut change);
            }
        }
        let mut least: i32 = self.wires.iter().map(|wire| self.drawing.request(*wire).least_cost()).sum();
        while let Some(&wire) = self.wires.get(self.laid) {
            least -= self.drawing.request(wire).least_cost();
            let allowed = limit - change.cost - least;
            let course = self.drawing.find(wire, allowed, 0);
            (!course.is_empty() || allowed > STUCK).then_some(())?;
            change.price += price(&course);
            self.drawing.wires[wire].course = course;
            change.cost += self.drawing.mark_wire(wire, 1);
            self.laid += 1;
        }
        Some(change)
    }
}

fn price(course: &[Cell]) -> i32 {
    course.len().checked_sub(2).map_or(STUCK, |bends| BEND * bends as i32)
}
