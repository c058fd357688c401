//! Operations on many nodes at once, which call the solver on one part of a world at a time.

mod draft_map;
mod layout;
mod mend;
mod piece;
mod rip;

pub(crate) use layout::layout;
pub(crate) use mend::{mend_at, mend_some, more_faults_than};
pub(crate) use rip::rip_and_connect;
