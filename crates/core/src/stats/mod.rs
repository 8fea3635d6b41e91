//! Descriptive statistics and significance tests. `tests/statistics.rs` holds each against SciPy.

pub mod bias;
pub(crate) mod curve;
pub mod groups;
pub mod normal;
pub mod paired;
pub mod summary;

/// The significance level of every test.
pub const ALPHA: f64 = 0.05;
