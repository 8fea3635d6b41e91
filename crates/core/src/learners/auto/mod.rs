//! `auto`: the average of two predictive distributions for ln(effort).
//!
//! One is a Bayesian linear model whose priors know effort data ([`design`], [`posterior`]), and is
//! useful from five projects. The other is a quantile forest of what that model misses
//! ([`forest`]), and gains weight as the history grows. docs/method.md gives the reasons and the
//! measurements.

mod design;
mod forest;
mod posterior;
mod released;

use design::Design;
use forest::{FOREST_ROWS, Forest, Reached, Trend};
use posterior::Posterior;
use released::ReleasedForest;
use serde::{Deserialize, Serialize};

use crate::data::{Dataset, pick};
use crate::learners::{Info, Keeps, Solo};
use crate::{Context, Distribution, Result, Seed};

pub(super) const LEARNER: Solo<Auto> = Solo {
    info: || Info {
        logs: true,
        distributes: true,
        keeps: Keeps::Summaries,
        cost: 60.0,
        ..Info::new(
            "A Bayesian model of ln(effort) with priors that know effort data, averaged with a quantile forest",
            &[],
        )
    },
    fit: |data, _, seed, cx| Auto::fit(data, seed, cx).map(Ok),
};

/// The linear model learns from at most this many rows, the latest. More would not move it.
const MOST_ROWS: usize = 10_000;

/// The forest has half the weight at this many rows.
const EVEN_ROWS: f64 = 70.0;

/// The forest, and its share in the result.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Correction {
    None,
    Forest {
        forest: Forest,
        weight: f64,
    },
    /// From a model of format 1. It keeps its estimates, but takes its ranges from a new fit where
    /// there is one.
    Released {
        forest: ReleasedForest,
        weight: f64,
        renewed: Option<Box<Auto>>,
    },
}

/// A fitted model.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Auto {
    /// The features in the order of their names.
    order: Vec<usize>,
    design: Design,
    posterior: Posterior,
    correction: Correction,
}

impl Auto {
    fn fit(data: &Dataset, seed: Seed, cx: &Context) -> Result<Self> {
        let (order, data) = canonical(data, seed);
        let count = data.len();
        let older = count.saturating_sub(MOST_ROWS);
        let latest = data.select(&Vec::from_iter(older..count));
        let (design, priors) = Design::new(&latest);
        let (posterior, held_out) = Posterior::sample(
            &design,
            &priors,
            &latest,
            seed.child("posterior"),
            &cx.part(0.5),
        )?;
        let mut auto = Self {
            order,
            design,
            posterior,
            correction: Correction::None,
        };
        if count >= FOREST_ROWS {
            let trends: Vec<Trend> = data
                .frame
                .rows()
                .enumerate()
                .map(|(at, row)| auto.trend(row, count - at))
                .collect();
            let held_out: Vec<f64> = trends[..older]
                .iter()
                .map(|trend| trend.centre)
                .chain(held_out)
                .collect();
            let forest = Forest::fit(&data, &trends, &held_out, seed.child("forest"), cx)?;
            auto.correction = Correction::Forest {
                forest,
                weight: count as f64 / (count as f64 + EVEN_ROWS),
            };
        }
        Ok(auto)
    }

    /// `age` is 0 for new work, 1 for the latest row, and so on.
    fn trend(&self, row: &[f64], age: usize) -> Trend {
        Trend {
            centre: self.posterior.centre(&self.design.row(row, age)),
            level: self
                .posterior
                .centre(&self.design.row_of_usual_size(row, age)),
        }
    }

    fn in_order(&self, row: &[f64]) -> Vec<f64> {
        self.order
            .iter()
            .map(|at| row.get(*at).copied().unwrap_or(f64::NAN))
            .collect()
    }

    /// The median for one row. It never falls as a size or the team's estimate rises.
    pub fn predict(&self, row: &[f64]) -> f64 {
        let Correction::Forest { forest, weight } = &self.correction else {
            return self.distribution(row).median();
        };
        let row = self.in_order(row);
        let trend = self.trend(&row, 0);
        log_median(trend, &forest.reach(&row, trend), *weight).exp()
    }

    /// The whole distribution for one row, as work that comes after all the history's.
    pub fn distribution(&self, given: &[f64]) -> Distribution {
        let row = self.in_order(given);
        let linear = self.posterior.predictive(&self.design.row(&row, 0));
        match &self.correction {
            Correction::None => linear,
            Correction::Forest { forest, weight } => {
                let trend = self.trend(&row, 0);
                let reached = forest.reach(&row, trend);
                linear
                    .mixed(&reached.distribution(), *weight)
                    .pinned(log_median(trend, &reached, *weight))
            }
            Correction::Released {
                forest,
                weight,
                renewed,
            } => {
                let own = linear.mixed(&forest.distribution(&row, linear.log_median()), *weight);
                renewed.as_ref().map_or(own.clone(), |renewed| {
                    renewed.distribution(given).pinned(own.log_median())
                })
            }
        }
    }

    /// Lets a model of format 1 take its ranges from a new fit to the same history.
    pub(crate) fn take_ranges_from(&mut self, fit: Box<Self>) {
        if let Correction::Released { renewed, .. } = &mut self.correction {
            *renewed = Some(fit);
        }
    }
}

/// The average of both parts' medians. It rises wherever both do, which the median of their mixture
/// need not.
fn log_median(trend: Trend, reached: &Reached, weight: f64) -> f64 {
    trend.centre + weight * (reached.log_median() - trend.centre)
}

/// The data with its columns by name, and its rows by date or else in a random order that depends
/// only on their values. Sorting a spreadsheet or moving its columns then changes no estimate.
fn canonical(data: &Dataset, seed: Seed) -> (Vec<usize>, Dataset) {
    let order = data.frame.by_name();
    let rows = pick(&data.by_value(), &seed.child("order").shuffled(data.len()));
    let shuffled = data
        .with_frame(data.frame.with_features(&order))
        .select(&rows);
    (order, shuffled.select(&shuffled.by_date()))
}
