//! One entrant's scores on one history.

use super::evidence::{self, ScoredSplit};
use super::{Outcome, Study};
use crate::data::pick;
use crate::learners::Setting;
use crate::measure::{Measure, Scored, Yardstick, pred};
use crate::stats::summary::{defined, mean_of, or};
use itertools::Itertools;
use serde::Serialize;
use std::collections::BTreeMap;

/// Each measure, or `None` where it is undefined.
pub type Scores = BTreeMap<Measure, Option<f64>>;

/// One learner on one history.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct LearnerResult {
    /// The learner as it was named.
    pub learner: String,
    /// Each measure, taken over each repeat's predictions and then averaged.
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", schema(value_type = BTreeMap<String, Option<f64>>))]
    pub scores: Scores,
    /// PRED at the plan's other levels, as `pred50` and so on.
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", schema(ignore))]
    pub pred: BTreeMap<String, f64>,
    /// Its rank, from 1, which it shares only with learners that it cannot be told from. `None` if
    /// it has no value for the plan's measure.
    pub rank: Option<usize>,
    /// The setting that tuning chose most often.
    pub setting: Setting,
    /// Its predictions, split by split.
    #[serde(skip)]
    pub splits: Vec<ScoredSplit>,
    /// Its setting on each split.
    #[serde(skip)]
    pub settings: Vec<Setting>,
}

/// The setting that was chosen most often, the first on a tie.
fn commonest(settings: &[Setting]) -> Setting {
    let times = |setting: &&Setting| settings.iter().filter(|other| other == setting).count();
    let distinct = settings.iter().unique_by(ToString::to_string).collect_vec();
    distinct
        .into_iter()
        .rev()
        .max_by_key(times)
        .cloned()
        .unwrap_or_default()
}

/// A measure over each repeat's predictions, averaged.
fn average(repeats: &BTreeMap<usize, Vec<Scored>>, measure: Measure) -> Option<f64> {
    let of_repeat = |scored: &Vec<Scored>| match measure {
        // A constant prediction has no correlation, which counts as none.
        Measure::Correlation => or(measure.of(scored), 0.0),
        _ => measure.of(scored),
    };
    defined(mean_of(repeats.values().map(of_repeat)))
}

fn scored_split(
    study: &Study,
    split: usize,
    yardstick: &Yardstick,
    outcome: &Outcome,
) -> ScoredSplit {
    let split = &study.splits[split];
    let mut rows = yardstick.score_all(
        &pick(&study.history.data.efforts, &split.test),
        &outcome.predicted,
    );
    for (scored, (low, high)) in rows.iter_mut().zip(&outcome.ranges) {
        scored.range = study.rules.coverage.map(|coverage| (*low, *high, coverage));
    }
    ScoredSplit {
        repeat: split.repeat,
        rows,
    }
}

impl LearnerResult {
    /// `outcomes` and `yardsticks` have one entry for each of the study's splits.
    pub(super) fn new(
        learner: String,
        study: &Study,
        outcomes: Vec<Outcome>,
        yardsticks: &[Yardstick],
    ) -> Self {
        let scored = |(at, outcome)| scored_split(study, at, &yardsticks[at], outcome);
        let splits: Vec<ScoredSplit> = outcomes.iter().enumerate().map(scored).collect();
        let mut repeats = BTreeMap::<usize, Vec<Scored>>::new();
        for split in &splits {
            repeats.entry(split.repeat).or_default().extend(&split.rows);
        }
        let level = |percent: &u32| {
            (
                format!("pred{percent}"),
                mean_of(repeats.values().map(|scored| pred(scored, *percent))),
            )
        };
        let settings = outcomes
            .into_iter()
            .map(|outcome| outcome.setting)
            .collect_vec();
        Self {
            learner,
            scores: Measure::ALL
                .iter()
                .map(|(measure, _)| (*measure, average(&repeats, *measure)))
                .collect(),
            pred: study
                .rules
                .pred
                .iter()
                .filter(|percent| **percent != 25)
                .map(level)
                .collect(),
            rank: None,
            setting: commonest(&settings),
            splits,
            settings,
        }
    }

    /// A measure, or NaN where it is undefined.
    pub fn score(&self, measure: Measure) -> f64 {
        self.scores
            .get(&measure)
            .copied()
            .flatten()
            .unwrap_or(f64::NAN)
    }

    /// A measure on each split.
    pub fn by_split(&self, measure: Measure) -> Vec<f64> {
        self.splits
            .iter()
            .map(|split| measure.of(&split.rows))
            .collect()
    }

    /// Whether it has a value for a measure.
    pub fn has(&self, measure: Measure) -> bool {
        !self.score(measure).is_nan()
    }

    /// All its predictions.
    pub fn scored(&self) -> impl Iterator<Item = &Scored> {
        self.splits.iter().flat_map(|split| &split.rows)
    }

    /// What a paired test of a measure compares, if its splits can test that measure.
    pub(super) fn evidence(&self, measure: Measure) -> Option<Vec<f64>> {
        evidence::of(&self.splits, measure)
    }
}
