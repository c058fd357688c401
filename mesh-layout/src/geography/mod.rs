//! The real map behind a world: its cities and its land, and their projection onto the grid.

mod angle;
mod cities;
mod error;
mod land;
mod projection;

pub use angle::Angle;
pub use cities::{City, read_cities, read_cities_with, read_planar_cities};
pub use error::GeoError;
pub use land::Landmass;
pub use projection::Projection;
pub(crate) use {land::resample, projection::Frame};
