//! The real map behind a world: its cities, and their projection onto the grid.

mod angle;
mod cities;
mod error;
mod projection;

pub use angle::Angle;
pub use cities::{City, read_cities, read_cities_with};
pub use error::GeoError;
pub use projection::Projection;
