//! The dense linear algebra that the learners need, on plain slices. No sum is reordered or fused,
//! so every processor gives the same bits.

use fearless_simd::{Level, dispatch, f64x4, prelude::*};

/// A long matrix is taken this many rows at a time, so that they stay in the cache.
const ROWS_AT_ONCE: usize = 128;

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

/// The dot products of each of some slices with four that are at least as long. They share loads.
#[inline(always)]
fn dots_by_four<S: Simd, const N: usize>(
    simd: S,
    own: [&[f64]; N],
    others: [&[f64]; 4],
) -> [[f64; 4]; N] {
    let length = own[0].len();
    let count = length / 4;
    let own_chunks = own.map(|slice| &slice.as_chunks::<4>().0[..count]);
    let other_chunks = others.map(|slice| &slice.as_chunks::<4>().0[..count]);
    let mut sums = [[f64x4::splat(simd, 0.0); 4]; N];
    for at in 0..count {
        for (sums, own) in sums.iter_mut().zip(own_chunks) {
            let own: f64x4<S> = own[at].simd_into(simd);
            for (sum, other) in sums.iter_mut().zip(other_chunks) {
                let other: f64x4<S> = other[at].simd_into(simd);
                *sum += own * other;
            }
        }
    }
    let mut dots = [[0.0; 4]; N];
    for ((dots, sums), own) in dots.iter_mut().zip(sums).zip(own) {
        for ((dot, sum), other) in dots.iter_mut().zip(sums).zip(others) {
            let [a, b, c, d] = sum.into();
            *dot = (4 * count..length).fold((a + b) + (c + d), |dot, at| dot + own[at] * other[at]);
        }
    }
    dots
}

/// Some lines of a matrix, which begin `stride` apart. Any past the last of `count` is that again.
#[inline(always)]
fn lines<const N: usize>(
    matrix: &[f64],
    stride: usize,
    first: usize,
    count: usize,
    length: usize,
) -> [&[f64]; N] {
    std::array::from_fn(|next| &matrix[(first + next).min(count - 1) * stride..][..length])
}

/// Adds to the lower triangle of `XᵀX` what some rows give, whose columns begin `stride` apart.
fn add_products(columns: &[f64], stride: usize, rows: usize, products: &mut [f64]) {
    const TOGETHER: usize = 3;
    let width = products.len().isqrt();
    dispatch!(Level::new(), simd => for first in (0..width).step_by(TOGETHER) {
        let own = lines::<TOGETHER>(columns, stride, first, width, rows);
        for other in (0..width.min(first + TOGETHER)).step_by(4) {
            let dots = dots_by_four(simd, own, lines(columns, stride, other, width, rows));
            for (sums, dots) in products[first * width..].chunks_exact_mut(width).zip(dots) {
                sums[other..].iter_mut().zip(dots).for_each(|(sum, dot)| *sum += dot);
            }
        }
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
fn factorise<S: Simd>(simd: S, matrix: &mut [f64], size: usize) -> Option<()> {
    let mut dots = vec![0.0; size + 4];
    for column in 0..size {
        for first in (column..size).step_by(4) {
            let own = lines(matrix, size, column, size, column);
            let [four] = dots_by_four(simd, own, lines(matrix, size, first, size, column));
            dots[first..first + 4].copy_from_slice(&four);
        }
        let from_here = &mut matrix[column * size..];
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
        dispatch!(Level::new(), simd => factorise(simd, &mut matrix, size))?;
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
