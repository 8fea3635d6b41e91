//! The automatically transformed linear model (Whigham, Owen and MacDonell 2015).

use serde::{Deserialize, Serialize};

use super::encode::{Dense, column};
use super::linear::Plane;
use crate::data::Dataset;
use crate::learner::{Info, Predictor, Solo};
use crate::stats::summary::{least, skewness, span};
use crate::{Context, Result};

pub(super) const LEARNER: Solo = Solo {
    info: || Info {
        indicators: true,
        ..Info::new("Least squares on the least skewed of x, √x and ln x (Whigham, Owen and MacDonell 2015)", &[])
    },
    fit: |data, _, _, cx| Ok(Ok(Predictor::Atlm(Box::new(Atlm::fit(data, cx)?)))),
};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Transform {
    None,
    Root,
    /// With the least training value, which stands in for a new one that has no logarithm.
    Log(f64),
}

impl Transform {
    /// The transform that leaves the values least skewed, and the values after it.
    fn least_skewed(values: Vec<f64>) -> (Self, Vec<f64>) {
        let (low, high) = span(&values);
        // No transform changes the skew of a column with two values.
        let varied = values.iter().any(|value| low < *value && *value < high);
        let allowed = [Self::None, Self::Root, Self::Log(low)].into_iter();
        let allowed = allowed.take(1 + usize::from(varied && low >= 0.0) + usize::from(varied && low > 0.0));
        let mut all: Vec<(Self, Vec<f64>)> =
            allowed.map(|t| (t, values.iter().map(|v| t.apply(*v)).collect())).collect();
        all.swap_remove(least(all.iter().map(|(_, values)| skewness(values).abs())).unwrap_or(0))
    }

    fn apply(self, value: f64) -> f64 {
        match self {
            Self::None => value,
            Self::Root => value.max(0.0).sqrt(),
            Self::Log(least) => if value > 0.0 { value } else { least }.ln(),
        }
    }

    fn undo(self, value: f64) -> f64 {
        match self {
            Self::None => value,
            Self::Root => value.max(0.0).powi(2),
            Self::Log(_) => value.exp(),
        }
    }
}

/// A fitted model.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Atlm {
    dense: Dense,
    columns: Vec<Transform>,
    effort: Transform,
    plane: Plane,
}

impl Atlm {
    fn fit(data: &Dataset, cx: &Context) -> Result<Self> {
        let dense = Dense::new(&data.frame, |_| true);
        let mut matrix = dense.rows(&data.frame);
        let width = matrix.len() / data.len();
        let mut columns = Vec::with_capacity(width);
        for at in 0..width {
            let (transform, values) = Transform::least_skewed(column(&matrix, width, at));
            matrix[at..].iter_mut().step_by(width).zip(values).for_each(|(cell, value)| *cell = value);
            columns.push(transform);
        }
        let (effort, targets) = Transform::least_skewed(data.efforts.clone());
        Ok(Self { dense, columns, effort, plane: Plane::fit(matrix, &targets, false, true, cx)? })
    }

    /// The prediction for one row.
    pub fn predict(&self, row: &[f64]) -> f64 {
        let mut columns = self.dense.row(row);
        columns.iter_mut().zip(&self.columns).for_each(|(value, transform)| *value = transform.apply(*value));
        self.effort.undo(self.plane.at(&columns))
    }
}
