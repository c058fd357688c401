//! The libraries as a WebAssembly module. Each function parses its arguments, makes one call and returns JSON or bytes.
//!
//! The files in `js` give them their JavaScript shape, and `scripts/build-wasm` packs the two.

mod failure;
mod game;
#[cfg(feature = "schemas")]
mod schemas;
mod world;
