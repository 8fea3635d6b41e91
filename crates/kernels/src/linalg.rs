//! The dense linear algebra that the learners need, on plain slices.

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::cholesky::llt;
use faer::linalg::matmul::matmul;
use faer::linalg::triangular_solve::{
    solve_lower_triangular_in_place, solve_upper_triangular_in_place,
};
use faer::{Accum, MatMut, MatRef, Par};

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

/// `XᵀX` for an `X` that is given row by row.
pub fn gram(x: &[f64], width: usize) -> Vec<f64> {
    products(MatRef::from_row_major_slice(
        x,
        x.len() / width.max(1),
        width,
    ))
}

/// `XᵀX` for an `X` that is given column by column.
pub fn gram_of_columns(x: &[f64], height: usize) -> Vec<f64> {
    products(MatRef::from_column_major_slice(
        x,
        height,
        x.len() / height.max(1),
    ))
}

fn products(x: MatRef<f64>) -> Vec<f64> {
    let mut products = vec![0.0; x.ncols() * x.ncols()];
    let out = MatMut::from_column_major_slice_mut(&mut products, x.ncols(), x.ncols());
    matmul(out, Accum::Replace, x.transpose(), x, 1.0, Par::Seq);
    products
}

/// The factor `L` of a positive definite matrix `A = LLᵀ`.
pub struct Cholesky {
    lower: Vec<f64>,
    size: usize,
}

impl Cholesky {
    /// Factorises a symmetric matrix, or gives `None` if it is not positive definite.
    pub fn new(mut matrix: Vec<f64>, size: usize) -> Option<Self> {
        let scratch =
            llt::factor::cholesky_in_place_scratch::<f64>(size, Par::Seq, Default::default());
        let mut buffer = MemBuffer::new(scratch);
        let view = MatMut::from_column_major_slice_mut(&mut matrix, size, size);
        llt::factor::cholesky_in_place(
            view,
            Default::default(),
            Par::Seq,
            MemStack::new(&mut buffer),
            Default::default(),
        )
        .ok()?;
        Some(Self {
            lower: matrix,
            size,
        })
    }

    fn lower(&self) -> MatRef<'_, f64> {
        MatRef::from_column_major_slice(&self.lower, self.size, self.size)
    }

    fn vectors<'a>(&self, values: &'a mut [f64]) -> MatMut<'a, f64> {
        let count = values.len().checked_div(self.size).unwrap_or(0);
        MatMut::from_column_major_slice_mut(values, self.size, count)
    }

    /// Replaces each consecutive vector `b` by `L⁻¹b`.
    pub fn forward(&self, vectors: &mut [f64]) {
        solve_lower_triangular_in_place(self.lower(), self.vectors(vectors), Par::Seq);
    }

    /// Replaces each consecutive vector `b` by `L⁻ᵀb`.
    pub fn backward(&self, vectors: &mut [f64]) {
        solve_upper_triangular_in_place(self.lower().transpose(), self.vectors(vectors), Par::Seq);
    }

    /// Replaces each consecutive vector `b` by `A⁻¹b`.
    pub fn solve(&self, vectors: &mut [f64]) {
        self.forward(vectors);
        self.backward(vectors);
    }

    /// `A⁻¹`.
    pub fn inverse(&self) -> Vec<f64> {
        let size = self.size;
        let mut inverse = vec![0.0; size * size];
        let mut buffer = MemBuffer::new(llt::inverse::inverse_scratch::<f64>(size, Par::Seq));
        llt::inverse::inverse(
            self.vectors(&mut inverse),
            self.lower(),
            Par::Seq,
            MemStack::new(&mut buffer),
        );
        for i in 0..size {
            for j in 0..i {
                inverse[i * size + j] = inverse[j * size + i];
            }
        }
        inverse
    }

    /// `ln |A|`.
    pub fn log_determinant(&self) -> f64 {
        2.0 * self
            .lower
            .iter()
            .step_by(self.size + 1)
            .map(|pivot| pivot.ln())
            .sum::<f64>()
    }
}
