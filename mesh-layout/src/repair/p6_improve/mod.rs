//! Phase 6: a cheaper and tidier layout, by steps from one valid state to the next.

pub(crate) mod lines;
mod polish;
pub(crate) mod shift;
mod tighten;
pub(crate) mod unbend;
