//! A fitted learner with its recipe, and the same with what it takes to give ranges.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::guess::odd_values;
use super::{Calibration, FeatureProfile, Forecast, Guess, OddValue, Outcome};
use crate::Distribution;
use crate::data::{Dataset, Feature, Frame};
use crate::learner::{Predictor, Setting};
use crate::learners::tree::Rule;
use crate::recipe::Recipe;

/// A learner fitted to one training set. It takes rows as the history has them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fitted {
    /// The setting that it was fitted with.
    pub setting: Setting,
    /// How rows are prepared for the predictor.
    pub recipe: Arc<Recipe>,
    /// The features as the predictor sees them.
    pub features: Arc<[Feature]>,
    /// The predictor.
    pub predictor: Predictor,
    /// The least effort that it quotes.
    pub floor: f64,
}

impl Fitted {
    /// The learner's own prediction, which may be negative.
    pub fn raw(&self, row: &[f64]) -> f64 {
        self.recipe
            .effort(self.predictor.predict(&self.recipe.apply(row)))
    }

    /// [`Self::raw`] for every row.
    pub fn raw_all(&self, frame: &Frame) -> Vec<f64> {
        let predictions = self
            .predictor
            .predict_all(&self.recipe.apply_all(frame, &self.features));
        predictions
            .into_iter()
            .map(|prediction| self.recipe.effort(prediction))
            .collect()
    }

    /// [`Self::predict`] for every row.
    pub fn predict_all(&self, frame: &Frame) -> Vec<f64> {
        self.raw_all(frame)
            .into_iter()
            .map(|raw| floored(raw, self.floor))
            .collect()
    }

    /// The prediction to quote or score: positive and finite.
    pub fn predict(&self, row: &[f64]) -> f64 {
        floored(self.raw(row), self.floor)
    }

    /// The learner's own distribution, if it gives one.
    pub(super) fn distribution(&self, row: &[f64]) -> Option<Distribution> {
        self.predictor.distribution(&self.recipe.apply(row))
    }

    /// Its guesses for rows that it was not fitted to. `train` are those that it was.
    pub(crate) fn outcomes(&self, train: &Frame, test: &Dataset) -> Vec<Outcome> {
        let profiles = FeatureProfile::all(train, self);
        let rows = test.frame.rows().zip(&test.efforts);
        rows.map(|(row, actual)| Outcome::new(Guess::new(self, &profiles, row), *actual))
            .collect()
    }

    /// The leaves of a single tree as rules, or none for any other learner.
    pub fn rules(&self) -> Vec<Rule> {
        let Predictor::Tree(tree) = &self.predictor else {
            return Vec::new();
        };
        tree.rules(&self.features)
            .into_iter()
            .map(|rule| Rule {
                effort: self.recipe.effort(rule.effort),
                ..rule
            })
            .collect()
    }

    /// Each member's own prediction.
    pub fn members(&self, row: &[f64]) -> Vec<f64> {
        self.predictor
            .members(&self.recipe.apply(row))
            .into_iter()
            .map(|member| self.recipe.effort(member))
            .collect()
    }
}

/// The one floor under quotes and scores. A wild extrapolation is capped too, far above any effort, to stay finite.
pub(crate) fn floored(prediction: f64, floor: f64) -> f64 {
    prediction.max(floor).min(floor * 1e30)
}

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
    /// The forecast for one row. Anything unusual widens it, by more where the feature matters more.
    pub fn forecast(&self, row: &[f64]) -> Forecast {
        self.calibration
            .forecast(&Guess::new(&self.fitted, &self.profiles, row))
    }

    /// What is unusual about a row.
    pub fn odd_values(&self, row: &[f64]) -> Vec<OddValue> {
        odd_values(&self.profiles, row)
    }
}
