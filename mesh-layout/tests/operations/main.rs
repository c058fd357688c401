//! The operations, through the requests that a frontend would send.

mod bench;
mod bulk;
mod content;
mod extremes;
mod geo;
mod property;
mod refusals;
mod roads;
