//! The routes, called in process on a world in a scratch folder.

mod access;
mod client;
mod compat;
mod document;
mod malformed;
mod origins;
mod plans;
mod world;
