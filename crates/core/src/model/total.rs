//! The total of several projects, whose errors move together.
//!
//! Each project's normal score is part a shock that all share and part its own. The shared part stands for a good or
//! bad period, and for the error in what was learnt from the history, which is the same for all.
//!
//! A long, dated history with the team's estimates gives a second opinion: the team's total, times how past runs of as
//! many items overran theirs. The two are averaged by how each did on the held-out work.

use itertools::Itertools;
use rand::RngExt;
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};

use super::held_out::HeldOut;
use crate::distribution::ROUNDING;
use crate::fitting::Forecast;
use crate::stats::normal;
use crate::stats::summary::{mean_of, or};
use crate::{Distribution, Seed};

/// The correlation of errors that is assumed until a dated history shows its own.
const ASSUMED: f64 = 0.12;

/// How many tested projects count as much as that assumption.
const ASSUMED_WEIGHT: f64 = 30.0;

/// The batch sizes at which the past is measured. A total uses the nearest.
const SIZES: [usize; 8] = [2, 3, 5, 10, 20, 50, 100, 200];

/// The second opinion needs this many held-out batches that do not overlap.
const LEAST_BATCHES: usize = 10;

/// The second opinion's errors count this much, so that it leads on a tie: its range, unlike the simulated one, is read
/// straight from past totals.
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
    fn correlation(&self, size: usize) -> f64 {
        // The latest level is known less well than the mean level: at its end, a line has four times the variance.
        let level_doubt = if self.dated { 4.0 } else { 1.0 };
        let assumed =
            ASSUMED + (1.0 - ASSUMED) * level_doubt / (self.learnt_from as f64 + level_doubt);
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
            Some((beside(held.forecast.expected), beside(held.team?)))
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

/// What the past says of batches of one size.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Batches {
    size: usize,
    correlation: f64,
    /// Actual over the team's total, and the weight of that opinion.
    overruns: Option<(Distribution, f64)>,
}

impl Batches {
    fn new(size: usize, past: &Past) -> Self {
        Self {
            size,
            correlation: past.correlation(size),
            overruns: past.overruns(size),
        }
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

/// How the errors of projects that are quoted together add up.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Totals(Vec<Batches>);

/// One project in a total.
pub(super) struct Part<'a> {
    pub(super) forecast: &'a Forecast,
    /// The team's own estimate.
    pub(super) team: Option<f64>,
}

fn expected<'a>(parts: impl IntoIterator<Item = &'a Part<'a>>) -> f64 {
    parts.into_iter().map(|part| part.forecast.expected).sum()
}

impl Totals {
    pub(super) fn new(past: &Past) -> Self {
        Self(SIZES.map(|size| Batches::new(size, past)).into())
    }

    /// [`Self::new`] for totals of one size only.
    pub(super) fn of_size(size: usize, past: &Past) -> Self {
        Self(vec![Batches::new(size, past)])
    }

    /// The distribution of the sum, from at most `draws` simulations.
    pub(super) fn of(&self, parts: &[Part], draws: usize, seed: Seed) -> Distribution {
        if let [only] = parts {
            return only.forecast.distribution.clone();
        }
        let distance = |batches: &&Batches| (batches.size as f64 / parts.len() as f64).ln().abs();
        let batches = self
            .0
            .iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let mut total = simulate(
            parts,
            batches.map_or(ASSUMED, |batches| batches.correlation),
            draws,
            seed,
        );
        if let Some((overruns, weight)) = batches.and_then(|batches| batches.overruns.as_ref()) {
            // The team has a say as far as it has estimated the work.
            let unestimated = expected(parts.iter().filter(|part| part.team.is_none()));
            let say = weight * (1.0 - unestimated / expected(parts));
            let planned = parts.iter().filter_map(|part| part.team).sum::<f64>()
                + unestimated / overruns.mean_up_to(f64::MAX);
            total = total.toward(
                &overruns.moved(planned.ln() + overruns.log_median(), 1.0),
                say,
            );
        }
        // Overruns are larger than savings, so a total's median is not above its mean.
        let excess = (total.log_median() - expected(parts).ln() + ROUNDING).max(0.0);
        let log_median = total.log_median() - excess;
        total
            .moved(total.log_median() - excess * spread_out(parts), 1.0)
            .pinned(log_median)
    }
}

fn simulate(parts: &[Part], correlation: f64, draws: usize, seed: Seed) -> Distribution {
    let shared = correlation.sqrt();
    let own = (1.0 - correlation).sqrt();
    // Many parts average their own errors away, so that few draws of the shared one are enough.
    let draws = (400_000 / parts.len().max(1)).max(400).min(draws);
    let shocks = (0..draws)
        .map(|draw| shared * normal::quantile((draw as f64 + 0.5) / draws as f64))
        .collect_vec();
    let mut sums = vec![0.0; draws];
    let mut rng = seed.child("total").rng();
    for Forecast {
        distribution,
        ceiling,
        ..
    } in parts.iter().map(|part| part.forecast)
    {
        // A range may reach twice as far as a mean, on the log scale: doubt about the tail is part of it.
        let limit = ceiling.powi(2) / distribution.median();
        for (sum, shock) in sums.iter_mut().zip(&shocks) {
            *sum += distribution
                .at(shock + own * rng.sample::<f64, _>(StandardNormal))
                .min(limit);
        }
    }
    // The expected efforts have been checked against what was spent, which the distributions have not.
    let means: f64 = parts
        .iter()
        .map(|part| part.forecast.distribution.mean_up_to(part.forecast.ceiling))
        .sum();
    let factor = or((expected(parts) / means).powf(spread_out(parts)), 1.0);
    let sum = Distribution::of_draws(sums.into_iter().map(|sum| (factor * sum).ln()).collect());
    // The ceilings must not leave a total's far tail below that of its largest part.
    let largest = parts
        .iter()
        .map(|part| part.forecast)
        .max_by(|a, b| a.expected.total_cmp(&b.expected));
    largest.map_or(sum.clone(), |largest| sum.at_least(&largest.distribution))
}

/// 0 for a total that is all one part, and near 1 for one of many. The more parts share a total, the closer it settles on
/// their expected sum; one that is nearly all one part stays as that part is.
fn spread_out(parts: &[Part]) -> f64 {
    let sum = expected(parts);
    1.0 - parts
        .iter()
        .map(|part| (part.forecast.expected / sum).powi(2))
        .sum::<f64>()
}
