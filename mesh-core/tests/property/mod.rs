//! Running a property on the same cases every time.

use proptest::{
    strategy::Strategy,
    test_runner::{Config, RngAlgorithm, RngSeed, TestRunner},
};

/// Fails with the smallest value on which `property` panics. `PROPTEST_CASES` asks for another number of cases.
///
/// It returns the share of the cases in which `property` gave true, so that a test can show that they reach it.
pub fn share_of<S: Strategy>(cases: u32, values: S, property: impl Fn(S::Value) -> bool) -> f64 {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    let config = Config {
        cases,
        rng_algorithm: RngAlgorithm::XorShift,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..Config::default()
    };
    let count = std::cell::Cell::new(0);
    let outcome = TestRunner::new(config).run(&values, |value| {
        count.set(count.get() + u32::from(property(value)));
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    f64::from(count.get()) / f64::from(cases)
}

/// The same, for a property that only asserts.
pub fn for_any<S: Strategy>(cases: u32, values: S, property: impl Fn(S::Value)) {
    share_of(cases, values, |value| {
        property(value);
        true
    });
}
