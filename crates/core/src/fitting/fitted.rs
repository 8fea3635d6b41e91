//! A fitted learner with its recipe, and the same with what it takes to give ranges.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{FeatureProfile, Oddity};
use crate::Distribution;
use crate::data::{Dataset, Feature, Frame};
use crate::learner::{Predictor, Setting};
use crate::learners::tree::Rule;
use crate::recipe::Recipe;
use crate::stats::summary::or;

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
        self.recipe.effort(self.predictor.predict(&self.recipe.apply(row)))
    }

    /// [`Self::raw`] for every row.
    pub fn raw_all(&self, frame: &Frame) -> Vec<f64> {
        let predictions = self.predictor.predict_all(&self.recipe.apply_all(frame, &self.features));
        predictions.into_iter().map(|prediction| self.recipe.effort(prediction)).collect()
    }

    /// [`Self::predict`] for every row.
    pub fn predict_all(&self, frame: &Frame) -> Vec<f64> {
        self.raw_all(frame).into_iter().map(|raw| floored(raw, self.floor)).collect()
    }

    /// The prediction to quote or score: positive and finite.
    pub fn predict(&self, row: &[f64]) -> f64 {
        floored(self.raw(row), self.floor)
    }

    /// The leaves of a single tree as rules, or none for any other learner.
    pub fn rules(&self) -> Vec<Rule> {
        let Predictor::Tree(tree) = &self.predictor else { return Vec::new() };
        tree.rules(&self.features)
            .into_iter()
            .map(|rule| Rule { effort: self.recipe.effort(rule.effort), ..rule })
            .collect()
    }

    /// Each member's own prediction.
    pub fn members(&self, row: &[f64]) -> Vec<f64> {
        self.predictor.members(&self.recipe.apply(row)).into_iter().map(|member| self.recipe.effort(member)).collect()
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
    /// Actual over predicted effort, from validation inside the training set, for a learner without a distribution.
    ratios: Option<Distribution>,
    /// What the training set says of each feature.
    pub profiles: Vec<FeatureProfile>,
}

/// What one project may take, and what is unusual about it.
pub struct Forecast {
    /// The effort.
    pub distribution: Distribution,
    /// What is unusual, by feature.
    pub oddities: Vec<(usize, Oddity)>,
}

impl Calibrated {
    pub(super) fn new(fitted: Fitted, train: &Dataset, log_ratios: Option<Vec<f64>>) -> Self {
        let profiles = FeatureProfile::all(&train.frame, &fitted);
        Self { fitted, ratios: log_ratios.map(Distribution::of_next_ratio), profiles }
    }

    /// The forecast for one row. Anything unusual widens it, by more where the feature matters more.
    pub fn forecast(&self, row: &[f64]) -> Forecast {
        let Fitted { recipe, predictor, floor, .. } = &self.fitted;
        let (centre, shape) = match (&self.ratios, predictor.distribution(&recipe.apply(row))) {
            (_, Some(own)) => (own.median(), own),
            (ratios, None) => {
                (self.fitted.raw(row), ratios.clone().unwrap_or_else(|| Distribution::of_next_ratio(Vec::new())))
            }
        };
        let found = self
            .profiles
            .iter()
            .zip(row)
            .enumerate()
            .filter_map(|(at, (profile, value))| Some((at, profile.oddity(*value)?)));
        let oddities: Vec<(usize, Oddity)> = found.collect();
        let doubt: f64 = oddities.iter().map(|&(at, oddity)| self.profiles[at].doubt(oddity, row[at]).powi(2)).sum();
        let least = if oddities.is_empty() { 1.0 } else { 1.02 };
        let usual = self.usual_spread(row, &oddities).map_or(1.0, |usual| or(usual / shape.spread(), 1.0).max(1.0));
        let stretch = or((1.0 + doubt / shape.spread().powi(2)).sqrt(), 1.0).max(least * usual).min(4.0);
        Forecast { distribution: shape.moved(floored(centre, *floor).ln(), stretch), oddities }
    }

    /// The learner's spread for a row with typical values in place of those that the history never shows. Such a value
    /// can land in a narrow leaf by chance, which must not make its project look surer.
    fn usual_spread(&self, row: &[f64], oddities: &[(usize, Oddity)]) -> Option<f64> {
        let mut unknown = oddities.iter().filter(|&&(at, oddity)| self.profiles[at].is_unknown(oddity)).peekable();
        unknown.peek()?;
        let mut usual = row.to_vec();
        unknown.for_each(|&(at, _)| usual[at] = self.profiles[at].typical.unwrap_or(f64::NAN));
        Some(self.fitted.predictor.distribution(&self.fitted.recipe.apply(&usual))?.spread())
    }
}
