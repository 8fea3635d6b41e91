//! LP4EE (Sarro and Petrozziello 2018): non-negative weights, no intercept, least absolute error.

use effortcast_kernels::least_absolute_non_negative;
use effortcast_kernels::linalg::dot;
use serde::{Deserialize, Serialize};

use super::encode::Dense;
use crate::data::Dataset;
use crate::learners::{Info, Solo};

pub(super) const LEARNER: Solo<Lp4ee> = Solo {
    info: || Info {
        indicators: true,
        cost: 5.0,
        ..Info::new(
            "Least absolute error with non-negative weights (Sarro and Petrozziello 2018)",
            &[],
        )
    },
    fit: |data, _, _, _| {
        Ok(Lp4ee::fit(data).ok_or_else(|| "the linear programme could not be solved".into()))
    },
};

/// A fitted model.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lp4ee {
    dense: Dense,
    weights: Vec<f64>,
}

impl Lp4ee {
    fn fit(data: &Dataset) -> Option<Self> {
        let dense = Dense::new(&data.frame, |_| false);
        let (matrix, places) = dense.indicated(&data.frame);
        let mut weights = vec![0.0; dense.width()];
        for (place, weight) in places
            .into_iter()
            .zip(least_absolute_non_negative(&matrix, &data.efforts)?)
        {
            weights[place] = weight;
        }
        Some(Self { dense, weights })
    }

    /// The prediction for one row.
    pub fn predict(&self, row: &[f64]) -> f64 {
        dot(&self.dense.row(row), &self.weights)
    }
}
