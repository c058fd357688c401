//! The operations, through the requests that a frontend would send.

mod batch;
mod bench;
mod bridges;
mod bulk;
mod content;
mod extremes;
mod geo;
mod land;
mod network;
mod property;
mod refusals;
mod roads;
