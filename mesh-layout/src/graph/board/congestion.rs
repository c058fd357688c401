//! A congestion cost on crowded ground, which drives out whatever has no need to be there.
//!
//! Clashes alone are a poor guide out of a crowd, since every step in it meets new ones. This cost falls steadily
//! as a crowd thins.

use mesh_core::Cell;

#[derive(Clone, Copy, Debug, Default)]
struct Bin {
    rate: i32,
    load: i32,
}

/// The ground in square bins. The table wraps round, so bins far apart may share an entry, which only makes
/// some ground needlessly dear.
#[derive(Clone, Debug, Default)]
pub(crate) struct Congestion {
    /// Empty while no ground charges.
    bins: Vec<Bin>,
    /// The table is `1 << across` bins wide, and a bin is `1 << size` cells wide.
    across: u32,
    size: u32,
    /// The load that a bin bears for free.
    capacity: i32,
}

impl Congestion {
    /// The rate at which the cost starts.
    pub const RATE: i32 = 10;

    /// Ground that charges `rate` everywhere, for a board of this many nodes.
    pub fn new(gap: i32, nodes: usize, rate: i32) -> Self {
        let size = (2 * gap).ilog2();
        let across = (nodes.max(1).ilog2() / 2 + 2).max(6);
        // Nodes that keep out of each other's sight can fill one cell in `gap + 1` at most. Half is roomy.
        let capacity = ((1 << (2 * size)) / (gap + 1) / 2).clamp(2, 16);
        Self { bins: vec![Bin { rate, load: 0 }; 1 << (2 * across)], across, size, capacity }
    }

    pub fn is_free(&self) -> bool {
        self.bins.is_empty()
    }

    #[inline]
    fn bin(&self, cell: Cell, offset: Cell) -> usize {
        let bin = Cell::from_fn(|axis| ((cell[axis] >> self.size) + offset[axis]) & ((1 << self.across) - 1));
        (bin.r << self.across | bin.c) as usize
    }

    /// What it costs to add a load at this cell.
    #[inline]
    pub fn cost(&self, cell: Cell, load: i32) -> i64 {
        let excess = |load: i32| i64::from((load - self.capacity).max(0)).pow(2);
        let bin = self.bins.get(self.bin(cell, Cell::default()));
        bin.map_or(0, |bin| i64::from(bin.rate) * (excess(bin.load + load) - excess(bin.load)))
    }

    #[inline]
    pub(super) fn add_load(&mut self, cell: Cell, load: i32) {
        let index = self.bin(cell, Cell::default());
        if let Some(bin) = self.bins.get_mut(index) {
            bin.load += load;
        }
    }

    /// Raises the rate of the bins around some cells, each once.
    pub fn raise(&mut self, cells: &[Cell], rate: i32) {
        let around = (0..25).map(|step| Cell::new(step / 5 - 2, step % 5 - 2));
        let mut bins: Vec<usize> = around
            .flat_map(|offset| cells.iter().map(move |cell| (*cell, offset)))
            .map(|(cell, offset)| self.bin(cell, offset))
            .collect();
        bins.sort_unstable();
        bins.dedup();
        bins.into_iter().for_each(|bin| self.bins[bin].rate += rate);
    }

    pub fn lower_capacity(&mut self) {
        self.capacity = (self.capacity - 1).max(2);
    }

    #[inline]
    pub fn charges(&self, cell: Cell) -> bool {
        self.bins.get(self.bin(cell, Cell::default())).is_some_and(|bin| bin.rate > 0)
    }

    pub(super) fn unloaded(mut self) -> Self {
        self.bins.iter_mut().for_each(|bin| bin.load = 0);
        self
    }
}
