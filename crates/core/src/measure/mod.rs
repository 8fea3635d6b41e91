//! How far predictions are from actual efforts.

mod scored;

pub use scored::{Scored, Yardstick, pinball};
use serde::{Deserialize, Serialize};

use crate::stats::summary::{correlation, mean, mean_of, median, share};

/// A measure of accuracy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(
    feature = "clap",
    derive(clap::ValueEnum),
    value(rename_all = "snake_case")
)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// Mean of |ln(predicted / actual)|
    LogError,
    /// Mean magnitude of relative error
    Mmre,
    /// Median magnitude of relative error
    Mdmre,
    /// Share of predictions within 25% of the actual effort
    Pred25,
    /// Mean absolute error
    Mae,
    /// Median absolute error
    Mdae,
    /// Root mean squared error
    Rmse,
    /// Absolute error relative to predicting the training mean
    Rae,
    /// Root squared error relative to predicting the training mean
    Rrse,
    /// Standardised accuracy: 1 - MAE / the exact MAE of guessing a training project's effort
    Sa,
    /// Width of the range on the log scale, plus a penalty for each miss
    IntervalScore,
    /// Pearson's correlation of predicted and actual effort
    #[cfg_attr(feature = "clap", value(skip))]
    Correlation,
    /// Mean of ln(predicted / actual)
    #[cfg_attr(feature = "clap", value(skip))]
    Bias,
    /// Mean of (predicted - actual) / actual
    #[cfg_attr(feature = "clap", value(skip))]
    SignedMre,
    /// Share of actual efforts within their range
    #[cfg_attr(feature = "clap", value(skip))]
    Coverage,
    /// Pinball loss on the log scale, over the prediction and the two ends of its range
    Pinball,
    /// Continuous ranked probability score on the log scale, from the predicted quantiles
    Crps,
}

impl Measure {
    /// Every measure, with its name in a table.
    pub const ALL: [(Self, &str); 17] = [
        (Self::LogError, "Log error"),
        (Self::Mmre, "MMRE"),
        (Self::Mdmre, "MdMRE"),
        (Self::Pred25, "PRED(25)"),
        (Self::Mae, "MAE"),
        (Self::Mdae, "MdAE"),
        (Self::Rmse, "RMSE"),
        (Self::Rae, "RAE"),
        (Self::Rrse, "RRSE"),
        (Self::Sa, "SA"),
        (Self::IntervalScore, "Interval score"),
        (Self::Correlation, "Correlation"),
        (Self::Bias, "Bias"),
        (Self::SignedMre, "Signed MRE"),
        (Self::Coverage, "Coverage"),
        (Self::Pinball, "Pinball loss"),
        (Self::Crps, "CRPS"),
    ];

    /// Its name in a table.
    pub fn label(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// Its name inside a sentence.
    pub fn spoken(self) -> String {
        if self.label().contains(' ') {
            self.label().to_lowercase()
        } else {
            self.label().into()
        }
    }

    /// What it tells someone who has not met it.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::LogError => {
                "how far off estimates are, with half and double counting alike; 0.3 is about 35%, and less is better"
            }
            Self::Mmre => {
                "the mean error as a share of the actual effort; less is better, but it favours low estimates"
            }
            Self::Mdmre => "the middle error as a share of the actual effort; less is better",
            Self::Pred25 => {
                "the share of estimates within 25% of the actual effort; more is better"
            }
            Self::Mae => "the mean error, in the unit of effort; less is better",
            Self::Mdae => "the middle error, in the unit of effort; less is better",
            Self::Rmse => "like the mean error, but large misses count for more",
            Self::Rae => {
                "the mean error over that of always guessing the mean effort; under 1 beats that guess"
            }
            Self::Rrse => "the same for RMSE",
            Self::Sa => {
                "how much of the error of a random guess is removed; 0% is no better than guessing"
            }
            Self::IntervalScore => "a range's width plus a penalty for each miss; less is better",
            Self::Correlation => {
                "how closely estimates rise and fall with the actual effort; 1 is exactly"
            }
            Self::Bias => "above 0 where estimates run high, and below 0 where they run low",
            Self::SignedMre => "the mean error with its sign, as a share of the actual effort",
            Self::Coverage => {
                "the share of actual efforts that fell in their range; it should be near the range's level"
            }
            Self::Pinball => {
                "how far the estimate and the two ends of its range are from where they should be; less is better"
            }
            Self::Crps => {
                "like the log error, but of the whole range of outcomes that was foreseen; less is better"
            }
        }
    }

    /// Whether it is the mean of something that each prediction has by itself.
    pub(crate) fn is_mean(self) -> bool {
        !self.is_median()
            && !matches!(
                self,
                Self::Rmse | Self::Rae | Self::Rrse | Self::Sa | Self::Correlation
            )
    }

    /// Whether it is the median of such a thing.
    pub(crate) fn is_median(self) -> bool {
        matches!(self, Self::Mdmre | Self::Mdae)
    }

    /// Whether learners can be ranked by it. The others have no best end.
    pub fn can_rank(self) -> bool {
        !matches!(
            self,
            Self::Correlation | Self::Bias | Self::SignedMre | Self::Coverage
        )
    }

    /// Whether only a learner that gives ranges has a value for it.
    pub fn needs_ranges(self) -> bool {
        matches!(
            self,
            Self::IntervalScore | Self::Coverage | Self::Pinball | Self::Crps
        )
    }

    /// Whether it is zero at best, and positive otherwise.
    pub fn is_an_error(self) -> bool {
        self.can_rank() && !matches!(self, Self::Pred25 | Self::Sa)
    }

    /// Whether it is in the unit of effort.
    pub fn has_unit(self) -> bool {
        matches!(self, Self::Mae | Self::Mdae | Self::Rmse)
    }

    /// How much worse one score is than another, in terms that compare between histories: the
    /// logarithm of their ratio if they have a unit, and otherwise their difference.
    pub fn gap(self, score: f64, other: f64) -> f64 {
        match self.has_unit() {
            true => score.max(f64::MIN_POSITIVE).ln() - other.max(f64::MIN_POSITIVE).ln(),
            false => self.loss(score) - self.loss(other),
        }
    }

    /// Scores on several histories as one: the geometric mean of errors, the median of SA, which has
    /// no lower bound, and otherwise the mean.
    pub fn typical(self, scores: &[f64]) -> f64 {
        match self {
            _ if self.is_an_error() => mean_of(scores.iter().map(|score| score.ln())).exp(),
            Self::Sa => median(scores),
            _ => mean(scores),
        }
    }

    /// How far one prediction is off, in the terms that this measure sums up.
    pub fn miss(self, scored: &Scored) -> f64 {
        match self {
            Self::LogError | Self::Bias => scored.log_ratio().abs(),
            Self::Mmre | Self::Mdmre | Self::Pred25 | Self::SignedMre => scored.mre(),
            Self::Mae
            | Self::Mdae
            | Self::Rmse
            | Self::Rae
            | Self::Rrse
            | Self::Sa
            | Self::Correlation => scored.error().abs(),
            Self::IntervalScore | Self::Coverage => scored.of_range(Scored::interval_score),
            Self::Pinball => scored.of_range(Scored::pinball),
            Self::Crps => scored.crps,
        }
    }

    /// Its value, or NaN where it is undefined.
    pub fn of(self, scored: &[Scored]) -> f64 {
        let each = |value: fn(&Scored) -> f64| scored.iter().map(value).collect::<Vec<_>>();
        let average = |value: fn(&Scored) -> f64| mean(&each(value));
        let misses = || Vec::from_iter(scored.iter().map(|scored| self.miss(scored)));
        match self {
            Self::LogError
            | Self::Mmre
            | Self::Mae
            | Self::IntervalScore
            | Self::Pinball
            | Self::Crps => mean(&misses()),
            Self::Mdmre | Self::Mdae => median(&misses()),
            Self::Pred25 => pred(scored, 25),
            Self::Rmse => average(|s| s.error().powi(2)).sqrt(),
            Self::Rae => Self::Mae.of(scored) / average(|s| (s.usual - s.actual).abs()),
            Self::Rrse => Self::Rmse.of(scored) / average(|s| (s.usual - s.actual).powi(2)).sqrt(),
            Self::Sa => 1.0 - Self::Mae.of(scored) / average(|s| s.guessing),
            Self::Correlation => correlation(&each(|s| s.predicted), &each(|s| s.actual)),
            Self::Bias => average(Scored::log_ratio),
            Self::SignedMre => average(|s| s.error() / s.actual),
            Self::Coverage => average(|s| {
                s.of_range(|s, low, high, _| f64::from((low..=high).contains(&s.actual)))
            }),
        }
    }

    /// Turns a value of this measure into one where less is better.
    pub fn loss(self, value: f64) -> f64 {
        if matches!(self, Self::Pred25 | Self::Sa | Self::Correlation) {
            -value
        } else {
            value
        }
    }
}

/// |ln(estimate / actual)|, which counts half and double as equally far off.
pub fn log_error(estimate: f64, actual: f64) -> f64 {
    (estimate / actual).ln().abs()
}

/// PRED: the share of predictions within `percent` of the actual effort.
pub fn pred(scored: &[Scored], percent: u32) -> f64 {
    share(
        scored
            .iter()
            .map(|scored| scored.mre() <= f64::from(percent) / 100.0),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Coverage;

    #[test]
    fn every_measure_matches_a_hand_calculation() {
        // Trained on 100 and 300 (mean 200). Errors are +50, −50 and −200 on actual efforts of 100,
        // 200 and 400.
        let mut scored = Yardstick::new(&[300.0, 100.0])
            .score_all(&[100.0, 200.0, 400.0], &[150.0, 150.0, 200.0]);
        scored
            .iter_mut()
            .for_each(|scored| scored.range = Some((100.0, 200.0, Coverage::default())));
        let expected = [
            4f64.ln() / 3.0,                // ln(1.5 · 4/3 · 2)
            1.25 / 3.0,                     // 0.5, 0.25, 0.5
            0.5,                            // their median
            1.0 / 3.0,                      // 0.25 counts as within
            100.0,                          // 300 / 3
            50.0,                           // of 50, 50, 200
            15_000f64.sqrt(),               // 45,000 / 3
            1.0,                            // the mean misses by 100, 0, 200
            0.9f64.sqrt(),                  // 45,000 / 50,000
            0.25,                           // guessing misses by 100, 100, 200
            2f64.ln() * (1.0 + 10.0 / 3.0), // one miss by a factor of 2
            2.5 / 7f64.sqrt(),              // (−1, −1, 2) against (−4, −1, 5): 15 / √(6 · 42)
            0.5625f64.ln() / 3.0,           // ln(1.5 · 0.75 · 0.5)
            -0.25 / 3.0,                    // 0.5, −0.25, −0.5
            2.0 / 3.0,                      // both ends count as within
            // The ends miss by 0, 1 and 2 doublings and by 1, 0 and −1, and the middle as above.
            (0.1 * 3.0 + 0.1 + 0.9 + 0.5 * 2.0) * 2f64.ln() / 9.0,
        ];
        for ((measure, label), expected) in Measure::ALL.into_iter().zip(expected) {
            assert_eq!(measure.label(), label);
            assert!(
                (measure.of(&scored) - expected).abs() < 1e-12,
                "{label}: {}",
                measure.of(&scored)
            );
        }
        assert_eq!(pred(&scored, 50), 1.0);
    }
}
