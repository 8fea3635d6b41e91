//! A fitted learner with what it takes to give ranges.

use super::Fitted;
use super::guess::odd_values;
use super::{Calibration, FeatureProfile, Guess, OddValue, Outlook};
use crate::data::Text;
use serde::{Deserialize, Serialize};

/// A fitted learner that gives whole distributions.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Calibrated {
    /// The learner.
    pub fitted: Fitted,
    /// What its held-out errors have taught.
    pub calibration: Calibration,
    /// What the training set says of each feature.
    pub profiles: Vec<FeatureProfile>,
}

impl Calibrated {
    /// The outlook for one row. Anything unusual widens it, by more where the feature matters more.
    pub fn outlook(&self, row: &[f64], text: Option<&Text>) -> Outlook {
        self.calibration
            .outlook(&Guess::new(&self.fitted, &self.profiles, row, text))
    }

    /// What is unusual about a row.
    pub fn odd_values(&self, row: &[f64]) -> Vec<OddValue> {
        odd_values(&self.profiles, row)
    }
}
