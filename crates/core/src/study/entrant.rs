//! Who takes part in a study. Built-in learners and outside methods are scored, tested and ranked
//! alike.

use serde::{Deserialize, Serialize};

use crate::Spec;
use crate::learners::{Fit, Setting};

/// What an entrant made of one split.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    /// The setting that it was fitted with.
    pub setting: Setting,
    /// One prediction per test row.
    pub predicted: Vec<f64>,
    /// One range per test row, or none at all.
    pub ranges: Vec<(f64, f64)>,
    /// Each test row's quantiles at the rules' levels, one row after another, or none at all. NaN
    /// stands for one that was not given.
    pub quantiles: Vec<f32>,
    /// How long it took, where the rules ask.
    pub seconds: Option<Seconds>,
}

impl Outcome {
    pub(super) const NOT_FINITE: &str = "a prediction is not a finite number";
}

/// The time that an entrant took. It is no part of a result, which can be repeated to the byte.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Seconds {
    /// To tune, fit and calibrate.
    pub fit: f64,
    /// To predict the test rows.
    pub predict: f64,
}

impl std::iter::Sum for Seconds {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, one| Self {
            fit: sum.fit + one.fit,
            predict: sum.predict + one.predict,
        })
    }
}

/// One outcome for each of some splits.
pub type UnitResult = Vec<Fit<Outcome>>;

/// One method in a study.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Entrant {
    /// What results call it.
    pub(super) name: String,
    /// The learner that makes its predictions, unless they were made elsewhere.
    pub(super) learner: Option<Spec>,
    /// What it has made of the splits without this study running anything.
    pub(super) given: UnitResult,
    /// How many rows it learnt from, if it stayed in a heat.
    #[serde(default)]
    pub(super) sample: Option<usize>,
}
