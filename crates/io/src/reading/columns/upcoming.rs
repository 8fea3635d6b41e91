//! What work that has not begun shows: what it has is known beforehand, and what it all lacks is
//! not.

use effortcast_core::data::State;
use itertools::Itertools;

use crate::cells::Kind;
use crate::reading::sheet::Sheet;
use crate::reading::survey::Survey;

/// One item can lack anything by chance.
const LEAST_LACKING: usize = 2;

/// One column, over the work that has not begun.
#[derive(Clone, Copy, Debug, Default)]
struct Seen {
    items: usize,
    /// How many have a value other than zero.
    filled: usize,
    /// Whether a list of new work has no such column.
    is_absent: bool,
}

/// For each of a history's columns.
pub(in crate::reading) struct Upcoming(Vec<Seen>);

/// Whether a cell has a value other than zero.
pub(super) fn has_value(sheet: &Sheet, at: usize, row: usize) -> bool {
    match sheet.kind(at) {
        Kind::Number => sheet.figures(at)[row].abs() > 0.0,
        _ => sheet.is_filled(at, row),
    }
}

/// Each of a table's own columns.
fn seen_in(survey: &Survey) -> Vec<Seen> {
    let Survey { sheet, rows, .. } = survey;
    // Rows with an effort are finished work on trial, and have hindsight too.
    let has_no_effort = |row: usize| rows.efforts[row].is_nan() || rows.efforts[row] == 0.0;
    let not_begun = rows
        .to_do
        .iter()
        .filter(|to_do| to_do.state == State::NotBegun)
        .map(|to_do| to_do.row);
    let not_begun = not_begun.filter(|&row| has_no_effort(row)).collect_vec();
    let seen = |at: usize| Seen {
        items: not_begun.len(),
        filled: not_begun
            .iter()
            .filter(|&&row| has_value(sheet, at, row))
            .count(),
        is_absent: false,
    };
    sheet.columns().map(seen).collect()
}

impl Upcoming {
    pub(in crate::reading) fn in_history(survey: &Survey) -> Self {
        Self(seen_in(survey))
    }

    /// The same, with what a list of new work shows in place of it wherever that has the column.
    pub(in crate::reading) fn with(mut self, history: &Sheet, new: &Survey) -> Self {
        for (at, seen) in self.0.iter_mut().enumerate() {
            seen.is_absent = new.sheet.table.find(history.header(at)).is_none();
        }
        for (column, seen) in new
            .sheet
            .table
            .columns
            .iter()
            .zip(seen_in(new))
            .filter(|(_, seen)| seen.items > 0)
        {
            if let Some(at) = history.table.find(&column.name) {
                self.0[at] = seen;
            }
        }
        self
    }

    /// Whether most of that work has a column.
    pub(in crate::reading) fn has(&self, at: usize) -> bool {
        self.0[at].filled > 0 && 2 * self.0[at].filled >= self.0[at].items
    }

    /// Whether any of it has a column.
    pub(in crate::reading) fn has_any(&self, at: usize) -> bool {
        self.0[at].filled > 0 && !self.0[at].is_absent
    }

    /// Whether the work to be estimated can have a column's text.
    pub(in crate::reading) fn may_have(&self, at: usize) -> bool {
        !self.lacks(at) && !self.0[at].is_absent
    }

    /// Whether all of it lacks a column.
    pub(in crate::reading) fn lacks(&self, at: usize) -> bool {
        self.0[at].items >= LEAST_LACKING && self.0[at].filled == 0
    }

    /// How likely it is that all of it would lack a column that this many of so many finished items
    /// have, if the column were known beforehand.
    pub(super) fn chance_of_lacking(&self, at: usize, filled: usize, finished: usize) -> f64 {
        let lacking_share = (finished - filled + 1) as f64 / (finished + 2) as f64;
        if self.lacks(at) {
            lacking_share.powf(self.0[at].items as f64)
        } else {
            1.0
        }
    }
}
