//! The columns that combining tables has made, for the steps that give columns their roles.

use effortcast_core::data::Logged;

use crate::cells::Unit;

/// Each is named by its header.
#[derive(Clone, Debug, Default)]
pub(super) struct Summed {
    pub(super) effort: Option<SummedEffort>,
    /// The column by which rows or time entries were added up.
    pub(super) key: Option<String>,
    /// The days of each item's first and last time entries. The last does not show that an item is
    /// finished.
    pub(super) first_entry: Option<String>,
    pub(super) last_entry: Option<String>,
    pub(super) time_log: Option<TimeLog>,
}

/// The dated entries of a timesheet that was joined to the items.
#[derive(Clone, Debug)]
pub(super) struct TimeLog {
    /// Each item's, in any order.
    pub(super) by_item: Vec<Vec<Logged>>,
    /// Rows of one id share an item.
    pub(super) item_of_row: Vec<Option<usize>>,
    /// The day of the question, or else of the last entry.
    pub(super) until: f64,
}

impl TimeLog {
    /// The entries of some rows.
    pub(super) fn of(&self, rows: impl Iterator<Item = usize>) -> impl Iterator<Item = Logged> {
        rows.filter_map(|row| self.item_of_row[row])
            .flat_map(|item| &self.by_item[item])
            .copied()
    }
}

#[derive(Clone, Debug)]
pub(super) struct SummedEffort {
    pub(super) header: String,
    pub(super) unit: Option<Unit>,
    /// What it is the sum of, for people.
    pub(super) evidence: String,
    /// The columns that it is the sum of.
    pub(super) parts: Vec<String>,
}
