//! Two entrants on the same splits, tested against each other.

use serde::Serialize;

use super::{LearnerResult, evidence};
use crate::measure::Measure;
use crate::stats::ALPHA;
use crate::stats::paired::Test;

/// Two results on the same splits, by one measure.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Duel {
    /// The measure.
    pub measure: Measure,
    /// The first result's score, and the second's.
    #[cfg_attr(feature = "openapi", schema(value_type = [Option<f64>]))]
    pub scores: (f64, f64),
    /// The p-value of their difference, or `None` if the splits cannot test it.
    pub p_value: Option<f64>,
}

impl Duel {
    /// Tests two results against each other.
    pub fn new(
        first: &LearnerResult,
        second: &LearnerResult,
        measure: Measure,
        test: Test,
        overlap: f64,
    ) -> Self {
        let values = first.evidence(measure).zip(second.evidence(measure));
        let p_value = values
            .map(|(first, second)| evidence::p_value(test, measure, &first, &second, overlap));
        Self {
            measure,
            scores: (first.score(measure), second.score(measure)),
            p_value,
        }
    }

    /// Whether the first is better, if either is significantly so.
    pub fn first_wins(&self) -> Option<bool> {
        (self.p_value? < ALPHA)
            .then(|| self.measure.loss(self.scores.0) < self.measure.loss(self.scores.1))
    }
}
