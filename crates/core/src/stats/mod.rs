//! Descriptive statistics and significance tests. `tests/core/reference.rs` holds each against an
//! independent implementation.

pub mod bayes;
pub mod bias;
pub(crate) mod curve;
pub mod groups;
pub mod interval;
pub mod normal;
pub mod paired;
pub mod summary;

/// The significance level of every test.
pub const ALPHA: f64 = 0.05;
