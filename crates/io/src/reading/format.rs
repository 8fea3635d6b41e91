//! How a column's cells become values.

use super::cocomo;
use crate::cells::{Categories, Parsed};
use crate::words::Ladder;
use effortcast_core::data::Feature;
use serde::{Deserialize, Serialize};

/// How a column's cells become values.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Format {
    Number {
        /// For a time: the seconds in the unit of the file's plain numbers, and in the unit of the
        /// values.
        written: f64,
        wanted: f64,
        /// Values that stand for an empty cell.
        missing: Vec<f64>,
    },
    /// A COCOMO rating, or its value.
    Rating(cocomo::Values),
    Date,
    /// An ordered category.
    Steps(Ladder),
    /// The high end of an estimate, over the low end in this column.
    Over(String),
    Category,
    /// A category whose levels are known only by their salted hashes.
    Hashed {
        salt: String,
        hashes: Vec<String>,
    },
}

/// Seconds in an hour.
const HOUR: f64 = 3600.0;

impl Format {
    /// Whether its plain numbers are seconds or less.
    pub(super) fn is_for_machines(&self) -> bool {
        matches!(self, Self::Number { written, wanted, .. } if *written <= 1.0 && *wanted > 1.0)
    }

    /// The same, with plain numbers in a unit of so many seconds.
    pub(super) fn written_in(&self, seconds: f64) -> Self {
        match self {
            Self::Number {
                wanted, missing, ..
            } => Self::Number {
                written: seconds,
                wanted: *wanted,
                missing: missing.clone(),
            },
            other => other.clone(),
        }
    }

    /// How a person's value is read: in its column's unit, but in hours for a tracker's seconds.
    pub(super) fn typed(&self) -> Self {
        if self.is_for_machines() {
            self.written_in(HOUR)
        } else {
            self.clone()
        }
    }

    /// What a plain number is multiplied by.
    pub(super) fn factor(&self) -> f64 {
        match self {
            Self::Number {
                written, wanted, ..
            } => written / wanted,
            _ => 1.0,
        }
    }

    /// Whether [`Self::convert`] does anything to a column.
    pub(super) fn changes(&self, parsed: &Parsed) -> bool {
        matches!(self, Self::Number { written, wanted, missing } if written != wanted || !missing.is_empty() || !parsed.durations.is_empty())
    }

    pub(super) fn convert(&self, mut values: Vec<f64>, parsed: &Parsed) -> Vec<f64> {
        if let Self::Number {
            written,
            wanted,
            missing,
        } = self
            && self.changes(parsed)
        {
            let mut durations = parsed.durations.iter().copied().peekable();
            for (row, value) in values.iter_mut().enumerate() {
                let unit = if durations.next_if_eq(&row).is_some() {
                    HOUR
                } else {
                    *written
                };
                *value = if unit == *wanted {
                    *value
                } else {
                    *value * unit / wanted
                };
                *value = if missing.contains(value) {
                    f64::NAN
                } else {
                    *value
                };
            }
        }
        values
    }
}

/// Each row's amount on a ladder. A level that is not on it is missing.
pub(super) fn steps(ladder: &Ladder, column: &Categories) -> Vec<f64> {
    let amounts = Vec::from_iter(
        column
            .levels
            .iter()
            .map(|level| ladder.step(level).map(Feature::amount_of_step)),
    );
    (0..column.values.len())
        .map(|row| {
            column
                .of(row)
                .and_then(|level| amounts[level])
                .unwrap_or(f64::NAN)
        })
        .collect()
}

/// Each row's high end over its low end, where they make sense.
pub(super) fn widths(lows: &[f64], highs: &[f64]) -> Vec<f64> {
    lows.iter()
        .zip(highs)
        .map(|(low, high)| {
            if *low > 0.0 && high >= low {
                high / low
            } else {
                f64::NAN
            }
        })
        .collect()
}
