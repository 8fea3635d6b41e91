//! Outliers as Minku and Yao find them: k-means on the raw features and effort, judged by
//! squared-distance silhouettes.

use itertools::Itertools;
use serde::Serialize;

use crate::data::{Dataset, Feature, Frame, Meaning, pick};
use crate::kmeans::Space;
use crate::stats::summary::{least, mean, median, or, sort_key};
use crate::{Context, Result, Seed};

/// A cluster of fewer projects is made of outliers.
const LEAST_CLUSTER: usize = 3;

/// More clusters must raise the silhouette by this much. A project on its own scores a perfect 1,
/// so splitting off the largest would otherwise always win by a hair.
pub(crate) const WORTH_A_CLUSTER: f64 = 0.01;

/// A history of fewer projects gives too little evidence to drop any.
const LEAST_TO_TRIM: usize = 20;

/// [`at_a_glance`] clusters every row of a history up to this length, and otherwise about [`SAMPLE`].
const MOST_IN_FULL: usize = 1000;
const SAMPLE: usize = 200;
const SAMPLE_STARTS: usize = 3;

/// The best clustering into two to five groups, and what it leaves out.
#[derive(Clone, Debug, Serialize)]
pub struct Outliers {
    /// How many clusters were chosen.
    pub clusters: usize,
    /// How many gave the highest mean silhouette, if only by a hair.
    pub best_clusters: usize,
    /// The mean silhouette of those chosen.
    pub silhouette: f64,
    /// The rows with a negative silhouette or a tiny cluster, ascending.
    pub rows: Vec<usize>,
    /// Those of a tiny cluster.
    #[serde(skip)]
    lonely: Vec<usize>,
}

impl Outliers {
    /// The rows to keep, out of `count`.
    pub fn kept(&self, count: usize) -> Vec<usize> {
        (0..count)
            .filter(|row| count < LEAST_TO_TRIM || self.rows.binary_search(row).is_err())
            .collect()
    }
}

/// Finds the outliers of a data set.
///
/// # Errors
/// Only if cancelled.
pub fn find(data: &Dataset, seed: Seed, cx: &Context) -> Result<Outliers> {
    // On small sets as few as one start in twenty finds the optimum. On large ones most do.
    let work = data.len() * (data.frame.width() + 1).max(12);
    search(data, (400_000 / work.max(1)).clamp(2, 300), seed, cx)
}

/// [`find`] for people to look over. A long history has hundreds of ordinary rows on the border of
/// two clusters, so there it gives only the tiny clusters, among a sample and the greatest values.
///
/// # Errors
/// Only if cancelled.
pub fn at_a_glance(data: &Dataset, seed: Seed, cx: &Context) -> Result<Outliers> {
    if data.len() <= MOST_IN_FULL {
        return find(data, seed, cx);
    }
    let frame = &data.frame;
    let numbers = (0..frame.width()).filter(|&at| frame.features()[at].is_number());
    let mut rows = Vec::from_iter((0..data.len()).step_by(data.len() / SAMPLE));
    rows.extend(numbers.flat_map(|at| greatest(frame.column(at))));
    rows.extend(greatest(data.efforts.iter().copied()));
    rows.sort_unstable();
    rows.dedup();
    let found = search(&data.select(&rows), SAMPLE_STARTS, seed, cx)?;
    Ok(Outliers {
        rows: pick(&rows, &found.lonely),
        ..found
    })
}

/// The rows of enough of the greatest values that they are no tiny cluster, unless they lie apart.
fn greatest(values: impl Iterator<Item = f64>) -> impl Iterator<Item = usize> {
    let keyed = values.enumerate().filter(|(_, value)| !value.is_nan());
    let greatest = keyed.k_largest_by_key(2 * LEAST_CLUSTER, |(_, value)| sort_key(*value));
    greatest.map(|(row, _)| row)
}

fn search(data: &Dataset, starts: usize, seed: Seed, cx: &Context) -> Result<Outliers> {
    let frame = data.frame.completed(median);
    let features = frame
        .features()
        .iter()
        .cloned()
        .chain([Feature::number("effort", Meaning::Plain)])
        .collect();
    let value = |row: usize, at: usize| *frame.row(row).get(at).unwrap_or(&data.efforts[row]);
    let points = Frame::from_fn(features, data.len(), value);
    let space = Space::new(&points, vec![1.0; points.width()]);

    let orders: Vec<Vec<usize>> = (0..starts)
        .map(|start| seed.nth(start).shuffled(data.len()))
        .collect();
    // The slowest goes first, so that threads end together.
    let candidates = cx.map(&[5, 4, 3, 2], |&count, _| {
        let tries = orders.iter().map(|order| space.cluster(order, count));
        let best = tries
            .map(|groups| (space.error(&groups), groups))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        Ok(best
            .filter(|(_, best)| best.len() > 1)
            .map(|(_, best)| judge(&space, &best, data.len())))
    })?;
    let better = |fewer: Outliers, more: Outliers| {
        if more.silhouette > fewer.silhouette + WORTH_A_CLUSTER {
            more
        } else {
            fewer
        }
    };
    let candidates: Vec<Outliers> = candidates.into_iter().rev().flatten().collect();
    let highest = least(candidates.iter().map(|candidate| -candidate.silhouette));
    let best_clusters = highest.map_or(1, |at| candidates[at].clusters);
    let none = Outliers {
        clusters: 1,
        best_clusters,
        silhouette: 0.0,
        rows: Vec::new(),
        lonely: Vec::new(),
    };
    Ok(Outliers {
        best_clusters,
        ..candidates.into_iter().reduce(better).unwrap_or(none)
    })
}

fn judge(space: &Space, groups: &[Vec<usize>], count: usize) -> Outliers {
    let distances: Vec<Vec<f64>> = groups
        .iter()
        .map(|group| space.mean_distances(group))
        .collect();
    let mut silhouettes = Vec::with_capacity(count);
    let mut rows = Vec::new();
    for (own, group) in groups.iter().enumerate() {
        for &row in group {
            let inside = or(
                distances[own][row] * group.len() as f64 / (group.len() - 1) as f64,
                0.0,
            );
            let others = distances
                .iter()
                .enumerate()
                .filter(|(other, _)| *other != own);
            let outside = others
                .map(|(_, distances)| distances[row])
                .fold(f64::INFINITY, f64::min);
            let silhouette = or((outside - inside) / outside.max(inside), 0.0);
            silhouettes.push(silhouette);
            rows.extend((silhouette < 0.0 || group.len() < LEAST_CLUSTER).then_some(row));
        }
    }
    rows.sort_unstable();
    Outliers {
        clusters: groups.len(),
        best_clusters: groups.len(),
        silhouette: mean(&silhouettes),
        lonely: groups
            .iter()
            .filter(|group| group.len() < LEAST_CLUSTER)
            .flatten()
            .copied()
            .sorted()
            .collect(),
        rows,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glance_at_a_long_history_finds_a_slip_and_no_ordinary_row() {
        let sizes = Vec::from_iter((0..5000).map(|row| 10.0 + f64::from(row * 37 % 101)));
        let efforts = sizes.iter().map(|size| 8.0 * size).collect();
        let frame =
            Frame::from_columns(5000, vec![(Feature::number("size", Meaning::Size), sizes)]);
        let mut data = Dataset::new(frame, efforts);
        let glance = |data: &Dataset| {
            at_a_glance(data, Seed(1), &Context::new(None))
                .unwrap()
                .rows
        };
        assert_eq!(glance(&data), [0; 0]);
        data.efforts[1234] *= 1000.0;
        assert_eq!(glance(&data), [1234]);
    }
}
