//! A world drawn zone by zone: a map of its zones, and each zone on its own.

mod alone;
mod anneal;
mod map;

pub(crate) use alone::part_laid_out;
pub use alone::zone_laid_out;
pub(crate) use map::cells;
pub use map::zone_map;
