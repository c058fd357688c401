//! The occupancy index: a spatial hash of the nodes on each row and each column, which counts their clashes.
//!
//! Two nodes *clash* if they share a cell, or lie within `maxGap` on one line while at least one of them has
//! no link facing the other. A board of tight edges is free of collisions, blocked links and phantoms exactly
//! when no two nodes clash: where two streets meet or overlap, one has an end there, and that end clashes.
//!
//! Memory depends on the number of nodes and not on how far apart they are.

use mesh_core::{Axis, Cell, Side};

use crate::graph::{NodeIndex, Sides};

const END: u32 = u32::MAX;

/// All that decides a node's clashes and their price.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Occupant {
    pub cell: Cell,
    /// The sides through which it may look.
    pub closed: Sides,
    pub clash_weight: u16,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    occupant: Occupant,
    next: [u32; 2],
    /// How many nodes it clashes with, or `END` if it is not in the index.
    clashes: u32,
}

impl Entry {
    const ABSENT: Self = Self {
        occupant: Occupant { cell: Cell::new(0, 0), closed: Sides::NONE, clash_weight: 0 },
        next: [END; 2],
        clashes: END,
    };
}

/// A node on the same row or column as some cell, within reach of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seen {
    pub vertex: NodeIndex,
    /// The direction in which it lies, or `None` if it is on the cell.
    pub towards: Option<Side>,
    /// Whether it has a link facing the cell.
    pub faces: bool,
    pub clash_weight: u16,
}

impl Seen {
    /// Whether it clashes with a node on the cell that has links on these sides.
    #[inline]
    pub fn clashes(self, linked: Sides) -> bool {
        !(self.faces && self.towards.is_some_and(|side| linked.has(side)))
    }
}

#[derive(Debug)]
pub(crate) struct Occupancy {
    gap: i32,
    /// A bucket covers `1 << shift` cells of one line.
    shift: u32,
    heads: Vec<[u32; 2]>,
    entries: Vec<Entry>,
}

impl Occupancy {
    pub(super) fn new(gap: i32) -> Self {
        let shift = (2 * gap.unsigned_abs()).next_power_of_two().ilog2();
        Self { gap, shift, heads: vec![[END; 2]; 64], entries: Vec::new() }
    }

    /// Makes room for this many slots.
    #[inline]
    pub(super) fn reserve(&mut self, slots: usize) {
        if slots > self.entries.len() {
            self.entries.resize(slots, Entry::ABSENT);
        }
        // A small table is kept sparser, since a scan then meets few nodes of other lines.
        let buckets = (4 * slots).min(slots + 4096);
        if buckets > self.heads.len() {
            self.heads = vec![[END; 2]; buckets.next_power_of_two()];
            for vertex in (0..self.entries.len()).map(NodeIndex::new) {
                self.occupant(vertex).into_iter().for_each(|_| self.link(vertex));
            }
        }
    }

    #[inline]
    pub(super) fn occupant(&self, vertex: NodeIndex) -> Option<Occupant> {
        let entry = &self.entries[vertex.index()];
        (entry.clashes != END).then_some(entry.occupant)
    }

    /// How many nodes this one clashes with.
    #[inline]
    pub fn clash_count(&self, vertex: NodeIndex) -> u32 {
        Some(self.entries[vertex.index()].clashes).filter(|count| *count != END).unwrap_or(0)
    }

    #[inline]
    pub(super) fn add_clashes(&mut self, vertex: NodeIndex, change: i32) {
        let count = &mut self.entries[vertex.index()].clashes;
        *count = count.wrapping_add_signed(change);
    }

    /// Adds a node that has no clash counted yet.
    #[inline]
    pub(super) fn insert(&mut self, vertex: NodeIndex, occupant: Occupant) {
        self.entries[vertex.index()] = Entry { occupant, next: [END; 2], clashes: 0 };
        self.link(vertex);
    }

    #[inline]
    fn link(&mut self, vertex: NodeIndex) {
        let cell = self.entries[vertex.index()].occupant.cell;
        self.entries[vertex.index()].next = Axis::ALL.map(|axis| {
            let bucket = self.bucket_of(cell, axis);
            std::mem::replace(&mut self.heads[bucket][axis as usize], vertex.index() as u32)
        });
    }

    #[inline]
    pub(super) fn remove(&mut self, vertex: NodeIndex) {
        let Entry { occupant, next, .. } = self.entries[vertex.index()];
        self.entries[vertex.index()].clashes = END;
        for axis in Axis::ALL {
            let (bucket, list) = (self.bucket_of(occupant.cell, axis), axis as usize);
            let mut before = self.heads[bucket][list] as usize;
            if before == vertex.index() {
                self.heads[bucket][list] = next[list];
                continue;
            }
            while self.entries[before].next[list] as usize != vertex.index() {
                before = self.entries[before].next[list] as usize;
            }
            self.entries[before].next[list] = next[list];
        }
    }

    #[inline]
    fn bucket(&self, line: i32, block: i32) -> usize {
        let scattered = (line as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        (scattered as usize).wrapping_add(block as usize) & (self.heads.len() - 1)
    }

    #[inline]
    fn bucket_of(&self, cell: Cell, axis: Axis) -> usize {
        self.bucket(cell[axis.other()], cell[axis] >> self.shift)
    }

    /// Visits each node within reach of `cell` along one axis, with its signed distance and closed sides.
    #[inline(always)]
    pub fn scan(&self, cell: Cell, axis: Axis, mut visit: impl FnMut(NodeIndex, i32, Sides)) {
        let (line, at) = (cell[axis.other()], cell[axis]);
        let (first, last) = ((at - self.gap) >> self.shift, (at + self.gap) >> self.shift);
        for block in first..last + 1 {
            let mut index = self.heads[self.bucket(line, block)][axis as usize];
            while let Some(Entry { occupant, next, .. }) = self.entries.get(index as usize) {
                let distance = occupant.cell[axis] - at;
                if (occupant.cell[axis.other()] == line) & (distance.abs() <= self.gap) {
                    visit(NodeIndex::new(index as usize), distance, occupant.closed);
                }
                index = next[axis as usize];
            }
        }
    }

    /// Visits each node within reach of `cell`, once.
    #[inline(always)]
    pub fn around(&self, cell: Cell, mut visit: impl FnMut(Seen)) {
        let mut along = |axis: Axis| {
            self.scan(cell, axis, |vertex, distance, closed| {
                let side = axis.side(distance);
                if distance != 0 || axis == Axis::Row {
                    visit(Seen {
                        vertex,
                        towards: (distance != 0).then_some(side),
                        faces: closed.has(side.opposite()),
                        clash_weight: self.entries[vertex.index()].occupant.clash_weight,
                    });
                }
            });
        };
        along(Axis::Row);
        along(Axis::Col);
    }

    /// How many nodes would clash with one at `cell` that has links on these sides, and their weights in all.
    #[inline]
    pub fn clashes(&self, cell: Cell, linked: Sides) -> (i64, i64) {
        let (mut count, mut clash_weight) = (0, 0);
        self.around(cell, |seen| {
            let clashes = i64::from(seen.clashes(linked));
            count += clashes;
            clash_weight += clashes * i64::from(seen.clash_weight);
        });
        (count, clash_weight)
    }
}
