//! What a project may take. Estimates, ranges, totals and budget odds are all read from one of these.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::stats::normal;
use crate::stats::summary::{deviation, mean, or, quantile, sorted};
use crate::{Error, Result};

/// The share of projects that a range should hold, strictly between 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Coverage(f64);

impl Default for Coverage {
    fn default() -> Self {
        Self(0.8)
    }
}

impl TryFrom<f64> for Coverage {
    type Error = Error;

    fn try_from(share: f64) -> Result<Self> {
        if share > 0.0 && share < 1.0 {
            return Ok(Self(share));
        }
        Err(Error::usage(format!("a coverage of {share} is not between 0 and 1"), "write 0.8 for an 80% range"))
    }
}

impl Coverage {
    /// The share.
    pub fn share(self) -> f64 {
        self.0
    }

    /// The normal score of a range's upper end.
    pub(crate) fn score(self) -> f64 {
        normal::quantile(0.5 + self.0 / 2.0)
    }
}

const STEP: f64 = 0.125;
const MIDDLE: usize = 32;
pub(crate) const KNOTS: usize = 2 * MIDDLE + 1;

/// Beyond this normal score (1 in 110) efforts count as no larger in a mean, which heavy tails would make infinite.
const MEAN_LIMIT: f64 = 2.375;

fn knot_score(knot: usize) -> f64 {
    (knot as f64 - MIDDLE as f64) * STEP
}

/// The chance below each knot.
pub(crate) static CHANCES: LazyLock<[f64; KNOTS]> =
    LazyLock::new(|| std::array::from_fn(|knot| normal::cdf(knot_score(knot))));

/// A distribution of a positive amount, held as the quantiles of its logarithm at normal scores from −4 to 4.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<f64>")]
pub struct Distribution(Vec<f64>);

impl TryFrom<Vec<f64>> for Distribution {
    type Error = &'static str;

    fn try_from(logs: Vec<f64>) -> Result<Self, Self::Error> {
        if logs.len() == KNOTS { Ok(Self(logs)) } else { Err("a distribution has the wrong number of quantiles") }
    }
}

impl Distribution {
    /// From the quantile of the logarithm at each knot.
    pub(crate) fn from_knots(log_quantile: impl FnMut(usize) -> f64) -> Self {
        // The limit is far beyond any effort, and keeps sums and products of efforts finite.
        Self((0..KNOTS).map(log_quantile).map(|log| or(log, 0.0).clamp(-200.0, 200.0)).collect())
    }

    /// A logarithm that follows Student's t.
    pub(crate) fn student(freedom: f64) -> Self {
        let upper: Vec<f64> = CHANCES[MIDDLE + 1..].iter().map(|p| normal::student_quantile(*p, freedom)).collect();
        Self(upper.iter().rev().map(|t| -t).chain([0.0]).chain(upper.iter().copied()).collect())
    }

    /// The distribution of a large sample of logarithms.
    pub(crate) fn of_draws(logs: Vec<f64>) -> Self {
        let logs = sorted(logs);
        Self::from_knots(|knot| quantile(&logs, CHANCES[knot]))
    }

    /// The next ratio of actual to predicted effort, given the logarithms of past ones. Its median is held at 1.
    pub(crate) fn of_next_ratio(logs: Vec<f64>) -> Self {
        let count = logs.len() as f64;
        let (centre, spread) = (or(mean(&logs), 0.0), or(deviation(&logs), 1.0) * (1.0 + 1.0 / count.max(1.0)).sqrt());
        let (student, logs) = (Self::student((count - 1.0).max(2.0)), sorted(logs));
        let mut ratios = Self::from_knots(|knot| {
            let (p, smooth) = (CHANCES[knot], centre + spread * student.0[knot]);
            // The sample speaks for itself as far as it has values beyond this quantile.
            let beyond = count * p.min(1.0 - p);
            smooth + or(quantile(&logs, p) - smooth, 0.0) * beyond / (beyond + 5.0)
        });
        ratios.0.sort_by(f64::total_cmp);
        ratios.0[..=MIDDLE].iter_mut().for_each(|log| *log = log.min(0.0));
        ratios.0[MIDDLE..].iter_mut().for_each(|log| *log = log.max(0.0));
        ratios
    }

    /// The quantiles of the logarithm, knot by knot.
    pub(crate) fn logs(&self) -> &[f64] {
        &self.0
    }

    /// The same shape around the median `exp(log_median)`, with `stretch` times the spread.
    pub(crate) fn moved(&self, log_median: f64, stretch: f64) -> Self {
        Self::from_knots(|knot| log_median + (self.0[knot] - self.0[MIDDLE]) * stretch)
    }

    /// This distribution with chance `1 − share`, and another with chance `share`.
    pub(crate) fn mixed(&self, other: &Self, share: f64) -> Self {
        // Both sets of knots in one order, each with the mixture's chance below it.
        let (parts, mut next, mut curve) =
            ([(&self.0, 1.0 - share), (&other.0, share)], [0, 0], Vec::with_capacity(2 * KNOTS));
        for _ in 0..2 * KNOTS {
            let side = usize::from(next[0] == KNOTS || (next[1] < KNOTS && other.0[next[1]] < self.0[next[0]]));
            let (log, (logs, weight), above) = (parts[side].0[next[side]], parts[1 - side], next[1 - side]);
            let below = match above {
                0 => 0.0,
                KNOTS => 1.0,
                _ => {
                    CHANCES[above - 1]
                        + (CHANCES[above] - CHANCES[above - 1])
                            * or((log - logs[above - 1]) / (logs[above] - logs[above - 1]), 0.0)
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
            let (low, high) = (curve[above - 1], curve[above]);
            low.1 + (high.1 - low.1) * or((CHANCES[knot] - low.0) / (high.0 - low.0), 0.0).clamp(0.0, 1.0)
        })
    }

    /// The amount at a normal score.
    pub fn at(&self, score: f64) -> f64 {
        let place = (score / STEP + MIDDLE as f64).clamp(0.0, (KNOTS - 1) as f64);
        let below = (place as usize).min(KNOTS - 2);
        (self.0[below] + (place - below as f64) * (self.0[below + 1] - self.0[below])).exp()
    }

    /// The amount as likely to be beaten as missed.
    pub fn median(&self) -> f64 {
        self.0[MIDDLE].exp()
    }

    /// The mean.
    pub fn mean(&self) -> f64 {
        let limit = self.0[MIDDLE + (MEAN_LIMIT / STEP) as usize];
        let density = |knot: usize| (CHANCES[(KNOTS - 1).min(knot + 1)] - CHANCES[knot.saturating_sub(1)]) / 2.0;
        let weighted: f64 = (0..KNOTS).map(|knot| density(knot) * self.0[knot].min(limit).exp()).sum();
        weighted / (CHANCES[KNOTS - 1] - CHANCES[0])
    }

    /// The central range.
    pub fn range(&self, coverage: Coverage) -> (f64, f64) {
        let score = coverage.score();
        (self.at(-score), self.at(score))
    }

    /// The spread of the logarithm, as a normal's standard deviation would be read from its 80% range.
    pub(crate) fn spread(&self) -> f64 {
        (self.0[MIDDLE + 10] - self.0[MIDDLE - 10]) / (20.0 * STEP)
    }

    /// The least and the greatest normal score of an amount. They differ where the amount has a chance of its own.
    pub(crate) fn scores(&self, amount: f64) -> (f64, f64) {
        let score = |log: f64| match self.0.partition_point(|knot| *knot < log) {
            0 => knot_score(0),
            KNOTS => knot_score(KNOTS - 1),
            above => knot_score(above) - STEP * (self.0[above] - log) / (self.0[above] - self.0[above - 1]),
        };
        (score(amount.ln() - 1e-9), score(amount.ln() + 1e-9))
    }

    /// The chance of staying within an amount.
    pub fn chance_within(&self, amount: f64) -> f64 {
        normal::cdf(self.scores(amount).1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_normal_has_its_textbook_figures() {
        // Median 100 and σ = 0.5: the 90th percentile is 100·exp(0.5·1.28155) and the mean 100·exp(0.125).
        let distribution = Distribution::from_knots(|knot| 100f64.ln() + 0.5 * knot_score(knot));
        let (low, high) = distribution.range(Coverage::default());
        assert!((low - 52.688).abs() < 1e-3 && (high - 189.795).abs() < 1e-3);
        assert!((distribution.chance_within(189.795) - 0.9).abs() < 1e-5);
        // The limit on the tail takes half a percent off the mean.
        assert!((distribution.mean() / 113.315 - 1.0).abs() < 0.006);
    }
}
