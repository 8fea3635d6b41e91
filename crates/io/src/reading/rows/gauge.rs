//! Columns of numbers that show how far work has come: a percentage done, or the time left.

use super::facts::Facts;
use super::progress::Progress;
use crate::cells::Kind;
use crate::reading::log::{Basis, Found};
use crate::reading::shape;
use crate::reading::sheet::Sheet;
use crate::words::Word;
use effortcast_core::data::State;
use effortcast_core::stats::summary::span;

/// A column of numbers that shows how far work has come.
pub(super) struct Gauge {
    pub(super) found: Found,
    /// Its value for finished work: 100% done, or nothing left.
    full: f64,
}

impl Gauge {
    pub(super) fn find(facts: &Facts) -> Option<Self> {
        facts
            .sheet
            .of_kind(Kind::Number)
            .filter(|at| Some(*at) != facts.roles.effort)
            .find_map(|at| Self::of(facts, at))
    }

    fn of(facts: &Facts, at: usize) -> Option<Self> {
        let sheet = facts.sheet;
        let name = &sheet.names[at];
        let is_percent = sheet.header(at).contains('%')
            || (sheet.table.columns[at].numbers().is_none()
                && sheet
                    .first_cells(at)
                    .take(20)
                    .all(|cell| cell.ends_with('%')));
        let is_told = sheet
            .options
            .status
            .as_ref()
            .is_some_and(|header| sheet.table.find(header) == Some(at));
        let is_named = is_told
            || name.has(Word::Changing)
            || (name.has_any(&[Word::Done, Word::Tracked]) && (is_percent || name.len() <= 2));
        if !is_named && !is_percent {
            return None;
        }
        let values = sheet.figures(at);
        let (least, most) = span(values);
        let is_time_left =
            name.has(Word::Changing) && (name.has(Word::Effort) || name.unit().is_some());
        let full = if is_time_left {
            0.0
        } else {
            Some(most).filter(|most| [1.0, 100.0].contains(most))?
        };
        let worked_on =
            (0..sheet.len()).filter(|&row| facts.efforts[row] > 0.0 && !values[row].is_nan());
        let (done, others): (Vec<usize>, Vec<usize>) =
            worked_on.partition(|&row| values[row] == full);
        if least < 0.0 || done.len() < others.len().max(shape::LEAST_VALUES) / 2 {
            return None;
        }
        let found = match is_named {
            true => Found::by_name(at),
            false if facts.yardstick().judge(&others, &done) == Progress::Short => Found::new(
                at,
                Basis::Shape,
                "rows below 100% have taken far less than finished work",
            ),
            false => return None,
        };
        Some(Self { found, full })
    }

    pub(super) fn read(&self, sheet: &Sheet, efforts: &[f64], states: &mut [Option<State>]) {
        for (row, value) in sheet
            .figures(self.found.column)
            .iter()
            .enumerate()
            .filter(|(_, value)| !value.is_nan())
        {
            states[row] = Some(match *value == self.full {
                true => State::Finished,
                false if efforts[row] > 0.0 => State::InProgress,
                false => State::NotBegun,
            });
        }
    }
}
