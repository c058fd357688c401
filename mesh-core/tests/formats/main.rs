//! The formats of other programs, on small files of our own and on real ones.

mod convert;
mod damage;
mod dialects;
mod encodings;
mod engines;
mod folders;
mod frozen;
mod in_memory;
#[path = "../property/mod.rs"]
mod property;
mod reading;
mod real;
mod rooms;
mod scratch;
mod sidecar;
mod writing;
