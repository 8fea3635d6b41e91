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

use super::HeldOut;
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

/// What the past says of batches of one size.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Batches {
    size: usize,
    correlation: f64,
    /// Actual over the team's total, and the weight of that opinion.
    overruns: Option<(Distribution, f64)>,
}

impl Batches {
    fn new(size: usize, tested: &[HeldOut], planned: &[(f64, f64)], learnt_from: usize) -> Self {
        // A sum of m scores with correlation ρ has m + m(m − 1)ρ times their variance.
        let (surprises, run) = (tested.iter().map(HeldOut::surprise).collect_vec(), size.min(tested.len() / 4).max(2));
        let sums = mean_of(surprises.windows(run).map(|window| window.iter().sum::<f64>().powi(2)));
        let seen = (sums / mean_of(surprises.iter().map(|z| z * z)) / run as f64 - 1.0) / (run - 1) as f64;
        let assumed = ASSUMED + (1.0 - ASSUMED) / (learnt_from as f64 + 1.0);
        let correlation =
            assumed + or(seen - assumed, 0.0) * tested.len() as f64 / (tested.len() as f64 + ASSUMED_WEIGHT);

        let rivals = tested
            .iter()
            .filter_map(|held| Some([(held.expected, held.actual), (held.team?, held.actual)]))
            .collect_vec();
        let overruns = (rivals.len() >= LEAST_BATCHES * size).then(|| {
            let overruns = Distribution::of_draws(log_overruns(planned, size));
            let error = |side: usize, allowed: f64| {
                mean_of(
                    log_overruns(&rivals.iter().map(|pair| pair[side]).collect_vec(), size)
                        .iter()
                        .map(|log| (log - allowed).powi(2)),
                )
            };
            let (ours, theirs) = (error(0, 0.0), error(1, overruns.median().ln()));
            (overruns, or(ours / (ours + theirs), 0.0))
        });
        Self { size, correlation: correlation.clamp(0.0, 0.95), overruns }
    }
}

/// ln(actual / quoted) for every run of `size` (quoted, actual) pairs.
fn log_overruns(pairs: &[(f64, f64)], size: usize) -> Vec<f64> {
    let sums = |run: &[(f64, f64)]| run.iter().fold((0.0, 0.0), |sums, pair| (sums.0 + pair.0, sums.1 + pair.1));
    pairs.windows(size).map(sums).map(|(quoted, actual)| (actual / quoted).ln()).collect()
}

/// How the errors of projects that are quoted together add up.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Totals(Vec<Batches>);

/// One project in a total: its forecast, and the team's estimate.
pub(super) type Part<'a> = (&'a Distribution, Option<f64>);

impl Totals {
    /// `tested` is in date order, each estimated from earlier work. `planned` holds the latest (team's estimate, actual
    /// effort) pairs in date order, and `learnt_from` is the history's length.
    pub(super) fn new(tested: &[HeldOut], planned: &[(f64, f64)], learnt_from: usize) -> Self {
        Self(SIZES.map(|size| Batches::new(size, tested, planned, learnt_from)).into())
    }

    /// [`Self::new`] for totals of one size only.
    pub(super) fn of_size(size: usize, tested: &[HeldOut], planned: &[(f64, f64)], learnt_from: usize) -> Self {
        Self(vec![Batches::new(size, tested, planned, learnt_from)])
    }

    /// The distribution of the sum, from at most `draws` simulations.
    pub(super) fn of(&self, parts: &[Part], draws: usize, seed: Seed) -> Distribution {
        if let [(only, _)] = parts {
            return (*only).clone();
        }
        let distance = |batches: &&Batches| (batches.size as f64 / parts.len() as f64).ln().abs();
        let batches = self.0.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let simulated = simulate(parts, batches.map_or(ASSUMED, |batches| batches.correlation), draws, seed);
        let Some((overruns, weight)) = batches.and_then(|batches| batches.overruns.as_ref()) else { return simulated };

        // The team has a say as far as it has estimated the work.
        let ours = |estimated: bool| {
            parts.iter().filter(|part| part.1.is_some() == estimated).map(|part| part.0.mean()).sum::<f64>()
        };
        let (planned, weight) =
            (parts.iter().filter_map(|part| part.1).sum::<f64>(), weight * ours(true) / (ours(true) + ours(false)));
        let rest = ours(false) / overruns.mean();
        Distribution::from_knots(|knot| {
            (1.0 - weight) * simulated.logs()[knot] + weight * ((planned + rest).ln() + overruns.logs()[knot])
        })
    }
}

fn simulate(parts: &[Part], correlation: f64, draws: usize, seed: Seed) -> Distribution {
    let (shared, own) = (correlation.sqrt(), (1.0 - correlation).sqrt());
    // Many parts average their own errors away, so that few draws of the shared one are enough.
    let draws = (400_000 / parts.len().max(1)).max(400).min(draws);
    let shocks = (0..draws).map(|draw| shared * normal::quantile((draw as f64 + 0.5) / draws as f64)).collect_vec();
    let (mut sums, mut rng) = (vec![0.0; draws], seed.child("total").rng());
    for (part, _) in parts {
        for (sum, shock) in sums.iter_mut().zip(&shocks) {
            *sum += part.at(shock + own * rng.sample::<f64, _>(StandardNormal));
        }
    }
    Distribution::of_draws(sums.into_iter().map(f64::ln).collect())
}
