//! How a study fits, scores and tests its entrants.

use super::Levels;
use serde::{Deserialize, Serialize};

use crate::data::Frame;
use crate::fitting::{Fitted, Tuning};
use crate::split::Resampling;
use crate::stats::paired::Test;
use crate::{Coverage, Seed};

/// Where a learner's setting is chosen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Choosing {
    /// Anew inside each training set.
    InEachTrainingSet,
    /// Once, on these splits of the whole history. It then sees test rows, so the errors are
    /// optimistic.
    OnceOn(Resampling),
}

/// How a study fits, scores and tests its entrants.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rules {
    /// How settings are searched for. Its measure ranks the entrants too.
    pub tuning: Tuning,
    /// Where they are chosen.
    pub choosing: Choosing,
    /// Whether predictions are kept above zero before they are scored.
    pub floors: bool,
    /// The test for a difference between two entrants.
    pub test: Test,
    /// The level of the ranges to score, if any.
    pub coverage: Option<Coverage>,
    /// The levels of the quantiles that are scored with them.
    pub levels: Levels,
    /// Whether results keep each prediction's quantiles.
    pub keeps_quantiles: bool,
    /// Whether entrants are timed, and so run one at a time.
    pub timed: bool,
    /// Levels of PRED to report beside 25.
    pub pred: Vec<u32>,
    /// The seed of every random choice.
    pub seed: Seed,
}

impl Rules {
    pub(super) fn range_levels(&self) -> Option<[f64; 2]> {
        self.coverage.map(Coverage::levels)
    }

    /// The levels at which an entrant must give quantiles to have every measure.
    pub fn levels_wanted(&self) -> Vec<f64> {
        self.range_levels()
            .map(|ends| self.levels.with(&ends).to_vec())
            .unwrap_or_default()
    }

    /// The predictions that are scored.
    pub fn predict(&self, fitted: &Fitted, frame: &Frame) -> Vec<f64> {
        if self.floors {
            fitted.predict_all(frame)
        } else {
            fitted.raw_all(frame)
        }
    }
}
