//! Trained networks, and the scaling between them and a history's values.

use std::sync::Arc;

use effortcast_kernels::{Examples, Networks};
use serde::{Deserialize, Serialize};

use crate::data::{Dataset, Frame};
use crate::learners::Setting;
use crate::learners::encode::{Column, Indicators};
use crate::learners::relevance;
use crate::stats::summary::{mean_of, or, span};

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
        let weights = relevance::weights(data, setting);
        let circle = |values: &[f64]| {
            let (low, high) = span(values);
            (or((high + low) / 2.0, 0.0), (high - low) / 2.0)
        };
        let scale = |column: Column| {
            let (centre, radius) = circle(&column.values(&data.frame).collect::<Vec<_>>());
            (centre, or(1.0 / radius, 1.0) * weights[column.feature])
        };
        Self {
            inputs: indicators.columns().map(scale).collect(),
            indicators,
            effort: circle(&data.efforts),
        }
    }

    /// The scaled inputs of some rows, one after another.
    fn inputs<'a>(&self, rows: impl ExactSizeIterator<Item = &'a [f64]>) -> Vec<f32> {
        let mut scaled = Vec::with_capacity(rows.len() * self.width());
        let mut columns = Vec::new();
        for row in rows {
            columns.clear();
            self.indicators.extend(row.iter().copied(), &mut columns);
            scaled.extend(
                columns
                    .iter()
                    .zip(&self.inputs)
                    .map(|(x, (centre, by))| or((x - centre) * by, 0.0) as f32),
            );
        }
        scaled
    }

    /// How many inputs a network takes.
    pub(super) fn width(&self) -> usize {
        self.inputs.len()
    }

    /// The given rows, scaled for training.
    pub fn examples(&self, data: &Dataset, order: &[usize]) -> Examples {
        let inputs = self.inputs(order.iter().map(|&row| data.frame.row(row)));
        let (centre, radius) = self.effort;
        Examples::new(
            &inputs,
            order
                .iter()
                .map(|&row| or((data.efforts[row] - centre) / radius, 0.0) as f32)
                .collect(),
        )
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
    /// Each network's predictions, as `[network][row]`.
    fn outputs<'a>(&self, rows: impl ExactSizeIterator<Item = &'a [f64]>) -> Vec<f64> {
        let count = rows.len();
        let (centre, radius) = self.scaling.effort;
        let outputs = self.networks.outputs(&self.scaling.inputs(rows), count);
        outputs
            .into_iter()
            .map(|output| centre + radius * f64::from(output))
            .collect()
    }

    /// Each network's prediction.
    pub fn members(&self, row: &[f64]) -> Vec<f64> {
        self.outputs([row].into_iter())
    }

    /// The mean of the networks' predictions for each row. Rows share SIMD instructions, so many
    /// cost little more than one.
    pub fn predict_all(&self, frame: &Frame) -> Vec<f64> {
        let outputs = self.outputs(frame.rows());
        (0..frame.len())
            .map(|row| mean_of(outputs[row..].iter().step_by(frame.len()).copied()))
            .collect()
    }
}
