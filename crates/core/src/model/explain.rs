//! The reasons for an estimate: what moves it from a typical project's, and which past projects are
//! most like it.

use serde::Serialize;

use super::Model;
use super::similar::Titles;
use crate::data::{History, Text, words};
use crate::fitting::FeatureProfile;
use crate::learners::auto::WordEffect;
use crate::neighbours::Neighbours;
use crate::notice::plain_header;
use crate::stats::summary::{median, or, span};

const ANALOGUES: usize = 3;

/// Beside columns, a shorter title is only a name, and says little of the work.
const LEAST_WORDS: usize = 3;

/// At most this many words are named, and none that moves an estimate by less than this.
const MOST_WORDS: usize = 4;
const LEAST_EFFECT: f64 = 0.02;

/// One feature's part in an estimate.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Driver {
    /// The column.
    pub feature: String,
    /// This project's value.
    pub value: String,
    /// A typical project's value.
    pub typical: String,
    /// What it multiplies the estimate by. A typical project's estimate times all of them is this
    /// project's.
    pub multiplier: f64,
}

/// A past project that is like a new one.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Analogue {
    /// Its name.
    pub name: String,
    /// What it took.
    pub actual: f64,
    /// Its value in the column that matters most, or the words that it shares.
    pub detail: String,
    /// Whether it was found by its title, and not by its columns.
    pub by_words: bool,
}

pub(super) struct Explainer<'a> {
    model: &'a Model,
    typical: Vec<f64>,
    /// A typical project's estimate.
    pub(super) baseline: f64,
    /// The feature that matters most.
    strongest: Option<usize>,
    past: Option<(&'a History, Neighbours)>,
    titles: Option<Titles<'a>>,
}

impl<'a> Explainer<'a> {
    pub(super) fn new(model: &'a Model) -> Self {
        let profiles = &model.calibrated.profiles;
        let typical = FeatureProfile::typical_row(profiles);
        let importances: Vec<f64> = profiles.iter().map(|profile| profile.importance).collect();
        // Distance counts in each feature as far as it moves the estimate, and a little even where
        // it does not.
        let least = (0.05 * span(&importances).1).max(1e-3);
        let scale =
            |(profile, feature): (&FeatureProfile, &crate::data::Feature)| match feature.levels() {
                Some(_) => (profile.importance + least) * std::f64::consts::SQRT_2,
                None => or((profile.importance + least) / profile.spread, 0.0),
            };
        let search = |past: &History| {
            let frame = past.data.frame.completed(median);
            let scales = profiles
                .iter()
                .zip(model.features.iter())
                .map(scale)
                .collect();
            Neighbours::new(
                &frame.map(|at, value| profiles[at].scale.apply(value)),
                scales,
            )
        };
        Self {
            model,
            baseline: model.calibrated.fitted.predict(&typical),
            typical,
            strongest: crate::stats::summary::least(
                importances.iter().map(|importance| -importance),
            ),
            past: model
                .past()
                .filter(|_| !profiles.is_empty())
                .map(|past| (past, search(past))),
            titles: model
                .past()
                .and_then(|past| Some(Titles::new(past.data.frame.texts()?, &past.data.by_date()))),
        }
    }

    /// Changes a typical project into this one a feature at a time, in both orders, and averages
    /// each feature's step. The steps add up exactly, whatever the learner. `show` puts (feature,
    /// value) into words.
    pub(super) fn drivers(
        &self,
        row: &[f64],
        estimate: f64,
        show: impl Fn(usize, f64) -> String,
    ) -> Vec<Driver> {
        let differs = |at: &usize| {
            row[*at] != self.typical[*at] && !(row[*at].is_nan() && self.typical[*at].is_nan())
        };
        let mut changed: Vec<usize> = (0..row.len()).filter(differs).collect();
        let mut steps = vec![0.0; row.len()];
        for _ in 0..2 {
            let mut between = self.typical.clone();
            let mut before = self.baseline;
            for (done, &at) in changed.iter().enumerate() {
                between[at] = row[at];
                let after = if done + 1 == changed.len() {
                    estimate
                } else {
                    self.model.calibrated.fitted.predict(&between)
                };
                steps[at] += (after / before).ln() / 2.0;
                before = after;
            }
            changed.reverse();
        }
        changed.sort_by(|&a, &b| steps[b].abs().total_cmp(&steps[a].abs()));
        let driver = |at: usize| Driver {
            feature: self.model.features[at].name.clone(),
            value: show(at, row[at]),
            typical: self.model.features[at].show(self.typical[at]),
            multiplier: steps[at].exp(),
        };
        changed.into_iter().map(driver).collect()
    }

    /// The words that move an estimate most.
    pub(super) fn words(&self, row: &[f64], text: Option<&Text>) -> Vec<WordEffect> {
        let fitted = &self.model.calibrated.fitted;
        let effects = text
            .map(|text| fitted.learnt.word_effects(&fitted.recipe.apply(row), text))
            .unwrap_or_default();
        effects
            .into_iter()
            .take(MOST_WORDS)
            .filter(|word| word.effect.abs() >= LEAST_EFFECT)
            .collect()
    }

    /// Those that are like it by their titles, and then those that are by their columns.
    pub(super) fn analogues(&self, row: &[f64], text: Option<&Text>) -> Vec<Analogue> {
        let is_telling =
            |text: &&Text| row.is_empty() || words(text.title()).nth(LEAST_WORDS - 1).is_some();
        let by_words = text
            .filter(is_telling)
            .and_then(|text| self.by_words(text))
            .unwrap_or_default();
        let is_new = |other: &Analogue| by_words.iter().all(|found| found.name != other.name);
        let by_columns = Vec::from_iter(self.by_columns(row).into_iter().filter(is_new));
        [by_words, by_columns].concat()
    }

    fn by_words(&self, text: &Text) -> Option<Vec<Analogue>> {
        let past = self.model.past()?;
        let analogue = |like: super::similar::Like| Analogue {
            name: past.items[like.row].name.clone(),
            actual: past.data.efforts[like.row],
            detail: like.words.join(" "),
            by_words: true,
        };
        Some(
            self.titles
                .as_ref()?
                .most_like(text, ANALOGUES)
                .into_iter()
                .map(analogue)
                .collect(),
        )
    }

    fn by_columns(&self, row: &[f64]) -> Vec<Analogue> {
        let Some(((past, neighbours), at)) = self.past.as_ref().zip(self.strongest) else {
            return Vec::new();
        };
        let scaled: Vec<f64> = row
            .iter()
            .zip(&self.model.calibrated.profiles)
            .map(|(value, p)| p.scale.apply(*value))
            .collect();
        let feature = &self.model.features[at];
        let analogue = |row: usize| Analogue {
            name: past.items[row].name.clone(),
            actual: past.data.efforts[row],
            detail: format!(
                "{} {}",
                plain_header(&feature.name),
                feature.show(past.data.frame.row(row)[at])
            ),
            by_words: false,
        };
        neighbours
            .nearest(&scaled, ANALOGUES)
            .into_iter()
            .map(analogue)
            .collect()
    }
}
