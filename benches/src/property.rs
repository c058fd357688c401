//! Seeded property tests whose cases also keep a tally.

use std::cell::RefCell;

use proptest::{
    strategy::Strategy,
    test_runner::{Config, RngSeed, TestRunner},
};

/// Runs `property` on this many values, which are the same in every run unless `PROPTEST_RNG_SEED` is set.
///
/// # Panics
/// If `property` does, with the smallest value for which it does.
pub fn for_all<S: Strategy>(cases: u32, values: S, property: impl FnMut(S::Value)) {
    let mut config = Config { cases, max_shrink_iters: 400, failure_persistence: None, ..Config::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(0);
    }
    let property = RefCell::new(property);
    let outcome = TestRunner::new(config).run(&values, |value| {
        property.borrow_mut()(value);
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure}");
    }
}
