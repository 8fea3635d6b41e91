//! Rows as plain numbers, for learners that cannot take categories or missing values.

use effortcast_kernels::{Indicated, Line};
use serde::{Deserialize, Serialize};

use crate::data::{Feature, Frame};
use crate::stats::summary::median;

/// A row with its missing values replaced.
pub(super) fn filled<'a>(row: &'a [f64], fill: &'a [f64]) -> impl Iterator<Item = f64> + 'a {
    row.iter()
        .zip(fill)
        .map(|(value, fill)| if value.is_nan() { *fill } else { *value })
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
        Self {
            levels: frame
                .features()
                .iter()
                .map(|feature| feature.level_count().map(columns))
                .collect(),
        }
    }

    /// Each column.
    pub(super) fn columns(&self) -> impl Iterator<Item = Column> {
        self.levels
            .iter()
            .enumerate()
            .flat_map(|(feature, levels)| {
                let (first, count) = levels.unwrap_or((0, 1));
                (first..count).map(move |level| Column {
                    feature,
                    level: levels.map(|_| level),
                })
            })
    }

    /// Appends a row's columns.
    pub(super) fn extend(&self, row: impl IntoIterator<Item = f64>, columns: &mut Vec<f64>) {
        for (value, levels) in row.into_iter().zip(&self.levels) {
            match *levels {
                Some((first, count)) => {
                    columns.extend((first..count).map(|level| indicator(value, level)))
                }
                None => columns.push(value),
            }
        }
    }
}

/// A number, or one level of a category.
#[derive(Clone, Copy)]
pub(super) struct Column {
    pub(super) feature: usize,
    level: Option<u16>,
}

impl Column {
    /// Its value in each row.
    pub(super) fn values(self, frame: &Frame) -> impl Iterator<Item = f64> {
        frame
            .column(self.feature)
            .map(move |value| self.level.map_or(value, |level| indicator(value, level)))
    }
}

/// All indicators of a missing value are NaN.
fn indicator(value: f64, level: u16) -> f64 {
    if value.is_nan() {
        value
    } else {
        f64::from(value == f64::from(level))
    }
}

/// Indicators, after missing numbers take the training median and missing categories the commonest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Dense {
    fill: Vec<f64>,
    indicators: Indicators,
}

impl Dense {
    pub(super) fn new(frame: &Frame, skip: fn(usize) -> bool) -> Self {
        Self {
            fill: frame.centres(median),
            indicators: Indicators::new(frame, skip),
        }
    }

    /// As [`Self::new`], with every column's values, one column after another.
    pub(super) fn with_columns(frame: &Frame, skip: fn(usize) -> bool) -> (Self, Vec<f64>) {
        let indicators = Indicators::new(frame, skip);
        let mut matrix = Vec::with_capacity(indicators.columns().count() * frame.len());
        let fill_and_add = |(at, feature): (usize, &Feature)| {
            // Gathering a feature from the rows is the slow part, so it is done once, and into its
            // place.
            let start = matrix.len();
            matrix.extend(frame.column(at));
            let fill = feature.centre(&matrix[start..], median);
            matrix[start..]
                .iter_mut()
                .for_each(|value| *value = if value.is_nan() { fill } else { *value });
            if let Some((first, count)) = indicators.levels[at] {
                let values = matrix.split_off(start);
                (first..count).for_each(|level| {
                    matrix.extend(values.iter().map(|value| indicator(*value, level)))
                });
            }
            fill
        };
        let fill = frame
            .features()
            .iter()
            .enumerate()
            .map(fill_and_add)
            .collect();
        (Self { fill, indicators }, matrix)
    }

    pub(super) fn row(&self, row: &[f64]) -> Vec<f64> {
        let mut columns = Vec::with_capacity(row.len());
        self.indicators
            .extend(filled(row, &self.fill), &mut columns);
        columns
    }

    /// Every row, in the columns that are not all zero, and the place of each of those in a
    /// [`Self::row`].
    pub(super) fn indicated(&self, frame: &Frame) -> (Indicated, Vec<usize>) {
        let frame = frame.filled(&self.fill);
        let is_used =
            |(_, column): &(usize, Column)| column.values(&frame).any(|value| value != 0.0);
        let mut used = Vec::from_iter(self.indicators.columns().enumerate().filter(is_used));
        used.sort_by_key(|(_, column)| column.level.is_some());
        let (numbers, levels) =
            used.split_at(used.partition_point(|(_, column)| column.level.is_none()));
        let place = |(feature, &value): (usize, &f64)| {
            self.indicators.levels[feature]?;
            let key = (feature, Some(value as u16));
            let found =
                levels.binary_search_by_key(&key, |(_, column)| (column.feature, column.level));
            Some(numbers.len() + found.ok()?)
        };
        let mut matrix = Indicated::new(used.len());
        for row in frame.rows() {
            matrix.push(Line {
                dense: &Vec::from_iter(numbers.iter().map(|(_, column)| row[column.feature])),
                ones: &Vec::from_iter(row.iter().enumerate().filter_map(place)),
            });
        }
        (matrix, used.iter().map(|(place, _)| *place).collect())
    }

    /// How many columns a row has.
    pub(super) fn width(&self) -> usize {
        self.indicators.columns().count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::Meaning;

    #[test]
    fn columns_take_the_median_and_the_commonest_category_in_their_gaps() {
        let team = (
            Feature::category("team", ["a", "b", "c"]),
            vec![2.0, f64::NAN, 2.0, 1.0],
        );
        let size = (
            Feature::number("size", Meaning::Size),
            vec![1.0, 9.0, f64::NAN, 4.0],
        );
        let (dense, matrix) =
            Dense::with_columns(&Frame::from_columns(4, vec![team, size]), |_| true);
        assert_eq!(
            matrix,
            [
                [0.0, 0.0, 0.0, 1.0],
                [1.0, 1.0, 1.0, 0.0],
                [1.0, 9.0, 4.0, 4.0]
            ]
            .concat()
        );
        assert_eq!(dense.row(&[f64::NAN, f64::NAN]), [0.0, 1.0, 4.0]);
    }
}
