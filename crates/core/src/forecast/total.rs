//! What several items take together.
//!
//! The sum is simulated. A long, dated history with the team's estimates gives a second opinion:
//! the team's total, times how past runs of as many items overran theirs. The two are averaged by
//! how each did on the held-out work.

use std::cmp::Reverse;

use super::pool::Pool;
use super::{Amount, Forecast, Item};
use crate::data::{Group, PointScale};
use crate::distribution::ROUNDING;
use crate::stats::summary::{or, sort_key};
use crate::{Context, Coverage, Distribution, Result};

/// Futures for a total that is quoted. They put a range's ends within a few tenths of a point of
/// their chance.
const MOST_FUTURES: usize = 20_000;

/// Many items average their own errors away, so a total draws about this many efforts, in at least
/// this many futures.
const EFFORTS_DRAWN: usize = 400_000;
const LEAST_FUTURES: usize = 400;

/// In a longer list only this many items are drawn singly, the largest, and the rest as a [`Pool`].
const MOST_DRAWN: usize = EFFORTS_DRAWN / LEAST_FUTURES;

/// All groups together draw at most as many efforts as this many totals.
const TOTALS_FOR_GROUPS: usize = 10;

/// The effort of some items together.
#[derive(Clone, Debug)]
pub struct Total {
    /// What it may be.
    pub distribution: Distribution,
    /// The sum of the items' expected efforts.
    pub expected: f64,
    /// What they have taken so far.
    pub spent: f64,
    /// The story points of a total that is one item.
    scale: Option<PointScale>,
}

impl Total {
    /// Its figures, with a range at a level.
    pub fn amount(&self, coverage: Coverage) -> Amount {
        Amount::new(
            &self.distribution,
            self.expected,
            self.scale.as_ref(),
            coverage,
        )
    }

    pub(crate) fn times(&self, rate: f64) -> Self {
        Self {
            distribution: self.distribution.times(rate),
            expected: self.expected * rate,
            spent: self.spent * rate,
            scale: None,
        }
    }

    /// The chance of staying within a budget.
    pub fn chance_within(&self, budget: f64) -> f64 {
        self.distribution.chance_within(budget)
    }
}

impl Forecast {
    /// All its items together.
    pub fn total(&self) -> Total {
        self.total_within(MOST_FUTURES)
    }

    /// The items of each group together.
    ///
    /// # Errors
    /// If it is cancelled.
    pub fn subtotals(&self, groups: &[Group], cx: &Context) -> Result<Vec<Total>> {
        let futures = (TOTALS_FOR_GROUPS * EFFORTS_DRAWN / self.items().len())
            .clamp(LEAST_FUTURES, MOST_FUTURES);
        cx.map(groups, |group, _| {
            Ok(self.sum(
                group.places.iter().map(|&place| &self.items()[place]),
                futures,
            ))
        })
    }

    /// [`Self::total`] from at most some futures, where many totals are needed and none exactly.
    pub(crate) fn total_within(&self, futures: usize) -> Total {
        self.sum(self.items(), futures)
    }

    pub(super) fn sum<'a>(
        &self,
        items: impl IntoIterator<Item = &'a Item>,
        most_futures: usize,
    ) -> Total {
        let batch = &Batch(items.into_iter().collect());
        let distribution = match batch.0[..] {
            [only] => only.outlook.distribution.clone(),
            _ => {
                let simulated = self.simulate(batch, most_futures);
                batch.held_to_spent(
                    batch.held_to_expected(self.with_second_opinion(batch, simulated)),
                )
            }
        };
        let scale = batch
            .0
            .first()
            .filter(|_| batch.0.len() == 1)
            .and_then(|only| only.outlook.scale.clone());
        Total {
            distribution,
            scale,
            expected: batch.expected(),
            spent: batch.0.iter().map(|item| item.spent).sum(),
        }
    }

    fn simulate(&self, batch: &Batch, most_futures: usize) -> Distribution {
        let count = batch.0.len();
        let futures = (EFFORTS_DRAWN / count.max(1))
            .max(LEAST_FUTURES)
            .min(most_futures);
        let mut sampler = self.sampler(count, futures);
        let mut sums = vec![0.0; futures];
        let mut drawn = batch.0.clone();
        if count > MOST_DRAWN {
            drawn.sort_by_cached_key(|item| Reverse(sort_key(item.outlook.expected)));
            sums = sampler.sums(&Pool::of(&drawn.split_off(MOST_DRAWN)));
        }
        for item in drawn {
            sums.iter_mut()
                .zip(sampler.efforts(item))
                .for_each(|(sum, effort)| *sum += effort);
        }
        let factor = batch.correction();
        let sum = Distribution::of_draws(sums.into_iter().map(|sum| (factor * sum).ln()).collect());
        // The ceilings must not leave a total's far tail below that of its largest item.
        match batch
            .0
            .iter()
            .map(|item| &item.outlook)
            .max_by(|a, b| a.expected.total_cmp(&b.expected))
        {
            Some(largest) => sum.at_least(&largest.distribution),
            None => sum,
        }
    }

    /// The team has a say as far as it has estimated the work.
    fn with_second_opinion(&self, batch: &Batch, simulated: Distribution) -> Distribution {
        let Some((overruns, weight)) = self
            .batches(batch.0.len())
            .and_then(|batches| batches.overruns.as_ref())
        else {
            return simulated;
        };
        let unestimated = batch.0.iter().filter(|item| item.team_estimate.is_none());
        let unestimated: f64 = unestimated.map(|item| item.outlook.expected).sum();
        let estimated: f64 = batch.0.iter().filter_map(|item| item.team_estimate).sum();
        let planned = estimated + unestimated / overruns.mean_up_to(f64::MAX);
        let opinion = overruns.moved(planned.ln() + overruns.log_median(), 1.0);
        simulated.toward(&opinion, weight * (1.0 - unestimated / batch.expected()))
    }
}

/// The items of one total.
struct Batch<'a>(Vec<&'a Item>);

impl Batch<'_> {
    fn expected(&self) -> f64 {
        self.0.iter().map(|item| item.outlook.expected).sum()
    }

    /// 0 for a total that is all one item, and near 1 for one of many. The more items share a
    /// total, the closer it settles on their expected sum; one that is nearly all one item stays as
    /// that item is.
    fn spread_out(&self) -> f64 {
        let sum = self.expected();
        1.0 - self
            .0
            .iter()
            .map(|item| (item.outlook.expected / sum).powi(2))
            .sum::<f64>()
    }

    /// What simulated sums are multiplied by. The expected efforts have been checked against what
    /// was spent, which the distributions have not.
    fn correction(&self) -> f64 {
        let means: f64 = self
            .0
            .iter()
            .map(|item| item.outlook.distribution.mean_up_to(item.outlook.ceiling))
            .sum();
        or((self.expected() / means).powf(self.spread_out()), 1.0)
    }

    /// The corrections above know nothing of what is already spent. The work left is at least what
    /// its begun items have left at their luckiest.
    fn held_to_spent(&self, total: Distribution) -> Distribution {
        let begun = self.0.iter().filter(|item| item.spent > 0.0);
        let least: f64 = begun
            .map(|item| item.outlook.distribution.at(f64::NEG_INFINITY))
            .sum();
        if least > 0.0 {
            total.mapped(|amount| amount.max(least))
        } else {
            total
        }
    }

    /// Overruns are larger than savings, so a total's median is not above its mean.
    fn held_to_expected(&self, total: Distribution) -> Distribution {
        let log_median = total.log_median();
        let excess = (log_median - self.expected().ln() + ROUNDING).max(0.0);
        total
            .moved(log_median - excess * self.spread_out(), 1.0)
            .pinned(log_median - excess)
    }
}
