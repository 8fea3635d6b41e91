//! Who takes part in a study. Built-in learners and outside methods are scored, tested and ranked
//! alike.

use serde::{Deserialize, Serialize};

use crate::Spec;
use crate::learners::{Fit, Setting};

/// What an entrant made of one split.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    /// The setting that it was fitted with.
    pub setting: Setting,
    /// One prediction per test row.
    pub predicted: Vec<f64>,
    /// One range per test row, or none at all.
    pub ranges: Vec<(f64, f64)>,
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
}
