//! Columns that give the effort away by arithmetic: a multiple, logarithm, ratio, sum or
//! difference, up to rounding.
//!
//! A correlation cannot find these. An honest size can follow effort more closely than a leaking
//! ratio does.

use effortcast_core::stats::summary::{median, quantile, share, sorted};
use itertools::Itertools;

use crate::reading::shape;

/// How many rows, evenly spread, are checked.
const SAMPLE: usize = 120;

/// An identity must hold for this many different efforts, and in this share of the rows where it
/// can be checked.
const LEAST_HITS: usize = 5;
const LEAST_SHARE: f64 = 0.75;

/// Fewer different efforts than this can all lie close to a column by chance.
const LEAST_FOR_CLOSENESS: usize = 12;

/// Fewer different outcomes than this can be sorted by a category by chance.
const LEAST_FOR_RANGES: usize = 20;

/// Parts that were not listed may make up the rest of the effort.
pub(super) const LEAST_OF_WHOLE: f64 = 0.7;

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

    pub(super) fn values(&self) -> &[f64] {
        &self.values
    }

    /// Half of its last decimal place.
    pub(super) fn rounding(&self) -> f64 {
        self.rounding
    }

    fn relative(&self, row: usize) -> f64 {
        self.rounding / self.values[row].abs()
    }

    /// Spearman's correlation with another column, where both are known.
    pub(super) fn follows(&self, other: &Self) -> f64 {
        shape::follows(&self.values, &other.values)
    }

    /// The same, but for what a third column explains of both.
    pub(super) fn follows_beyond(&self, other: &Self, third: &Self) -> f64 {
        let own = self.follows(third);
        let others = other.follows(third);
        let partial = (self.follows(other) - own * others)
            / ((1.0 - own * own) * (1.0 - others * others)).sqrt();
        // A third that is all but missing explains nothing.
        if own.is_nan() {
            self.follows(other)
        } else {
            partial
        }
    }
}

/// `check` says whether an identity holds in a row, or `None` if that row cannot tell.
fn holds(effort: &Figures, check: impl Fn(usize) -> Option<bool>) -> bool {
    let mut hits = Vec::new();
    let mut misses = 0;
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
    hits.iter().unique().count() >= LEAST_HITS
        && hits.len() as f64 >= LEAST_SHARE * (hits.len() + misses) as f64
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
    share(same) > 0.95
}

/// Whether two columns add up to the effort.
pub(super) fn sum(effort: &Figures, a: &Figures, b: &Figures) -> bool {
    signed(effort, a, b, 1.0)
}

fn signed(effort: &Figures, a: &Figures, b: &Figures, sign: f64) -> bool {
    holds(effort, |row| {
        let x = a.values[row];
        let y = b.values[row];
        let e = effort.values[row];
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
            let expected = effort.values[row] / base.values[row] - 1.0;
            let share_of = share.values[row] / whole;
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

/// How far four in five rows stray from the usual ratio of effort to a column, as a share. It is
/// infinite where there are too few rows to tell.
pub(super) fn looseness(effort: &Figures, column: &Figures) -> f64 {
    spread_of_ratios(&effort.values, &column.values, LEAST_FOR_CLOSENESS)
}

fn spread_of_ratios(efforts: &[f64], values: &[f64], least_efforts: usize) -> f64 {
    let known = efforts
        .iter()
        .zip(values)
        .filter(|(_, value)| !value.is_nan());
    if known
        .clone()
        .map(|(effort, _)| effort.to_bits())
        .unique()
        .take(least_efforts)
        .count()
        < least_efforts
    {
        return f64::INFINITY;
    }
    let usual = shape::typical_ratio(values, efforts);
    let strays = known
        .map(|(effort, value)| (value / effort / usual - 1.0).abs())
        .collect();
    // Efforts that hardly differ are close to anything that hardly does.
    let (least, most) = effortcast_core::stats::summary::span(efforts);
    if usual.is_nan() || most < 2.0 * least {
        f64::INFINITY
    } else {
        quantile(&sorted(strays), 0.8)
    }
}

/// Whether a column is nearly always between nothing and the effort.
pub(super) fn is_within(effort: &Figures, column: &Figures) -> bool {
    share(
        shape::pairs(&column.values, &effort.values)
            .iter()
            .map(|(value, effort)| (0.0..=*effort).contains(value)),
    ) >= 0.95
}

/// [`looseness`] for the sum of some columns, if it is about the whole effort. An empty part may be
/// nothing, or may be unknown.
pub(super) fn misfit_of_sum(effort: &Figures, parts: &[&Figures]) -> f64 {
    let misfit = |empty: f64| {
        let cell = |part: &Figures, row: usize| {
            if part.values[row].is_nan() {
                empty
            } else {
                part.values[row]
            }
        };
        let sum = |row: usize| {
            Some(parts.iter().map(|part| cell(part, row)).sum::<f64>())
                .filter(|sum| *sum != 0.0)
                .unwrap_or(f64::NAN)
        };
        let sums = (0..effort.values.len()).map(sum).collect_vec();
        match shape::typical_ratio(&sums, &effort.values) {
            0.99..1.01 => spread_of_ratios(&effort.values, &sums, LEAST_HITS),
            LEAST_OF_WHOLE..0.99 => spread_of_ratios(&effort.values, &sums, LEAST_FOR_CLOSENESS),
            _ => f64::INFINITY,
        }
    };
    misfit(0.0).min(misfit(f64::NAN))
}

/// Whether each level of a category is a range of some outcome, which no other level overlaps.
pub(super) fn are_ranges(levels: &Figures, outcomes: &[f64]) -> bool {
    let pairs = shape::pairs(outcomes, &levels.values)
        .into_iter()
        .sorted_by(|a, b| a.0.total_cmp(&b.0))
        .collect_vec();
    let runs = pairs
        .iter()
        .map(|(_, level)| *level as usize)
        .dedup_with_count()
        .collect_vec();
    let has_support = runs.iter().filter(|(rows, _)| *rows >= LEAST_HITS).count() >= 2;
    let are_tied = |(a, b): (&(f64, f64), &(f64, f64))| a.0 == b.0 && a.1 != b.1;
    let distinct = pairs.iter().map(|(outcome, _)| outcome).dedup().count();
    distinct >= LEAST_FOR_RANGES
        && !pairs.iter().tuple_windows().any(are_tied)
        && has_support
        && runs.iter().map(|(_, level)| level).all_unique()
}
