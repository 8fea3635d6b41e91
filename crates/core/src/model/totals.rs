//! Learning from held-out work how errors move together.

use itertools::Itertools;

use super::held_out::HeldOut;
use crate::Distribution;
use crate::forecast::{ASSUMED_CORRELATION, Batches, Dependence};
use crate::stats::summary::{mean_of, or};

/// How many tested projects count as much as the assumed correlation.
const ASSUMED_WEIGHT: f64 = 30.0;

/// The batch sizes at which the past is measured. A total uses the nearest.
const SIZES: [usize; 8] = [2, 3, 5, 10, 20, 50, 100, 200];

/// The second opinion needs this many held-out batches that do not overlap.
const LEAST_BATCHES: usize = 10;

/// The second opinion's errors count this much, so that it leads on a tie: its range, unlike the
/// simulated one, is read straight from past totals.
const TEAM_FAVOUR: f64 = 0.6;

/// What was quoted for a past item, and what it took.
#[derive(Clone, Copy)]
pub(super) struct Quoted {
    pub(super) quoted: f64,
    pub(super) actual: f64,
}

/// What totals are learnt from.
pub(super) struct Past<'a> {
    /// In date order, each estimated from earlier work.
    pub(super) tested: &'a [&'a HeldOut],
    /// The team's latest estimates, in date order.
    pub(super) planned: &'a [Quoted],
    /// The history's length.
    pub(super) learnt_from: usize,
    /// Whether the model follows the level over time.
    pub(super) dated: bool,
}

impl Past<'_> {
    /// For totals of any size.
    pub(super) fn dependence(&self) -> Dependence {
        self.dependence_at(&SIZES)
    }

    /// For totals of some sizes only.
    pub(super) fn dependence_at(&self, sizes: &[usize]) -> Dependence {
        let batches = |&size: &usize| Batches {
            size,
            correlation: self.correlation(size),
            overruns: self.overruns(size),
        };
        Dependence(sizes.iter().map(batches).collect())
    }

    fn correlation(&self, size: usize) -> f64 {
        // The latest level is known less well than the mean level: at its end, a line has four
        // times the variance.
        let level_doubt = if self.dated { 4.0 } else { 1.0 };
        let assumed = ASSUMED_CORRELATION
            + (1.0 - ASSUMED_CORRELATION) * level_doubt / (self.learnt_from as f64 + level_doubt);
        // A sum of m scores with correlation ρ has m + m(m − 1)ρ times their variance.
        let surprises = self
            .tested
            .iter()
            .map(|held| held.scores.middle())
            .collect_vec();
        let run = size.min(surprises.len() / 4).max(2);
        let sums = mean_of(
            surprises
                .windows(run)
                .map(|window| window.iter().sum::<f64>().powi(2)),
        );
        let seen =
            (sums / mean_of(surprises.iter().map(|z| z * z)) / run as f64 - 1.0) / (run - 1) as f64;
        let trust = surprises.len() as f64 / (surprises.len() as f64 + ASSUMED_WEIGHT);
        (assumed + or(seen - assumed, 0.0) * trust).clamp(0.0, 0.95)
    }

    /// Actual over the team's total, and the weight of that opinion.
    fn overruns(&self, size: usize) -> Option<(Distribution, f64)> {
        let both = |held: &&HeldOut| {
            let beside = |quoted| Quoted {
                quoted,
                actual: held.actual,
            };
            Some((beside(held.outlook.expected), beside(held.team?)))
        };
        let (ours, theirs): (Vec<Quoted>, Vec<Quoted>) =
            self.tested.iter().filter_map(both).unzip();
        (ours.len() >= LEAST_BATCHES * size).then(|| {
            let overruns = Distribution::of_draws(log_overruns(self.planned, size));
            let error = |items, allowed: f64| {
                mean_of(
                    log_overruns(items, size)
                        .iter()
                        .map(|log| (log - allowed).powi(2)),
                )
            };
            let our_error = error(&ours, 0.0);
            let their_error = error(&theirs, overruns.log_median());
            (
                overruns,
                or(our_error / (our_error + TEAM_FAVOUR * their_error), 0.0),
            )
        })
    }
}

/// ln(actual / quoted) for every run of `size` items.
fn log_overruns(items: &[Quoted], size: usize) -> Vec<f64> {
    let sum = |run: &[Quoted], of: fn(&Quoted) -> f64| run.iter().map(of).sum::<f64>();
    items
        .windows(size)
        .map(|run| (sum(run, |item| item.actual) / sum(run, |item| item.quoted)).ln())
        .collect()
}
