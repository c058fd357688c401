//! What stands in and runs through each cell of one level, and what a further line pays for that.

use mesh_core::{Axis, Cell, Side};
use rustc_hash::FxHashMap;

/// Costs. A step along a line costs 1.
pub(crate) const BEND: i32 = 20;
pub(crate) const CROSSING: i32 = 14;
/// For each cell in which a line runs along another that it may not merge with.
const SHARING: i32 = 14;

/// Cells are stored in squares of this side.
const TILE: i32 = 8;

/// A set of numbers that can name its member while it has only one.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub count: u32,
    sum: u32,
}

impl Tally {
    fn add(&mut self, member: usize, times: i32) {
        self.count = self.count.wrapping_add_signed(times);
        self.sum = self.sum.wrapping_add((member as u32).wrapping_mul(times as u32));
    }

    pub fn only(self) -> Option<usize> {
        (self.count == 1).then_some(self.sum as usize)
    }

    /// The other member, if there are two.
    pub fn other_than(self, member: usize) -> Option<usize> {
        (self.count == 2).then_some(self.sum.wrapping_sub(member as u32) as usize)
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Slot {
    pub nodes: Tally,
    /// The lines along each axis. A corner counts on both.
    pub lines: [Tally; 2],
    /// The sum of the bundles of those lines.
    bundles: [u32; 2],
    /// The marks of links that have no line: stubs and rings.
    stubs: i32,
}

impl Slot {
    /// What a line of this bundle pays to enter and leave with these headings.
    #[inline]
    pub fn toll(&self, [entering, leaving]: [Side; 2], bundle: u32) -> i32 {
        let [along, across] = [entering.axis(), entering.axis().other()].map(|axis| axis as usize);
        let is_foreign = |axis: usize| self.bundles[axis] != self.lines[axis].count.wrapping_mul(bundle);
        let shared = SHARING * (i32::from(is_foreign(along)) + self.stubs);
        if entering == leaving {
            let merges = self.lines[along].count > 0 && !is_foreign(along);
            shared + CROSSING * i32::from(self.lines[across].count > 0 && !merges)
        } else {
            shared + BEND + SHARING * i32::from(is_foreign(across))
        }
    }
}

#[derive(Default)]
pub(crate) struct Lanes {
    tiles: FxHashMap<Cell, Box<[Slot; (TILE * TILE) as usize]>>,
}

#[inline]
fn address(at: Cell) -> (Cell, usize) {
    let index = at.r.rem_euclid(TILE) * TILE + at.c.rem_euclid(TILE);
    (Cell::new(at.r.div_euclid(TILE), at.c.div_euclid(TILE)), index as usize)
}

impl Lanes {
    #[inline]
    pub fn get(&self, at: Cell) -> &Slot {
        const NONE: Tally = Tally { count: 0, sum: 0 };
        let (tile, index) = address(at);
        let empty = &Slot { nodes: NONE, lines: [NONE; 2], bundles: [0; 2], stubs: 0 };
        self.tiles.get(&tile).map_or(empty, |tile| &tile[index])
    }

    fn get_mut(&mut self, at: Cell) -> &mut Slot {
        let (tile, index) = address(at);
        &mut self.tiles.entry(tile).or_insert_with(|| Box::new([Slot::default(); _]))[index]
    }

    /// Adds a node with its stubs, or takes it away if `times` is -1. Returns what lines pay for those stubs.
    pub fn mark_node(&mut self, node: usize, at: Cell, stubs: &[Side], times: i32) -> i32 {
        self.get_mut(at).nodes.add(node, times);
        let mark = |side: &Side| {
            let slot = self.get_mut(at + side.offset(1));
            slot.stubs += times;
            SHARING * slot.lines[0].count.max(slot.lines[1].count) as i32
        };
        stubs.iter().map(mark).sum()
    }

    /// Adds a line, or takes it away if `times` is -1. `course` is its ends and corners. Returns what the line
    /// costs beside all the others.
    pub fn mark_line(&mut self, line: usize, bundle: u32, course: &[Cell], times: i32) -> i32 {
        let mut cost = 0;
        let heading = |leg: usize| Side::towards(*course.get(leg + 1)? - course[leg]);
        for leg in 0..course.len().saturating_sub(1) {
            let (Some(entering), next) = (heading(leg), heading(leg + 1)) else { continue };
            let length = entering.along(course[leg + 1] - course[leg]);
            cost += length;
            for step in 1..length + i32::from(next.is_some()) {
                let leaving = next.filter(|_| step == length).unwrap_or(entering);
                let slot = self.get_mut(course[leg] + entering.offset(step));
                let before = slot.toll([entering, leaving], bundle);
                for axis in
                    Axis::ALL.into_iter().filter(|axis| [entering.axis(), leaving.axis()].contains(axis))
                {
                    slot.lines[axis as usize].add(line, times);
                    let sum = &mut slot.bundles[axis as usize];
                    *sum = sum.wrapping_add(bundle.wrapping_mul(times as u32));
                }
                cost += if times > 0 { before } else { slot.toll([entering, leaving], bundle) };
            }
        }
        cost
    }
}
