//! A rent on crowded ground, which drives out whatever has no need to be there.
//!
//! Clashes alone are a poor guide out of a crowd, since every step in it meets new ones. Rent falls steadily
//! as a crowd thins.

use mesh_core::Cell;

#[derive(Clone, Copy, Debug, Default)]
struct Lot {
    rate: i32,
    load: i32,
}

/// The ground in square lots. The table wraps round, so lots far apart may share an entry, which only makes
/// some ground needlessly dear.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crowding {
    /// Empty while no ground charges.
    lots: Vec<Lot>,
    /// The table is `1 << across` lots wide, and a lot is `1 << size` cells wide.
    across: u32,
    size: u32,
    /// The load that a lot bears for free.
    capacity: i32,
}

impl Crowding {
    /// The rate at which rent starts.
    pub const RATE: i32 = 10;

    /// Ground that charges `rate` everywhere, for a board of this many nodes.
    pub fn new(gap: i32, nodes: usize, rate: i32) -> Self {
        let size = (2 * gap).ilog2();
        let across = (nodes.max(1).ilog2() / 2 + 2).max(6);
        // Nodes that keep out of each other's sight can fill one cell in `gap + 1` at most. Half is roomy.
        let capacity = ((1 << (2 * size)) / (gap + 1) / 2).clamp(2, 16);
        Self { lots: vec![Lot { rate, load: 0 }; 1 << (2 * across)], across, size, capacity }
    }

    pub fn is_free(&self) -> bool {
        self.lots.is_empty()
    }

    #[inline]
    fn lot(&self, cell: Cell, offset: Cell) -> usize {
        let lot = Cell::from_fn(|axis| ((cell[axis] >> self.size) + offset[axis]) & ((1 << self.across) - 1));
        (lot.r << self.across | lot.c) as usize
    }

    /// What it costs to add a load at this cell.
    #[inline]
    pub fn rent(&self, cell: Cell, load: i32) -> i64 {
        let excess = |load: i32| i64::from((load - self.capacity).max(0)).pow(2);
        let lot = self.lots.get(self.lot(cell, Cell::default()));
        lot.map_or(0, |lot| i64::from(lot.rate) * (excess(lot.load + load) - excess(lot.load)))
    }

    #[inline]
    pub(super) fn add_load(&mut self, cell: Cell, load: i32) {
        let index = self.lot(cell, Cell::default());
        if let Some(lot) = self.lots.get_mut(index) {
            lot.load += load;
        }
    }

    /// Raises the rate of the lots around some cells, each once.
    pub fn raise(&mut self, cells: &[Cell], rate: i32) {
        let around = (0..25).map(|step| Cell::new(step / 5 - 2, step % 5 - 2));
        let mut lots: Vec<usize> = around
            .flat_map(|offset| cells.iter().map(move |cell| (*cell, offset)))
            .map(|(cell, offset)| self.lot(cell, offset))
            .collect();
        lots.sort_unstable();
        lots.dedup();
        lots.into_iter().for_each(|lot| self.lots[lot].rate += rate);
    }

    pub fn lower_capacity(&mut self) {
        self.capacity = (self.capacity - 1).max(2);
    }

    #[inline]
    pub fn charges(&self, cell: Cell) -> bool {
        self.lots.get(self.lot(cell, Cell::default())).is_some_and(|lot| lot.rate > 0)
    }

    pub(super) fn unloaded(mut self) -> Self {
        self.lots.iter_mut().for_each(|lot| lot.load = 0);
        self
    }
}
