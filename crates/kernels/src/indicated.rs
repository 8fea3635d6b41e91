//! A matrix whose later columns are indicators, of which each row has few.

use crate::linalg::{dot, gram};

/// One row: its first columns, and then the places of the indicators that are 1, ascending.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Line<'a> {
    pub dense: &'a [f64],
    pub ones: &'a [usize],
}

impl Line<'_> {
    /// Its dot product with a vector.
    #[inline]
    pub fn times(self, vector: &[f64]) -> f64 {
        let picked = self.ones.iter().filter_map(|at| vector.get(*at));
        dot(self.dense, vector) + picked.sum::<f64>()
    }

    /// Adds a multiple of it to a vector.
    #[inline]
    fn add_to(self, sums: &mut [f64], multiple: f64) {
        let pairs = sums.iter_mut().zip(self.dense);
        pairs.for_each(|(sum, value)| *sum += multiple * value);
        self.ones.iter().for_each(|at| sums[*at] += multiple);
    }
}

/// Rows with the same number of dense columns.
pub struct Indicated {
    width: usize,
    dense_width: usize,
    dense: Vec<f64>,
    ones: Vec<usize>,
    /// Where each row starts in `ones`, and where the last ends.
    bounds: Vec<usize>,
}

impl Indicated {
    /// No rows yet, of `width` columns in all.
    pub fn new(width: usize) -> Self {
        Self {
            width,
            dense_width: 0,
            dense: Vec::new(),
            ones: Vec::new(),
            bounds: vec![0],
        }
    }

    /// Adds a row.
    pub fn push(&mut self, line: Line) {
        self.dense_width = line.dense.len();
        self.dense.extend_from_slice(line.dense);
        self.ones.extend_from_slice(line.ones);
        self.bounds.push(self.ones.len());
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Every row.
    #[inline]
    pub fn lines(&self) -> impl ExactSizeIterator<Item = Line<'_>> {
        self.bounds
            .windows(2)
            .enumerate()
            .map(|(row, bounds)| Line {
                dense: &self.dense[row * self.dense_width..][..self.dense_width],
                ones: &self.ones[bounds[0]..bounds[1]],
            })
    }

    /// The sum of each column's absolute values.
    pub(crate) fn sizes(&self) -> Vec<f64> {
        let mut sizes = vec![0.0; self.width];
        for row in self.dense.chunks_exact(self.dense_width.max(1)) {
            let pairs = sizes.iter_mut().zip(row);
            pairs.for_each(|(size, value)| *size += value.abs());
        }
        self.ones.iter().for_each(|at| sizes[*at] += 1.0);
        sizes
    }

    /// Adds `Xᵀv` to a vector, where `v` has a value for each row.
    #[inline]
    pub fn add_rows(&self, sums: &mut [f64], multiples: impl IntoIterator<Item = f64>) {
        let pairs = self.lines().zip(multiples);
        pairs.for_each(|(line, multiple)| line.add_to(sums, multiple));
    }

    /// `XᵀWX`, where `W` has a weight for each row on its diagonal.
    pub fn weighted_gram(&self, weights: &[f64]) -> Vec<f64> {
        let Self {
            width, dense_width, ..
        } = *self;
        let mut scaled = Vec::with_capacity(self.dense.len());
        let mut products = vec![0.0; width * width];
        for (line, &weight) in self.lines().zip(weights) {
            let root = weight.sqrt();
            scaled.extend(line.dense.iter().map(|value| value * root));
            for (place, &one) in line.ones.iter().enumerate() {
                let ones = &line.ones[..=place];
                Line { ones, ..line }.add_to(&mut products[one * width..][..width], weight);
            }
        }
        let corner = gram(&scaled, dense_width);
        for (at, row) in corner.chunks(dense_width.max(1)).enumerate() {
            products[at * width..][..dense_width].copy_from_slice(row);
        }
        for row in dense_width..width {
            (0..row).for_each(|at| products[at * width + row] = products[row * width + at]);
        }
        products
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_are_those_of_the_rows_written_out() {
        // The rows are (2, 1, 0) and (3, 1, 1).
        let mut matrix = Indicated::new(3);
        for (dense, ones) in [(&[2.0], &[1][..]), (&[3.0], &[1, 2])] {
            matrix.push(Line { dense, ones });
        }
        let products = [[25.0, 11.0, 3.0], [11.0, 5.0, 1.0], [3.0, 1.0, 1.0]];
        assert_eq!(matrix.weighted_gram(&[4.0, 1.0]), products.concat());
        let mut sums = [0.0; 3];
        matrix.add_rows(&mut sums, [4.0, 1.0]);
        assert_eq!(sums, [11.0, 5.0, 1.0]);
    }
}
