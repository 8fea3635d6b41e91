//! Histories with a known truth.

use effortcast_core::data::{Dataset, Feature, Frame, History, Meaning, Projects};
use effortcast_core::model::backtest::{self, Backtest};
use effortcast_core::{Context, Coverage, Seed, Spec};
use rand::RngExt;
use rand_distr::StudentT;

pub(crate) fn cx() -> Context {
    Context::new(None)
}

/// `ln effort = 2 + exponent · ln size + effect · [language is C] + noise`, and the level may
/// wander.
#[derive(Clone, Copy)]
pub(crate) struct World {
    pub(crate) exponent: f64,
    pub(crate) effect: f64,
    pub(crate) noise: f64,
    /// The noise's degrees of freedom.
    pub(crate) tails: f64,
    pub(crate) irrelevant: usize,
    /// How far the level moves from the first row to the last. Rows have dates if it is not zero.
    pub(crate) drift: f64,
}

pub(crate) const USUAL: World = World {
    exponent: 0.95,
    effect: 0.4,
    noise: 0.35,
    tails: 30.0,
    irrelevant: 1,
    drift: 0.0,
};

impl World {
    pub(crate) fn rows(self, count: usize, seed: u64) -> Dataset {
        let mut rng = Seed(seed).rng();
        let mut column = |value: &dyn Fn(f64) -> f64| {
            (0..count)
                .map(|_| value(rng.random()))
                .collect::<Vec<f64>>()
        };
        let sizes = column(&|u| (3.5 + 3.0 * u).exp().round());
        let languages = column(&|u| (3.0 * u).floor());
        let mut columns = vec![
            (Feature::number("size", Meaning::Size), sizes.clone()),
            (
                Feature::category("language", ["A", "B", "C"]),
                languages.clone(),
            ),
        ];
        columns.extend((0..self.irrelevant).map(|at| {
            (
                Feature::number(&format!("noise {at}"), Meaning::Plain),
                column(&|u| (1.0 + 5.0 * u).floor()),
            )
        }));
        let noise = StudentT::new(self.tails).unwrap();
        let effort = |row: usize| {
            let level = 2.0 + self.drift * row as f64 / count as f64;
            (level
                + self.exponent * sizes[row].ln()
                + self.effect * f64::from(languages[row] == 2.0)
                + self.noise * rng.sample(noise))
            .exp()
        };
        let dates = (self.drift != 0.0).then(|| (0..count).map(|row| row as f64).collect());
        Dataset {
            dates,
            ..Dataset::new(
                Frame::from_columns(count, columns),
                (0..count).map(effort).collect(),
            )
        }
    }

    pub(crate) fn history(self, count: usize, seed: u64) -> History {
        History::new("made-up", self.rows(count, seed)).unwrap()
    }
}

pub(crate) fn projects(frame: Frame) -> Projects {
    let names = (0..frame.len()).map(|row| format!("New-{row}")).collect();
    Projects::new(frame, names)
}

pub(crate) fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap()
}

/// A backtest with the default range, and no guard.
pub(crate) fn backtested(history: &History, learner: &Spec) -> Backtest {
    backtest::run(history, learner, None, Coverage::default(), Seed(1), &cx()).unwrap()
}
