//! One prediction beside its actual effort.

use crate::Coverage;
use crate::stats::summary::{self, mean};

/// One held-out project and what was predicted for it.
#[derive(Clone, Copy, Debug)]
pub struct Scored {
    /// What it took.
    pub actual: f64,
    /// What was predicted.
    pub predicted: f64,
    /// The range around the prediction, and its level.
    pub range: Option<(f64, f64, Coverage)>,
    /// The CRPS of its quantiles, or NaN without them.
    pub crps: f64,
    /// The training set's floor, which keeps logarithms defined.
    floor: f64,
    /// The training set's mean effort.
    pub(super) usual: f64,
    /// The mean error of guessing a training project's effort.
    pub(super) guessing: f64,
}

impl Scored {
    /// The magnitude of relative error.
    pub fn mre(&self) -> f64 {
        self.error().abs() / self.actual
    }

    /// `ln(predicted / actual)`.
    pub fn log_ratio(&self) -> f64 {
        (self.predicted.max(self.floor) / self.actual).ln()
    }

    pub(super) fn error(&self) -> f64 {
        self.predicted - self.actual
    }

    /// NaN without a range.
    pub(super) fn of_range(&self, value: fn(&Self, f64, f64, Coverage) -> f64) -> f64 {
        self.range
            .map_or(f64::NAN, |(low, high, level)| value(self, low, high, level))
    }

    pub(super) fn interval_score(&self, low: f64, high: f64, level: Coverage) -> f64 {
        let outside = (low / self.actual).ln().max(0.0) + (self.actual / high).ln().max(0.0);
        (high / low).ln() + 2.0 / (1.0 - level.share()) * outside
    }

    pub(super) fn pinball(&self, low: f64, high: f64, level: Coverage) -> f64 {
        let [lower, upper] = level.levels();
        let middle = self.predicted.max(self.floor);
        mean(
            &[(lower, low), (0.5, middle), (upper, high)]
                .map(|(level, effort)| pinball(level, effort, self.actual)),
        )
    }
}

/// A training set's efforts, which some measures take as their yardstick.
pub struct Yardstick {
    sorted: Vec<f64>,
    /// The sum of the first `i` sorted efforts.
    sums: Vec<f64>,
}

impl Yardstick {
    /// The yardstick of a training set with at least one row.
    pub fn new(efforts: &[f64]) -> Self {
        let sorted = summary::sorted(efforts.to_vec());
        let mut sums = vec![0.0];
        sorted
            .iter()
            .for_each(|effort| sums.push(sums[sums.len() - 1] + effort));
        Self { sorted, sums }
    }

    /// Pairs a prediction with its actual effort.
    pub fn score(&self, actual: f64, predicted: f64) -> Scored {
        let count = self.sorted.len();
        let below = self.sorted.partition_point(|effort| *effort < actual);
        let distance = actual * (2.0 * below as f64 - count as f64) + self.sums[count]
            - 2.0 * self.sums[below];
        let usual = self.sums[count] / count as f64;
        let guessing = distance / count as f64;
        Scored {
            actual,
            predicted,
            range: None,
            crps: f64::NAN,
            floor: crate::data::Dataset::floor_of(&self.sorted[..1]),
            usual,
            guessing,
        }
    }

    /// Pairs each prediction with its actual effort.
    pub fn score_all(&self, actual: &[f64], predicted: &[f64]) -> Vec<Scored> {
        actual
            .iter()
            .zip(predicted)
            .map(|(actual, predicted)| self.score(*actual, *predicted))
            .collect()
    }
}

/// The loss of a quantile of ln(effort), which is least on average for the true one.
pub fn pinball(level: f64, quantile: f64, actual: f64) -> f64 {
    let over = (actual / quantile).ln();
    over * if over < 0.0 { level - 1.0 } else { level }
}
