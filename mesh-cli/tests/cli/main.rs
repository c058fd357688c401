//! The `mesh` binary, run as a user runs it.

mod building;
#[cfg(feature = "games")]
mod centroids;
mod check;
mod disk;
mod exits;
mod formats;
#[cfg(feature = "games")]
mod game;
mod history;
mod limits;
#[cfg(feature = "games")]
mod markers;
mod render;
mod repair;
mod sandbox;
mod usage;
