//! Linear regression that behaves as Weka 3.6's does, with its removal of collinear columns and M5 selection.

use effortcast_kernels::linalg::{Cholesky, dot, gram};
use serde::{Deserialize, Serialize};

use super::encode::{column, filled};
use crate::data::Dataset;
use crate::learner::{Info, Param, Predictor, Solo};
use crate::stats::summary::{deviation, least, mean, mean_of, or, order};
use crate::{Context, Result};

const SELECT: Param = Param::whole("select", "drop columns by the M5 criterion", (0.0, 1.0), 1.0);
const COLLINEAR: Param = Param::switch("collinear", "keep columns whose standardised coefficient exceeds 1.5");

pub(super) const LEARNER: Solo = Solo {
    info: || Info { indicators: true, ..Info::new("Linear regression, as in Weka", &[SELECT, COLLINEAR]) },
    fit: |data, setting, _, cx| {
        let linear = Linear::fit(data, setting.is_on(&SELECT), setting.is_on(&COLLINEAR), cx)?;
        Ok(Ok(Predictor::Linear(Box::new(linear))))
    },
};

/// A fitted regression.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Linear {
    /// For each category, its levels' ranks by mean effort. It has a column "rank ≥ i" for each rank but the first.
    ranks: Vec<Option<Vec<usize>>>,
    /// What stands in for a missing value, by column.
    means: Vec<f64>,
    plane: Plane,
}

impl Linear {
    fn fit(data: &Dataset, select: bool, keep_collinear: bool, cx: &Context) -> Result<Self> {
        let overall = mean(&data.efforts);
        let rank_levels = |feature: usize, levels: usize| {
            let mut sums = vec![(0.0, 0.0); levels];
            for (level, effort) in data.frame.column(feature).zip(&data.efforts).filter(|(level, _)| !level.is_nan()) {
                sums[level as usize] = (sums[level as usize].0 + effort, sums[level as usize].1 + 1.0);
            }
            let mut ranks = vec![0; levels];
            let means: Vec<f64> = sums.iter().map(|(sum, count)| or(sum / count, overall)).collect();
            order(&means).into_iter().enumerate().for_each(|(rank, level)| ranks[level] = rank);
            ranks
        };
        let features = data.frame.features().iter().enumerate();
        let ranks: Vec<_> = features.map(|(at, feature)| feature.level_count().map(|n| rank_levels(at, n))).collect();

        let matrix: Vec<f64> = data.frame.rows().flat_map(|row| expand(&ranks, row)).collect();
        let width = matrix.len() / data.len();
        let known_mean = |at| or(mean_of(column(&matrix, width, at).into_iter().filter(|value| !value.is_nan())), 0.0);
        let means: Vec<f64> = (0..width).map(known_mean).collect();
        let matrix = matrix.chunks(width.max(1)).flat_map(|row| filled(row, &means)).collect();
        Ok(Self { plane: Plane::fit(matrix, &data.efforts, select, keep_collinear, cx)?, ranks, means })
    }

    /// The prediction for one row.
    pub fn predict(&self, row: &[f64]) -> f64 {
        self.plane.at(&filled(&expand(&self.ranks, row), &self.means).collect::<Vec<_>>())
    }
}

fn expand(ranks: &[Option<Vec<usize>>], row: &[f64]) -> Vec<f64> {
    let mut columns = Vec::with_capacity(row.len());
    for (&value, ranks) in row.iter().zip(ranks) {
        let Some(ranks) = ranks else {
            columns.push(value);
            continue;
        };
        let rank = ranks.get(value as usize).filter(|_| !value.is_nan());
        columns.extend((1..ranks.len()).map(|least| rank.map_or(f64::NAN, |rank| f64::from(*rank >= least))));
    }
    columns
}

/// An intercept and a slope for each column.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Plane {
    pub(super) intercept: f64,
    pub(super) slopes: Vec<f64>,
}

impl Plane {
    pub(super) fn at(&self, columns: &[f64]) -> f64 {
        self.intercept + dot(&self.slopes, columns)
    }

    /// Least squares on a row-major matrix without missing values, with a ridge of 10⁻⁸ on standardised columns.
    pub(super) fn fit(mut x: Vec<f64>, y: &[f64], select: bool, keep_collinear: bool, cx: &Context) -> Result<Self> {
        let (rows, width, centre) = (y.len(), x.len() / y.len(), mean(y));
        let columns = (0..width).map(|at| column(&x, width, at));
        let scales: Vec<(f64, f64)> =
            columns.map(|values| (mean(&values), or(1.0 / deviation(&values), 0.0))).collect();
        x.iter_mut().zip(scales.iter().cycle()).for_each(|(x, (mean, by))| *x = (*x - mean) * by);
        let mut moments = vec![0.0; width];
        for (row, y) in x.chunks(width.max(1)).zip(y) {
            moments.iter_mut().zip(row).for_each(|(moment, x)| *moment += x * (y - centre));
        }
        let products = gram(&x, width);
        let solve = |kept: &[usize]| cx.check().map(|()| solve_ridge(&products, &moments, kept));
        let squared_error = |slopes: &[f64]| -> f64 {
            (0..rows).map(|row| (y[row] - centre - dot(&x[row * width..][..width], slopes)).powi(2)).sum()
        };

        let mut kept: Vec<usize> = (0..width).filter(|&at| scales[at].1 > 0.0).collect();
        let mut slopes = solve(&kept)?;
        let too_steep = if keep_collinear { f64::INFINITY } else { 1.5 * deviation(y) };
        while let Some(at) =
            least(kept.iter().map(|&at| -slopes[at].abs())).filter(|&at| slopes[kept[at]].abs() > too_steep)
        {
            kept.remove(at);
            slopes = solve(&kept)?;
        }
        if select {
            let (freedom, full_error) = (rows as f64 - kept.len() as f64 - 1.0, squared_error(&slopes));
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
        slopes.iter_mut().zip(&scales).for_each(|(slope, (_, by))| *slope *= by);
        let intercept = centre - slopes.iter().zip(&scales).map(|(slope, (mean, _))| slope * mean).sum::<f64>();
        Ok(Self { intercept, slopes })
    }
}

/// Solves the normal equations for the kept columns, with the least ridge that makes them solvable.
fn solve_ridge(products: &[f64], moments: &[f64], kept: &[usize]) -> Vec<f64> {
    let factor = (-8..30).find_map(|power| {
        let entry = |i: usize, j: usize| products[i * moments.len() + j] + f64::from(i == j) * 10f64.powi(power);
        Cholesky::new(kept.iter().flat_map(|&i| kept.iter().map(move |&j| entry(i, j))).collect(), kept.len())
    });
    let mut slopes = vec![0.0; moments.len()];
    if let Some(factor) = factor {
        let mut solution = crate::data::pick(moments, kept);
        factor.solve(&mut solution);
        kept.iter().zip(solution).for_each(|(&at, slope)| slopes[at] = slope);
    }
    slopes
}
