//! Sorting a spreadsheet or moving its columns changes no estimate.

use serde::{Deserialize, Serialize};

use crate::Seed;
use crate::data::{Dataset, pick};

/// A model that has its features in the order of their names.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct ByName<Model> {
    pub(super) order: Vec<usize>,
    #[serde(flatten)]
    pub(super) model: Model,
}

impl<Model> ByName<Model> {
    pub(super) fn in_order(&self, row: &[f64]) -> Vec<f64> {
        self.order
            .iter()
            .map(|at| row.get(*at).copied().unwrap_or(f64::NAN))
            .collect()
    }
}

/// The data with its columns by name, and its rows by date or else in a random order that depends
/// only on their values. Sorting a spreadsheet or moving its columns then changes no estimate.
pub(super) fn canonical(data: &Dataset, seed: Seed) -> (Vec<usize>, Dataset) {
    let order = data.frame.by_name();
    let rows = pick(&data.by_value(), &seed.child("order").shuffled(data.len()));
    let shuffled = data
        .with_frame(data.frame.with_features(&order))
        .select(&rows);
    (order, shuffled.select(&shuffled.by_date()))
}
