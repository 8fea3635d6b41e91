//! Rows as plain numbers, for learners that cannot take categories or missing values.

use serde::{Deserialize, Serialize};

use crate::data::Frame;
use crate::stats::summary::median;

/// A row with its missing values replaced.
pub(super) fn filled<'a>(row: &'a [f64], fill: &'a [f64]) -> impl Iterator<Item = f64> + 'a {
    row.iter().zip(fill).map(|(value, fill)| if value.is_nan() { *fill } else { *value })
}

/// Turns each category into 0/1 columns, in its place.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Indicators {
    /// For each category, its first level with a column, and its number of levels.
    levels: Vec<Option<(u16, u16)>>,
}

impl Indicators {
    /// `skip` says, from the number of levels, whether the first goes without a column.
    pub(super) fn new(frame: &Frame, skip: fn(usize) -> bool) -> Self {
        let columns = |count: usize| (u16::from(skip(count)), count as u16);
        Self { levels: frame.features().iter().map(|feature| feature.level_count().map(columns)).collect() }
    }

    /// The feature behind each column.
    pub(super) fn sources(&self) -> Vec<usize> {
        let width = |levels: &Option<(u16, u16)>| levels.map_or(1, |(first, count)| (first..count).len());
        self.levels
            .iter()
            .enumerate()
            .flat_map(|(feature, levels)| std::iter::repeat_n(feature, width(levels)))
            .collect()
    }

    /// Appends a row's columns. All columns of a missing value are NaN.
    pub(super) fn extend(&self, row: impl IntoIterator<Item = f64>, columns: &mut Vec<f64>) {
        for (value, levels) in row.into_iter().zip(&self.levels) {
            let indicator = |level| if value.is_nan() { value } else { f64::from(value == f64::from(level)) };
            match *levels {
                Some((first, count)) => columns.extend((first..count).map(indicator)),
                None => columns.push(value),
            }
        }
    }
}

/// Indicators, after missing numbers take the training median and missing categories the commonest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Dense {
    fill: Vec<f64>,
    pub(super) indicators: Indicators,
}

impl Dense {
    pub(super) fn new(frame: &Frame, skip: fn(usize) -> bool) -> Self {
        Self { fill: frame.centres(median), indicators: Indicators::new(frame, skip) }
    }

    pub(super) fn row(&self, row: &[f64]) -> Vec<f64> {
        let mut columns = Vec::with_capacity(row.len());
        self.indicators.extend(filled(row, &self.fill), &mut columns);
        columns
    }

    /// Every row's columns, one row after another.
    pub(super) fn rows(&self, frame: &Frame) -> Vec<f64> {
        let mut columns = Vec::new();
        frame.rows().for_each(|row| self.indicators.extend(filled(row, &self.fill), &mut columns));
        columns
    }
}

/// One column of a row-major matrix.
pub(super) fn column(matrix: &[f64], width: usize, column: usize) -> Vec<f64> {
    matrix.iter().skip(column).step_by(width).copied().collect()
}
