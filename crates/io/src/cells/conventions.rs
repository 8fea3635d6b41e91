//! The ways in which people differ in writing numbers and dates.

use serde::{Deserialize, Serialize};

/// The mark between whole numbers and fractions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Decimal {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

/// Which comes first in a date such as 03/04/2025.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum DateOrder {
    /// 03/04/2025 is the third of April
    DayFirst,
    /// 03/04/2025 is the fourth of March
    MonthFirst,
}

/// A cell's value under each of two conventions: decimal point and decimal comma, or day first and
/// month first. At least one is there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Readings(pub Option<f64>, pub Option<f64>);

impl Readings {
    pub(super) fn both(value: f64) -> Self {
        Self(Some(value), Some(value))
    }

    pub(super) fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self(self.0.map(&change), self.1.map(&change))
    }

    pub(super) fn plus(self, other: Self) -> Self {
        let add = |a: Option<f64>, b: Option<f64>| Some(a? + b?);
        Self(add(self.0, other.0), add(self.1, other.1))
    }

    pub(super) fn some(self) -> Option<Self> {
        self.0.or(self.1).map(|_| self)
    }
}
