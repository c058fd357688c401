//! The real map behind a world: its cities, and their projection onto the grid.

mod cities;
mod projection;

pub use cities::{City, read_cities};
pub(crate) use cities::{LATITUDE, LONGITUDE};
pub use projection::Projection;
