//! Phase 6: a cheaper and tidier layout, by steps from one valid state to the next.

mod polish;
mod tighten;
