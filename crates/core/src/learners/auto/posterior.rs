//! The linear model's posterior, by Gibbs sampling.
//!
//! Noise is Student's t with learnt tails, so one wild project moves little. Coefficients without a
//! known meaning have a horseshoe-like prior: a scale for all, times a heavy-tailed scale for each
//! group.

use effortcast_kernels::linalg::{Cholesky, dot, gram};
use effortcast_kernels::{Indicated, Line};
use itertools::Itertools;
use rand::RngExt;
use rand_distr::{Gamma, StandardNormal};
use serde::{Deserialize, Serialize};
use statrs::function::gamma::ln_gamma;

use super::design::{Design, Prior, Row};
use super::priors::Priors;
use crate::data::{Dataset, Frame, Meaning};
use crate::seed::Rng;
use crate::stats::summary::{covariance, mean, span};
use crate::{Context, Distribution, Result, Seed};

/// The degrees of freedom that the noise may have, all equally likely.
const TAILS: [f64; 4] = [3.0, 6.0, 12.0, 40.0];

const GROUP: ScalePrior = ScalePrior {
    usual: 1.0,
    above: 1.0,
    below: 0.5,
};

/// However large its group's scale, a shrunk coefficient keeps this much prior precision.
const SLAB: f64 = 2.0;

/// Noise is never taken to be under 1%.
const MOST_PRECISION: f64 = 1e4;

/// Doubt about the coefficients is near normal, so less of it is needed inside a t's scale than its
/// variance.
const DOUBT: f64 = 0.7;

/// The share of the tails' weight that predictions keep. Calibration and the widening for odd
/// values add the rest; with all of it, the 95% ranges of five projects held 98%.
const TAIL_SHARE: f64 = 0.6;

/// The least and the most sweeps, and the arithmetic that sets the number between. A long history
/// needs few.
const SWEEPS: (usize, usize) = (30, 900);
const WORK: usize = 20_000_000;

/// A slope in size that came out negative is raised to this. Being above zero ends the nudging in a
/// few steps.
const LEAST_SLOPE: f64 = 0.01;
const MOST_NUDGES: usize = 10_000;

fn gamma(shape: f64, rate: f64, rng: &mut Rng) -> f64 {
    (Gamma::new(shape, 1.0).map_or(shape, |gamma| rng.sample(gamma)) / rate).clamp(1e-12, 1e12)
}

/// A prior for a scale, with tails that fall as powers. The greater `above` or `below`, the lighter
/// that tail.
#[derive(Clone, Copy)]
struct ScalePrior {
    usual: f64,
    above: f64,
    below: f64,
}

impl ScalePrior {
    /// The less a history says about size, the more of effort is left to noise. Teams differ
    /// fivefold in their noise, so the prior is weak: a firmer one made ranges too narrow for just
    /// those whose work is least certain.
    fn of_noise(frame: &Frame, learnt: &Priors) -> Self {
        let has = |meaning| frame.find(meaning).is_some();
        let usual = match (
            has(Meaning::TeamEstimate) || has(Meaning::Multiplier),
            has(Meaning::Size),
        ) {
            (true, _) => learnt.estimate_noise,
            (false, true) => learnt.size_noise,
            (false, false) => learnt.plain_noise,
        };
        Self {
            usual,
            above: 1.0,
            below: 1.0,
        }
    }

    /// The next draw of a precision, given `count` values whose squares sum to `squares`. The
    /// precision has a gamma prior whose rate has a gamma prior, so both steps are exact.
    fn draw(self, now: f64, count: f64, squares: f64, rng: &mut Rng) -> f64 {
        let rate = gamma(
            self.above + self.below,
            now + self.below / self.above / self.usual.powi(2),
            rng,
        );
        gamma(self.above + count / 2.0, rate + squares / 2.0, rng)
    }
}

/// The sampler's state. Scales are held as precisions.
struct Chain<'a> {
    rows: &'a Indicated,
    targets: &'a [f64],
    priors: &'a [Prior],
    rng: Rng,
    overall_prior: ScalePrior,
    noise_prior: ScalePrior,
    /// The latest draw of the coefficients.
    last: Vec<f64>,
    overall: f64,
    groups: Vec<f64>,
    noise: f64,
    tail: f64,
    /// Each row's precision relative to `noise`. Drawing these is what makes the noise a t.
    weights: Vec<f64>,
}

impl<'a> Chain<'a> {
    fn new(
        rows: &'a Indicated,
        targets: &'a [f64],
        priors: &'a [Prior],
        noise_prior: ScalePrior,
        learnt: &Priors,
        seed: Seed,
    ) -> Self {
        let groups = priors
            .iter()
            .filter_map(|prior| {
                if let Prior::Shrunk(group, _) = prior {
                    Some(group + 1)
                } else {
                    None
                }
            })
            .max()
            .unwrap_or(0);
        // The more columns there are, the less each is expected to matter.
        let usual = learnt.effect / (groups.max(1) as f64).powf(learnt.effect_thinning);
        let overall_prior = ScalePrior {
            usual,
            above: 1.0,
            below: 1.0,
        };
        let overall = overall_prior.usual.powi(-2);
        let noise = noise_prior.usual.powi(-2);
        Self {
            rows,
            targets,
            priors,
            rng: seed.rng(),
            overall_prior,
            noise_prior,
            last: vec![0.3; priors.len()],
            overall,
            groups: vec![1.0; groups],
            noise,
            tail: TAILS[1],
            weights: vec![1.0; targets.len()],
        }
    }

    /// `XᵀWX` and `XᵀWy`.
    fn moments(&self) -> (Vec<f64>, Vec<f64>) {
        let weights = Vec::from_iter(self.weights.iter().map(|weight| weight * self.noise));
        let mut vector = vec![0.0; self.priors.len()];
        let weighted = weights
            .iter()
            .zip(self.targets)
            .map(|(weight, y)| weight * y);
        self.rows.add_rows(&mut vector, weighted);
        (self.rows.weighted_gram(&weights), vector)
    }

    /// The coefficients' mean given all else, and a draw of them.
    fn coefficients(&mut self) -> Option<(Vec<f64>, Vec<f64>)> {
        let (mut matrix, mut centre) = self.moments();
        let size = self.priors.len();
        for (at, prior) in self.priors.iter().enumerate() {
            let (mean, precision) = match *prior {
                Prior::Normal(mean, deviation) => (mean, deviation.powi(-2)),
                // The precision given the last draw is a gamma.
                Prior::Student { scale, freedom } => {
                    let rate = (freedom * scale.powi(2) + self.last[at].powi(2)) / 2.0;
                    (0.0, gamma((freedom + 1.0) / 2.0, rate, &mut self.rng))
                }
                Prior::Shrunk(group, multiple) => (
                    0.0,
                    self.overall * self.groups[group] / multiple.powi(2) + SLAB,
                ),
            };
            matrix[at * size + at] += precision;
            centre[at] += precision * mean;
        }
        let factor = Cholesky::new(matrix, size)?;
        factor.solve(&mut centre);
        let mut draw = (0..size)
            .map(|_| self.rng.sample(StandardNormal))
            .collect_vec();
        factor.backward(&mut draw);
        draw.iter_mut()
            .zip(&centre)
            .for_each(|(draw, centre)| *draw += centre);
        self.last.clone_from(&draw);
        Some((centre, draw))
    }

    fn draw_scales(&mut self, coefficients: &[f64]) {
        let mut sums = vec![(0.0, 0.0); self.groups.len()];
        for (prior, value) in self.priors.iter().zip(coefficients) {
            if let Prior::Shrunk(group, multiple) = *prior {
                sums[group] = (
                    sums[group].0 + 1.0,
                    sums[group].1 + (value / multiple).powi(2),
                );
            }
        }
        let mut all = (0.0, 0.0);
        for (group, (count, squares)) in self.groups.iter_mut().zip(sums) {
            *group = GROUP.draw(*group, count, squares * self.overall, &mut self.rng);
            all = (all.0 + count, all.1 + squares * *group);
        }
        self.overall = self
            .overall_prior
            .draw(self.overall, all.0, all.1, &mut self.rng);
    }

    fn draw_noise(&mut self, coefficients: &[f64]) {
        let squares = self
            .rows
            .lines()
            .zip(self.targets)
            .map(|(row, y)| (y - row.times(coefficients)).powi(2) * self.noise)
            .collect_vec();
        let count = squares.len() as f64;
        let likelihoods = TAILS.map(|tail| {
            // One logarithm serves eight rows.
            let logs: f64 = squares
                .chunks(8)
                .map(|chunk| {
                    chunk
                        .iter()
                        .map(|square| tail + square)
                        .product::<f64>()
                        .ln()
                })
                .sum();
            count * (ln_gamma((tail + 1.0) / 2.0) - ln_gamma(tail / 2.0) + tail / 2.0 * tail.ln())
                - (tail + 1.0) / 2.0 * logs
        });
        let chances = rand::distr::weighted::WeightedIndex::new(
            likelihoods.map(|log| (log - span(&likelihoods).1).exp()),
        );
        self.tail = chances.map_or(TAILS[0], |chances| TAILS[self.rng.sample(chances)]);
        let gamma = Gamma::new((self.tail + 1.0) / 2.0, 2.0).expect("the shape is positive");
        self.weights
            .iter_mut()
            .zip(&squares)
            .for_each(|(weight, square)| *weight = self.rng.sample(gamma) / (self.tail + square));
        self.noise = self
            .noise_prior
            .draw(
                self.noise,
                count,
                dot(&self.weights, &squares) / self.noise,
                &mut self.rng,
            )
            .min(MOST_PRECISION);
    }
}

/// What the draws add up to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Posterior {
    mean: Vec<f64>,
    covariance: Vec<f64>,
    /// The noise's scale, and its shape at a scale of 1.
    scale: f64,
    shape: Distribution,
    /// [`DOUBT`] as it was at the fit. It moves the median of a mixture, which a saved model must
    /// keep.
    doubt: f64,
}

impl Posterior {
    /// Samples from rows in date order. It also gives what each row would have been predicted at,
    /// had it been left out.
    pub(super) fn sample(
        design: &Design,
        priors: &[Prior],
        learnt: &Priors,
        data: &Dataset,
        seed: Seed,
        cx: &Context,
    ) -> Result<(Self, Vec<f64>)> {
        let size = priors.len();
        let count = data.len();
        let mut rows = Indicated::new(size);
        for (at, row) in data.frame.rows().enumerate() {
            rows.push(design.row(row, count - at).line());
        }
        let filled = rows
            .lines()
            .next()
            .map_or(0, |row| row.dense.len() + row.ones.len());
        let targets = data.efforts.iter().map(|effort| effort.ln()).collect_vec();
        let work = count * (200 + filled.pow(2) / 4) + size.pow(3) / 10;
        let sweeps = (WORK / work).clamp(SWEEPS.0, SWEEPS.1);

        let mut chain = Chain::new(
            &rows,
            &targets,
            priors,
            ScalePrior::of_noise(&data.frame, learnt),
            learnt,
            seed,
        );
        let mut centres = vec![0.0; size];
        let mut precisions = vec![0.0; count];
        let mut draws = Vec::new();
        let mut log_scales = Vec::new();
        let mut heaviness = Vec::new();
        for sweep in 0..sweeps {
            cx.check()?;
            let Some((centre, draw)) = chain.coefficients() else {
                continue;
            };
            chain.draw_scales(&draw);
            chain.draw_noise(&draw);
            if sweep >= sweeps / 6 {
                // Conditional means average to the same as draws do, with less noise.
                centres
                    .iter_mut()
                    .zip(centre)
                    .for_each(|(sum, centre)| *sum += centre);
                precisions
                    .iter_mut()
                    .zip(&chain.weights)
                    .for_each(|(sum, weight)| *sum += weight * chain.noise);
                draws.extend(draw);
                log_scales.push(-chain.noise.ln() / 2.0);
                heaviness.push(1.0 / chain.tail);
            }
        }
        let kept = log_scales.len().max(1) as f64;
        centres.iter_mut().for_each(|sum| *sum /= kept);
        draws
            .iter_mut()
            .zip(centres.iter().cycle())
            .for_each(|(draw, mean)| *draw = (*draw - mean) / kept.sqrt());
        // Doubt about the scale fattens the tails: with m degrees of freedom, ln(scale) has a
        // variance of 1/2m.
        let heaviness = mean(&heaviness).hypot(2.0 * covariance(&log_scales, &log_scales));
        let freedom = (1.0 / (TAIL_SHARE * heaviness)).max(2.0);
        let mut posterior = Self {
            mean: centres,
            covariance: gram(&draws, size),
            scale: mean(&log_scales).exp(),
            shape: Distribution::student(freedom),
            doubt: DOUBT,
        };
        posterior.keep_rising(&design.slopes_in_sizes());
        let held_out = |((row, y), precision): ((Line, &f64), f64)| {
            let leverage = (precision / kept * posterior.variance(row)).min(0.6);
            y - (y - row.times(&posterior.mean)) / (1.0 - leverage)
        };
        let held_out = rows
            .lines()
            .zip(&targets)
            .zip(precisions)
            .map(held_out)
            .collect();
        Ok((posterior, held_out))
    }

    /// Moves the mean, where the data resists least, until none of some slopes is negative.
    fn keep_rising(&mut self, slopes: &[Row]) {
        let size = self.mean.len();
        for _ in 0..MOST_NUDGES {
            let Some(falling) = slopes
                .iter()
                .map(Row::line)
                .find(|slope| slope.times(&self.mean) < 0.0)
            else {
                return;
            };
            let mut direction = self
                .covariance
                .chunks(size)
                .map(|line| falling.times(line))
                .collect_vec();
            // Few draws can leave a direction without any variance.
            direction
                .iter_mut()
                .zip(falling.dense)
                .for_each(|(step, weight)| *step += 1e-6 * weight);
            let length = (LEAST_SLOPE - falling.times(&self.mean)) / falling.times(&direction);
            self.mean
                .iter_mut()
                .zip(direction)
                .for_each(|(mean, step)| *mean += length * step);
        }
    }

    /// The expected ln(effort).
    pub(super) fn centre(&self, row: &Row) -> f64 {
        row.line().times(&self.mean)
    }

    /// The variance of [`Self::centre`].
    fn variance(&self, row: Line) -> f64 {
        let line = |at: usize| {
            self.covariance
                .chunks(self.mean.len().max(1))
                .nth(at)
                .map_or(0.0, |line| row.times(line))
        };
        row.dense
            .iter()
            .enumerate()
            .map(|(at, x)| x * line(at))
            .chain(row.ones.iter().map(|at| line(*at)))
            .sum::<f64>()
            .max(0.0)
    }

    pub(super) fn predictive(&self, row: &Row) -> Distribution {
        self.shape.moved(
            self.centre(row),
            (self.scale.powi(2) + self.doubt * self.variance(row.line())).sqrt(),
        )
    }
}
