//! Lloyd's k-means over scaled numbers and mismatched categories.

use crate::data::Frame;
use crate::stats::summary::{least, mode};

const MOST_PASSES: usize = 500;

/// Rows without missing values, as points.
pub(crate) struct Space {
    /// Scaled numbers, feature by feature.
    numbers: Vec<Vec<f64>>,
    /// For each category: its levels by row, how many there are, and the squared distance of a mismatch.
    categories: Vec<(Vec<f64>, usize, f64)>,
    rows: usize,
}

/// Numbers, then levels.
type Point = Vec<f64>;

impl Space {
    /// A difference in a number counts times its scale, and a different category counts as its scale.
    pub(crate) fn new(frame: &Frame, scales: Vec<f64>) -> Self {
        let mut space = Self { numbers: Vec::new(), categories: Vec::new(), rows: frame.len() };
        for (at, (feature, scale)) in frame.features().iter().zip(scales).enumerate() {
            match feature.level_count() {
                Some(levels) => space.categories.push((frame.column(at).collect(), levels, scale * scale)),
                None => space.numbers.push(frame.column(at).map(|value| value * scale).collect()),
            }
        }
        space
    }

    /// The means and modes of some rows.
    fn centre(&self, rows: &[usize]) -> Point {
        let means =
            self.numbers.iter().map(|values| rows.iter().map(|&row| values[row]).sum::<f64>() / rows.len() as f64);
        let modes = self.categories.iter().map(|(levels, count, _)| mode(&counts(levels, *count, rows)) as f64);
        means.chain(modes).collect()
    }

    /// Every row's squared distance from a point, over as many features as the point has.
    fn distances(&self, point: &[f64]) -> Vec<f64> {
        let mut distances = vec![0.0; self.rows];
        for (values, at) in self.numbers.iter().zip(point) {
            distances.iter_mut().zip(values).for_each(|(distance, value)| *distance += (value - at) * (value - at));
        }
        for ((levels, _, apart), at) in self.categories.iter().zip(&point[self.numbers.len()..]) {
            distances.iter_mut().zip(levels).for_each(|(distance, level)| *distance += f64::from(level != at) * apart);
        }
        distances
    }

    /// Every row's mean squared distance from the rows of a group, in one pass instead of one per pair.
    pub(crate) fn mean_distances(&self, group: &[usize]) -> Vec<f64> {
        let mut distances = self.distances(&self.centre(group)[..self.numbers.len()]);
        let spread = group.iter().map(|&row| distances[row]).sum::<f64>() / group.len() as f64;
        distances.iter_mut().for_each(|distance| *distance += spread);
        for (levels, count, apart) in &self.categories {
            let counts = counts(levels, *count, group);
            for (distance, level) in distances.iter_mut().zip(levels) {
                *distance += apart * (1.0 - counts[*level as usize] as f64 / group.len() as f64);
            }
        }
        distances
    }
}

fn counts(levels: &[f64], count: usize, rows: &[usize]) -> Vec<usize> {
    let mut counts = vec![0; count.max(1)];
    rows.iter().for_each(|&row| counts[levels[row] as usize] += 1);
    counts
}

pub(crate) struct Clustering {
    /// Each cluster's rows. None is empty.
    pub(crate) groups: Vec<Vec<usize>>,
    /// The sum of squared distances from the centres.
    pub(crate) error: f64,
}

/// Clusters from the first `count` distinct rows among `candidates`, until no row moves.
pub(crate) fn cluster(space: &Space, candidates: &[usize], count: usize) -> Clustering {
    let mut centres: Vec<Point> = Vec::new();
    for point in candidates.iter().map(|&row| space.centre(&[row])) {
        if !centres.contains(&point) {
            centres.push(point);
        }
        if centres.len() == count {
            break;
        }
    }
    let mut clustering = Clustering { groups: Vec::new(), error: 0.0 };
    for _ in 0..MOST_PASSES {
        let distances: Vec<Vec<f64>> = centres.iter().map(|centre| space.distances(centre)).collect();
        let mut groups = vec![Vec::new(); centres.len()];
        clustering.error = 0.0;
        for row in 0..space.rows {
            let nearest = least(distances.iter().map(|distances| distances[row])).unwrap_or(0);
            groups[nearest].push(row);
            clustering.error += distances[nearest][row];
        }
        groups.retain(|group| !group.is_empty());
        if groups == clustering.groups {
            break;
        }
        centres = groups.iter().map(|group| space.centre(group)).collect();
        clustering.groups = groups;
    }
    clustering
}
