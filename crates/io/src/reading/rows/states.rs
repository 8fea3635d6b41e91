//! Each row's state, from its statuses, its finish date and its progress.

use std::sync::OnceLock;

use effortcast_core::data::State;
use effortcast_core::notice::{count, first_few};
use effortcast_core::stats::summary::share;
use effortcast_core::{Change, Detailed, Notice, Result};
use itertools::Itertools;

use super::facts::{Facts, Status};
use super::gauge::Gauge;
use super::progress::Progress;
use crate::cells::{self, Kind};
use crate::reading::log::{Found, Log, Topic, Why};
use crate::reading::roles::{Purpose, Roles};
use crate::reading::sheet::Sheet;
use crate::reading::summed::Summed;
use crate::words::Word;

const STATUS: Topic = Topic {
    about: "status",
    option: "status",
};

pub(super) struct Input<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) roles: &'a Roles,
    pub(super) summed: &'a Summed,
    pub(super) efforts: &'a [f64],
    /// The rows that are no items.
    pub(super) absent: &'a [Option<Why>],
    pub(super) purpose: Purpose,
}

pub(super) struct States {
    /// `None` where nothing says.
    pub(super) of_row: Vec<Option<State>>,
    /// The columns that say.
    pub(super) columns: Vec<usize>,
    /// The rows that ended after the day that the user gives as today.
    pub(super) later: Vec<usize>,
}

pub(super) fn find(input: &Input, log: &mut Log) -> Result<States> {
    let Input {
        sheet,
        roles,
        efforts,
        ..
    } = *input;
    let facts = Facts {
        sheet,
        roles,
        efforts,
        dated: input.dated()?,
        yardstick: OnceLock::new(),
    };
    let statuses = facts.statuses()?;
    let mut states = States {
        of_row: by_statuses(sheet, &statuses),
        columns: Vec::new(),
        later: input.later()?,
    };
    let has_statuses = !statuses.is_empty();
    for status in statuses {
        let done = first_few(
            status
                .done(sheet)
                .iter()
                .map(|level| format!("\"{level}\"")),
        );
        let meaning = if done.is_empty() {
            String::new()
        } else {
            format!("; finished work is {done}")
        };
        let found = Found {
            evidence: status.found.evidence + &meaning,
            ..status.found
        };
        states
            .columns
            .extend(sheet.record(log, STATUS, Some(found)));
        log.notices.extend(status.notice);
    }
    if facts.dated.is_some() {
        input.by_dates(&facts, &mut states.of_row, log);
    }
    if !has_statuses && !facts.dates_tell() && !sheet.is_none(&sheet.options.status) {
        match Gauge::find(&facts) {
            Some(gauge) => {
                gauge.read(sheet, efforts, &mut states.of_row);
                states
                    .columns
                    .extend(sheet.record(log, STATUS, Some(gauge.found)));
            }
            None if facts.dated.is_none()
                && input.purpose == Purpose::History
                && !sheet.options.keep_unfinished =>
            {
                facts.check_unknown_status()?
            }
            None => {}
        }
    }
    states
        .later
        .iter()
        .for_each(|&row| states.of_row[row] = Some(State::NotBegun));
    Ok(states)
}

/// The furthest from finished that any status says. A tracker's category of status outranks the
/// others, but does not know what was dropped.
fn by_statuses(sheet: &Sheet, statuses: &[Status]) -> Vec<Option<State>> {
    let categories = sheet.all_known(|layout| layout.status_category);
    let category = statuses
        .iter()
        .find(|status| categories.contains(&status.found.column));
    let state = |row: usize| {
        let worst = statuses
            .iter()
            .filter_map(|status| status.of(sheet, row))
            .max();
        let by_category = category.and_then(|category| category.of(sheet, row));
        if worst == Some(State::Dropped) {
            worst
        } else {
            by_category.or(worst)
        }
    };
    (0..sheet.len()).map(state).collect()
}

impl Input<'_> {
    /// The column whose dates show that work has ended. The last time entry does not.
    fn finish(&self) -> Option<usize> {
        let sheet = self.sheet;
        self.roles.ended.filter(|&at| {
            self.summed.last_entry.as_deref() != Some(sheet.header(at))
                && !sheet.parsed(at).numbered
        })
    }

    fn dated(&self) -> Result<Option<Vec<bool>>> {
        let sheet = self.sheet;
        let Some(at) = self.finish() else {
            // An export of open issues has the column, and nothing in it.
            let is_unused =
                |at: usize| sheet.kind(at) == Kind::Empty && sheet.names[at].is_finish();
            let may_be_open = sheet.is_tracker() || self.purpose == Purpose::NewWork;
            let has_status = sheet.names.iter().any(|name| name.has(Word::Status));
            return Ok(
                (may_be_open && !has_status && sheet.columns().any(is_unused))
                    .then(|| vec![false; sheet.len()]),
            );
        };
        let days = sheet.figures(at);
        // A day's leeway, for time zones. Dates that are mostly to come are not of this calendar.
        let tomorrow = cells::today() + 2.0;
        let is_real = self.purpose == Purpose::NewWork
            || share(days.iter().map(|day| *day >= tomorrow)) <= 0.5;
        let is_to_come =
            |row: usize| is_real && sheet.options.today.is_none() && days[row] >= tomorrow;
        // In a list of new work, a date with no effort is a plan.
        let is_plan = |row: usize| {
            self.purpose == Purpose::NewWork && !sheet.is_tracker() && self.efforts[row].is_nan()
        };
        Ok(Some(
            (0..sheet.len())
                .map(|row| sheet.is_filled(at, row) && !is_to_come(row) && !is_plan(row))
                .collect(),
        ))
    }

    fn later(&self) -> Result<Vec<usize>> {
        let Some((today, at)) = self
            .sheet
            .options
            .given_today()?
            .zip(self.finish().or(self.roles.began))
        else {
            return Ok(Vec::new());
        };
        Ok(self
            .sheet
            .figures(at)
            .iter()
            .positions(|day| day.floor() > today)
            .collect())
    }

    /// Decides the rows of which no status says anything.
    fn by_dates(&self, facts: &Facts, states: &mut [Option<State>], log: &mut Log) {
        let dated = facts.dated.as_deref().unwrap_or_default();
        let open = (0..states.len())
            .filter(|&row| states[row].is_none() && self.absent[row].is_none())
            .collect_vec();
        let (ended, undated): (Vec<usize>, Vec<usize>) =
            open.into_iter().partition(|&row| dated[row]);
        let worked_on = undated
            .iter()
            .copied()
            .filter(|&row| self.efforts[row] > 0.0)
            .collect_vec();
        ended
            .iter()
            .for_each(|&row| states[row] = Some(State::Finished));
        worked_on
            .iter()
            .for_each(|&row| states[row] = Some(State::InProgress));
        // Where time is logged item by item, items are closed one by one too, and may stay open for
        // long.
        if self.sheet.is_tracker() || self.summed.last_entry.is_some() {
            undated
                .iter()
                .for_each(|&row| states[row] = states[row].or(Some(State::NotBegun)));
            return;
        }
        let forgotten = self.forgotten(facts, &worked_on, &ended);
        forgotten
            .iter()
            .for_each(|&row| states[row] = Some(State::Finished));
        if let Some(at) = self.finish().filter(|_| !forgotten.is_empty()) {
            let names = first_few(
                forgotten
                    .iter()
                    .map(|&row| self.roles.row_name(self.sheet, row)),
            );
            let text = format!(
                "Took {} with no {} as finished ({names}), since they are old or have taken as much as finished work. If they are running, give them a status.",
                count(forgotten.len(), "row"),
                self.sheet.quoted(at)
            );
            let lines = forgotten.iter().map(|&row| self.sheet.table.lines[row]);
            log.notices.push(
                Notice::warning("taken_as_finished", text)
                    .in_rows(lines)
                    .remedied_by([Change::choose("status")]),
            );
        }
    }

    /// The undated rows that only lack their date: they began long ago, and do not look short of
    /// their effort.
    fn forgotten(&self, facts: &Facts, undated: &[usize], finished: &[usize]) -> Vec<usize> {
        let Some(ends) = self
            .finish()
            .filter(|_| !undated.is_empty())
            .map(|at| self.sheet.figures(at))
        else {
            return Vec::new();
        };
        let undated = undated
            .iter()
            .copied()
            .filter(|&row| ends[row].is_nan())
            .collect_vec();
        if self.roles.began.is_none() {
            return if facts.yardstick().judge(&undated, finished) == Progress::Full {
                undated
            } else {
                Vec::new()
            };
        }
        let old = facts.old(&undated);
        if facts.yardstick().judge(&old, finished) == Progress::Short {
            Vec::new()
        } else {
            old
        }
    }
}
