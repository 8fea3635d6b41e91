//! The dual problem, by sequential minimal optimisation with second-order choice of each pair (Fan,
//! Chen and Lin 2005).
//!
//! It finds the weights w that minimise ½ wᵀKw − yᵀw + ε|w|₁, where Σw = 0 and no |w| passes the cost.

use std::cell::OnceCell;

use itertools::izip;

use crate::{Context, Result};

/// It is solved when no pair of weights gains more than this for each unit moved between them.
const TOLERANCE: f64 = 1e-3;

/// Rounding could otherwise keep it going for ever.
const MOST_STEPS_PER_ROW: usize = 2000;
const STEPS_BETWEEN_CHECKS: usize = 1000;

/// Two equal rows have no curvature between them.
const LEAST_CURVATURE: f64 = 1e-12;

pub(super) struct Problem<'a> {
    pub(super) targets: &'a [f64],
    pub(super) cost: f64,
    pub(super) epsilon: f64,
}

pub(super) struct Solution {
    pub(super) weights: Vec<f64>,
    pub(super) offset: f64,
}

struct Solver<'a> {
    problem: &'a Problem<'a>,
    weights: Vec<f64>,
    /// Kw − y.
    slopes: Vec<f64>,
    /// What ε|w| adds to each slope as the weight rises. It is infinite where it cannot.
    rising: Vec<f64>,
    /// The same as it falls.
    falling: Vec<f64>,
}

/// A row, and the objective's slope along its weight.
#[derive(Clone, Copy)]
struct Pick {
    row: usize,
    slope: f64,
}

impl Problem<'_> {
    /// `likeness` gives one row of K, whose diagonal is 1.
    pub(super) fn solve(
        &self,
        likeness: impl Fn(usize) -> Vec<f32>,
        cx: &Context,
    ) -> Result<Solution> {
        let count = self.targets.len();
        let known = vec![OnceCell::new(); count];
        let kernel = |row: usize| &known[row].get_or_init(|| likeness(row))[..];
        let mut solver = Solver::new(self);
        for step in 0..MOST_STEPS_PER_ROW * count {
            if step % STEPS_BETWEEN_CHECKS == 0 {
                cx.check()?;
            }
            let up = solver.best_to_raise();
            let Some(down) = solver.best_to_lower(up, kernel(up.row)) else {
                break;
            };
            solver.shift(up, down, kernel(up.row), kernel(down.row));
        }
        Ok(Solution {
            offset: -(solver.best_to_raise().slope + solver.steepest_fall()) / 2.0,
            weights: solver.weights,
        })
    }
}

fn curvature(likeness: f32) -> f64 {
    (2.0 - 2.0 * f64::from(likeness)).max(LEAST_CURVATURE)
}

impl<'a> Solver<'a> {
    fn new(problem: &'a Problem) -> Self {
        let count = problem.targets.len();
        Self {
            problem,
            weights: vec![0.0; count],
            slopes: problem.targets.iter().map(|target| -target).collect(),
            rising: vec![problem.epsilon; count],
            falling: vec![-problem.epsilon; count],
        }
    }

    fn best_to_raise(&self) -> Pick {
        let mut best = Pick {
            row: 0,
            slope: f64::INFINITY,
        };
        for (row, (slope, rising)) in self.slopes.iter().zip(&self.rising).enumerate() {
            if slope + rising < best.slope {
                best = Pick {
                    row,
                    slope: slope + rising,
                };
            }
        }
        best
    }

    fn steepest_fall(&self) -> f64 {
        let slopes = self
            .slopes
            .iter()
            .zip(&self.falling)
            .map(|(slope, falling)| slope + falling);
        slopes.fold(f64::NEG_INFINITY, f64::max)
    }

    /// The partner with which the objective falls furthest, unless the problem is solved.
    fn best_to_lower(&self, up: Pick, likeness: &[f32]) -> Option<Pick> {
        let mut best = None;
        let mut best_gain = 0.0;
        for (row, (slope, falling, likeness)) in
            izip!(&self.slopes, &self.falling, likeness).enumerate()
        {
            let gap = slope + falling - up.slope;
            if gap > TOLERANCE && gap * gap > best_gain * curvature(*likeness) {
                best_gain = gap * gap / curvature(*likeness);
                best = Some(Pick {
                    row,
                    slope: slope + falling,
                });
            }
        }
        best
    }

    /// Moves weight from one row to the other, as far as pays, or until one meets zero or the cost.
    fn shift(&mut self, up: Pick, down: Pick, like_up: &[f32], like_down: &[f32]) {
        let cost = self.problem.cost;
        let [raised, lowered] = [up, down].map(|pick| self.weights[pick.row]);
        let ceiling = if raised < 0.0 { 0.0 } else { cost };
        let floor = if lowered > 0.0 { 0.0 } else { -cost };
        let wanted = (down.slope - up.slope) / curvature(like_up[down.row]);
        let step = wanted.min(ceiling - raised).min(lowered - floor);
        // A bound is met exactly, or the next step would be one of a rounding error.
        self.set(
            up.row,
            if step == ceiling - raised {
                ceiling
            } else {
                raised + step
            },
        );
        self.set(
            down.row,
            if step == lowered - floor {
                floor
            } else {
                lowered - step
            },
        );
        for (slope, up, down) in izip!(&mut self.slopes, like_up, like_down) {
            *slope += step * (f64::from(*up) - f64::from(*down));
        }
    }

    fn set(&mut self, row: usize, weight: f64) {
        let Problem { cost, epsilon, .. } = *self.problem;
        self.weights[row] = weight;
        self.rising[row] = match weight {
            _ if weight >= cost => f64::INFINITY,
            0.0.. => epsilon,
            _ => -epsilon,
        };
        self.falling[row] = match weight {
            _ if weight <= -cost => f64::NEG_INFINITY,
            ..=0.0 => -epsilon,
            _ => epsilon,
        };
    }
}
