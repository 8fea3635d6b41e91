//! How the errors of items that are done together move together.

use serde::{Deserialize, Serialize};

use crate::Distribution;

/// The correlation of errors that is assumed until a dated history shows its own.
pub(crate) const ASSUMED_CORRELATION: f64 = 0.12;

/// What the past says of batches of one size.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Batches {
    /// How many items a batch has.
    pub(crate) size: usize,
    /// Of two items' normal scores.
    pub(crate) correlation: f64,
    /// Actual over the team's total, and the weight of that opinion.
    pub(crate) overruns: Option<(Distribution, f64)>,
}

/// What the past says of batches of several sizes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Dependence(pub(crate) Vec<Batches>);

impl Dependence {
    /// The batches whose size is nearest to a count of items, as a ratio.
    pub(super) fn nearest(&self, count: usize) -> Option<&Batches> {
        let distance = |batches: &&Batches| (batches.size as f64 / count as f64).ln().abs();
        self.0
            .iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}
