//! The automatically transformed linear model (Whigham, Owen and MacDonell 2015).

use serde::{Deserialize, Serialize};

use super::encode::Dense;
use super::plane::{Dropping, Plane};
use crate::data::Dataset;
use crate::learners::{Info, Solo};
use crate::stats::summary::{skewness, span};
use crate::{Context, Result};

pub(super) const LEARNER: Solo<Atlm> = Solo {
    info: || Info {
        indicators: true,
        ..Info::new(
            "Least squares on the least skewed of x, √x and ln x (Whigham, Owen and MacDonell 2015)",
            &[],
        )
    },
    fit: |data, _, _, cx| Atlm::fit(data, cx).map(Ok),
};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Transform {
    None,
    Root,
    /// With the least training value, which stands in for a new one that has no logarithm.
    Log(f64),
}

impl Transform {
    /// Applies the transform that leaves some values least skewed, and says which that is.
    fn unskew(values: &mut [f64]) -> Self {
        let (low, high) = span(values);
        // No transform changes the skew of a column with two values.
        if low < 0.0 || !values.iter().any(|value| low < *value && *value < high) {
            return Self::None;
        }
        let mut best = None;
        let mut least = skewness(values).abs();
        for transform in [Self::Root]
            .into_iter()
            .chain((low > 0.0).then_some(Self::Log(low)))
        {
            let changed: Vec<f64> = values.iter().map(|value| transform.apply(*value)).collect();
            let skew = skewness(&changed).abs();
            if skew < least {
                (best, least) = (Some((transform, changed)), skew);
            }
        }
        let Some((transform, changed)) = best else {
            return Self::None;
        };
        values.copy_from_slice(&changed);
        transform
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
        let (dense, mut matrix) = Dense::with_columns(&data.frame, |_| true);
        let mut targets = data.efforts.clone();
        let columns = matrix
            .chunks_mut(data.len())
            .map(Transform::unskew)
            .collect();
        let effort = Transform::unskew(&mut targets);
        Ok(Self {
            dense,
            columns,
            effort,
            plane: Plane::fit(matrix, &targets, Dropping::default(), cx)?,
        })
    }

    /// The prediction for one row.
    pub fn predict(&self, row: &[f64]) -> f64 {
        let mut columns = self.dense.row(row);
        columns
            .iter_mut()
            .zip(&self.columns)
            .for_each(|(value, transform)| *value = transform.apply(*value));
        self.effort.undo(self.plane.at(&columns))
    }
}
