//! Phase 5: a way for every link that is not straight, by junctions under probe rules and by bends under
//! declared rules.

pub(crate) mod bends;
mod course;
pub(crate) mod drawing;
pub(crate) mod gaps;
pub(crate) mod lanes;
mod lattice;
mod legalise;
mod spread;
