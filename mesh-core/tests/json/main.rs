//! The JSON format, seen from outside the crate.

mod arbitrary;
mod bad_input;
mod habits;
#[path = "../property/mod.rs"]
mod property;
mod round_trip;
