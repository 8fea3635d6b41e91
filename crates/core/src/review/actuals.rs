//! What work has taken, by a later export or timesheet.

use crate::Notice;
use crate::data::WorkItem;

/// One item, in any state.
#[derive(Clone, Debug)]
pub struct Actual {
    /// Which it is, and how far it has come.
    pub item: WorkItem,
    /// What it has taken, in the quote's unit.
    pub effort: Option<f64>,
}

/// A file of them.
#[derive(Clone, Debug)]
pub struct Actuals {
    /// What the file is called.
    pub name: String,
    /// Its items.
    pub items: Vec<Actual>,
    /// What was done in reading it.
    pub notices: Vec<Notice>,
}
