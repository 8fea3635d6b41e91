//! How much a wide three-point estimate widens a range: as much as it has in the history.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::data::{Frame, Meaning};
use crate::stats::summary::{mean_of, or, span};

/// The spread of an item follows that of its three points to some power. These powers are tried.
const POWERS: [f64; 7] = [0.0, 0.2, 0.4, 0.6, 0.8, 1.0, 1.2];

/// The prior chance that widths say nothing. The other powers share the rest.
const NO_EVIDENCE: f64 = 0.5;

/// No three points count as closer together than this, on the log scale.
const NARROWEST: f64 = 0.1;

/// No width counts as more than this many times the usual one, or as less than its inverse.
const MOST_UNUSUAL: f64 = 4.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Risk {
    feature: usize,
    /// The mean of [`log_width`].
    usual: f64,
    power: f64,
}

fn log_width(high_over_low: f64) -> f64 {
    if high_over_low.is_nan() {
        f64::NAN
    } else {
        high_over_low.ln().max(NARROWEST).ln()
    }
}

impl Risk {
    /// From each row's held-out miss. `None` without three-point estimates.
    pub(super) fn fit(frame: &Frame, misses: &[f64]) -> Option<Self> {
        let feature = frame.find(Meaning::Width)?;
        let usual = or(
            mean_of(frame.known(feature).into_iter().map(log_width)),
            0.0,
        );
        // Misses are taken to be Laplace, with the scale that fits them best.
        let log_likelihood = |power: f64| {
            let stretches = frame
                .rows()
                .map(|row| {
                    Self {
                        feature,
                        usual,
                        power,
                    }
                    .stretch(row)
                })
                .collect_vec();
            let scale = mean_of(
                misses
                    .iter()
                    .zip(&stretches)
                    .map(|(miss, stretch)| miss.abs() / stretch),
            );
            -(misses.len() as f64) * scale.ln()
                - stretches.iter().map(|stretch| stretch.ln()).sum::<f64>()
        };
        let logs = POWERS.map(log_likelihood);
        let prior = |at: usize| {
            if at == 0 {
                NO_EVIDENCE
            } else {
                (1.0 - NO_EVIDENCE) / (POWERS.len() - 1) as f64
            }
        };
        let weights = Vec::from_iter(
            (0..POWERS.len()).map(|at| prior(at) * (logs[at] - span(&logs).1).exp()),
        );
        let power = POWERS
            .iter()
            .zip(&weights)
            .map(|(power, weight)| power * weight)
            .sum::<f64>();
        Some(Self {
            feature,
            usual,
            power: or(power / weights.iter().sum::<f64>(), 0.0),
        })
    }

    /// What a row's spread is multiplied by.
    pub(super) fn stretch(&self, row: &[f64]) -> f64 {
        let unusual = row
            .get(self.feature)
            .map_or(0.0, |ratio| or(log_width(*ratio) - self.usual, 0.0));
        (self.power * unusual.clamp(-MOST_UNUSUAL.ln(), MOST_UNUSUAL.ln())).exp()
    }
}
