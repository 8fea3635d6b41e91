//! One column as a feature: its values over the finished projects, and what it stands for.

use effortcast_core::Notice;
use effortcast_core::data::{Feature, Frame};
use itertools::Itertools;

use crate::reading::format::Format;

pub(in crate::reading) struct Candidate {
    pub(in crate::reading) feature: Feature,
    pub(in crate::reading) format: Format,
    pub(in crate::reading) values: Vec<f64>,
    /// How many cells are filled.
    pub(super) filled: usize,
    /// What to tell the user, if it ends up predicting.
    pub(super) notices: Vec<Notice>,
    /// Whether spellings of a category were merged.
    pub(super) merged: bool,
    /// Whether it is the team's estimate by its name alone, and a size if it is not in the effort's
    /// unit.
    pub(super) presumed_estimate: bool,
}

impl Candidate {
    /// Some columns, side by side.
    pub(in crate::reading) fn frame(columns: &[&Self], rows: usize) -> Frame {
        let features = columns
            .iter()
            .map(|column| column.feature.clone())
            .collect();
        Frame::from_fn(features, rows, |row, at| columns[at].values[row])
    }

    pub(super) fn of(feature: Feature, format: Format, values: Vec<f64>) -> Self {
        let filled = values.iter().filter(|value| !value.is_nan()).count();
        Self {
            feature,
            format,
            values,
            filled,
            notices: Vec::new(),
            merged: false,
            presumed_estimate: false,
        }
    }

    /// How many different values it has. Numbers are counted no further than `most`.
    pub(super) fn distinct(&self, most: usize) -> usize {
        let numbers = self
            .values
            .iter()
            .filter(|value| !value.is_nan())
            .map(|value| (value + 0.0).to_bits());
        self.feature
            .level_count()
            .unwrap_or_else(|| numbers.unique().take(most).count())
    }
}
