//! The dense linear algebra that the learners need, on plain slices. No sum is reordered or fused,
//! so every processor gives the same bits.

use fearless_simd::{Level, dispatch};

/// A long matrix is taken this many rows at a time, so that they stay in the cache.
const ROWS_AT_ONCE: usize = 256;

/// The sum of a function of two slices' pairs of values.
#[inline]
pub fn sum_of(a: &[f64], b: &[f64], term: impl Fn(f64, f64) -> f64) -> f64 {
    // Separate sums let the compiler use vector instructions without reordering anything.
    let len = a.len().min(b.len());
    let (a, a_rest) = a[..len].as_chunks::<8>();
    let (b, b_rest) = b[..len].as_chunks::<8>();
    let mut sums = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        for i in 0..8 {
            sums[i] += term(a[i], b[i]);
        }
    }
    a_rest
        .iter()
        .zip(b_rest)
        .fold(sums.iter().sum(), |sum, (a, b)| sum + term(*a, *b))
}

/// The dot product of two slices.
#[inline]
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    sum_of(a, b, |a, b| a * b)
}

/// The dot products of one slice with four that are at least as long, which share its loads.
#[inline(always)]
fn four_dots(a: &[f64], others: [&[f64]; 4]) -> [f64; 4] {
    let (chunks, rest) = a.as_chunks::<4>();
    let [b, c, d, e] = others.map(|other| other[..a.len()].as_chunks::<4>().0);
    let mut sums = [[0.0; 4]; 4];
    for (at, chunk) in chunks.iter().enumerate() {
        for (sums, other) in sums.iter_mut().zip([b[at], c[at], d[at], e[at]]) {
            for i in 0..4 {
                sums[i] += chunk[i] * other[i];
            }
        }
    }
    let mut dots = sums.map(|[a, b, c, d]| (a + b) + (c + d));
    for (at, value) in (a.len() - rest.len()..).zip(rest) {
        for (dot, other) in dots.iter_mut().zip(others) {
            *dot += value * other[at];
        }
    }
    dots
}

/// The dot products of a slice with the start of each of some lines, which begin `stride` apart.
#[inline(always)]
fn dots_with(a: &[f64], lines: &[f64], stride: usize, dots: &mut [f64]) {
    let last = dots.len().saturating_sub(1);
    for (first, dots) in (0..).step_by(4).zip(dots.chunks_mut(4)) {
        let four = four_dots(
            a,
            [0, 1, 2, 3].map(|next| &lines[last.min(first + next) * stride..]),
        );
        dots.iter_mut().zip(four).for_each(|(dot, own)| *dot = own);
    }
}

/// Adds to the lower triangle of `XᵀX` what some rows give, whose columns begin `stride` apart.
fn add_products(columns: &[f64], stride: usize, rows: usize, products: &mut [f64]) {
    let width = products.len().isqrt();
    let mut dots = vec![0.0; width];
    dispatch!(Level::new(), _simd => for column in 0..width {
        dots_with(&columns[column * stride..][..rows], columns, stride, &mut dots[..=column]);
        products[column * width..].iter_mut().zip(&dots[..=column]).for_each(|(sum, dot)| *sum += dot);
    });
}

fn mirrored(mut lower: Vec<f64>, size: usize) -> Vec<f64> {
    for row in 0..size {
        for column in 0..row {
            lower[column * size + row] = lower[row * size + column];
        }
    }
    lower
}

/// `XᵀX` for an `X` that is given row by row.
pub fn gram(x: &[f64], width: usize) -> Vec<f64> {
    let mut products = vec![0.0; width * width];
    let mut columns = Vec::new();
    for rows in x.chunks(ROWS_AT_ONCE * width.max(1)) {
        let count = rows.len() / width;
        columns.resize(rows.len(), 0.0);
        for (at, column) in columns.chunks_exact_mut(count).enumerate() {
            column
                .iter_mut()
                .zip(rows.chunks_exact(width))
                .for_each(|(value, row)| *value = row[at]);
        }
        add_products(&columns, count, count, &mut products);
    }
    mirrored(products, width)
}

/// `XᵀX` for an `X` that is given column by column.
pub fn gram_of_columns(x: &[f64], height: usize) -> Vec<f64> {
    let width = x.len() / height.max(1);
    let mut products = vec![0.0; width * width];
    for first in (0..height.min(x.len())).step_by(ROWS_AT_ONCE) {
        add_products(
            &x[first..],
            height,
            ROWS_AT_ONCE.min(height - first),
            &mut products,
        );
    }
    mirrored(products, width)
}

/// The factor `L` of a positive definite matrix `A = LLᵀ`.
pub struct Cholesky {
    /// Row by row. What is above the diagonal means nothing.
    lower: Vec<f64>,
    size: usize,
}

#[inline(always)]
fn factorise(matrix: &mut [f64], size: usize) -> Option<()> {
    let mut dots = vec![0.0; size];
    for column in 0..size {
        let from_here = &mut matrix[column * size..];
        dots_with(&from_here[..column], from_here, size, &mut dots[column..]);
        let pivot = Some(from_here[column] - dots[column])
            .filter(|square| *square > 0.0 && square.is_finite())?
            .sqrt();
        for (row, dot) in from_here.chunks_exact_mut(size).zip(&dots[column..]) {
            row[column] = (row[column] - dot) / pivot;
        }
    }
    Some(())
}

impl Cholesky {
    /// Factorises a symmetric matrix, or gives `None` if it is not positive definite.
    pub fn new(mut matrix: Vec<f64>, size: usize) -> Option<Self> {
        dispatch!(Level::new(), _simd => factorise(&mut matrix, size))?;
        Some(Self {
            lower: matrix,
            size,
        })
    }

    fn row(&self, at: usize) -> &[f64] {
        &self.lower[at * self.size..][..=at]
    }

    /// Replaces `b` by `L⁻¹b`.
    fn forward(&self, b: &mut [f64]) {
        for at in 0..self.size {
            let row = self.row(at);
            b[at] = (b[at] - dot(&row[..at], b)) / row[at];
        }
    }

    /// Replaces `b` by `L⁻ᵀb`.
    pub fn backward(&self, b: &mut [f64]) {
        for at in (0..self.size).rev() {
            let row = self.row(at);
            let solved = b[at] / row[at];
            b[at] = solved;
            b[..at]
                .iter_mut()
                .zip(row)
                .for_each(|(value, weight)| *value -= weight * solved);
        }
    }

    /// Replaces `b` by `A⁻¹b`.
    pub fn solve(&self, b: &mut [f64]) {
        self.forward(b);
        self.backward(b);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_are_those_of_the_definition_in_either_layout() {
        let value = |row: usize, column: usize| ((row * 7 + column * 13) % 11) as f64 - 4.0;
        for (height, width) in [(1, 1), (3, 6), (2 * ROWS_AT_ONCE + 3, 9)] {
            let by_rows =
                Vec::from_iter((0..height * width).map(|at| value(at / width, at % width)));
            let by_columns =
                Vec::from_iter((0..height * width).map(|at| value(at % height, at / height)));
            let product = |at: usize| {
                (0..height)
                    .map(|row| value(row, at / width) * value(row, at % width))
                    .sum::<f64>()
            };
            let expected = Vec::from_iter((0..width * width).map(product));
            assert_eq!(
                [gram(&by_rows, width), gram_of_columns(&by_columns, height)],
                [expected.clone(), expected]
            );
        }
    }

    #[test]
    fn a_system_is_solved_unless_it_is_not_positive_definite() {
        // L is ((2), (6, 1), (−8, 5, 3)), and A times (1, 2, 3) is (−20, −43, 192).
        let factor = Cholesky::new(
            vec![4.0, 12.0, -16.0, 12.0, 37.0, -43.0, -16.0, -43.0, 98.0],
            3,
        )
        .expect("it is definite");
        let mut b = [-20.0, -43.0, 192.0];
        factor.solve(&mut b);
        assert_eq!(b, [1.0, 2.0, 3.0]);
        assert!(Cholesky::new(vec![1.0, 2.0, 2.0, 1.0], 2).is_none());
    }
}
