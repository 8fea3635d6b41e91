//! A day of the calendar.

use std::fmt;

use jiff::civil::Date;
use serde::{Serialize, Serializer};

const EPOCH: Date = Date::constant(1970, 1, 1);

/// The epoch was a Thursday.
const EPOCH_WEEKDAY: i32 = 3;

/// A day, counted from 1970. It is written as `2025-03-14`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(value_type = String, format = Date))]
pub struct Day(pub i32);

impl Day {
    /// The day of a moment, which is given in days since 1970.
    pub fn of(moment: f64) -> Self {
        Self(moment.floor() as i32)
    }

    /// The day in the calendar, unless it is beyond the year 9999.
    pub fn civil(self) -> Option<Date> {
        EPOCH
            .checked_add(jiff::Span::new().try_days(self.0).ok()?)
            .ok()
    }

    /// How many days it is after another.
    pub fn since(self, earlier: Self) -> i32 {
        self.0.saturating_sub(earlier.0)
    }

    /// From 0 for Monday.
    pub(crate) fn weekday(self) -> usize {
        (self.0 + EPOCH_WEEKDAY).rem_euclid(7) as usize
    }
}

impl From<Date> for Day {
    fn from(date: Date) -> Self {
        Self((date - EPOCH).get_days())
    }
}

impl fmt::Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.civil().unwrap_or(Date::MAX).fmt(formatter)
    }
}

impl Serialize for Day {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
