//! From the text of a map to its tables.

mod anchors;
mod borders;
mod frozen;
mod guarantee;
mod keys;
mod libraries;
mod maps;
mod reading;
