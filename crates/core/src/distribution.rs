//! What a project may take. Estimates, ranges, totals and budget odds are all read from one of
//! these.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::Coverage;
use crate::stats::normal;
use crate::stats::summary::{or, quantile, sorted};

const STEP: f64 = 0.125;
const MIDDLE: usize = 32;
pub(crate) const KNOTS: usize = 2 * MIDDLE + 1;

const LAST_SCORE: f64 = MIDDLE as f64 * STEP;

/// No amount counts as further out than this, so that one typing error cannot decide a spread.
const WILDEST_SCORE: f64 = 6.0;

/// Logarithms this close are of the same amount.
pub(crate) const ROUNDING: f64 = 1e-9;

pub(crate) fn knot_score(knot: usize) -> f64 {
    (knot as f64 - MIDDLE as f64) * STEP
}

/// The chance below each knot.
pub(crate) static CHANCES: LazyLock<[f64; KNOTS]> =
    LazyLock::new(|| std::array::from_fn(|knot| normal::cdf(knot_score(knot))));

/// A distribution of a positive amount, held as the quantiles of its logarithm at normal scores
/// from −4 to 4.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<f64>")]
pub struct Distribution(Vec<f64>);

impl TryFrom<Vec<f64>> for Distribution {
    type Error = &'static str;

    fn try_from(logs: Vec<f64>) -> Result<Self, Self::Error> {
        if logs.len() == KNOTS {
            Ok(Self(logs))
        } else {
            Err("a distribution has the wrong number of quantiles")
        }
    }
}

impl Distribution {
    /// From the quantile of the logarithm at each knot.
    pub(crate) fn from_knots(log_quantile: impl FnMut(usize) -> f64) -> Self {
        // The limit is far beyond any effort, and keeps sums and products of efforts finite.
        Self(
            (0..KNOTS)
                .map(log_quantile)
                .map(|log| or(log, 0.0).clamp(-200.0, 200.0))
                .collect(),
        )
    }

    /// A logarithm that follows Student's t.
    pub(crate) fn student(freedom: f64) -> Self {
        let upper: Vec<f64> = CHANCES[MIDDLE + 1..]
            .iter()
            .map(|p| normal::student_quantile(*p, freedom))
            .collect();
        Self(
            upper
                .iter()
                .rev()
                .map(|t| -t)
                .chain([0.0])
                .chain(upper.iter().copied())
                .collect(),
        )
    }

    /// The distribution of a large sample of logarithms.
    pub(crate) fn of_draws(logs: Vec<f64>) -> Self {
        Self::of_sorted_draws(&sorted(logs))
    }

    pub(crate) fn of_sorted_draws(logs: &[f64]) -> Self {
        let chances = &*CHANCES;
        Self::from_knots(|knot| quantile(logs, chances[knot]))
    }

    /// A logarithm that is standard normal.
    pub(crate) fn normal() -> Self {
        Self::from_knots(knot_score)
    }

    /// Each quantile moved toward a sample's, as far as the sample has values beyond it: half way
    /// with `even` of them.
    pub(crate) fn toward_sample(&self, logs: Vec<f64>, even: f64) -> Self {
        let count = logs.len() as f64;
        let logs = sorted(logs);
        let moved = Self::from_knots(|knot| {
            let chance = CHANCES[knot];
            // The next value is as likely to fall in any of the count + 1 gaps that the sample
            // leaves.
            let seen = quantile(&logs, (chance * (count + 1.0) - 1.0) / (count - 1.0));
            let beyond = count * chance.min(1.0 - chance);
            self.0[knot] + or(seen - self.0[knot], 0.0) * beyond / (beyond + even)
        });
        Self(sorted(moved.0))
    }

    /// Each quantile moved `share` of the way toward another distribution's.
    pub(crate) fn toward(&self, other: &Self, share: f64) -> Self {
        Self::from_knots(|knot| self.0[knot] + share * (other.0[knot] - self.0[knot]))
    }

    /// Each quantile raised to another distribution's, where that is greater.
    pub(crate) fn at_least(&self, other: &Self) -> Self {
        Self::from_knots(|knot| self.0[knot].max(other.0[knot]))
    }

    /// The distribution of a rising function of the amount.
    pub(crate) fn mapped(&self, rising: impl Fn(f64) -> f64) -> Self {
        Self::from_knots(|knot| rising(self.0[knot].exp()).ln())
    }

    /// The least change that makes `exp(log_median)` the median.
    pub(crate) fn pinned(mut self, log_median: f64) -> Self {
        self.0[..=MIDDLE]
            .iter_mut()
            .for_each(|log| *log = log.min(log_median));
        self.0[MIDDLE..]
            .iter_mut()
            .for_each(|log| *log = log.max(log_median));
        self
    }

    /// This distribution, if the normal scores of outcomes in it are not normal but follow
    /// `scores`.
    pub(crate) fn at_scores(&self, scores: &Self) -> Self {
        Self::from_knots(|knot| self.log_at(scores.0[knot]))
    }

    /// The same shape around the median `exp(log_median)`, with `stretch` times the spread.
    pub(crate) fn moved(&self, log_median: f64, stretch: f64) -> Self {
        Self::from_knots(|knot| log_median + (self.0[knot] - self.0[MIDDLE]) * stretch)
    }

    /// The distribution of the amount times a factor.
    pub(crate) fn times(&self, factor: f64) -> Self {
        self.moved(self.log_median() + factor.ln(), 1.0)
    }

    /// The same shape, with some more variance on the log scale.
    pub(crate) fn widened(&self, variance: f64) -> Self {
        let stretch = (1.0 + variance / self.spread().powi(2)).sqrt();
        match stretch.is_finite() {
            true => self.moved(self.log_median(), stretch),
            false => Self::normal().moved(self.log_median(), variance.sqrt()),
        }
    }

    /// This distribution with chance `1 − share`, and another with chance `share`.
    pub(crate) fn mixed(&self, other: &Self, share: f64) -> Self {
        // Both sets of knots in one order, each with the mixture's chance below it.
        let parts = [(&self.0, 1.0 - share), (&other.0, share)];
        let mut next = [0, 0];
        let mut curve = Vec::with_capacity(2 * KNOTS);
        for _ in 0..2 * KNOTS {
            let side = usize::from(
                next[0] == KNOTS || (next[1] < KNOTS && other.0[next[1]] < self.0[next[0]]),
            );
            let log = parts[side].0[next[side]];
            let (logs, weight) = parts[1 - side];
            let above = next[1 - side];
            let below = match above {
                0 => 0.0,
                KNOTS => 1.0,
                _ => {
                    CHANCES[above - 1]
                        + (CHANCES[above] - CHANCES[above - 1])
                            * or(
                                (log - logs[above - 1]) / (logs[above] - logs[above - 1]),
                                0.0,
                            )
                }
            };
            curve.push((parts[side].1 * CHANCES[next[side]] + weight * below, log));
            next[side] += 1;
        }
        let mut above = 1;
        Self::from_knots(|knot| {
            while above + 1 < curve.len() && curve[above].0 < CHANCES[knot] {
                above += 1;
            }
            let low = curve[above - 1];
            let high = curve[above];
            low.1
                + (high.1 - low.1)
                    * or((CHANCES[knot] - low.0) / (high.0 - low.0), 0.0).clamp(0.0, 1.0)
        })
    }

    /// How fast the logarithm grows with the normal score beyond the last knots: as it does between
    /// them on average.
    fn outer_slope(&self) -> f64 {
        ((self.0[KNOTS - 1] - self.0[0]) / (2.0 * LAST_SCORE)).max(1e-9)
    }

    fn log_at(&self, score: f64) -> f64 {
        let within = score.clamp(-LAST_SCORE, LAST_SCORE);
        let place = within / STEP + MIDDLE as f64;
        let below = (place as usize).min(KNOTS - 2);
        let log = self.0[below] + (place - below as f64) * (self.0[below + 1] - self.0[below]);
        if score == within {
            log
        } else {
            log + (score - within) * self.outer_slope()
        }
    }

    /// The amount at a normal score.
    pub fn at(&self, score: f64) -> f64 {
        self.log_at(score.clamp(-LAST_SCORE, LAST_SCORE)).exp()
    }

    /// The amount at each knot.
    pub(crate) fn knots(&self) -> impl Iterator<Item = f64> {
        self.0.iter().map(|log| log.exp())
    }

    pub(crate) fn log_median(&self) -> f64 {
        self.0[MIDDLE]
    }

    /// The amount as likely to be beaten as missed.
    pub fn median(&self) -> f64 {
        self.log_median().exp()
    }

    /// The mean, with greater amounts counting as `ceiling`.
    pub fn mean_up_to(&self, ceiling: f64) -> f64 {
        let chances = &*CHANCES;
        let density = |knot: usize| {
            (chances[(KNOTS - 1).min(knot + 1)] - chances[knot.saturating_sub(1)]) / 2.0
        };
        let weighted = |(knot, amount): (usize, f64)| density(knot) * amount.min(ceiling);
        self.knots().enumerate().map(weighted).sum::<f64>() / (chances[KNOTS - 1] - chances[0])
    }

    /// The central range.
    pub fn range(&self, coverage: Coverage) -> (f64, f64) {
        let score = coverage.score();
        (self.at(-score), self.at(score))
    }

    /// The spread of the logarithm, as a normal's standard deviation would be read from its 80%
    /// range.
    pub(crate) fn spread(&self) -> f64 {
        (self.0[MIDDLE + 10] - self.0[MIDDLE - 10]) / (20.0 * STEP)
    }

    /// The normal scores of an amount.
    pub(crate) fn scores(&self, amount: f64) -> Scores {
        let score = |log: f64| match self.0.partition_point(|knot| *knot < log) {
            0 => -LAST_SCORE + (log - self.0[0]) / self.outer_slope(),
            KNOTS => LAST_SCORE + (log - self.0[KNOTS - 1]) / self.outer_slope(),
            above => {
                knot_score(above)
                    - STEP * (self.0[above] - log) / (self.0[above] - self.0[above - 1])
            }
        };
        let limited = |log: f64| score(log).clamp(-WILDEST_SCORE, WILDEST_SCORE);
        Scores {
            least: limited(amount.ln() - ROUNDING),
            greatest: limited(amount.ln() + ROUNDING),
        }
    }

    /// The chance of staying within an amount.
    pub fn chance_within(&self, amount: f64) -> f64 {
        normal::cdf(self.scores(amount).greatest.clamp(-LAST_SCORE, LAST_SCORE))
    }
}

/// Where an amount lies in a distribution, as normal scores. They differ where the amount has a
/// chance of its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scores {
    least: f64,
    greatest: f64,
}

impl Scores {
    pub(crate) fn at(score: f64) -> Self {
        Self {
            least: score,
            greatest: score,
        }
    }

    /// How surprising the amount is.
    pub(crate) fn middle(self) -> f64 {
        self.least.midpoint(self.greatest)
    }

    /// The score of the narrowest central range that holds the amount.
    pub(crate) fn reach(self) -> f64 {
        self.least.max(-self.greatest).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_normal_has_its_textbook_figures() {
        // Median 100 and σ = 0.5: the 90th percentile is 100·exp(0.5·1.28155) and the mean
        // 100·exp(0.125).
        let distribution = Distribution::from_knots(|knot| 100f64.ln() + 0.5 * knot_score(knot));
        let (low, high) = distribution.range(Coverage::default());
        assert!((low - 52.688).abs() < 1e-3 && (high - 189.795).abs() < 1e-3);
        assert!((distribution.chance_within(189.795) - 0.9).abs() < 1e-5);
        // Knots an eighth of a deviation apart give the mean to a thousandth.
        assert!((distribution.mean_up_to(f64::MAX) / 113.315 - 1.0).abs() < 0.001);
        // Up to the median it is 113.315·Φ(−0.5) + 100 / 2.
        assert!((distribution.mean_up_to(100.0) / 84.962 - 1.0).abs() < 0.001);
    }
}
