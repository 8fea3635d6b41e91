//! The Bayesian linear model: its columns, and their posterior.

use serde::{Deserialize, Serialize};

use super::design::Design;
use super::posterior::Posterior;
use super::priors::Priors;
use super::view::Trend;
use crate::data::Dataset;
use crate::{Context, Distribution, Result, Seed};

/// It learns from at most this many rows, the latest. More would not move it.
pub(super) const MOST_ROWS: usize = 10_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Linear {
    design: Design,
    posterior: Posterior,
}

impl Linear {
    /// From rows in date order. It also gives what each would have been predicted at, had it been
    /// left out.
    pub(super) fn fit(
        data: &Dataset,
        priors: &Priors,
        seed: Seed,
        cx: &Context,
    ) -> Result<(Self, Vec<f64>)> {
        let (design, beliefs) = Design::new(data, priors);
        let (posterior, held_out) =
            Posterior::sample(&design, &beliefs, priors, data, seed.child("posterior"), cx)?;
        Ok((Self { design, posterior }, held_out))
    }

    /// `age` is 0 for new work, 1 for the latest row, and so on.
    pub(super) fn trend(&self, row: &[f64], age: usize) -> Trend {
        Trend {
            centre: self.posterior.centre(&self.design.row(row, age)),
            level: self
                .posterior
                .centre(&self.design.row_of_usual_size(row, age)),
        }
    }

    /// For new work.
    pub(super) fn predictive(&self, row: &[f64]) -> Distribution {
        self.posterior.predictive(&self.design.row(row, 0))
    }
}
