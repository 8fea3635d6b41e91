//! 95% confidence intervals.

use serde::Serialize;

use super::summary::deviation;
use super::{ALPHA, normal};

/// A 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = ConfidenceInterval))]
#[allow(missing_docs)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// From `centre - margin` to `centre + margin`.
    pub fn around(centre: f64, margin: f64) -> Self {
        Self {
            low: centre - margin,
            high: centre + margin,
        }
    }

    /// The same on the log scale, for a positive figure whose spread grows with it.
    pub fn around_positive(centre: f64, margin: f64) -> Self {
        let factor = if centre > 0.0 {
            (margin / centre).exp()
        } else {
            1.0
        };
        Self {
            low: centre / factor,
            high: centre * factor,
        }
    }

    /// Whether a figure is inside it.
    pub fn holds(self, figure: f64) -> bool {
        (self.low..=self.high).contains(&figure)
    }

    /// That of the figure's negative.
    pub fn negated(self) -> Self {
        Self {
            low: -self.high,
            high: -self.low,
        }
    }
}

/// The standard error of a mean over splits, with Nadeau and Bengio's (2003) correction. `overlap`
/// is test rows over training rows, and zero for independent values.
pub(super) fn standard_error(values: &[f64], overlap: f64) -> f64 {
    deviation(values) * (1.0 / values.len() as f64 + overlap).sqrt()
}

/// Half the width of the interval for that mean. It needs two values.
pub fn margin(values: &[f64], overlap: f64) -> f64 {
    margin_with(values.len() as f64 - 1.0, values, overlap)
}

/// The same for skewed values, whose spread rests on a few large ones. Repeats meet the same few
/// again, so only test sets that do not overlap count as degrees of freedom.
pub fn wary_margin(values: &[f64], overlap: f64) -> f64 {
    margin_with(
        overlap.recip().clamp(1.0, values.len() as f64 - 1.0),
        values,
        overlap,
    )
}

fn margin_with(freedom: f64, values: &[f64], overlap: f64) -> f64 {
    standard_error(values, overlap) * normal::student_quantile(1.0 - ALPHA / 2.0, freedom)
}
