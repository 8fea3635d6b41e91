//! Lloyd's k-means over scaled numbers and mismatched categories.
//!
//! A row is measured again only once the centres have moved far enough to change its cluster
//! (Hamerly 2010).

use itertools::Itertools;

use crate::data::{Frame, pick};
use crate::stats::summary::{mode, span};

const MOST_PASSES: usize = 500;

/// Rows without missing values, as points.
pub(crate) struct Space {
    /// Scaled numbers, feature by feature, and then levels.
    columns: Vec<Vec<f64>>,
    numbers: usize,
    /// For each category: how many levels it has, and the squared distance of a mismatch.
    categories: Vec<(usize, f64)>,
    rows: usize,
}

/// Numbers, then levels.
type Point = Vec<f64>;

/// What it takes to know the centre of a changing set of rows.
#[derive(Clone)]
struct Tally {
    rows: usize,
    sums: Vec<f64>,
    counts: Vec<Vec<usize>>,
}

impl Tally {
    fn of(space: &Space, rows: &[usize]) -> Self {
        let counts = space
            .categories
            .iter()
            .map(|(levels, _)| vec![0; *levels.max(&1)])
            .collect();
        let mut tally = Self {
            rows: 0,
            sums: vec![0.0; space.numbers],
            counts,
        };
        rows.iter().for_each(|&row| tally.change(space, row, 1));
        tally
    }

    /// Adds a row, or with -1 takes it out.
    fn change(&mut self, space: &Space, row: usize, by: isize) {
        self.rows = self.rows.wrapping_add_signed(by);
        self.sums
            .iter_mut()
            .zip(&space.columns)
            .for_each(|(sum, values)| *sum += by as f64 * values[row]);
        for (counts, levels) in self.counts.iter_mut().zip(&space.columns[space.numbers..]) {
            let count = &mut counts[levels[row] as usize];
            *count = count.wrapping_add_signed(by);
        }
    }

    /// The means and modes, unless no row is left.
    fn centre(&self) -> Option<Point> {
        let means = self.sums.iter().map(|sum| sum / self.rows as f64);
        (self.rows > 0).then(|| {
            means
                .chain(self.counts.iter().map(|counts| mode(counts) as f64))
                .collect()
        })
    }
}

impl Space {
    /// A difference in a number counts times its scale, and a different category counts as its
    /// scale.
    pub(crate) fn new(frame: &Frame, scales: Vec<f64>) -> Self {
        let mut numbers = Vec::new();
        let mut levels = Vec::new();
        let mut categories = Vec::new();
        for (at, (feature, scale)) in frame.features().iter().zip(scales).enumerate() {
            if let Some(count) = feature.level_count() {
                levels.push(frame.column(at).collect());
                categories.push((count, scale * scale));
            } else {
                numbers.push(frame.column(at).map(|value| value * scale).collect());
            }
        }
        Self {
            numbers: numbers.len(),
            columns: numbers.into_iter().chain(levels).collect(),
            categories,
            rows: frame.len(),
        }
    }

    /// Adds one feature's share to the squared distances of some values from a place.
    fn measure(&self, feature: usize, values: &[f64], from: f64, distances: &mut [f64]) {
        let pairs = distances.iter_mut().zip(values);
        match feature
            .checked_sub(self.numbers)
            .map(|at| self.categories[at].1)
        {
            Some(apart) => pairs.for_each(|(distance, level)| {
                *distance += if *level == from { 0.0 } else { apart }
            }),
            None => {
                pairs.for_each(|(distance, value)| *distance += (value - from) * (value - from))
            }
        }
    }

    fn between(&self, a: &[f64], b: &[f64]) -> f64 {
        let mut distance = [0.0];
        a.iter()
            .zip(b)
            .enumerate()
            .for_each(|(feature, (a, b))| self.measure(feature, &[*a], *b, &mut distance));
        distance[0].sqrt()
    }

    /// Some rows' squared distances from each centre in turn. They are infinitely far from a centre
    /// that is gone.
    fn distances(&self, rows: &[usize], centres: &[Option<Point>]) -> Vec<f64> {
        let mut distances = vec![0.0; rows.len() * centres.len()];
        for (feature, column) in self.columns.iter().enumerate() {
            let values = pick(column, rows);
            for (centre, distances) in centres.iter().zip(distances.chunks_mut(rows.len())) {
                match centre {
                    Some(centre) => self.measure(feature, &values, centre[feature], distances),
                    None => distances.fill(f64::INFINITY),
                }
            }
        }
        distances
    }

    /// Every row's mean squared distance from the rows of a group, in one pass instead of one per
    /// pair.
    pub(crate) fn mean_distances(&self, group: &[usize]) -> Vec<f64> {
        let tally = Tally::of(self, group);
        let size = group.len() as f64;
        let mut distances = vec![0.0; self.rows];
        for (feature, sum) in tally.sums.iter().enumerate() {
            self.measure(feature, &self.columns[feature], sum / size, &mut distances);
        }
        let spread = group.iter().map(|&row| distances[row]).sum::<f64>() / size;
        distances
            .iter_mut()
            .for_each(|distance| *distance += spread);
        for ((levels, (_, apart)), counts) in self.columns[self.numbers..]
            .iter()
            .zip(&self.categories)
            .zip(&tally.counts)
        {
            for (distance, level) in distances.iter_mut().zip(levels) {
                *distance += apart * (1.0 - counts[*level as usize] as f64 / size);
            }
        }
        distances
    }

    /// The sum of squared distances from each group's centre.
    pub(crate) fn error(&self, groups: &[Vec<usize>]) -> f64 {
        let error = |group: &Vec<usize>| {
            self.distances(group, &[Tally::of(self, group).centre()])
                .iter()
                .sum::<f64>()
        };
        groups.iter().map(error).sum()
    }

    /// Clusters from the first `count` distinct rows among `candidates`, until no row moves. Gives
    /// each cluster's rows, and none that is empty.
    pub(crate) fn cluster(&self, candidates: &[usize], count: usize) -> Vec<Vec<usize>> {
        let point = |&row: &usize| {
            self.columns
                .iter()
                .map(|column| (column[row] + 0.0).to_bits())
                .collect_vec()
        };
        let firsts = candidates.iter().unique_by(|row| point(row)).take(count);
        let mut centres = firsts
            .map(|&row| Tally::of(self, &[row]).centre())
            .collect_vec();
        let mut tallies = vec![Tally::of(self, &[]); centres.len()];
        // A cluster's drift adds up how far its centre and any rival may have closed in on its
        // rows. Each row is safe until the drift of its own has eaten up the lead that the row last
        // had.
        let mut drifts = vec![0.0; centres.len()];
        let mut owners = vec![0; self.rows];
        let mut safe_until = vec![0.0; self.rows];
        let mut doubtful = vec![0; self.rows];
        for pass in 0..MOST_PASSES {
            let mut count = 0;
            for (row, (until, owner)) in safe_until.iter().zip(&owners).enumerate() {
                // Written for every row and kept for some, because a branch here could not be
                // predicted.
                doubtful[count] = row;
                count += usize::from(*until <= drifts[*owner]);
            }
            let mut any_moved = false;
            for rows in doubtful[..count].chunks(512) {
                let distances = self.distances(rows, &centres);
                for (at, &row) in rows.iter().enumerate() {
                    let (nearest, lead) = nearest(distances[at..].iter().step_by(rows.len()));
                    safe_until[row] = drifts[nearest] + 0.999 * lead;
                    if pass == 0 || nearest != owners[row] {
                        if pass > 0 {
                            tallies[owners[row]].change(self, row, -1);
                        }
                        tallies[nearest].change(self, row, 1);
                        (owners[row], any_moved) = (nearest, true);
                    }
                }
            }
            if !any_moved {
                break;
            }
            let before =
                std::mem::replace(&mut centres, tallies.iter().map(Tally::centre).collect());
            let step = |(from, to): (&Option<Point>, &Option<Point>)| {
                Some(self.between(from.as_ref()?, to.as_ref()?))
            };
            let steps = before
                .iter()
                .zip(&centres)
                .map(|pair| step(pair).unwrap_or(0.0))
                .collect_vec();
            let longest = span(&steps).1;
            drifts
                .iter_mut()
                .zip(steps)
                .for_each(|(drift, step)| *drift += step + longest);
        }
        let mut groups = vec![Vec::new(); centres.len()];
        owners
            .into_iter()
            .enumerate()
            .for_each(|(row, owner)| groups[owner].push(row));
        groups.retain(|group| !group.is_empty());
        groups
    }
}

/// Which squared distance is least, the first on a tie, and how much nearer that centre is than the
/// next.
fn nearest<'a>(distances: impl Iterator<Item = &'a f64>) -> (usize, f64) {
    let mut nearest = 0;
    let mut least = f64::INFINITY;
    let mut next = f64::INFINITY;
    for (at, &distance) in distances.enumerate() {
        let is_nearer = distance < least;
        let farther = if is_nearer { least } else { distance };
        next = if farther < next { farther } else { next };
        (nearest, least) = if is_nearer {
            (at, distance)
        } else {
            (nearest, least)
        };
    }
    (nearest, next.sqrt() - least.sqrt())
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::Seed;
    use crate::data::{Feature, Meaning};

    #[test]
    fn no_row_ends_nearer_to_another_centre() {
        let mut rng = Seed(3).rng();
        let number = |name| Feature::number(name, Meaning::Plain);
        let features = [
            number("x"),
            number("y"),
            Feature::category("team", ["a", "b", "c"]),
        ];
        let frame = Frame::from_fn(features.into(), 2000, |_, at| match at {
            2 => f64::from(rng.random_range(0..3)),
            _ => rng.random_range(-2.0..2.0f64).exp(),
        });
        let groups = Space::new(&frame, vec![1.0; 3]).cluster(&Seed(4).shuffled(2000), 5);
        let centres = groups
            .iter()
            .map(|rows| frame.select(rows).centres(crate::stats::summary::mean))
            .collect_vec();
        assert_eq!(centres.len(), 5);
        for (rows, own) in groups.iter().zip(&centres) {
            for row in rows.iter().map(|&row| frame.row(row)) {
                let from = |c: &[f64]| {
                    (row[0] - c[0]).powi(2) + (row[1] - c[1]).powi(2) + f64::from(row[2] != c[2])
                };
                assert!(centres.iter().all(|other| from(own) <= from(other) + 1e-9));
            }
        }
    }
}
