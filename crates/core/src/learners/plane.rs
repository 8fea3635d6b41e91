//! Least squares as Weka 3.6 does it, with its removal of collinear columns and its M5 selection.

use effortcast_kernels::linalg::{Cholesky, dot, gram_of_columns};
use serde::{Deserialize, Serialize};

use crate::data::pick;
use crate::stats::summary::{deviation, least, mean, or};
use crate::{Context, Result};

/// An intercept and a slope for each column.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Plane {
    intercept: f64,
    slopes: Vec<f64>,
}

/// Which columns lose their slope.
#[derive(Clone, Copy, Default)]
pub(super) struct Dropping {
    /// Those whose standardised coefficient exceeds 1.5.
    pub(super) collinear: bool,
    /// The weakest, for as long as the M5 criterion improves.
    pub(super) weak: bool,
}

impl Plane {
    pub(super) fn at(&self, columns: &[f64]) -> f64 {
        self.intercept + dot(&self.slopes, columns)
    }

    /// Fits columns without missing values, given one after another, with a ridge of 10⁻⁸ once they
    /// are standardised.
    pub(super) fn fit(
        mut x: Vec<f64>,
        y: &[f64],
        dropping: Dropping,
        cx: &Context,
    ) -> Result<Self> {
        let rows = y.len();
        let centre = mean(y);
        let standardise = |column: &mut [f64]| {
            let mean = mean(column);
            let by = or(1.0 / deviation(column), 0.0);
            column
                .iter_mut()
                .for_each(|value| *value = (*value - mean) * by);
            (mean, by)
        };
        let scales: Vec<(f64, f64)> = x.chunks_mut(rows).map(standardise).collect();
        let y: Vec<f64> = y.iter().map(|y| y - centre).collect();
        let moments: Vec<f64> = x.chunks(rows).map(|column| dot(column, &y)).collect();
        let products = gram_of_columns(&x, rows);
        let solve = |kept: &[usize]| cx.check().map(|()| solve_ridge(&products, &moments, kept));
        let squared_error = |slopes: &[f64]| {
            let mut errors = y.clone();
            for (column, slope) in x
                .chunks(rows)
                .zip(slopes)
                .filter(|(_, slope)| **slope != 0.0)
            {
                errors
                    .iter_mut()
                    .zip(column)
                    .for_each(|(error, value)| *error -= slope * value);
            }
            dot(&errors, &errors)
        };

        let mut kept: Vec<usize> = (0..scales.len()).filter(|&at| scales[at].1 > 0.0).collect();
        let mut slopes = solve(&kept)?;
        let too_steep = if dropping.collinear {
            1.5 * deviation(&y)
        } else {
            f64::INFINITY
        };
        while let Some(steepest) = least(kept.iter().map(|&at| -slopes[at].abs()))
            && slopes[kept[steepest]].abs() > too_steep
        {
            kept.remove(steepest);
            slopes = solve(&kept)?;
        }
        if dropping.weak {
            let freedom = rows as f64 - kept.len() as f64 - 1.0;
            let full_error = squared_error(&slopes);
            let mut best = freedom + 2.0 * kept.len() as f64;
            while let Some(weakest) = least(kept.iter().map(|&at| slopes[at].abs())) {
                kept.remove(weakest);
                let fewer = solve(&kept)?;
                let score = freedom * squared_error(&fewer) / full_error + 2.0 * kept.len() as f64;
                if score.is_nan() || score >= best {
                    break;
                }
                (best, slopes) = (score, fewer);
            }
        }
        slopes
            .iter_mut()
            .zip(&scales)
            .for_each(|(slope, (_, by))| *slope *= by);
        let intercept = centre
            - slopes
                .iter()
                .zip(&scales)
                .map(|(slope, (mean, _))| slope * mean)
                .sum::<f64>();
        Ok(Self { intercept, slopes })
    }
}

/// Solves the normal equations for the kept columns, with the least ridge that makes them solvable.
fn solve_ridge(products: &[f64], moments: &[f64], kept: &[usize]) -> Vec<f64> {
    let factor = (-8..30).find_map(|power| {
        let mut matrix = Vec::with_capacity(kept.len() * kept.len());
        kept.iter()
            .for_each(|&i| matrix.extend(kept.iter().map(|&j| products[i * moments.len() + j])));
        let ridge = 10f64.powi(power);
        matrix
            .iter_mut()
            .step_by(kept.len() + 1)
            .for_each(|entry| *entry += ridge);
        Cholesky::new(matrix, kept.len())
    });
    let mut slopes = vec![0.0; moments.len()];
    if let Some(factor) = factor {
        let mut solution = pick(moments, kept);
        factor.solve(&mut solution);
        kept.iter()
            .zip(solution)
            .for_each(|(&at, slope)| slopes[at] = slope);
    }
    slopes
}
