//! One entrant's scores on one history.

use super::evidence::{self, ScoredSplit};
use super::{Held, Outcome, Seconds, Study};
use crate::data::pick;
use crate::learners::Setting;
use crate::measure::{Measure, Scored, Yardstick, pred};
use crate::stats::interval::{Interval, wary_margin};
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
    /// Of its score by the plan's measure, if the splits can give one.
    pub interval: Option<Interval>,
    /// How often actual efforts stayed within each of its quantiles.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub calibration: Vec<Held>,
    /// The setting that tuning chose most often.
    pub setting: Setting,
    /// How many rows it learnt from, if that was only a sample of each training set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sampled_rows: Option<usize>,
    /// Its predictions, split by split.
    #[serde(skip)]
    pub splits: Vec<ScoredSplit>,
    /// Its setting on each split.
    #[serde(skip)]
    pub settings: Vec<Setting>,
    /// Its predictions' quantiles, one after another, where the rules keep them.
    #[serde(skip)]
    pub(super) quantiles: Vec<f32>,
    /// Its time on all the splits, where it was timed.
    #[serde(skip)]
    pub seconds: Option<Seconds>,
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
    let levels = &study.rules.levels;
    for (scored, quantiles) in rows.iter_mut().zip(levels.rows(&outcome.quantiles)) {
        scored.crps = levels.crps(quantiles, scored.actual);
    }
    ScoredSplit {
        repeat: split.repeat,
        rows,
    }
}

fn calibration(study: &Study, outcomes: &[Outcome], splits: &[ScoredSplit]) -> Vec<Held> {
    let levels = &study.rules.levels;
    let rows = outcomes.iter().zip(splits).flat_map(|(outcome, split)| {
        levels
            .rows(&outcome.quantiles)
            .zip(split.rows.iter().map(|scored| scored.actual))
    });
    levels.held(&rows.collect_vec())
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
            .iter()
            .map(|outcome| outcome.setting.clone())
            .collect_vec();
        let kept = outcomes.iter().filter(|_| study.rules.keeps_quantiles);
        let result = Self {
            interval: None,
            calibration: calibration(study, &outcomes, &splits),
            quantiles: kept
                .flat_map(|outcome| outcome.quantiles.iter().copied())
                .collect(),
            seconds: outcomes.iter().map(|outcome| outcome.seconds).sum(),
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
            sampled_rows: None,
            setting: commonest(&settings),
            splits,
            settings,
        };
        Self {
            interval: result.interval_of(study.rules.tuning.measure, study.overlap()),
            ..result
        }
    }

    /// The interval for its score by a measure. `overlap` is test rows over training rows.
    pub fn interval_of(&self, measure: Measure, overlap: f64) -> Option<Interval> {
        // Squared errors have such long tails that their intervals held under 90% in simulation.
        let is_squared = matches!(measure, Measure::Rmse | Measure::Rrse);
        let values = self.evidence(measure).filter(|_| !is_squared)?;
        let margin = match measure.has_unit() {
            true => wary_margin(&values, overlap),
            false => evidence::margin(measure, &values, overlap),
        };
        let score = self.score(measure);
        let around = Interval::around(score, margin);
        let interval = match measure {
            _ if measure.is_an_error() => Interval::around_positive(score, margin),
            Measure::Pred25 => Interval {
                low: around.low.max(0.0),
                high: around.high.min(1.0),
            },
            Measure::Sa => {
                let share_left = Interval::around_positive(1.0 - score, margin);
                Interval {
                    low: 1.0 - share_left.high,
                    high: 1.0 - share_left.low,
                }
            }
            _ => around,
        };
        Some(interval).filter(|interval| (interval.high - interval.low).is_finite())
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
