//! The scale on which a column's differences are comparable: ratios for amounts, and differences for the rest.

use serde::{Deserialize, Serialize};

use super::Frame;
use crate::stats::summary::{quantile, sorted, span};

/// How a feature's values are transformed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scale {
    /// As they are: a category, or a number that can be negative.
    Plain,
    /// `ln(x + shift)`. A value with no logarithm counts as `least`.
    Log {
        /// Zero, unless the column holds zeros.
        shift: f64,
        /// Half the smallest `x + shift` seen.
        least: f64,
    },
}

impl Scale {
    /// The scale for one feature of a training frame.
    pub fn of(frame: &Frame, feature: usize) -> Self {
        if frame.features()[feature].levels.is_some() { Self::Plain } else { Self::of_values(frame.known(feature)) }
    }

    /// The scale for some numbers.
    pub fn of_values(values: Vec<f64>) -> Self {
        match span(&values) {
            (low, _) if low > 0.0 => Self::Log { shift: 0.0, least: low / 2.0 },
            (0.0, high) if high > 0.0 => {
                // A zero then counts as somewhat smaller than the small values, whatever the unit.
                let shift = quantile(&sorted(values.into_iter().filter(|value| *value > 0.0).collect()), 0.1);
                Self::Log { shift, least: shift / 2.0 }
            }
            _ => Self::Plain,
        }
    }

    /// A value on this scale. A missing value stays missing.
    pub fn apply(self, value: f64) -> f64 {
        match self {
            Self::Plain => value,
            Self::Log { shift, least } => if value + shift <= 0.0 { least } else { value + shift }.ln(),
        }
    }
}
