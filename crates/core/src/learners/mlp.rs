//! Multilayer perceptrons that behave as Weka 3.6's do, alone or coupled by negative correlation learning.
//!
//! Departures: arithmetic is single precision, and a run has diverged when its weights overflow.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use effortcast_kernels::{Instructions, Lane, MAX_MOMENTUM, Networks};
use itertools::Itertools;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::bagging::MEMBERS;
use super::encode::{Indicators, column};
use super::relevance::{self, WEIGHTED};
use crate::data::Dataset;
use crate::learner::{Fit, Info, Job, Learner, Param, Predictor, Setting};
use crate::stats::summary::{mean, or, span};
use crate::{Context, Error, Result};

const TENTHS: &[f64] = &[0.1, 0.2, 0.3, 0.4, 0.5];
const RATE: Param = Param::real("rate", "learning rate", (1e-6, 1.0), 0.3).tuned(&[0.03, 0.1, 0.3], TENTHS);
const MOMENTUM: Param = Param::real("momentum", "momentum", (0.0, 0.95), 0.2).tuned(&[], TENTHS);
const EPOCHS: Param =
    Param::whole("epochs", "passes over the rows", (1.0, 1e5), 500.0).tuned(&[100.0, 500.0], &[100.0, 500.0, 1000.0]);
const HIDDEN: Param = Param::whole("hidden", "hidden units; 0 is half the inputs", (0.0, 200.0), 0.0)
    .tuned(&[3.0, 5.0], &[3.0, 5.0, 9.0]);
const PENALTY: Param = Param::real("penalty", "Liu and Yao's λ", (0.0, 1.0), 0.5).tuned(&[], &[0.3, 0.4, 0.5]);

/// A run that still diverges at this rate has failed.
const LEAST_RATE: f32 = 1e-6;

/// The learners that the SIMD kernel trains.
pub enum Mlp {
    /// One network.
    Single,
    /// An ensemble whose members train together.
    NegativeCorrelation,
}

/// Maps inputs and effort to [−1, 1] by their training ranges.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scaling {
    indicators: Indicators,
    /// Each input's centre and multiplier.
    inputs: Vec<(f64, f64)>,
    /// The effort's centre and radius.
    effort: (f64, f64),
}

impl Scaling {
    /// Learns the ranges of a training set.
    pub fn new(data: &Dataset, setting: &Setting) -> Self {
        let indicators = Indicators::new(&data.frame, |levels| levels == 2);
        let (sources, weights) = (indicators.sources(), relevance::weights(data, setting));
        let mut matrix = Vec::with_capacity(data.len() * sources.len());
        data.frame.rows().for_each(|row| indicators.extend(row.iter().copied(), &mut matrix));
        let circle = |(low, high): (f64, f64)| (or((high + low) / 2.0, 0.0), (high - low) / 2.0);
        let scale = |(input, feature): (usize, &usize)| {
            let (centre, radius) = circle(span(&column(&matrix, sources.len(), input)));
            (centre, or(1.0 / radius, 1.0) * weights[*feature])
        };
        Self {
            inputs: sources.iter().enumerate().map(scale).collect(),
            indicators,
            effort: circle(span(&data.efforts)),
        }
    }

    fn extend(&self, row: &[f64], scaled: &mut Vec<f32>) {
        let mut columns = Vec::with_capacity(self.inputs.len());
        self.indicators.extend(row.iter().copied(), &mut columns);
        scaled.extend(columns.iter().zip(&self.inputs).map(|(x, (centre, by))| or((x - centre) * by, 0.0) as f32));
    }

    /// The scaled inputs and targets of the given rows.
    pub fn apply(&self, data: &Dataset, order: &[usize]) -> (Vec<f32>, Vec<f32>) {
        let mut inputs = Vec::with_capacity(order.len() * self.inputs.len());
        order.iter().for_each(|&row| self.extend(data.frame.row(row), &mut inputs));
        let (centre, radius) = self.effort;
        (inputs, order.iter().map(|&row| or((data.efforts[row] - centre) / radius, 0.0) as f32).collect())
    }
}

/// Trained networks that share a scaling.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Perceptrons {
    /// How rows and efforts are scaled.
    pub scaling: Arc<Scaling>,
    /// The weights.
    pub networks: Networks,
}

impl Perceptrons {
    /// Each network's prediction.
    pub fn members(&self, row: &[f64]) -> Vec<f64> {
        let mut inputs = Vec::with_capacity(self.networks.inputs);
        self.scaling.extend(row, &mut inputs);
        let (centre, radius) = self.scaling.effort;
        self.networks.outputs(&inputs).map(|output| centre + radius * f64::from(output)).collect()
    }

    /// The mean of the networks' predictions.
    pub fn predict(&self, row: &[f64]) -> f64 {
        mean(&self.members(row))
    }
}

/// The jobs that one lane serves: they differ only in epochs.
struct Run<'a> {
    job: Job<'a>,
    /// (hidden units, members, rows), which the lanes of a pack share.
    shape: (usize, usize, usize),
    rate: f32,
    /// (epochs, job index), ascending.
    stops: Vec<(usize, usize)>,
}

impl Run<'_> {
    fn epochs(&self) -> usize {
        self.stops.last().map_or(0, |stop| stop.0)
    }
}

/// What the runs with one sample, seed and shape start from.
struct Start {
    scaling: Arc<Scaling>,
    inputs: Vec<f32>,
    targets: Vec<f32>,
    networks: Networks,
}

impl Start {
    fn new(run: &Run) -> Self {
        let (data, (hidden, members, rows)) = (run.job.sample(), run.shape);
        let scaling = Arc::new(Scaling::new(&data, run.job.setting));
        let (inputs, targets) = scaling.apply(&data, &run.job.seed.child("order").shuffled(rows));
        let mut rng = run.job.seed.child("weights").rng();
        let count = members * Networks::weights_each(scaling.inputs.len(), hidden);
        let weights = (0..count).map(|_| rng.random_range(-0.05..0.05)).collect();
        Self { networks: Networks { inputs: scaling.inputs.len(), hidden, weights }, scaling, inputs, targets }
    }
}

impl Mlp {
    fn runs<'a>(&self, jobs: &[Job<'a>]) -> Vec<Run<'a>> {
        let mut runs = BTreeMap::new();
        for (index, job) in jobs.iter().enumerate() {
            let setting = job.setting;
            let hidden = match setting.count(&HIDDEN) {
                0 => Indicators::new(&job.data.frame, |levels| levels == 2).sources().len().div_ceil(2).max(1),
                hidden => hidden,
            };
            let shape =
                (hidden, if matches!(self, Self::Single) { 1 } else { setting.count(&MEMBERS) }, job.row_count());
            let key = (shape, job.source(), [&WEIGHTED, &RATE, &MOMENTUM, &PENALTY].map(|p| setting.get(p).to_bits()));
            let run = || Run { job: *job, shape, rate: setting.get(&RATE) as f32, stops: Vec::new() };
            runs.entry(key).or_insert_with(run).stops.push((setting.count(&EPOCHS), index));
        }
        runs.values_mut().for_each(|run| run.stops.sort_unstable());
        runs.into_values().collect()
    }
}

/// Trains one pack. Each run gives a predictor per stop, up to the stop at which it had diverged.
fn train(pack: &[Run], instructions: Instructions, cx: &Context) -> Result<Vec<Vec<Predictor>>> {
    let same_start = |a: &Run, b: &Run| {
        a.job.source() == b.job.source() && a.job.setting.is_on(&WEIGHTED) == b.job.setting.is_on(&WEIGHTED)
    };
    let shared: Vec<(Start, usize)> =
        pack.chunk_by(same_start).map(|runs| (Start::new(&runs[0]), runs.len())).collect();
    let starts: Vec<&Start> = shared.iter().flat_map(|(start, runs)| std::iter::repeat_n(start, *runs)).collect();
    let lanes = pack.iter().zip(&starts).map(|(run, start)| Lane {
        inputs: &start.inputs,
        targets: &start.targets,
        start: &start.networks,
        rate: run.rate,
        momentum: (run.job.setting.get(&MOMENTUM) as f32).min(MAX_MOMENTUM),
        penalty: run.job.setting.get(&PENALTY) as f32,
    });
    let epochs: Vec<usize> = pack.iter().flat_map(|run| &run.stops).map(|stop| stop.0).sorted().dedup().collect();
    let mut left = epochs.last().copied().unwrap_or(0);
    let mut proceed = || {
        if left % 16 == 0 {
            drop(cx.part(16.0 / left as f64));
        }
        left -= 1;
        cx.check().is_ok()
    };
    let snapshots = instructions.train(&lanes.collect_vec(), &epochs, &mut proceed).ok_or(Error::Cancelled)?;
    let predictors = |(lane, run): (usize, &Run)| {
        let reached =
            run.stops.iter().map_while(|stop| snapshots[epochs.partition_point(|e| *e < stop.0)][lane].clone());
        let scaling = &starts[lane].scaling;
        reached.map(|networks| Predictor::Networks(Perceptrons { scaling: scaling.clone(), networks })).collect()
    };
    Ok(pack.iter().enumerate().map(predictors).collect())
}

impl Learner for Mlp {
    fn info(&self) -> Info {
        let single = [HIDDEN, RATE, MOMENTUM, EPOCHS, WEIGHTED];
        let (about, extra, cost): (_, &[Param], _) = match self {
            Self::Single => ("A multilayer perceptron with one hidden layer, as in Weka", &[], 30.0),
            Self::NegativeCorrelation => {
                ("Perceptrons trained by negative correlation learning (Liu and Yao 1999)", &[MEMBERS, PENALTY], 300.0)
            }
        };
        Info { indicators: true, cost, ..Info::new(about, &[&single, extra].concat()) }
    }

    fn fit_batch(&self, jobs: &[Job], cx: &Context) -> Result<Vec<Fit>> {
        let instructions = Instructions::detect();
        let mut fits: Vec<Option<Predictor>> = vec![None; jobs.len()];
        let mut runs = self.runs(jobs);
        while !runs.is_empty() {
            // A pack costs as much as its longest run and its highest momentum, so like goes with like.
            let likeness = |run: &Run| (Reverse(run.shape), run.epochs(), run.job.setting.get(&MOMENTUM).to_bits());
            runs.sort_by_cached_key(likeness);
            let packs = runs.chunk_by(|a, b| a.shape == b.shape).flat_map(|runs| runs.chunks(instructions.lanes()));
            let cost = |pack: &&[Run]| {
                let (hidden, members, rows) = pack[0].shape;
                (hidden * members * rows * pack[0].epochs()) as f64
            };
            let trained =
                cx.part(0.95).map_weighted(&packs.collect_vec(), cost, |pack, cx| train(pack, instructions, cx))?;

            // What diverged starts again at half the rate.
            for (run, predictors) in runs.iter_mut().zip(trained.into_iter().flatten()) {
                for ((_, index), predictor) in run.stops.drain(..predictors.len()).zip(predictors) {
                    fits[index] = Some(predictor);
                }
            }
            runs.retain(|run| !run.stops.is_empty() && run.rate > LEAST_RATE);
            runs.iter_mut().for_each(|run| run.rate /= 2.0);
        }
        Ok(fits.into_iter().map(|fit| fit.ok_or_else(|| "training diverged at every learning rate".into())).collect())
    }
}
