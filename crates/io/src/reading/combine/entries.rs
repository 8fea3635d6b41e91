//! Adding up time entries.

use std::hash::BuildHasher;

use effortcast_core::data::Logged;
use effortcast_core::notice::{count, first_few};
use effortcast_core::stats::summary::share;
use effortcast_core::{Change, Detailed, Error, Notice, Result};
use foldhash::HashMap;
use itertools::Itertools;

use crate::Column;
use crate::cells::{Kind, Unit, show_date};
use crate::reading::log::Log;
use crate::reading::sheet::Sheet;
use crate::reading::{shape, units};
use crate::words::Word;

/// Nearly every entry is at most a day long. The rest are timers that were left running.
const WITHIN_A_DAY: f64 = 0.95;

/// The columns of a timesheet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entries {
    pub(super) time: usize,
    pub(super) day: Option<usize>,
}

/// Some entries, added up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tally {
    pub(super) entries: usize,
    pub(super) time: f64,
    pub(super) first_day: f64,
    pub(super) last_day: f64,
}

const NOTHING: Tally = Tally {
    entries: 0,
    time: 0.0,
    first_day: f64::NAN,
    last_day: f64::NAN,
};

impl Tally {
    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            entries: self.entries + other.entries,
            time: self.time + other.time,
            first_day: self.first_day.min(other.first_day),
            last_day: self.last_day.max(other.last_day),
        }
    }
}

impl Default for Tally {
    fn default() -> Self {
        NOTHING
    }
}

/// A timesheet, added up by one column.
pub(super) struct Tallies {
    /// For each of that column's levels.
    pub(super) by_level: Vec<Tally>,
    /// The same levels' dated entries.
    pub(super) logs: Vec<Vec<Logged>>,
    /// The entries in which that column is empty.
    pub(super) unnamed: Tally,
    pub(super) unit: Option<Unit>,
}

/// Whether a column's values are each at most a day of time.
pub(super) fn are_short(sheet: &Sheet, at: usize) -> bool {
    let unit = units::written(sheet, at)
        .filter(|_| sheet.parsed(at).durations.is_empty())
        .unwrap_or(Unit::Hours);
    let day = 24.0 * 3600.0 / unit.seconds(sheet.calendar);
    share(
        shape::positive(sheet.figures(at))
            .iter()
            .map(|time| *time <= day),
    ) >= WITHIN_A_DAY
}

impl Entries {
    pub(super) fn of(sheet: &Sheet) -> Result<Self> {
        let is_day =
            |&at: &usize| !sheet.names[at].has(Word::Updated) && sheet.filled_share(at) > 0.5;
        Ok(Self {
            time: time_column(sheet)?,
            day: sheet.of_kind(Kind::Date).find(is_day),
        })
    }

    pub(super) fn tally(self, sheet: &Sheet, by: usize, log: &mut Log) -> Result<Tallies> {
        if let Some(&row) = sheet.parsed(self.time).faulty.first() {
            return Err(sheet.table.fault(
                row,
                self.time,
                "is not a time",
                "correct the cell, or leave it empty",
            ));
        }
        let unit = units::shown(sheet, self.time)
            .or_else(|| are_short(sheet, self.time).then_some(Unit::Hours));
        let times = units::times(sheet, self.time, unit)?;
        let days = self.day.map(|at| sheet.values(at)).transpose()?;
        let today = sheet.options.given_today()?.unwrap_or(f64::INFINITY);
        let repeated = overlap(sheet, log);
        let levels = sheet.categories(by);
        let count_of_levels = levels.levels.len();
        let mut tallies = Tallies {
            by_level: vec![NOTHING; count_of_levels],
            logs: vec![Vec::new(); count_of_levels],
            unnamed: NOTHING,
            unit,
        };
        for (row, &time) in times.iter().enumerate().filter(|(_, time)| !time.is_nan()) {
            let day = days.map_or(f64::NAN, |days| days[row].floor());
            let level = levels.of(row);
            let is_total = level.is_none() && days.is_some() && day.is_nan();
            if !(day > today || is_total || repeated.binary_search(&row).is_ok()) {
                let tally =
                    level.map_or(&mut tallies.unnamed, |level| &mut tallies.by_level[level]);
                *tally = tally.plus(Tally {
                    entries: 1,
                    time,
                    first_day: day,
                    last_day: day,
                });
                if let Some(level) = level.filter(|_| time > 0.0 && !day.is_nan()) {
                    tallies.logs[level].push(Logged {
                        day: day as i32,
                        effort: time as f32,
                    });
                }
            }
        }
        let untimed = times
            .iter()
            .positions(|time| time.is_nan())
            .map(|row| sheet.table.lines[row])
            .collect_vec();
        if !untimed.is_empty() {
            let text = format!(
                "{} has no time in {}: {}.",
                sheet.table.title(),
                count(untimed.len(), "row"),
                first_few(&untimed)
            );
            log.notices.push(
                Notice::warning("no_time", text)
                    .about([sheet.header(self.time)])
                    .in_rows(untimed),
            );
        }
        Ok(tallies)
    }
}

/// Items' total times as a column. An item with no entry has none.
pub(super) fn time_of(header: &str, tallies: impl Iterator<Item = Tally>) -> Column {
    // Sixtieths of an hour do not add up exactly.
    let tidy = |time: f64| (time * 1e9).round() / 1e9;
    Column::of_numbers(
        header,
        tallies
            .map(|tally| {
                if tally.entries == 0 {
                    f64::NAN
                } else {
                    tidy(tally.time)
                }
            })
            .collect(),
    )
}

pub(super) fn days_of(header: &str, days: impl Iterator<Item = f64>) -> Column {
    let mut column = Column::new(header);
    let mut texts = HashMap::default();
    for day in days {
        column.push(if day.is_nan() {
            ""
        } else {
            texts.entry(day as i64).or_insert_with(|| show_date(day))
        });
    }
    column
}

/// The column of each entry's length.
fn time_column(sheet: &Sheet) -> Result<usize> {
    let told = sheet
        .options
        .target
        .as_ref()
        .and_then(|header| sheet.table.find(header));
    if let Some(at) = told.or(sheet
        .known(|layout| layout.effort)
        .map(|found| found.column))
    {
        return Ok(at);
    }
    let is_other = |at: usize| {
        let name = &sheet.names[at];
        name.has_any(&[
            Word::Start,
            Word::Finish,
            Word::Billing,
            Word::Money,
            Word::Estimate,
            Word::Changing,
        ]) || name.is_id()
            || sheet.holds_money(at)
    };
    let numbers = sheet
        .of_kind(Kind::Number)
        .filter(|&at| !is_other(at))
        .collect_vec();
    let is_named = |&at: &usize| {
        let name = &sheet.names[at];
        name.as_effort().is_some() || name.is_mainly(&[Word::Afterwards, Word::Actual])
    };
    let mut candidates = numbers.iter().copied().filter(is_named).collect_vec();
    if candidates.is_empty() {
        candidates = numbers
            .iter()
            .copied()
            .filter(|&at| are_short(sheet, at))
            .collect();
    }
    let is_twin =
        |&at: &usize| shape::follows(sheet.figures(at), sheet.figures(candidates[0])) > 0.99;
    if !candidates.is_empty() && candidates[1..].iter().all(is_twin) {
        return Ok(candidates[0]);
    }
    between_clock_times(sheet, &candidates).ok_or_else(|| {
        let headers = if candidates.is_empty() {
            &numbers
        } else {
            &candidates
        }
        .iter()
        .map(|&at| sheet.header(at))
        .collect_vec();
        let problem = format!(
            "no column of {} is clearly the length of each time entry",
            sheet.table.title()
        );
        let answers = headers
            .iter()
            .take(12)
            .map(|header| Change::set("target", *header))
            .collect_vec();
        Error::question(problem, "say which it is")
            .about(headers)
            .remedied_by(answers)
    })
}

/// Of a start, an end and a length, the length: the least of the two that add up to the third.
fn between_clock_times(sheet: &Sheet, columns: &[usize]) -> Option<usize> {
    columns
        .iter()
        .take(6)
        .copied()
        .permutations(3)
        .find_map(|order| {
            let [start, end, length] = [0, 1, 2].map(|place| sheet.figures(order[place]));
            let adds_up = share(
                sheet
                    .first_rows()
                    .map(|row| (start[row] + length[row] - end[row]).abs() < 0.02),
            ) >= 0.8;
            (adds_up && shape::typical_ratio(start, length) > 1.0).then_some(order[2])
        })
}

/// The entries of later files that an earlier file has too. Equal entries of one file are separate.
fn overlap(sheet: &Sheet, log: &mut Log) -> Vec<usize> {
    if !sheet.table.is_stacked() {
        return Vec::new();
    }
    let hasher = foldhash::quality::FixedState::default();
    let fingerprint = |row: usize| {
        sheet.columns().fold(0, |hash: u64, at| {
            hasher.hash_one((hash, sheet.cell(at, row)))
        })
    };
    let mut earlier = HashMap::<u64, usize>::default();
    let mut repeated = Vec::new();
    for rows in sheet.table.parts() {
        let mut own = HashMap::<u64, usize>::default();
        for row in rows {
            let entry = fingerprint(row);
            let times = *own
                .entry(entry)
                .and_modify(|times| *times += 1)
                .or_insert(1);
            repeated.extend((earlier.get(&entry) >= Some(&times)).then_some(row));
        }
        for (entry, times) in own {
            let most = earlier.entry(entry).or_default();
            *most = times.max(*most);
        }
    }
    if !repeated.is_empty() {
        let text = format!(
            "The timesheets overlap in {}, which count once.",
            count(repeated.len(), "row")
        );
        log.notices.push(Notice::note("overlap", text));
    }
    repeated
}
