//! Effort that is spread over rows, added up.

use effortcast_core::data::State;
use effortcast_core::notice::{count, first_few, rounded};
use effortcast_core::stats::summary::span;
use effortcast_core::{Change, Detailed, Notice, Result};
use itertools::Itertools;

use super::entries::{Entries, Tally, days_of, time_of};
use super::grain::Grain;
use super::within::is_constant_within;
use crate::cells::{Kind, Unit};
use crate::reading::log::{Found, Log, Topic};
use crate::reading::roles::effort;
use crate::reading::rows::state_by_word;
use crate::reading::sheet::Sheet;
use crate::reading::summed::{Summed, SummedEffort};
use crate::reading::units;
use crate::words::{Name, Word};
use crate::{Column, Table};

const GRAIN: Topic = Topic {
    about: "rows added up by",
    option: "sum_by",
};

pub(super) const LAST_ENTRY: &str = "Last entry";

/// Work with an entry this few days before a timesheet ends may go on after it.
const RECENT_DAYS: f64 = 14.0;

/// A row for each item.
pub(super) fn rows(sheet: &Sheet, grain: &Grain, log: &mut Log) -> Result<(Table, Summed)> {
    let (Grain::Entries { key, .. } | Grain::Phases { key }) = grain;
    sheet.record(log, GRAIN, Some(key.clone()));
    let (mut table, mut summed) = match grain {
        Grain::Entries { entries, .. } => of_entries(sheet, key.column, *entries, log)?,
        Grain::Phases { .. } => of_phases(sheet, key)?,
    };
    let text = format!(
        "Added up the {} of {} by {}, into {}. You can add them up by another column, or not at all.",
        count(sheet.len(), "row"),
        sheet.table.title(),
        sheet.quoted(key.column),
        count(table.len(), "item")
    );
    log.notices.push(
        Notice::note("summed", text)
            .about([sheet.header(key.column)])
            .remedied_by([Change::choose("sum_by")]),
    );
    summed.key = Some(sheet.header(key.column).into());
    table.forget_parts();
    Ok((table, summed))
}

/// Each level's rows, in the order of their first.
fn groups(sheet: &Sheet, key: usize) -> Vec<(usize, Vec<usize>)> {
    sheet
        .categories(key)
        .rows()
        .into_iter()
        .enumerate()
        .sorted_by_key(|(_, rows)| rows[0])
        .collect()
}

/// A table with no columns, and a row for the first of each group.
fn frame(sheet: &Sheet, groups: &[(usize, Vec<usize>)]) -> Table {
    let mut table = sheet
        .table
        .select(&groups.iter().map(|(_, rows)| rows[0]).collect_vec());
    table.columns.clear();
    table
}

/// Each group's first filled cell. Merged cells are written only once.
fn shared(sheet: &Sheet, at: usize, groups: &[(usize, Vec<usize>)]) -> Column {
    let first_filled = |(_, rows): &(usize, Vec<usize>)| {
        rows.iter()
            .copied()
            .find(|&row| !sheet.cell(at, row).is_empty())
    };
    sheet.table.columns[at].gather(&groups.iter().map(first_filled).collect_vec())
}

fn of_entries(
    sheet: &Sheet,
    key: usize,
    entries: Entries,
    log: &mut Log,
) -> Result<(Table, Summed)> {
    let tallies = entries.tally(sheet, key, log)?;
    let groups = groups(sheet, key);
    let of_items = || groups.iter().map(|(level, _)| tallies.by_level[*level]);
    let mut table = frame(sheet, &groups);
    // Who logged the time, and what was billed, are known only afterwards.
    let describes_item = |&at: &usize| {
        let is_of_entry =
            sheet.names[at].has_any(&[Word::Who, Word::Billing, Word::Money, Word::Prose])
                || sheet.kind(at) == Kind::Date;
        at == key
            || (at != entries.time
                && !is_of_entry
                && sheet.kind(at) != Kind::Empty
                && is_constant_within(sheet, at, key))
    };
    for at in sheet.columns().filter(describes_item) {
        table.add(shared(sheet, at, &groups))?;
    }
    let header = table.add(time_of(sheet.header(entries.time), of_items()))?;
    let evidence = "it is the sum of each item's time entries".into();
    let mut summed = Summed {
        effort: Some(SummedEffort {
            header,
            unit: tallies.unit,
            evidence,
            parts: Vec::new(),
        }),
        ..Summed::default()
    };
    if let Some(day) = entries.day {
        summed.first_entry = Some(table.add(days_of(
            sheet.header(day),
            of_items().map(|tally| tally.first_day),
        ))?);
        summed.last_entry =
            Some(table.add(days_of(LAST_ENTRY, of_items().map(|tally| tally.last_day)))?);
    }
    log.notices.extend(running_notice(
        &sheet.categories(key).levels,
        &tallies.by_level,
    ));
    if tallies.unnamed.entries > 0 {
        let text = format!(
            "Left out {} with no {}.",
            describe(tallies.unnamed, tallies.unit),
            sheet.quoted(key)
        );
        log.notices
            .push(Notice::warning("unmatched", text).about([sheet.header(key)]));
    }
    Ok((table, summed))
}

/// "3 time entries (12.5 hours)".
pub(super) fn describe(tally: Tally, unit: Option<Unit>) -> String {
    let entries = count(tally.entries, "time entry").replace("entrys", "entries");
    let unit = unit.map_or("in all", Unit::name);
    format!(
        "{entries} ({} {})",
        rounded(tally.time, 4),
        if tally.time == 1.0 {
            unit.trim_end_matches('s')
        } else {
            unit
        }
    )
}

/// A timesheet does not say what is finished.
pub(super) fn running_notice(names: &[String], tallies: &[Tally]) -> Option<Notice> {
    let (_, end) = span(&tallies.iter().map(|tally| tally.last_day).collect_vec());
    let recent = names
        .iter()
        .zip(tallies)
        .filter(|(_, tally)| tally.last_day > end - RECENT_DAYS)
        .map(|(name, _)| name)
        .collect_vec();
    let text = format!(
        "Nothing says which work is finished, so all of it counts as finished. {} had time logged in the last two weeks; if any is running, give a list of the items with their status.",
        first_few(&recent)
    );
    (!recent.is_empty()).then(|| Notice::warning("maybe_running", text))
}

fn of_phases(sheet: &Sheet, key: &Found) -> Result<(Table, Summed)> {
    let effort = effort::find(sheet, &Summed::default(), None)?.column;
    if let Some(&row) = sheet.parsed(effort).faulty.first() {
        return Err(sheet.table.fault(
            row,
            effort,
            "is not a number",
            "correct the cell, or leave it empty",
        ));
    }
    let unit = units::shown(sheet, effort);
    let groups = groups(sheet, key.column);
    let added = |at: usize, values: &[f64]| {
        let tally = |&row: &usize| Tally {
            entries: 1,
            time: values[row],
            ..Tally::default()
        };
        let of_group = |rows: &Vec<usize>| {
            rows.iter()
                .filter(|&&row| !values[row].is_nan())
                .map(tally)
                .fold(Tally::default(), Tally::plus)
        };
        time_of(
            sheet.header(at),
            groups.iter().map(|(_, rows)| of_group(rows)),
        )
    };
    let mut table = frame(sheet, &groups);
    for at in sheet.columns() {
        let name = &sheet.names[at];
        let column = match sheet.kind(at) {
            _ if at == effort => added(at, &units::times(sheet, at, unit)?),
            Kind::Date => period(sheet, at, &groups)?,
            Kind::Text if name.has(Word::Status) => least_finished(sheet, at, &groups),
            _ if is_constant_within(sheet, at, key.column) => shared(sheet, at, &groups),
            Kind::Number if !name.is_id() => {
                added(at, &units::times(sheet, at, units::written(sheet, at))?)
            }
            _ => continue,
        };
        table.add(column)?;
    }
    let evidence = "it is the sum of each item's rows".into();
    let effort = SummedEffort {
        header: sheet.header(effort).into(),
        unit,
        evidence,
        parts: Vec::new(),
    };
    Ok((
        table,
        Summed {
            effort: Some(effort),
            ..Summed::default()
        },
    ))
}

/// The first of each group's starts, or the last of its other dates. It has not ended until all its
/// rows have.
fn period(sheet: &Sheet, at: usize, groups: &[(usize, Vec<usize>)]) -> Result<Column> {
    let days = sheet.values(at)?;
    let is_earliest = sheet
        .of_kind(Kind::Date)
        .all(|other| span(days).0 <= span(sheet.figures(other)).0)
        && !sheet.names[at].is_finish();
    let is_written_once = groups
        .iter()
        .all(|(_, rows)| rows[1..].iter().all(|&row| days[row].is_nan()));
    let day = |(_, rows): &(usize, Vec<usize>)| {
        let days = effortcast_core::data::pick(days, rows);
        let (first, last) = span(&days);
        match sheet.names[at].is_start() || is_earliest || is_written_once {
            true => first,
            false if days.iter().any(|day| day.is_nan()) => f64::NAN,
            false => last,
        }
    };
    Ok(days_of(
        sheet.header(at),
        groups
            .iter()
            .map(day)
            .map(|day| if day.is_finite() { day } else { f64::NAN }),
    ))
}

fn least_finished(sheet: &Sheet, at: usize, groups: &[(usize, Vec<usize>)]) -> Column {
    let rank = |&row: &usize| match state_by_word(&Name::new(sheet.cell(at, row))) {
        _ if !sheet.is_filled(at, row) => 3,
        Some(State::Dropped) => 2,
        Some(State::Finished) => 1,
        _ => 0,
    };
    sheet.table.columns[at].gather(
        &groups
            .iter()
            .map(|(_, rows)| rows.iter().copied().min_by_key(rank))
            .collect_vec(),
    )
}
