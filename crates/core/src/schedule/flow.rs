//! Work that was finished, and work that is to come.

use std::fmt;

use jiff::civil::Date;
use serde::{Serialize, Serializer};

use crate::Notice;
use crate::data::WorkItem;

const EPOCH: Date = Date::constant(1970, 1, 1);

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

    /// The day on which something ends that takes some days from the next morning.
    pub(super) fn after(self, days: f64) -> Self {
        Self(self.0.saturating_add(days.round().max(1.0) as i32))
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

/// One finished item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finished {
    /// When it was finished.
    pub day: Day,
    /// Its size or the team's estimate, in any one unit.
    pub size: Option<f64>,
}

/// What a team has finished.
#[derive(Clone, Debug)]
pub struct Flow {
    /// What the history is called.
    pub name: String,
    /// The items, in any order.
    pub finished: Vec<Finished>,
    /// The column that their sizes are from.
    pub sized_by: Option<String>,
    /// What was done in reading it.
    pub notices: Vec<Notice>,
}

/// Work to do, in the order in which it will be done.
#[derive(Clone, Debug, Default)]
pub struct Backlog {
    /// The items.
    pub items: Vec<WorkItem>,
    /// Each one's size, in the unit of the finished items'.
    pub sizes: Vec<Option<f64>>,
    /// What was done in reading it.
    pub notices: Vec<Notice>,
}

impl Backlog {
    /// Some items of the usual size.
    pub fn of_usual(count: usize) -> Self {
        let item = |row: usize| {
            WorkItem::named(
                format!("Item {}", row + 1),
                row,
                crate::data::State::NotBegun,
            )
        };
        Self {
            items: (0..count).map(item).collect(),
            sizes: vec![None; count],
            notices: Vec::new(),
        }
    }
}
