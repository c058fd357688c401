//! The one way to seat a node or a piece: the nearest cells that have room for it, by a square spiral.
//!
//! A spiral that starts afresh for each of `n` nodes that want the same cell takes `n²` steps. So a long
//! search resumes where the last like it left off, which is sound while the ground only fills up. Beyond
//! [`NEAR`] rings it goes on from the middle of a block, which the searches from all over that block share,
//! and so on with blocks four times as wide. That makes `O(n log n)` steps for `n` searches from anywhere.

use mesh_core::{Cell, Side};
use rustc_hash::FxHashMap;

use super::{Rect, scaled};

/// How many rings are searched around the very cell.
const NEAR: i32 = 16;
/// A search that finds room within this many steps leaves no note.
const SHORT: u64 = 128;
/// How many steps before its end a search may resume, so that one hole that nothing takes holds up no other.
const RECENT: u64 = 512;

/// Where to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Search {
    pub near: Cell,
    pub range: Rect,
    /// The distance between two cells that are tried.
    pub stride: i32,
    /// Searches resume each other only on the same level, and for things of the same size class.
    pub level: i32,
    pub class: u32,
}

impl Search {
    pub fn new(near: Cell, range: Rect) -> Self {
        Self { near, range, stride: 1, level: 0, class: 0 }
    }
}

/// For each long search so far, the step at which the next resumes.
#[derive(Debug, Default)]
pub(crate) struct Vacancies(FxHashMap<(Search, i32), u64>);

impl Vacancies {
    /// The nearest cell in range that fits.
    pub fn first(&mut self, search: Search, fits: impl FnMut(Cell) -> bool) -> Option<Cell> {
        self.nearest(search, 1, fits).pop()
    }

    /// The `count` nearest, or all that there are.
    pub fn nearest(&mut self, search: Search, count: usize, mut fits: impl FnMut(Cell) -> bool) -> Vec<Cell> {
        let Search { range, stride, .. } = search;
        let (near, mut found) = (range.clamp(search.near), Vec::new());
        let (mut block, mut rings) = (1, NEAR);
        loop {
            let off_centre =
                Cell::from_fn(|axis| near[axis].div_euclid(stride).rem_euclid(block) - block / 2);
            let centre = near - scaled(off_centre, stride);
            let reach = centre.chebyshev(range.min).max(centre.chebyshev(range.max)) as i32 / stride;
            let key = (Search { near: centre, ..search }, rings);
            let (mut step, mut first) = (self.0.get(&key).copied().unwrap_or(0), None);
            while found.len() < count && step < (2 * rings.min(reach) as u64 + 1).pow(2) {
                let cell = centre + scaled(spiral(step), stride);
                if range.contains(cell) && fits(cell) && (block == 1 || !found.contains(&cell)) {
                    found.push(cell);
                    first = first.or(Some(step));
                }
                step += 1;
            }
            let resume = first.unwrap_or(step).max(step.saturating_sub(RECENT));
            if resume > SHORT {
                self.0.insert(key, resume);
            }
            if found.len() == count || rings >= reach {
                return found;
            }
            (block, rings) = (rings, rings.saturating_mul(4));
        }
    }
}

/// The offset at one step of a spiral. Each square ring is taken from the middles of its sides to its corners.
fn spiral(step: u64) -> Cell {
    let ring = step.isqrt().div_ceil(2);
    let within = step - (2 * ring).saturating_sub(1).pow(2);
    let (side, index) = (Side::ALL[(within % 4) as usize], (within / 4) as i32);
    side.offset(ring as i32) + side.turned(1).offset(if index % 2 == 0 { -index / 2 } else { index / 2 + 1 })
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashSet;

    use super::*;

    /// Seats a node for each wish, and returns the cells that were taken and how many were tried.
    fn fill(range: Rect, wishes: impl Iterator<Item = Cell>) -> (FxHashSet<Cell>, usize) {
        let (mut vacancies, mut taken, mut tried) = (Vacancies::default(), FxHashSet::default(), 0);
        for near in wishes {
            let cell = vacancies.first(Search::new(near, range), |cell| {
                tried += 1;
                !taken.contains(&cell)
            });
            taken.extend(cell);
        }
        (taken, tried)
    }

    #[test]
    fn a_range_is_filled_to_its_last_cell() {
        let range = Rect { min: Cell::new(-3, 5), max: Cell::new(6, 304) };
        let (taken, _) = fill(range, (0..3_100).map(|index| Cell::new(index % 3, index % 2 * 900)));
        assert_eq!(taken.len(), 3_000);
        assert!(taken.iter().all(|cell| range.contains(*cell)));
    }

    #[test]
    fn a_crowd_at_one_cell_takes_linear_time_and_stays_close() {
        let (taken, tried) = fill(Rect::sized(None), (0..40_000).map(|_| Cell::new(7, -9)));
        assert!(taken.len() == 40_000 && tried < 3 * 40_000, "{tried}");
        // They fill 100 rings, around the middle of a block of 64.
        assert!(taken.iter().all(|cell| cell.chebyshev(Cell::new(7, -9)) <= 100 + 32));
    }
}
