//! What columns of numbers show by their values alone.

use effortcast_core::stats::summary::{correlation, median, ranks, share, span};
use itertools::Itertools;

/// How many rows, evenly spread, are looked at.
const SAMPLE: usize = 400;

/// Fewer values than this show nothing.
pub(super) const LEAST_VALUES: usize = 5;

/// An estimate further than this factor from the typical effort is in other units, and so is a
/// size.
const SAME_UNIT: f64 = 5.0;

const POINTS: [f64; 12] = [
    0.5, 1.0, 2.0, 3.0, 5.0, 8.0, 13.0, 20.0, 21.0, 34.0, 40.0, 100.0,
];

/// Some rows of two columns, where both are known.
pub(super) fn pairs(a: &[f64], b: &[f64]) -> Vec<(f64, f64)> {
    let step = a.len().div_ceil(SAMPLE).max(1);
    a.iter()
        .zip(b)
        .step_by(step)
        .map(|(a, b)| (*a, *b))
        .filter(|(a, b)| !(a + b).is_nan())
        .collect()
}

/// Some of a column's values above zero.
pub(super) fn positive(values: &[f64]) -> Vec<f64> {
    let positive = |step: usize| {
        values
            .iter()
            .copied()
            .step_by(step)
            .filter(|value| *value > 0.0)
    };
    let spread = positive(values.len().div_ceil(SAMPLE).max(1)).collect_vec();
    if 2 * spread.len() >= SAMPLE.min(values.len()) {
        return spread;
    }
    positive(1)
        .step_by(positive(1).count().div_ceil(SAMPLE).max(1))
        .collect()
}

/// Spearman's correlation.
pub(super) fn follows(a: &[f64], b: &[f64]) -> f64 {
    let (a, b): (Vec<f64>, Vec<f64>) = pairs(a, b).into_iter().unzip();
    correlation(&ranks(&a), &ranks(&b))
}

/// The median of one column over another.
pub(super) fn typical_ratio(above: &[f64], below: &[f64]) -> f64 {
    median(&positive(
        &above
            .iter()
            .zip(below)
            .map(|(a, b)| a / b)
            .filter(|ratio| ratio.is_normal())
            .collect_vec(),
    ))
}

/// Whether estimates are in the unit of their efforts.
pub(super) fn is_same_unit(estimates: &[f64], efforts: &[f64]) -> bool {
    (1.0 / SAME_UNIT..SAME_UNIT).contains(&typical_ratio(efforts, estimates))
}

/// Whether its values look chosen and not measured. Four in five measured values are no multiple of
/// five, or of a working day's eight hours.
pub(super) fn is_round(values: &[f64]) -> bool {
    let large = positive(values)
        .into_iter()
        .filter(|value| *value >= 20.0)
        .collect_vec();
    let are_multiples = |unit: f64| share(large.iter().map(|value| value % unit == 0.0)) >= 0.8;
    large.len() >= LEAST_VALUES && (are_multiples(5.0) || are_multiples(4.0))
}

/// Whether it is whole or half units, and uses a few of them again and again, as the estimates of
/// small tasks do.
pub(super) fn is_from_a_scale(values: &[f64]) -> bool {
    let values = positive(values);
    let distinct = foldhash::HashSet::from_iter(values.iter().map(|value| value.to_bits())).len();
    // A rating from 1 to 5 spans less than estimates do.
    let (least, most) = span(&values);
    most >= 8.0 * least
        && distinct >= 3
        && 3 * distinct <= values.len()
        && values.iter().all(|value| (2.0 * value).fract() == 0.0)
}

/// Whether it holds only the usual story points, and some that hours rarely are.
pub(super) fn is_story_points(values: &[f64]) -> bool {
    let values = positive(values);
    values.iter().all(|value| POINTS.contains(value))
        && values.iter().any(|value| [5.0, 13.0].contains(value))
}

/// Whether most of some values are the usual story points, or small powers of two.
pub(super) fn are_mostly_points(values: &[f64]) -> bool {
    share(
        values
            .iter()
            .map(|value| POINTS.contains(value) || [4.0, 16.0].contains(value)),
    ) >= 0.8
}

/// Whether it rises or falls by one and the same step from row to row, as a running number does.
pub(super) fn is_running(values: &[f64]) -> bool {
    let steps = values
        .iter()
        .take(SAMPLE)
        .tuple_windows()
        .map(|(a, b)| b - a)
        .collect_vec();
    let usual = median(
        &steps
            .iter()
            .copied()
            .filter(|step| !step.is_nan())
            .collect_vec(),
    );
    // Sizes in a textbook's table go up in tens, but not in steps so small beside themselves.
    let is_small = usual.abs() == 1.0
        || 100.0 * usual.abs() <= values.first().map_or(0.0, |first| first.abs());
    usual != 0.0 && is_small && share(steps.iter().map(|step| *step == usual)) >= 0.8
}

/// Whether it is the time between two dates, in calendar or working days, weeks or months.
pub(super) fn is_elapsed(values: &[f64], began: &[f64], ended: &[f64]) -> bool {
    /// Days in each unit, and how many of the unit the rounding and the weekends can be worth.
    const UNITS: [(f64, f64); 5] = [
        (1.0, 1.01),
        (7.0 / 5.0, 2.0),
        (7.0, 1.0),
        (30.44, 1.0),
        (1.0 / 24.0, 24.0),
    ];
    /// Public holidays take about this share of working days.
    const HOLIDAYS: f64 = 0.04;
    let days = began
        .iter()
        .zip(ended)
        .map(|(began, ended)| ended - began)
        .collect_vec();
    let pairs = pairs(values, &days);
    let fits = |&(length, slack): &(f64, f64)| {
        let is_close =
            |(value, days): &(f64, f64)| (value - days / length).abs() <= slack + HOLIDAYS * value;
        share(pairs.iter().map(is_close)) >= 0.85
    };
    // Small numbers are all within the slack of each other, so they must rise together too.
    pairs.len() >= LEAST_VALUES && UNITS.iter().any(fits) && follows(values, &days) > 0.85
}
