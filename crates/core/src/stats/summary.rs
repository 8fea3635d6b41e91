//! Means, spreads, ranks and correlations. What is undefined comes out as NaN.

use effortcast_kernels::linalg::sum_of;
use serde::{Deserialize, Serialize};

/// `value` if it is finite, else `otherwise`.
pub fn or(value: f64, otherwise: f64) -> f64 {
    if value.is_finite() { value } else { otherwise }
}

/// `value` if it is finite.
pub fn defined(value: f64) -> Option<f64> {
    value.is_finite().then_some(value)
}

/// The arithmetic mean.
pub fn mean(values: &[f64]) -> f64 {
    mean_by(values, |value| value)
}

fn mean_by(values: &[f64], term: impl Fn(f64) -> f64) -> f64 {
    sum_of(values, values, |value, _| term(value)) / values.len() as f64
}

/// The arithmetic mean of an iterator.
pub fn mean_of(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values
        .into_iter()
        .fold((0.0, 0usize), |(sum, count), value| {
            (sum + value, count + 1)
        });
    sum / count as f64
}

/// The share of `true`.
pub fn share(flags: impl IntoIterator<Item = bool>) -> f64 {
    mean_of(flags.into_iter().map(f64::from))
}

/// The sum of squared distances from the mean. It is exactly zero where all values are equal.
pub fn squares(values: &[f64]) -> f64 {
    co_moment(values, values)
}

fn co_moment(a: &[f64], b: &[f64]) -> f64 {
    let (Some(first_a), Some(first_b)) = (a.first(), b.first()) else {
        return f64::NAN;
    };
    // Measured from the first value, so that a constant's mean has no rounding error.
    let mean_a = mean_by(a, |a| a - first_a);
    let mean_b = if std::ptr::eq(a, b) {
        mean_a
    } else {
        mean_by(b, |b| b - first_b)
    };
    sum_of(a, b, |a, b| (a - first_a - mean_a) * (b - first_b - mean_b))
}

/// The sample covariance.
pub fn covariance(a: &[f64], b: &[f64]) -> f64 {
    co_moment(a, b) / (a.len() as f64 - 1.0)
}

/// The sample standard deviation.
pub fn deviation(values: &[f64]) -> f64 {
    covariance(values, values).sqrt()
}

/// Pearson's correlation.
pub fn correlation(a: &[f64], b: &[f64]) -> f64 {
    (co_moment(a, b) / squares(a).sqrt() / squares(b).sqrt()).clamp(-1.0, 1.0)
}

/// The third moment over the second to the power 1.5.
pub fn skewness(values: &[f64]) -> f64 {
    let centre = mean(values);
    mean_by(values, |value| (value - centre).powi(3))
        / mean_by(values, |value| (value - centre).powi(2)).powf(1.5)
}

/// The least and the greatest value, ignoring NaN.
pub fn span(values: &[f64]) -> (f64, f64) {
    let widen = |(low, high): (f64, f64), value: &f64| {
        (
            if *value < low { *value } else { low },
            if *value > high { *value } else { high },
        )
    };
    // Four at a time, because each comparison waits for the one before.
    let (fours, rest) = values.as_chunks::<4>();
    let mut spans = [(f64::INFINITY, f64::NEG_INFINITY); 4];
    fours
        .iter()
        .for_each(|four| spans = std::array::from_fn(|at| widen(spans[at], &four[at])));
    let whole = spans
        .into_iter()
        .fold(spans[0], |a, b| (a.0.min(b.0), a.1.max(b.1)));
    let (low, high) = rest.iter().fold(whole, widen);
    if low <= high {
        (low, high)
    } else {
        (f64::NAN, f64::NAN)
    }
}

/// The values that are not missing.
pub fn known(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    if has_gaps(&values) {
        values.retain(|value| !value.is_nan());
    }
    values
}

/// Whether any value is missing.
pub(crate) fn has_gaps(values: &[f64]) -> bool {
    // A scan that cannot stop early uses vector instructions.
    values
        .iter()
        .fold(false, |gaps, value| gaps | value.is_nan())
}

/// A whole number in the order of [`f64::total_cmp`], which is quicker to sort by.
pub(crate) fn sort_key(value: f64) -> i64 {
    flip(value.to_bits() as i64)
}

fn flip(bits: i64) -> i64 {
    bits ^ ((bits >> 63) as u64 >> 1) as i64
}

fn from_key(key: i64) -> f64 {
    f64::from_bits(flip(key) as u64)
}

/// The values in ascending order.
pub fn sorted(values: Vec<f64>) -> Vec<f64> {
    let mut keys: Vec<i64> = values.into_iter().map(sort_key).collect();
    keys.sort_unstable();
    keys.into_iter().map(from_key).collect()
}

/// The indices that put the values in ascending order. Ties keep their order.
pub fn order(values: &[f64]) -> Vec<usize> {
    let mut keyed: Vec<(i64, usize)> = values.iter().copied().map(sort_key).zip(0..).collect();
    keyed.sort_by_key(|(key, _)| *key);
    keyed.into_iter().map(|(_, index)| index).collect()
}

/// The index of the least value, the first on a tie. NaN and infinity never win.
pub fn least(values: impl IntoIterator<Item = f64>) -> Option<usize> {
    let usable = values
        .into_iter()
        .enumerate()
        .filter(|(_, value)| *value < f64::INFINITY);
    usable
        .reduce(|best, next| if next.1 < best.1 { next } else { best })
        .map(|(index, _)| index)
}

/// The index of the greatest count, the first on a tie.
pub fn mode(counts: &[usize]) -> usize {
    least(counts.iter().map(|count| -(*count as f64))).unwrap_or(0)
}

/// A quantile of sorted values, by linear interpolation.
pub fn quantile(sorted: &[f64], p: f64) -> f64 {
    let Some(last) = sorted.len().checked_sub(1) else {
        return f64::NAN;
    };
    let place = p.clamp(0.0, 1.0) * last as f64;
    let below = place as usize;
    sorted[below] + (place - below as f64) * (sorted[last.min(below + 1)] - sorted[below])
}

/// The median.
pub fn median(values: &[f64]) -> f64 {
    let mut keys: Vec<i64> = values.iter().copied().map(sort_key).collect();
    if keys.is_empty() {
        return f64::NAN;
    }
    let (below, middle, _) = keys.select_nth_unstable(values.len() / 2);
    let lower = if values.len().is_multiple_of(2) {
        below.iter().max()
    } else {
        None
    };
    quantile(
        &[from_key(*lower.unwrap_or(middle)), from_key(*middle)],
        0.5,
    )
}

/// Ranks from 1, with ties sharing their mean rank.
pub fn ranks(values: &[f64]) -> Vec<f64> {
    let mut ranks = vec![0.0; values.len()];
    let mut before = 0;
    for tied in order(values).chunk_by(|&a, &b| values[a] == values[b]) {
        tied.iter()
            .for_each(|&index| ranks[index] = before as f64 + (tied.len() + 1) as f64 / 2.0);
        before += tied.len();
    }
    ranks
}

/// `Σ (t³ − t)` over groups of `t` equal values, which rank tests correct their variance by.
pub(crate) fn tie_term(values: &[f64]) -> f64 {
    sorted(values.to_vec())
        .chunk_by(|a, b| a == b)
        .map(|tied| (tied.len() as f64).powi(3) - tied.len() as f64)
        .sum()
}

/// A column of numbers at a glance.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct Summary {
    pub count: usize,
    #[cfg_attr(feature = "openapi", schema(value_type = Option<f64>))]
    pub min: f64,
    #[cfg_attr(feature = "openapi", schema(value_type = Option<f64>))]
    pub median: f64,
    #[cfg_attr(feature = "openapi", schema(value_type = Option<f64>))]
    pub max: f64,
    #[cfg_attr(feature = "openapi", schema(value_type = Option<f64>))]
    pub mean: f64,
    #[cfg_attr(feature = "openapi", schema(value_type = Option<f64>))]
    pub deviation: f64,
}

impl Summary {
    /// Summarises known values.
    pub fn of(values: &[f64]) -> Self {
        let (min, max) = span(values);
        Self {
            count: values.len(),
            min,
            median: median(values),
            max,
            mean: mean(values),
            deviation: deviation(values),
        }
    }
}
