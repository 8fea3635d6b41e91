//! Correlation-based feature selection (Hall and Smith 1998) with greedy forward search, as Weka
//! 3.6 does it.
//!
//! Weka weights the merit by each feature's raw standard deviation, so the result depends on units.

use std::collections::BTreeMap;

use crate::data::Dataset;
use crate::stats::summary::{correlation, least, mean, or, order, squares};

enum Column {
    Number(Vec<f64>),
    /// Each row's level, and each level's share of the rows.
    Category(Vec<usize>, Vec<f64>),
}

impl Column {
    fn spread(&self) -> f64 {
        let variance = match self {
            Self::Number(values) => squares(values) / values.len() as f64,
            Self::Category(_, shares) => shares.iter().map(|p| p * p * (1.0 - p)).sum(),
        };
        if variance > 0.0 { variance.sqrt() } else { 1.0 }
    }

    /// The absolute correlation; for categories, of their indicators, weighted by frequency.
    fn correlation(&self, other: &Self, if_undefined: f64) -> f64 {
        let size = |r: f64| or(r.abs(), if_undefined);
        let r = match (self, other) {
            (Self::Number(a), Self::Number(b)) => size(correlation(a, b)),
            (Self::Number(_), Self::Category(..)) => return other.correlation(self, if_undefined),
            (Self::Category(levels, shares), Self::Number(values)) => {
                let centre = mean(values);
                let count = values.len() as f64;
                let mut sums = vec![0.0; shares.len()];
                levels
                    .iter()
                    .zip(values)
                    .for_each(|(level, value)| sums[*level] += (value - centre) / count);
                let variance = squares(values) / count;
                shares
                    .iter()
                    .zip(sums)
                    .map(|(p, sum)| p * size(sum / (p * (1.0 - p) * variance).sqrt()))
                    .sum()
            }
            (Self::Category(a, a_shares), Self::Category(b, b_shares)) => {
                let mut joint = BTreeMap::new();
                a.iter()
                    .zip(b)
                    .for_each(|pair| *joint.entry(pair).or_insert(0.0) += 1.0 / a.len() as f64);
                let term = |((a, b), both): ((&usize, &usize), f64)| {
                    let p = a_shares[*a];
                    let q = b_shares[*b];
                    both * size((both - p * q) / (p * (1.0 - p) * q * (1.0 - q)).sqrt())
                };
                joint.into_iter().map(term).sum()
            }
        };
        f64::from(r as f32)
    }
}

/// A forward search in progress.
struct Search {
    columns: Vec<Column>,
    spreads: Vec<f64>,
    with_effort: Vec<f64>,
    chosen: Vec<usize>,
    /// The merit's numerator and squared denominator.
    terms: (f64, f64),
    /// For each feature: `Σ s·r` over the chosen ones, and its highest `r` with any of them.
    overlaps: Vec<(f64, f64)>,
}

impl Search {
    fn new(data: &Dataset) -> Self {
        let frame = data.frame.completed(mean);
        let column = |at: usize| match frame.level_counts(at) {
            counts if counts.is_empty() => Column::Number(frame.column(at).collect()),
            counts => {
                let shares = counts
                    .iter()
                    .map(|count| *count as f64 / frame.len() as f64)
                    .collect();
                Column::Category(
                    frame.column(at).map(|level| level as usize).collect(),
                    shares,
                )
            }
        };
        let columns: Vec<Column> = (0..frame.width()).map(column).collect();
        let effort = Column::Number(data.efforts.clone());
        Self {
            spreads: columns.iter().map(Column::spread).collect(),
            with_effort: columns
                .iter()
                .map(|column| column.correlation(&effort, 0.0))
                .collect(),
            overlaps: vec![(0.0, 0.0); columns.len()],
            columns,
            chosen: Vec::new(),
            terms: (0.0, 0.0),
        }
    }

    fn terms_with(&self, feature: usize) -> (f64, f64) {
        let spread = self.spreads[feature];
        (
            self.terms.0 + spread * self.with_effort[feature],
            self.terms.1 + spread * (spread + 2.0 * self.overlaps[feature].0),
        )
    }

    /// The feature that gives the highest merit, and that merit.
    fn best(&self) -> Option<(usize, f64)> {
        let merit = |feature| {
            let (relevance, redundancy) = self.terms_with(feature);
            relevance / redundancy.sqrt()
        };
        let open: Vec<usize> = (0..self.columns.len())
            .filter(|feature| !self.chosen.contains(feature))
            .collect();
        least(open.iter().map(|&feature| -merit(feature)))
            .map(|best| (open[best], merit(open[best])))
    }

    fn add(&mut self, feature: usize) {
        self.terms = self.terms_with(feature);
        self.chosen.push(feature);
        for (column, (sum, highest)) in self.columns.iter().zip(&mut self.overlaps) {
            let r = column.correlation(&self.columns[feature], 1.0);
            (*sum, *highest) = (*sum + self.spreads[feature] * r, highest.max(r));
        }
    }
}

/// Every feature in its order of entry, with the merit after it has entered.
pub fn rank(data: &Dataset) -> Vec<(usize, f64)> {
    let mut search = Search::new(data);
    std::iter::from_fn(|| search.best().inspect(|(feature, _)| search.add(*feature))).collect()
}

/// The features that raise the merit, and then those that follow effort more closely than they
/// follow any of them.
pub fn select(data: &Dataset) -> Vec<usize> {
    let mut search = Search::new(data);
    let mut merit = 0.0;
    while let Some((feature, higher)) = search.best().filter(|best| best.1 > merit) {
        search.add(feature);
        merit = higher;
    }
    for feature in order(&search.with_effort.iter().map(|r| -r).collect::<Vec<_>>()) {
        if !search.chosen.contains(&feature)
            && search.overlaps[feature].1 <= search.with_effort[feature]
        {
            search.add(feature);
        }
    }
    search.chosen.sort_unstable();
    search.chosen
}
