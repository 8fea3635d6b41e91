//! The team's estimate, times how estimates overrun: at first as public teams' did, and with each
//! finished item more as the team's own do.
//!
//! A team has a bias and a scatter of its own. Their posterior is found on a grid. The bias has a
//! Cauchy prior, so a team that always overruns is soon believed.

use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::priors::{Overrun, TeamPriors};
use crate::Distribution;
use crate::data::{Counting, Dataset, Meaning, Noun};
use crate::stats::normal;
use crate::stats::summary::span;

/// Work that is estimated at this many hours is a project. Between a task and that it is partly each.
const PROJECT_HOURS: f64 = 200.0;

/// Overruns are as peaked, and have tails as heavy, as Student's t with this freedom.
const FREEDOM: f64 = 3.0;

static SHAPE: LazyLock<Distribution> = LazyLock::new(|| Distribution::student(FREEDOM));

/// The grid has this many steps on either side of the usual team.
const BIAS_STEPS: i32 = 60;
const BIAS_STEP: f64 = 0.025;
const SCATTER_STEPS: i32 = 8;
const SCATTER_STEP: f64 = 0.2;

/// A team's first items are done together and err together, so each counts as less than one.
const ITEM_WORTH: f64 = 0.7;

/// A normal's deviation over its mean distance from the middle.
const DEVIATION_PER_DISTANCE: f64 = 1.25;

impl Overrun {
    /// Of actual over estimate.
    fn distribution(self) -> Distribution {
        let decile = SHAPE.at(normal::quantile(0.9)).ln();
        let side = |log: f64| if log < 0.0 { self.below } else { self.above };
        SHAPE.mapped(|t| (self.median + t.ln() / decile * side(t.ln())).exp())
    }
}

/// What is known of one team's overruns.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Overruns {
    /// The feature that is the team's estimate.
    estimate: usize,
    hours_per_unit: f64,
    tasks: Distribution,
    projects: Distribution,
    /// On the log scale, beside public teams'.
    bias: f64,
    bias_doubt: f64,
    /// Over public teams'.
    scatter: f64,
}

/// One finished item, beside what public teams' overruns foretold.
struct Miss {
    log_ratio: f64,
    scale: f64,
}

/// One point of the grid.
struct Team {
    bias: f64,
    log_scatter: f64,
    weight: f64,
}

impl Overruns {
    /// `None` if the rows have no team's estimate. An unknown unit is taken to be hours.
    pub(super) fn fit(data: &Dataset, priors: &TeamPriors) -> Option<Self> {
        let public = Self {
            estimate: data.frame.find(Meaning::TeamEstimate)?,
            hours_per_unit: if let Counting::Time { hours } = data.counting {
                hours
            } else {
                1.0
            },
            tasks: priors.tasks.distribution(),
            projects: priors.projects.distribution(),
            bias: 0.0,
            bias_doubt: 0.0,
            scatter: 1.0,
        };
        let miss = |(row, effort): (&[f64], &f64)| {
            let foretold = public.distribution(row)?;
            Some(Miss {
                log_ratio: effort.ln() - foretold.log_median(),
                scale: foretold.spread() / SHAPE.spread(),
            })
        };
        let teams = posterior(
            &data
                .frame
                .rows()
                .zip(&data.efforts)
                .filter_map(miss)
                .collect_vec(),
            priors,
        );
        let mean = |of: &dyn Fn(&Team) -> f64| {
            teams.iter().map(|team| team.weight * of(team)).sum::<f64>()
        };
        let bias = mean(&|team| team.bias);
        let bias_doubt = DEVIATION_PER_DISTANCE * mean(&|team| (team.bias - bias).abs());
        Some(Self {
            bias,
            bias_doubt,
            scatter: mean(&|team| team.log_scatter).exp(),
            ..public
        })
    }

    /// `None` for a row without an estimate.
    pub(crate) fn distribution(&self, row: &[f64]) -> Option<Distribution> {
        let estimate = row.get(self.estimate).filter(|estimate| **estimate > 0.0)?;
        let project_share = (estimate * self.hours_per_unit / Noun::TASK_HOURS).ln()
            / (PROJECT_HOURS / Noun::TASK_HOURS).ln();
        let public = self
            .tasks
            .toward(&self.projects, project_share.clamp(0.0, 1.0));
        let own = public.moved(
            public.log_median() + estimate.ln() + self.bias,
            self.scatter,
        );
        Some(own.widened(self.bias_doubt.powi(2)))
    }
}

fn posterior(misses: &[Miss], priors: &TeamPriors) -> Vec<Team> {
    let team = |(bias, scatter): (i32, i32)| {
        let bias = f64::from(bias) * BIAS_STEP;
        let log_scatter = f64::from(scatter) * SCATTER_STEP;
        let log_prior = -(bias / priors.bias_spread).powi(2).ln_1p()
            - (log_scatter / priors.scatter_spread).powi(2) / 2.0;
        let scatter = log_scatter.exp();
        let surprise = |miss: &Miss| {
            1.0 + ((miss.log_ratio - bias) / (miss.scale * scatter)).powi(2) / FREEDOM
        };
        // One logarithm serves eight items.
        let surprises: f64 = misses
            .chunks(8)
            .map(|chunk| chunk.iter().map(surprise).product::<f64>().ln())
            .sum();
        let log_likelihood = -(FREEDOM + 1.0) / 2.0 * surprises - misses.len() as f64 * log_scatter;
        Team {
            bias,
            log_scatter,
            weight: log_prior + ITEM_WORTH * log_likelihood,
        }
    };
    let mut teams = (-BIAS_STEPS..=BIAS_STEPS)
        .cartesian_product(-SCATTER_STEPS..=SCATTER_STEPS)
        .map(team)
        .collect_vec();
    let (_, best) = span(&teams.iter().map(|team| team.weight).collect_vec());
    teams
        .iter_mut()
        .for_each(|team| team.weight = (team.weight - best).exp());
    let sum: f64 = teams.iter().map(|team| team.weight).sum();
    teams.iter_mut().for_each(|team| team.weight /= sum);
    teams
}
