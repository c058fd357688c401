//! The real map behind a world: its cities, and their projection onto the grid.

mod cities;
mod error;
mod projection;

pub use cities::{Angle, City, read_cities, read_cities_with};
pub use error::GeoError;
pub use projection::Projection;
