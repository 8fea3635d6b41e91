//! Support-vector regression (Smola and Schölkopf 2004) with a Gaussian kernel, from standardised
//! logarithms to ln(effort). With the same settings it is scikit-learn's `SVR` on those.

mod dual;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::encode::Dense;
use crate::data::{Dataset, Scale};
use crate::learners::{Info, Keeps, Param, Setting, Solo};
use crate::stats::summary::{mean, squares};
use crate::{Context, Result, Seed};

const COST: Param = Param::real(
    "c",
    "the cost of an error, against smoothness",
    (1e-3, 1e4),
    1.0,
)
.tuned(&[1.0, 10.0, 100.0], &[0.3, 1.0, 3.0, 10.0, 30.0, 100.0]);
const GAMMA: Param = Param::real(
    "gamma",
    "how fast likeness falls with the mean squared distance",
    (1e-6, 1e3),
    1.0,
)
.tuned(&[0.01, 0.1, 1.0], &[0.003, 0.01, 0.03, 0.1, 0.3, 1.0]);
const EPSILON: Param = Param::real(
    "epsilon",
    "the error in ln(effort) that costs nothing",
    (0.0, 10.0),
    0.1,
)
.tuned(&[], &[0.03, 0.1, 0.3]);
/// Time and memory grow with the square of this.
const ROWS: Param = Param::whole(
    "rows",
    "most rows to learn from: the latest, or else a sample",
    (5.0, 30_000.0),
    4000.0,
);

pub(super) const LEARNER: Solo<Svr> = Solo {
    info: || Info {
        indicators: true,
        logs: true,
        keeps: Keeps::Rows,
        cost: 30.0,
        ..Info::new(
            "Support-vector regression on logarithms",
            &[COST, GAMMA, EPSILON, ROWS],
        )
    },
    fit: |data, setting, seed, cx| Svr::fit(data, setting, seed, cx).map(Ok),
};

/// Turns a row into a point of the kernel's space.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Space {
    scales: Vec<Scale>,
    dense: Dense,
    /// For each of the dense columns.
    axes: Vec<Axis>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Axis {
    centre: f64,
    /// One over the column's deviation, times the root of the kernel's gamma.
    stretch: f64,
}

impl Space {
    fn new(data: &Dataset, gamma: f64) -> Self {
        let frame = &data.frame;
        let scales = (0..frame.width())
            .map(|at| Scale::of(frame, at))
            .collect_vec();
        let logged = frame.map(|at, value| scales[at].apply(value));
        let (dense, matrix) = Dense::with_columns(&logged, |_| false);
        let columns = matrix.chunks(data.len()).collect_vec();
        let varies = |column: &[f64]| !column.iter().all_equal();
        let varying = columns.iter().filter(|column| varies(column)).count();
        let axis = |column: &&[f64]| Axis {
            centre: if varies(column) { mean(column) } else { 0.0 },
            stretch: match varies(column) {
                true => (gamma / varying as f64 * column.len() as f64 / squares(column)).sqrt(),
                false => 0.0,
            },
        };
        Self {
            scales,
            dense,
            axes: columns.iter().map(axis).collect(),
        }
    }

    fn point(&self, row: &[f64]) -> Vec<f64> {
        let logged = row
            .iter()
            .zip(&self.scales)
            .map(|(value, scale)| scale.apply(*value))
            .collect_vec();
        let columns = self.dense.row(&logged).into_iter().zip(&self.axes);
        let placed = columns.map(|(value, axis)| (value - axis.centre) * axis.stretch);
        // A column that no training row had has no centre.
        placed
            .map(|value| if value.is_nan() { 0.0 } else { value })
            .collect()
    }
}

fn kernel(a: &[f64], b: &[f64]) -> f64 {
    (-a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>()).exp()
}

/// A training row that the fit rests on.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Support {
    point: Vec<f64>,
    weight: f64,
}

/// A fitted support-vector regression.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Svr {
    space: Space,
    supports: Vec<Support>,
    offset: f64,
}

fn at_most(rows: usize, data: &Dataset, seed: Seed) -> Dataset {
    let order = match data.dates {
        Some(_) => data.by_date(),
        None => seed.shuffled(data.len()),
    };
    data.select(&order[data.len() - rows..])
}

impl Svr {
    fn fit(data: &Dataset, setting: &Setting, seed: Seed, cx: &Context) -> Result<Self> {
        let most = setting.count(&ROWS);
        let sample = (data.len() > most).then(|| at_most(most, data, seed));
        let data = sample.as_ref().unwrap_or(data);
        let space = Space::new(data, setting.get(&GAMMA));
        let points = (0..data.len())
            .map(|row| space.point(data.frame.row(row)))
            .collect_vec();
        let problem = dual::Problem {
            targets: &data.efforts.iter().map(|effort| effort.ln()).collect_vec(),
            cost: setting.get(&COST),
            epsilon: setting.get(&EPSILON),
        };
        let likeness = |row: usize| {
            points
                .iter()
                .map(|point| kernel(point, &points[row]) as f32)
                .collect()
        };
        let solution = problem.solve(likeness, cx)?;
        let supports = points
            .into_iter()
            .zip(solution.weights)
            .filter(|(_, weight)| *weight != 0.0);
        Ok(Self {
            space,
            supports: supports
                .map(|(point, weight)| Support { point, weight })
                .collect(),
            offset: solution.offset,
        })
    }

    /// The prediction for one row.
    pub fn predict(&self, row: &[f64]) -> f64 {
        let point = self.space.point(row);
        let pulls = self
            .supports
            .iter()
            .map(|support| support.weight * kernel(&support.point, &point));
        (self.offset + pulls.sum::<f64>()).exp()
    }
}
