//! A table of what is known about projects before they start.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Feature, Meaning, Text};
use crate::stats::summary;

/// Rows of feature values. A category is its level's index, and a missing value is NaN.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Frame {
    features: Arc<[Feature]>,
    rows: usize,
    #[serde(with = "super::gaps")]
    values: Vec<f64>,
    /// What was written about each row, if anything.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    texts: Option<Arc<[Text]>>,
}

impl Frame {
    /// A frame from its columns.
    ///
    /// # Panics
    /// If a column has fewer than `rows` values.
    pub fn from_columns(rows: usize, columns: Vec<(Feature, Vec<f64>)>) -> Self {
        let (features, columns): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
        Self::from_fn(features.into(), rows, |row, feature| columns[feature][row])
    }

    /// A frame from its values, row by row.
    ///
    /// # Panics
    /// If there are not as many as `rows` rows have.
    pub fn from_rows(features: Arc<[Feature]>, rows: usize, values: Vec<f64>) -> Self {
        assert_eq!(values.len(), rows * features.len());
        Self {
            features,
            rows,
            values,
            texts: None,
        }
    }

    /// A frame from a function of (row, feature).
    pub fn from_fn(
        features: Arc<[Feature]>,
        rows: usize,
        mut value: impl FnMut(usize, usize) -> f64,
    ) -> Self {
        let mut values = Vec::with_capacity(rows * features.len());
        for row in 0..rows {
            values.extend((0..features.len()).map(|feature| value(row, feature)));
        }
        Self {
            features,
            rows,
            values,
            texts: None,
        }
    }

    /// The same rows, with a text for each.
    ///
    /// # Panics
    /// If there are not as many as rows.
    pub fn with_texts(self, texts: Vec<Text>) -> Self {
        assert_eq!(texts.len(), self.rows);
        Self {
            texts: Some(texts.into()),
            ..self
        }
    }

    pub(crate) fn with_texts_of(self, same_rows: &Self) -> Self {
        Self {
            texts: same_rows.texts.clone(),
            ..self
        }
    }

    pub(crate) fn without_texts(self) -> Self {
        Self {
            texts: None,
            ..self
        }
    }

    /// Each row's text, if they have any.
    pub fn texts(&self) -> Option<&[Text]> {
        self.texts.as_deref()
    }

    /// One row's text.
    pub fn text(&self, row: usize) -> Option<&Text> {
        self.texts().map(|texts| &texts[row])
    }

    /// The columns.
    pub fn features(&self) -> &Arc<[Feature]> {
        &self.features
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.rows
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.rows == 0
    }

    /// The number of features.
    pub fn width(&self) -> usize {
        self.features.len()
    }

    /// One row.
    pub fn row(&self, row: usize) -> &[f64] {
        &self.values[row * self.width()..][..self.width()]
    }

    /// Every row.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f64]> + Clone {
        (0..self.rows).map(|row| self.row(row))
    }

    /// One feature's values.
    pub fn column(&self, feature: usize) -> impl ExactSizeIterator<Item = f64> + Clone {
        self.values
            .chunks_exact(self.width())
            .map(move |row| row[feature])
    }

    /// One feature's values, without the missing ones.
    pub fn known(&self, feature: usize) -> Vec<f64> {
        summary::known(self.column(feature))
    }

    /// How many rows have each level of a category. It is empty for a number.
    pub fn level_counts(&self, feature: usize) -> Vec<usize> {
        self.features[feature].level_counts(self.column(feature))
    }

    /// A feature's commonest category, or the `centre` of its known numbers; zero if none is known.
    pub fn centre(&self, feature: usize, centre: fn(&[f64]) -> f64) -> f64 {
        self.features[feature].centre(&Vec::from_iter(self.column(feature)), centre)
    }

    /// Each feature's [`Self::centre`].
    pub fn centres(&self, centre: fn(&[f64]) -> f64) -> Vec<f64> {
        (0..self.width())
            .map(|feature| self.centre(feature, centre))
            .collect()
    }

    /// What makes each feature's differences run from 0 to 1: one over a number's range, and 1 for
    /// a category.
    pub(crate) fn unit_scales(&self) -> Vec<f64> {
        let mut lows = vec![f64::INFINITY; self.width()];
        let mut highs = vec![f64::NEG_INFINITY; self.width()];
        for row in self.rows() {
            for (&value, (low, high)) in row.iter().zip(lows.iter_mut().zip(&mut highs)) {
                (*low, *high) = (
                    if value < *low { value } else { *low },
                    if value > *high { value } else { *high },
                );
            }
        }
        let scale = |(feature, low, high): (&Feature, f64, f64)| match feature.levels() {
            Some(_) => 1.0,
            None => summary::or(1.0 / (high - low), 0.0).abs(),
        };
        itertools::izip!(self.features.iter(), lows, highs)
            .map(scale)
            .collect()
    }

    /// The same rows, with each feature's [`Self::centre`] wherever it is missing.
    pub(crate) fn completed(&self, centre: fn(&[f64]) -> f64) -> Cow<'_, Self> {
        if summary::has_gaps(&self.values) {
            self.filled(&self.centres(centre))
        } else {
            Cow::Borrowed(self)
        }
    }

    /// The same rows, with the given value for each feature wherever it is missing.
    pub fn filled(&self, fill: &[f64]) -> Cow<'_, Self> {
        if !summary::has_gaps(&self.values) {
            return Cow::Borrowed(self);
        }
        Cow::Owned(self.map(|feature, value| summary::or(value, fill[feature])))
    }

    /// The same rows, with each value replaced by a function of (feature, value).
    pub fn map(&self, value: impl Fn(usize, f64) -> f64) -> Self {
        Self::from_fn(self.features.clone(), self.rows, |row, feature| {
            value(feature, self.row(row)[feature])
        })
        .with_texts_of(self)
    }

    /// The team's own estimate for a row, if it made one.
    pub fn team_estimate(&self, row: usize) -> Option<f64> {
        self.find(Meaning::TeamEstimate)
            .map(|at| self.row(row)[at])
            .filter(|estimate| *estimate > 0.0)
    }

    /// The first feature with a meaning.
    pub fn find(&self, meaning: Meaning) -> Option<usize> {
        self.features
            .iter()
            .position(|feature| feature.meaning == meaning)
    }

    /// The features in the order of their names, whatever their case and punctuation.
    pub(crate) fn by_name(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.width());
        order.sort_by_cached_key(|&at| {
            self.features[at]
                .name
                .to_lowercase()
                .replace(|c: char| !c.is_alphanumeric(), "")
        });
        order
    }

    /// For each row, the first that has the same values. A row with a text is like no other.
    pub(crate) fn first_alike(&self) -> Vec<usize> {
        if self.texts.is_some() {
            return (0..self.rows).collect();
        }
        let bits = Vec::from_iter(self.values.iter().map(|value| value.to_bits()));
        let mut firsts = foldhash::HashMap::default();
        let first = |row| {
            *firsts
                .entry(&bits[row * self.width()..][..self.width()])
                .or_insert(row)
        };
        (0..self.rows).map(first).collect()
    }

    /// The given rows, in the given order.
    pub fn select(&self, rows: &[usize]) -> Self {
        let mut values = Vec::with_capacity(rows.len() * self.width());
        rows.iter()
            .for_each(|&row| values.extend_from_slice(self.row(row)));
        let texts = self.texts().map(|texts| super::pick(texts, rows).into());
        Self {
            features: self.features.clone(),
            rows: rows.len(),
            values,
            texts,
        }
    }

    /// The given features, in the given order.
    pub fn with_features(&self, kept: &[usize]) -> Self {
        Self::from_fn(
            super::pick(&self.features, kept).into(),
            self.rows,
            |row, at| self.row(row)[kept[at]],
        )
        .with_texts_of(self)
    }

    /// Whether the values fit the features, as they may not in a frame read from a file.
    pub(crate) fn is_sound(&self) -> bool {
        let in_range = |(feature, value): (&Feature, &f64)| {
            value.is_nan()
                || feature
                    .level_count()
                    .is_none_or(|count| (0.0..count as f64).contains(value))
        };
        self.rows.checked_mul(self.width()) == Some(self.values.len())
            && self.texts().is_none_or(|texts| texts.len() == self.rows)
            && self.features.iter().cycle().zip(&self.values).all(in_range)
    }
}
