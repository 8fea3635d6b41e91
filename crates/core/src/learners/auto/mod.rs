//! `auto`: the average of two predictive distributions for ln(effort).
//!
//! One is a Bayesian linear model whose priors know effort data ([`design`], [`posterior`]), and is useful from five
//! projects. The other is a quantile forest of what that model misses ([`forest`]), and gains weight as the history
//! grows. docs/method.md gives the reasons and the measurements.

mod design;
mod forest;
mod posterior;

use design::Design;
use forest::Forest;
use posterior::Posterior;
use serde::{Deserialize, Serialize};

use crate::data::{Dataset, pick};
use crate::learner::{Info, Predictor, Solo};
use crate::{Context, Distribution, Result, Seed};

pub(super) const LEARNER: Solo = Solo {
    info: || Info {
        logs: true,
        distributes: true,
        cost: 60.0,
        ..Info::new(
            "A Bayesian model of ln(effort) with priors that know effort data, averaged with a quantile forest",
            &[],
        )
    },
    fit: |data, _, seed, cx| Ok(Ok(Predictor::Auto(Box::new(Auto::fit(data, seed, cx)?)))),
};

/// The linear model learns from at most this many rows, the latest. More would not move it.
const MOST_ROWS: usize = 10_000;

/// The forest needs this many rows, and has half the weight at [`EVEN_ROWS`].
const FOREST_ROWS: usize = 20;
const EVEN_ROWS: f64 = 100.0;

/// A fitted model.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Auto {
    /// The features in the order of their names.
    order: Vec<usize>,
    design: Design,
    posterior: Posterior,
    /// The forest, and its weight.
    forest: Option<(Forest, f64)>,
}

impl Auto {
    fn fit(data: &Dataset, seed: Seed, cx: &Context) -> Result<Self> {
        let ((order, data), count) = (canonical(data, seed), data.len());
        let latest = data.select(&(count.saturating_sub(MOST_ROWS)..count).collect::<Vec<_>>());
        let (design, priors) = Design::new(&latest);
        let (posterior, held_out) =
            Posterior::sample(&design, &priors, &latest, seed.child("posterior"), &cx.part(0.5))?;
        let forest = (count >= FOREST_ROWS).then(|| {
            let older =
                data.frame.rows().take(count - latest.len()).map(|row| posterior.centre(&design.row(row, usize::MAX)));
            let (trend, weight) =
                (older.chain(held_out).collect::<Vec<_>>(), count as f64 / (count as f64 + EVEN_ROWS));
            Ok((Forest::fit(&data, &trend, seed.child("forest"), cx)?, weight))
        });
        Ok(Self { forest: forest.transpose()?, order, design, posterior })
    }

    /// The median for one row.
    pub fn predict(&self, row: &[f64]) -> f64 {
        self.distribution(row).median()
    }

    /// The whole distribution for one row, as work that comes after all the history's.
    pub fn distribution(&self, row: &[f64]) -> Distribution {
        let row: Vec<f64> = self.order.iter().map(|at| row.get(*at).copied().unwrap_or(f64::NAN)).collect();
        let linear = self.posterior.predictive(&self.design.row(&row, 0));
        match &self.forest {
            Some((forest, weight)) => linear.mixed(&forest.distribution(&row, linear.median().ln()), *weight),
            None => linear,
        }
    }
}

/// The data with its columns by name, and its rows by date or else in a random order that depends only on their values.
/// Sorting a spreadsheet or moving its columns then changes no estimate.
fn canonical(data: &Dataset, seed: Seed) -> (Vec<usize>, Dataset) {
    let mut order: Vec<usize> = (0..data.frame.width()).collect();
    order.sort_by_cached_key(|&at| {
        data.frame.features()[at].name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
    });
    let data = data.with_frame(data.frame.with_features(&order));
    let values =
        |row: usize| [&data.efforts[row]].into_iter().chain(data.frame.row(row)).map(|value| value.abs().to_bits());
    let mut rows: Vec<usize> = (0..data.len()).collect();
    rows.sort_by(|&a, &b| values(a).cmp(values(b)));
    let shuffled = data.select(&pick(&rows, &seed.child("order").shuffled(rows.len())));
    (order, shuffled.select(&shuffled.by_date()))
}
