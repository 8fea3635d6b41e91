//! Columns that give the effort away by arithmetic: a multiple, logarithm, ratio, sum or
//! difference, up to rounding.
//!
//! A correlation cannot find these. An honest size can follow effort more closely than a leaking
//! ratio does.

use effortcast_core::stats::summary::{correlation, median, ranks};
use itertools::Itertools;

/// How many rows, evenly spread, are checked.
const SAMPLE: usize = 120;

/// An identity must hold in this many rows, and in this share of those where it can be checked.
const HOLDS: (usize, f64) = (5, 0.75);

/// Rounding looser than this would let small whole numbers match by chance.
const LOOSEST: f64 = 0.03;

/// A sample of a numeric column.
pub(super) struct Figures {
    values: Vec<f64>,
    /// Half of its last decimal place.
    rounding: f64,
}

impl Figures {
    /// A sample of the given rows.
    pub(super) fn new(values: &[f64], rows: &[usize]) -> Self {
        let values: Vec<f64> = rows
            .iter()
            .step_by(rows.len().div_ceil(SAMPLE).max(1))
            .map(|&row| values[row])
            .collect();
        let whole = |scale: f64| {
            values.iter().all(|value| {
                value.is_nan() || ((value * scale).round() - value * scale).abs() < 1e-6
            })
        };
        let decimals = (0..6)
            .find(|decimals| whole(10f64.powi(*decimals)))
            .unwrap_or(6);
        Self {
            values,
            rounding: 0.501 / 10f64.powi(decimals),
        }
    }

    /// Whether it has more decimals than another, as what is worked out tends to have.
    pub(super) fn is_finer_than(&self, other: &Self) -> bool {
        self.rounding < other.rounding
    }

    fn relative(&self, row: usize) -> f64 {
        self.rounding / self.values[row].abs()
    }

    /// Spearman's correlation with another column, where both are known.
    pub(super) fn follows(&self, other: &Self) -> f64 {
        let (a, b): (Vec<f64>, Vec<f64>) = self
            .values
            .iter()
            .zip(&other.values)
            .filter(|(a, b)| !(**a + **b).is_nan())
            .unzip();
        correlation(&ranks(&a), &ranks(&b))
    }
}

/// `check` says whether an identity holds in a row, or `None` if that row cannot tell.
fn holds(effort: &Figures, check: impl Fn(usize) -> Option<bool>) -> bool {
    let (mut hits, mut misses) = (Vec::new(), 0);
    for (row, hit) in (0..effort.values.len()).filter_map(|row| Some((row, check(row)?))) {
        if hit {
            hits.push(effort.values[row].to_bits())
        } else {
            misses += 1
        }
        // Nearly every candidate fails at once, which keeps wide tables quick.
        if misses > 4 + hits.len() {
            return false;
        }
    }
    hits.iter().unique().count() >= HOLDS.0
        && hits.len() as f64 >= HOLDS.1 * (hits.len() + misses) as f64
}

/// Whether effort is a constant times `term`, which gives a row's value and its relative rounding.
fn proportional(effort: &Figures, term: impl Fn(usize) -> (f64, f64)) -> bool {
    let ratio =
        |row: usize| Some(effort.values[row] / term(row).0).filter(|ratio| ratio.is_normal());
    let constant = median(
        &(0..effort.values.len())
            .filter_map(ratio)
            .take(9)
            .collect_vec(),
    );
    let slack = |row: usize| (2.0 * (term(row).1 + effort.relative(row))).clamp(1e-3, LOOSEST);
    holds(effort, |row| {
        Some((ratio(row)? / constant - 1.0).abs() <= slack(row))
    })
}

/// Whether one column is a multiple or a logarithm of the effort.
pub(super) fn alone(effort: &Figures, column: &Figures) -> bool {
    let power = |base: f64| {
        proportional(effort, |row| {
            (base.powf(column.values[row]), column.rounding * base.ln())
        })
    };
    proportional(effort, |row| (column.values[row], column.relative(row)))
        || power(std::f64::consts::E)
        || power(10.0)
}

/// Whether a column is the effort itself in nearly every row.
pub(super) fn is_copy(effort: &Figures, column: &Figures) -> bool {
    let same = column
        .values
        .iter()
        .zip(&effort.values)
        .filter(|(value, _)| !value.is_nan())
        .map(|(value, effort)| value == effort);
    effortcast_core::stats::summary::share(same) > 0.95
}

/// Whether two columns add up to the effort.
pub(super) fn sum(effort: &Figures, a: &Figures, b: &Figures) -> bool {
    signed(effort, a, b, 1.0)
}

fn signed(effort: &Figures, a: &Figures, b: &Figures, sign: f64) -> bool {
    holds(effort, |row| {
        let (x, y, e) = (a.values[row], b.values[row], effort.values[row]);
        let slack = (a.rounding + b.rounding + effort.rounding)
            .min(0.005 * e)
            .min(0.1 * x.abs().min(y.abs()));
        (x * y)
            .is_normal()
            .then(|| ((x + sign * y).abs() - e).abs() <= slack)
    })
}

/// Whether two columns give the effort as a difference, product, ratio, or base and percentage.
pub(super) fn otherwise(effort: &Figures, a: &Figures, b: &Figures) -> bool {
    let with = |combine: fn(f64, f64) -> f64| {
        proportional(effort, |row| {
            (
                combine(a.values[row], b.values[row]),
                a.relative(row) + b.relative(row),
            )
        })
    };
    let overrun = |base: &Figures, share: &Figures, whole: f64| {
        holds(effort, |row| {
            let (expected, share_of) = (
                effort.values[row] / base.values[row] - 1.0,
                share.values[row] / whole,
            );
            (expected * share_of).is_normal().then(|| {
                (expected.abs() - share_of.abs()).abs()
                    <= (share.rounding / whole).clamp(1e-3, 0.006)
            })
        })
    };
    signed(effort, a, b, -1.0)
        || [1.0, 100.0].into_iter().any(|whole| overrun(a, b, whole) || overrun(b, a, whole))
        // Where one alone is close to the effort, a factor near 1 would seem to explain the rest.
        || ((with(|a, b| a * b) || with(|a, b| a / b) || with(|a, b| b / a)) && !alone(effort, a) && !alone(effort, b))
}
