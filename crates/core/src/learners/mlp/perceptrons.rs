//! Trained networks, and the scaling between them and a history's values.

use std::sync::Arc;

use effortcast_kernels::{Examples, Networks};
use serde::{Deserialize, Serialize};

use crate::data::Dataset;
use crate::learner::Setting;
use crate::learners::encode::{Indicators, column};
use crate::learners::relevance;
use crate::stats::summary::{mean, or, span};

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

    /// How many inputs a network takes.
    pub(super) fn width(&self) -> usize {
        self.inputs.len()
    }

    /// The given rows, scaled for training.
    pub fn examples(&self, data: &Dataset, order: &[usize]) -> Examples {
        let mut inputs = Vec::with_capacity(order.len() * self.width());
        order.iter().for_each(|&row| self.extend(data.frame.row(row), &mut inputs));
        let (centre, radius) = self.effort;
        Examples::new(&inputs, order.iter().map(|&row| or((data.efforts[row] - centre) / radius, 0.0) as f32).collect())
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
