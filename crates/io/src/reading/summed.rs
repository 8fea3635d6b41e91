//! The columns that combining tables has made, for the steps that give columns their roles.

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
