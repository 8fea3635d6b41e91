//! Multilayer perceptrons that behave as Weka 3.6's do, alone or coupled by negative correlation
//! learning.
//!
//! Departures: arithmetic is single precision, and a run has diverged when its weights overflow.

mod packs;
mod perceptrons;

use std::collections::BTreeMap;

use effortcast_kernels::MAX_MOMENTUM;
use packs::{Course, Run};
pub use perceptrons::{Perceptrons, Scaling};

use super::bagging::MEMBERS;
use super::encode::Indicators;
use super::relevance::WEIGHTED;
use crate::learners::{Fit, Info, Job, Learner, Param};
use crate::{Context, Result};

const TENTHS: &[f64] = &[0.1, 0.2, 0.3, 0.4, 0.5];
const RATE: Param =
    Param::real("rate", "learning rate", (1e-6, 1.0), 0.3).tuned(&[0.03, 0.1, 0.3], TENTHS);
const MOMENTUM: Param = Param::real("momentum", "momentum", (0.0, 0.95), 0.2).tuned(&[], TENTHS);
const EPOCHS: Param = Param::whole("epochs", "passes over the rows", (1.0, 1e5), 500.0)
    .tuned(&[100.0, 500.0], &[100.0, 500.0, 1000.0]);
const HIDDEN: Param = Param::whole(
    "hidden",
    "hidden units; 0 is half the inputs",
    (0.0, 200.0),
    0.0,
)
.tuned(&[3.0, 5.0], &[3.0, 5.0, 9.0]);
const PENALTY: Param =
    Param::real("penalty", "Liu and Yao's λ", (0.0, 1.0), 0.5).tuned(&[], &[0.3, 0.4, 0.5]);

/// A run that still diverges at this rate has failed.
const LEAST_RATE: f32 = 1e-6;

/// The learners that the SIMD kernel trains.
pub enum Mlp {
    /// One network.
    Single,
    /// An ensemble whose members train together.
    NegativeCorrelation,
}

impl Mlp {
    fn runs<'a>(&self, jobs: &[Job<'a>]) -> Vec<Run<'a>> {
        let mut runs = BTreeMap::new();
        for (index, job) in jobs.iter().enumerate() {
            let setting = job.setting;
            let hidden = match setting.count(&HIDDEN) {
                0 => Indicators::new(&job.data.frame, |levels| levels == 2)
                    .columns()
                    .count()
                    .div_ceil(2)
                    .max(1),
                hidden => hidden,
            };
            let members = if matches!(self, Self::Single) {
                1
            } else {
                setting.count(&MEMBERS)
            };
            let course = Course {
                shape: (hidden, members, job.row_count()),
                momentum: (setting.get(&MOMENTUM) as f32).min(MAX_MOMENTUM).to_bits(),
                source: (job.source(), setting.is_on(&WEIGHTED)),
                penalty: (setting.get(&PENALTY) as f32).to_bits(),
            };
            let rate = setting.get(&RATE) as f32;
            let run = || Run {
                job: *job,
                course,
                rate,
                stops: Vec::new(),
            };
            runs.entry((course, rate.to_bits()))
                .or_insert_with(run)
                .stops
                .push((setting.count(&EPOCHS), index));
        }
        runs.values_mut().for_each(|run| run.stops.sort_unstable());
        runs.into_values().collect()
    }
}

impl Learner for Mlp {
    type Output = Perceptrons;

    fn info(&self) -> Info {
        let single = [HIDDEN, RATE, MOMENTUM, EPOCHS, WEIGHTED];
        let (about, extra, cost): (_, &[Param], _) = match self {
            Self::Single => (
                "A multilayer perceptron with one hidden layer, as in Weka",
                &[],
                30.0,
            ),
            Self::NegativeCorrelation => (
                "Perceptrons trained by negative correlation learning (Liu and Yao 1999)",
                &[MEMBERS, PENALTY],
                300.0,
            ),
        };
        Info {
            indicators: true,
            cost,
            ..Info::new(about, &[&single, extra].concat())
        }
    }

    fn fit_batch(&self, jobs: &[Job], cx: &Context) -> Result<Vec<Fit<Perceptrons>>> {
        let mut fits: Vec<Option<Perceptrons>> = vec![None; jobs.len()];
        let mut runs = self.runs(jobs);
        while !runs.is_empty() {
            let trained = packs::train(&runs, &cx.part(0.95))?;
            // What diverged starts again at half the rate.
            for (run, networks) in runs.iter_mut().zip(trained) {
                for ((_, index), fit) in run.stops.drain(..networks.len()).zip(networks) {
                    fits[index] = Some(fit);
                }
            }
            runs.retain(|run| !run.stops.is_empty() && run.rate > LEAST_RATE);
            runs.iter_mut().for_each(|run| run.rate /= 2.0);
        }
        Ok(fits
            .into_iter()
            .map(|fit| fit.ok_or_else(|| "training diverged at every learning rate".into()))
            .collect())
    }
}
