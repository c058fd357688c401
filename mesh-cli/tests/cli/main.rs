//! The `mesh` binary, run as a user runs it.

mod atlas;
mod batch;
mod building;
mod cases;
#[cfg(feature = "games")]
mod centroids;
mod check;
mod disk;
mod exits;
mod formats;
#[cfg(feature = "games")]
mod game;
#[cfg(feature = "games")]
mod geography;
mod history;
mod limits;
#[cfg(feature = "games")]
mod markers;
mod render;
mod repair;
mod sandbox;
mod usage;
