//! The scale on which a column's differences are comparable: ratios for amounts, and differences
//! for the rest.

use serde::{Deserialize, Serialize};

use super::Frame;
use super::coarse::Grain;
use crate::stats::summary::{quantile, sorted, span};

/// A fifth of `least` is a tenth of the smallest value seen, where the floor under efforts also
/// lies.
const NEXT_TO_NOTHING: f64 = 0.2;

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
        if frame.features()[feature].levels().is_some() {
            Self::Plain
        } else {
            Self::of_values(frame.known(feature))
        }
    }

    /// The scale for some numbers.
    fn of_values(values: Vec<f64>) -> Self {
        match span(&values) {
            (low, _) if low > 0.0 => Self::Log {
                shift: 0.0,
                least: low / 2.0,
            },
            (0.0, high) if high > 0.0 => {
                // A zero then counts as somewhat smaller than the small values, whatever the unit.
                let shift = quantile(
                    &sorted(values.into_iter().filter(|value| *value > 0.0).collect()),
                    0.1,
                );
                Self::Log {
                    shift,
                    least: shift / 2.0,
                }
            }
            _ => Self::Plain,
        }
    }

    /// Nearly the same scale, whose constants are not a past project's own figures.
    pub(crate) fn rounded(self) -> Self {
        match self {
            Self::Plain => self,
            Self::Log { shift, least } => Self::Log {
                shift: Grain::ROUGH.blur(shift),
                least: Grain::ROUGH.blur(least),
            },
        }
    }

    /// [`Self::apply`], but never less for a greater value: all that are next to nothing count the
    /// same.
    pub(crate) fn apply_rising(self, value: f64) -> f64 {
        match self {
            Self::Log { shift, least } if value + shift < least * NEXT_TO_NOTHING => {
                (least * NEXT_TO_NOTHING).ln()
            }
            _ => self.apply(value),
        }
    }

    /// A value on this scale. A missing value stays missing.
    pub fn apply(self, value: f64) -> f64 {
        match self {
            Self::Plain => value,
            Self::Log { shift, least } => if value + shift <= 0.0 {
                least
            } else {
                value + shift
            }
            .ln(),
        }
    }
}
