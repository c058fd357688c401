//! Who can see whom: a spatial hash of the nodes on each row and each column.
//!
//! Two nodes *clash* if they share a cell, or lie within `maxGap` on one line while at least one of them has
//! no link facing the other. A board of tight edges is free of collisions, blocked links and phantoms exactly
//! when no two nodes clash: where two streets meet or overlap, one has an end there, and that end clashes.
//!
//! Memory depends on the number of nodes and not on how far apart they are.

use mesh_core::{Axis, Cell, Side};

use crate::graph::{NodeIndex, Sides};

const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Entry {
    cell: Cell,
    /// The sides through which it may look.
    closed: Sides,
    clash_weight: u16,
    next: [u32; 2],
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
    /// An empty index with room for this many slots.
    pub fn new(gap: i32, slots: usize) -> Self {
        let slots = slots.max(16);
        Self {
            gap,
            shift: (2 * gap.unsigned_abs()).next_power_of_two().ilog2(),
            heads: vec![[END; 2]; (2 * slots).next_power_of_two()],
            entries: vec![
                Entry {
                    cell: Cell::default(),
                    closed: Sides::NONE,
                    clash_weight: 0,
                    next: [END; 2]
                };
                slots
            ],
        }
    }

    pub fn slots(&self) -> usize {
        self.entries.len()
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

    #[inline]
    pub fn insert(&mut self, vertex: NodeIndex, cell: Cell, closed: Sides, clash_weight: u16) {
        let next = Axis::ALL.map(|axis| {
            let bucket = self.bucket_of(cell, axis);
            std::mem::replace(&mut self.heads[bucket][axis as usize], vertex.index() as u32)
        });
        self.entries[vertex.index()] = Entry { cell, closed, clash_weight, next };
    }

    #[inline]
    pub fn remove(&mut self, vertex: NodeIndex) {
        let Entry { cell, next, .. } = self.entries[vertex.index()];
        for axis in Axis::ALL {
            let (bucket, list) = (self.bucket_of(cell, axis), axis as usize);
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

    /// Visits each node within reach of `cell` along one axis, with its signed distance and closed sides.
    #[inline]
    pub fn scan(&self, cell: Cell, axis: Axis, mut visit: impl FnMut(NodeIndex, i32, Sides)) {
        let (line, at) = (cell[axis.other()], cell[axis]);
        let (first, last) = ((at - self.gap) >> self.shift, (at + self.gap) >> self.shift);
        for block in first..last + 1 {
            let mut index = self.heads[self.bucket(line, block)][axis as usize];
            while let Some(entry) = self.entries.get(index as usize) {
                let distance = entry.cell[axis] - at;
                if entry.cell[axis.other()] == line && distance.abs() <= self.gap {
                    visit(NodeIndex::new(index as usize), distance, entry.closed);
                }
                index = entry.next[axis as usize];
            }
        }
    }

    /// Visits each node within reach of `cell`, once.
    #[inline]
    pub fn around(&self, cell: Cell, mut visit: impl FnMut(Seen)) {
        for axis in Axis::ALL {
            self.scan(cell, axis, |vertex, distance, closed| {
                let side = axis.side(distance);
                if distance != 0 || axis == Axis::Row {
                    visit(Seen {
                        vertex,
                        towards: (distance != 0).then_some(side),
                        faces: closed.has(side.opposite()),
                        clash_weight: self.entries[vertex.index()].clash_weight,
                    });
                }
            });
        }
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
