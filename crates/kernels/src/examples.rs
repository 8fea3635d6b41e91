//! Training rows, in the coordinates that make them cheapest to learn from.
//!
//! Gradient descent takes the same path in any orthonormal basis. In the one that Gram–Schmidt
//! builds from the rows, row `t` has at most `t + 1` coordinates, and a repeated row or a dependent
//! column adds none.

use crate::linalg::dot;

/// The basis saves about `width / (2·rows)` of the work, which is too little past this many rows
/// per column.
const MOST_ROWS_PER_COLUMN: usize = 8;
/// Past this many multiplications, finding the basis could take longer than a short run.
const MOST_WORK: usize = 1 << 23;
/// What is left of a row below this share of its length is the rounding of its single-precision
/// values.
const ROUNDING: f64 = 1e-7;

/// Scaled inputs and targets, in the order of training.
pub struct Examples {
    /// The rows' coordinates, one after another. The bias counts as an input that is always 1.
    coordinates: Vec<f32>,
    /// Where each row starts in `coordinates`, and where the last ends. No row is shorter than the
    /// one before.
    bounds: Vec<usize>,
    targets: Vec<f32>,
    /// The basis vectors, or `None` if the coordinates are the inputs themselves.
    basis: Option<Vec<Vec<f64>>>,
}

impl Examples {
    /// Takes the inputs row by row, and a target for each row.
    ///
    /// # Panics
    /// If there are no rows.
    pub fn new(inputs: &[f32], targets: Vec<f32>) -> Self {
        let count = targets.len();
        let width = inputs.len() / targets.len() + 1;
        let pays =
            count <= MOST_ROWS_PER_COLUMN * width && count * width * count.min(width) <= MOST_WORK;
        let mut coordinates = Vec::with_capacity(count * width);
        let mut bounds = vec![0];
        let mut basis = pays.then(Vec::new);
        for row in 0..count {
            let row = [1.0]
                .iter()
                .chain(&inputs[row * (width - 1)..][..width - 1])
                .copied();
            match &mut basis {
                Some(basis) => express(row.map(f64::from).collect(), basis, &mut coordinates),
                None => coordinates.extend(row),
            }
            bounds.push(coordinates.len());
        }
        Self {
            coordinates,
            bounds,
            targets,
            basis,
        }
    }

    pub(crate) fn targets(&self) -> &[f32] {
        &self.targets
    }

    /// A row's coordinates. Any further ones are zero.
    pub(crate) fn row(&self, index: usize) -> &[f32] {
        &self.coordinates[self.bounds[index]..self.bounds[index + 1]]
    }

    /// How many coordinates the longest row has.
    pub(crate) fn width(&self) -> usize {
        self.row(self.targets.len() - 1).len()
    }

    /// A unit's weights in these coordinates.
    #[inline(always)]
    pub(crate) fn project(&self, weights: &[f32]) -> Vec<f32> {
        let Some(basis) = &self.basis else {
            return weights.to_vec();
        };
        let weights: Vec<f64> = weights.iter().copied().map(f64::from).collect();
        basis
            .iter()
            .map(|axis| dot(axis, &weights) as f32)
            .collect()
    }

    /// Adds a change in these coordinates to a unit's weights.
    #[inline(always)]
    pub(crate) fn shift(&self, weights: &mut [f32], change: impl Iterator<Item = f32>) {
        let Some(basis) = &self.basis else {
            return weights
                .iter_mut()
                .zip(change)
                .for_each(|(weight, change)| *weight += change);
        };
        for (axis, change) in basis.iter().zip(change) {
            weights
                .iter_mut()
                .zip(axis)
                .for_each(|(weight, axis)| *weight += change * *axis as f32);
        }
    }
}

/// Appends a row's coordinates, and extends the basis if the row lies outside it.
fn express(mut row: Vec<f64>, basis: &mut Vec<Vec<f64>>, coordinates: &mut Vec<f32>) {
    let length = dot(&row, &row).sqrt();
    for axis in basis.iter() {
        let along = dot(axis, &row);
        row.iter_mut()
            .zip(axis)
            .for_each(|(value, axis)| *value -= along * axis);
        coordinates.push(along as f32);
    }
    let left = dot(&row, &row).sqrt();
    if left > ROUNDING * length && basis.len() < row.len() {
        // Rounding is large beside a small remainder, and would leave it leaning on the earlier
        // axes.
        for axis in basis.iter() {
            let along = dot(axis, &row);
            row.iter_mut()
                .zip(axis)
                .for_each(|(value, axis)| *value -= along * axis);
        }
        coordinates.push(left as f32);
        basis.push(row.iter().map(|value| value / left).collect());
    }
}
