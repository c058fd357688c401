//! The solver's picture of a world: nodes on dense indices, joined port to port.
//!
//! Every edge is two-way. It is *tight* if the probe could walk it as it stands, and *loose* if it still
//! needs junctions. Routing turns a loose edge into a chain of tight ones, and ripping turns it back.

mod adjacency;
pub(crate) mod board;
mod constraints;
mod doors;
mod hops;
mod meaning;
mod node;
mod parts;
mod push;
pub(crate) mod router;
mod sea;

pub(crate) use adjacency::Graph;
pub(crate) use constraints::Constraints;
pub(crate) use doors::Doors;
pub(crate) use node::{Kind, Node, NodeIndex, Port, Sides};
pub(crate) use parts::Parts;
pub(crate) use push::{Push, Pusher, Stop};
pub(crate) use sea::Sea;
