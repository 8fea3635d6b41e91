//! Ridge regression on the terms of texts, by conjugate gradients.

use std::ops::Range;

use effortcast_kernels::linalg::dot;
use foldhash::HashMap;

use crate::data::{TermId, Text};

/// A term in fewer texts than this gets no weight.
const LEAST_TEXTS: u32 = 2;

/// The noise's variance over that of a whole title's effect.
const PENALTY: f64 = 4.0;

/// The search ends when its gradient has shrunk by this much, squared, or after this many steps.
const SETTLED: f64 = 1e-3;
const MOST_STEPS: usize = 25;

/// Texts as the rows of a sparse matrix.
pub(super) struct Matrix {
    /// The term of each column.
    pub(super) terms: Vec<TermId>,
    cells: Vec<Cell>,
    rows: Vec<Range<usize>>,
}

#[derive(Clone, Copy)]
struct Cell {
    column: u32,
    value: f32,
}

impl Matrix {
    pub(super) fn new(texts: &[Text]) -> Self {
        let mut counts = HashMap::<TermId, u32>::default();
        texts
            .iter()
            .flat_map(Text::terms)
            .for_each(|term| *counts.entry(term.id).or_default() += 1);
        let mut terms = Vec::from_iter(
            counts
                .into_iter()
                .filter(|(_, count)| *count >= LEAST_TEXTS)
                .map(|(id, _)| id),
        );
        terms.sort_unstable();
        let columns: HashMap<TermId, u32> = terms.iter().copied().zip(0..).collect();
        let mut matrix = Self {
            terms,
            cells: Vec::new(),
            rows: Vec::new(),
        };
        for text in texts {
            let start = matrix.cells.len();
            let known = text.terms().iter().filter_map(|term| {
                Some(Cell {
                    column: *columns.get(&term.id)?,
                    value: term.weight,
                })
            });
            matrix.cells.extend(known);
            matrix.rows.push(start..matrix.cells.len());
        }
        matrix
    }

    fn row(&self, row: usize) -> &[Cell] {
        &self.cells[self.rows[row].clone()]
    }

    pub(super) fn times(&self, row: usize, coefficients: &[f64]) -> f64 {
        self.row(row)
            .iter()
            .map(|cell| f64::from(cell.value) * coefficients[cell.column as usize])
            .sum()
    }

    /// Adds each row to `sums`, times its weight and an amount.
    fn add_rows(&self, weights: &[f64], amount: impl Fn(usize) -> f64, sums: &mut [f64]) {
        for (row, weight) in weights
            .iter()
            .enumerate()
            .filter(|(_, weight)| **weight > 0.0)
        {
            let factor = weight * amount(row);
            self.row(row)
                .iter()
                .for_each(|cell| sums[cell.column as usize] += factor * f64::from(cell.value));
        }
    }

    /// The coefficients that fit some centred targets. Rows of weight zero are not looked at.
    pub(super) fn solve(&self, targets: &[f64], weights: &[f64]) -> Vec<f64> {
        let mut coefficients = vec![0.0; self.terms.len()];
        let mut gradient = coefficients.clone();
        self.add_rows(weights, |row| targets[row], &mut gradient);
        let mut direction = gradient.clone();
        let first = dot(&gradient, &gradient);
        let mut length = first;
        for _ in 0..MOST_STEPS {
            if length <= SETTLED * first {
                break;
            }
            let mut bent = Vec::from_iter(direction.iter().map(|step| PENALTY * step));
            self.add_rows(weights, |row| self.times(row, &direction), &mut bent);
            let step = length / dot(&direction, &bent);
            coefficients
                .iter_mut()
                .zip(&direction)
                .for_each(|(coefficient, way)| *coefficient += step * way);
            gradient
                .iter_mut()
                .zip(&bent)
                .for_each(|(slope, change)| *slope -= step * change);
            let before = std::mem::replace(&mut length, dot(&gradient, &gradient));
            direction
                .iter_mut()
                .zip(&gradient)
                .for_each(|(way, slope)| *way = slope + length / before * *way);
        }
        coefficients
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn separate_words_are_each_their_sum_over_their_count_and_the_penalty() {
        let texts =
            ["large", "large", "small", "small", "small", "once"].map(|title| Text::new(title, ""));
        let matrix = Matrix::new(&texts);
        let coefficients = matrix.solve(&[3.0, 6.0, -1.0, -2.0, -4.0, 9.0], &[1.0; 6]);
        let fitted = [0, 2, 5].map(|row| matrix.times(row, &coefficients));
        // 9 / (2 + 4), −7 / (3 + 4), and nothing for a word that came once.
        assert!(
            fitted
                .iter()
                .zip([1.5, -1.0, 0.0])
                .all(|(got, expected)| (got - expected).abs() < f64::from(f32::EPSILON)),
            "{fitted:?}"
        );
    }
}
