//! Items whose efforts are drawn together.
//!
//! Each item's normal score is part a shock that all share and part its own. The shared part stands
//! for a good or bad period, and for the error in what was learnt from the history, which is the
//! same for all.

use rand::RngExt;
use rand_distr::StandardNormal;

use super::pool::Pool;
use super::{ASSUMED_CORRELATION, Batches, Dependence, Item};
use crate::Seed;
use crate::fitting::Outlook;
use crate::seed::Rng;
use crate::stats::normal;

/// What some items may take, alone and together.
#[derive(Clone, Debug)]
pub struct Forecast {
    items: Vec<Item>,
    dependence: Dependence,
    seed: Seed,
}

impl Forecast {
    pub(crate) fn new(items: Vec<Item>, dependence: Dependence, seed: Seed) -> Self {
        Self {
            items,
            dependence,
            seed,
        }
    }

    /// Items of which no history says how they move together.
    pub(crate) fn with_usual_dependence(items: Vec<Item>) -> Self {
        Self::new(items, Dependence(Vec::new()), Seed::default())
    }

    /// The same items, each counted at a rate of its own.
    pub(crate) fn times(&self, rates: &[f64]) -> Self {
        let rated = |(item, &rate): (&Item, &f64)| {
            let Outlook {
                distribution,
                expected,
                ceiling,
                ..
            } = &item.outlook;
            let outlook = Outlook {
                distribution: distribution.times(rate),
                expected: expected * rate,
                ceiling: ceiling * rate,
                scale: None,
            };
            Item {
                outlook,
                team_estimate: item.team_estimate.map(|estimate| estimate * rate),
                spent: item.spent * rate,
            }
        };
        Self::new(
            self.items.iter().zip(rates).map(rated).collect(),
            self.dependence.clone(),
            self.seed,
        )
    }

    /// Each item's covariance with the total, as a share of the total's variance. An item's
    /// deviation is read from its range.
    pub(crate) fn variance_shares(&self) -> Vec<f64> {
        let correlation = self.correlation(self.items.len());
        let width =
            |item: &Item| item.outlook.distribution.at(1.0) - item.outlook.distribution.at(-1.0);
        let widths = Vec::from_iter(self.items.iter().map(width));
        let all: f64 = widths.iter().sum();
        let parts = Vec::from_iter(
            widths
                .iter()
                .map(|own| own * (own + correlation * (all - own))),
        );
        let variance: f64 = parts.iter().sum();
        parts
            .iter()
            .map(|part| if variance > 0.0 { part / variance } else { 0.0 })
            .collect()
    }

    fn correlation(&self, count: usize) -> f64 {
        self.batches(count)
            .map_or(ASSUMED_CORRELATION, |batches| batches.correlation)
    }

    /// Its items, in the order of the work that was asked about.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    pub(super) fn batches(&self, count: usize) -> Option<&Batches> {
        self.dependence.nearest(count)
    }

    /// A source of `futures` joint outcomes for `count` of its items. It gives the same ones each
    /// time.
    pub fn sampler(&self, count: usize, futures: usize) -> Sampler {
        let correlation = self.correlation(count);
        // Evenly spaced shocks leave less to chance than random ones.
        let shock = |future: usize| {
            correlation.sqrt() * normal::quantile((future as f64 + 0.5) / futures as f64)
        };
        Sampler {
            shocks: (0..futures).map(shock).collect(),
            own_share: (1.0 - correlation).sqrt(),
            rng: self.seed.child("total").rng(),
        }
    }
}

/// Some possible futures, from the luckiest to the least lucky.
pub struct Sampler {
    shocks: Vec<f64>,
    own_share: f64,
    rng: Rng,
}

impl Sampler {
    /// What a pool of items takes in each future.
    pub(super) fn sums(&mut self, pool: &Pool) -> Vec<f64> {
        let sum = |shock: &f64| pool.sum(*shock, self.own_share, self.rng.sample(StandardNormal));
        self.shocks.iter().map(sum).collect()
    }

    /// What one more item takes in each future.
    pub fn efforts(&mut self, item: &Item) -> impl Iterator<Item = f64> {
        let Self {
            shocks,
            own_share,
            rng,
        } = self;
        let distribution = &item.outlook.distribution;
        let limit = item.limit();
        shocks.iter().map(move |shock| {
            let own: f64 = rng.sample(StandardNormal);
            distribution.at(shock + *own_share * own).min(limit)
        })
    }
}
