//! A fitted learner with its recipe, and the same with what it takes to give ranges.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Distribution;
use crate::data::{Feature, Frame, Text};
use crate::learners::tree::Rule;
use crate::learners::{Learnt, Predict, Setting};
use crate::recipe::Recipe;

/// A learner fitted to one training set. It takes rows as the history has them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fitted {
    /// The setting that it was fitted with.
    pub setting: Setting,
    /// How rows are prepared for the learner.
    pub recipe: Arc<Recipe>,
    /// The features as the learner sees them.
    pub features: Arc<[Feature]>,
    /// What it learnt.
    #[serde(rename = "predictor")]
    pub learnt: Learnt,
    /// The least effort that it quotes.
    pub floor: f64,
}

impl Fitted {
    /// The learner's own prediction, which may be negative.
    pub fn raw(&self, row: &[f64]) -> f64 {
        self.recipe
            .effort(self.learnt.predict(&self.recipe.apply(row)))
    }

    /// [`Self::raw`] for every row.
    pub fn raw_all(&self, frame: &Frame) -> Vec<f64> {
        let predictions = self
            .learnt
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

    /// The prediction to quote or score, from the columns alone: positive and finite.
    pub fn predict(&self, row: &[f64]) -> f64 {
        floored(self.raw(row), self.floor)
    }

    /// The learner's own distribution, if it gives one.
    pub(super) fn distribution(&self, row: &[f64], text: Option<&Text>) -> Option<Distribution> {
        self.learnt.distribution(&self.recipe.apply(row), text)
    }

    /// The leaves of a single tree as rules, or none for any other learner.
    pub fn rules(&self) -> Vec<Rule> {
        let Learnt::Tree(tree) = &self.learnt else {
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
        self.learnt
            .members(&self.recipe.apply(row))
            .into_iter()
            .map(|member| self.recipe.effort(member))
            .collect()
    }
}

/// The one floor under quotes and scores. A wild extrapolation is capped too, far above any effort,
/// to stay finite.
pub(crate) fn floored(prediction: f64, floor: f64) -> f64 {
    prediction.max(floor).min(floor * 1e30)
}
