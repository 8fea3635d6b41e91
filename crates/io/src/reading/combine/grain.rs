//! What one row is: an item, a phase of one, or a time entry.

use effortcast_core::data::MIN_PROJECTS;
use effortcast_core::notice::first_few;
use effortcast_core::stats::summary::{mean_of, share, span};
use effortcast_core::{Change, Detailed, Error, Result};
use itertools::Itertools;

use super::entries::{Entries, are_short};
use super::phases;
use super::within::is_constant_within;
use crate::Column;
use crate::cells::issue_key_in;
use crate::cells::{Kind, civil};
use crate::reading::layouts::Holds;
use crate::reading::log::{Basis, Found};
use crate::reading::shape;
use crate::reading::sheet::Sheet;
use crate::words::Word;

/// What holds for this share of rows holds. The rest are slips.
const MOSTLY: f64 = 0.9;

/// An item has at least this many time entries, on average.
const LEAST_ENTRIES: f64 = 2.0;

/// Work comes and goes, while people and activities stay. A column names the work if its values
/// each last less than this share of the timesheet's days.
const PASSING: f64 = 0.6;

/// Rows that add up to items.
pub(super) enum Grain {
    Entries { key: Found, entries: Entries },
    Phases { key: Found },
}

/// `None` if each row is an item. With `has_time`, the efforts come from elsewhere.
pub(super) fn find(sheet: &Sheet, has_time: bool) -> Result<Option<Grain>> {
    if sheet.is_none(&sheet.options.sum_by) {
        return Ok(None);
    }
    if let Some(key) = sheet.told("sum_by", &sheet.options.sum_by)? {
        return Ok(Some(match short_entries(sheet) {
            Some(entries) => Grain::Entries { key, entries },
            None => Grain::Phases { key },
        }));
    }
    if has_time || sheet.is_tracker() {
        return Ok(None);
    }
    match judge_entries(sheet) {
        Verdict::Entries(grain) => Ok(Some(grain)),
        Verdict::Unclear(keys) => Err(entries_question(sheet, &keys)),
        Verdict::Items => Ok(phases::key(sheet)?.map(|key| Grain::Phases { key })),
    }
}

/// The same timesheet with a column of the issue keys that its descriptions mention, if nothing
/// else names its work.
pub(super) fn with_mentioned_keys(sheet: Sheet) -> Result<Sheet> {
    let is_nameless = |entries: &Entries| {
        let keys = sheet
            .columns()
            .filter(|&at| could_be_work(&sheet, at, *entries))
            .collect_vec();
        named_key(&sheet, &keys).is_none()
    };
    let mentions = |&at: &usize| {
        share(
            sheet
                .first_cells(at)
                .map(|cell| cell.contains(' ') && issue_key_in(cell).is_some()),
        ) > 0.5
    };
    let described = sheet
        .of_kind(Kind::Text)
        .find(mentions)
        .filter(|_| !sheet.is_tracker());
    let Some(at) = described.filter(|_| short_entries(&sheet).as_ref().is_some_and(is_nameless))
    else {
        return Ok(sheet);
    };
    let mut keys = Column::new("Issue key");
    (0..sheet.len())
        .for_each(|row| keys.push(issue_key_in(sheet.cell(at, row)).unwrap_or_default()));
    let distinct: foldhash::HashSet<&str> = (0..keys.len()).map(|row| keys.cell(row)).collect();
    if distinct.len() as f64 > MOSTLY * keys.len() as f64 {
        return Ok(sheet);
    }
    let Sheet {
        mut table, options, ..
    } = sheet;
    table.add(keys)?;
    Sheet::new(table, &options)
}

pub(super) fn are_entries(sheet: &Sheet) -> bool {
    !sheet.is_tracker()
        && !sheet.is_none(&sheet.options.sum_by)
        && !matches!(judge_entries(sheet), Verdict::Items)
}

enum Verdict {
    Items,
    Entries(Grain),
    /// They may be entries for any of these columns.
    Unclear(Vec<usize>),
}

/// The columns of a table whose rows each have one date, and at most a day of time for each day.
fn short_entries(sheet: &Sheet) -> Option<Entries> {
    if sheet
        .layout
        .is_some_and(|layout| layout.holds == Holds::TimeEntries)
    {
        return Entries::of(sheet).ok();
    }
    let dates = sheet
        .of_kind(Kind::Date)
        .filter(|&at| !sheet.names[at].has(Word::Updated))
        .collect_vec();
    let &day = dates
        .first()
        .filter(|&&at| sheet.filled_share(at) > MOSTLY && !sheet.names[at].is_finish())?;
    let entries = Entries::of(sheet)
        .ok()
        .filter(|entries| are_short(sheet, entries.time) || is_periodic(sheet, day))?;
    let is_same_day = |&other: &usize| {
        share(
            shape::pairs(sheet.figures(day), sheet.figures(other))
                .iter()
                .map(|(a, b)| (a - b).abs() <= 1.0),
        ) >= MOSTLY
    };
    dates[1..].iter().all(is_same_day).then_some(entries)
}

/// Whether its days are all of one weekday or all the first of a month, as in a timesheet by week
/// or by month.
fn is_periodic(sheet: &Sheet, day: usize) -> bool {
    let dates = || {
        sheet
            .figures(day)
            .iter()
            .filter(|day| !day.is_nan())
            .filter_map(|day| civil(*day))
    };
    !sheet.names[day].has(Word::Start)
        && (dates().map(|date| date.weekday()).all_equal() || dates().all(|date| date.day() == 1))
}

fn judge_entries(sheet: &Sheet) -> Verdict {
    let Some(entries) = short_entries(sheet) else {
        return Verdict::Items;
    };
    let has = |word: Word| sheet.names.iter().any(|name| name.has(word));
    let is_known = sheet
        .layout
        .is_some_and(|layout| layout.holds == Holds::TimeEntries);
    let is_billed = is_known || (has(Word::Who) && has(Word::Billing));
    let is_titled = !is_billed && sheet.columns().any(|at| names_each_row(sheet, at));
    if is_titled && !(has(Word::Who) && has(Word::Project)) {
        return Verdict::Items;
    }
    let keys = sheet
        .columns()
        .filter(|&at| could_be_work(sheet, at, entries))
        .collect_vec();
    let key = named_key(sheet, &keys);
    if key.is_none() && !is_known && !are_short(sheet, entries.time) {
        return Verdict::Items;
    }
    let key = key.or_else(|| passing_key(sheet, &keys, entries));
    let describes_items = |key: usize| {
        !is_known
            && sheet
                .of_kind(Kind::Number)
                .any(|at| is_feature(sheet, at, key, entries))
    };
    match key {
        Some(key) if describes_items(key.column) => Verdict::Items,
        Some(key) if is_titled => Verdict::Unclear(vec![key.column]),
        Some(key) => Verdict::Entries(Grain::Entries { key, entries }),
        None if keys.is_empty() || keys.iter().all(|&key| describes_items(key)) => Verdict::Items,
        None if is_billed || has(Word::Who) || keys.len() > 1 => Verdict::Unclear(keys),
        None => Verdict::Items,
    }
}

/// Whether it gives each row a title or an id, as a list of tasks does and a timesheet's notes do
/// not.
fn names_each_row(sheet: &Sheet, at: usize) -> bool {
    let name = &sheet.names[at];
    let could_name = if sheet.kind(at) == Kind::Text {
        !name.has(Word::Prose)
    } else {
        name.is_own_id()
    };
    could_name
        && !name.has(Word::Record)
        && sheet.distinct_share(at) > 0.8
        && !is_repeated(sheet, at)
}

/// Whether a column's values recur as those of time entries do. An id need only recur at all often,
/// since a list of items has each once.
fn is_repeated(sheet: &Sheet, at: usize) -> bool {
    let most = if sheet.names[at].is_own_id() {
        MOSTLY
    } else {
        1.0 / LEAST_ENTRIES
    };
    (2.0..=most * sheet.len() as f64).contains(&(sheet.categories(at).levels.len() as f64))
}

fn could_be_work(sheet: &Sheet, at: usize, entries: Entries) -> bool {
    let name = &sheet.names[at];
    at != entries.time
        && (sheet.kind(at) == Kind::Text
            || (sheet.could_identify(at) && (name.is_own_id() || name.is_label())))
        && !name.has_any(&[Word::Who, Word::Billing, Word::Prose])
        && sheet.filled_share(at) > 0.5
        && is_repeated(sheet, at)
}

/// An issue's key, or else the project; or its tasks, where there are too few projects to learn
/// from. A "task" that recurs in every project is an activity.
fn named_key(sheet: &Sheet, keys: &[usize]) -> Option<Found> {
    let levels = |at: usize| sheet.categories(at).levels.len();
    let named = |word: Word| {
        keys.iter()
            .copied()
            .filter(move |&at| sheet.names[at].has(word) && sheet.names[at].is_label())
    };
    let id = keys
        .iter()
        .copied()
        .find(|&at| sheet.names[at].is_own_id() && !sheet.names[at].has(Word::Project));
    let is_project =
        |&at: &usize| sheet.names[at].has(Word::Project) && sheet.names[at].is_own_id();
    let project = named(Word::Project)
        .next()
        .or_else(|| keys.iter().copied().find(is_project));
    let task = named(Word::Task)
        .find(|&task| project.is_none_or(|project| is_constant_within(sheet, project, task)));
    let (chosen, other) = match (id, project, task) {
        (Some(id), ..) => (id, project),
        (_, Some(project), Some(task)) if levels(project) < MIN_PROJECTS => (task, Some(project)),
        _ => (project.or(task)?, task.filter(|_| project.is_some())),
    };
    Some(
        Found::new(
            chosen,
            Basis::Shape,
            "its rows are many entries of time, each with a date",
        )
        .ahead_of(other),
    )
}

/// The one column whose values come and go, or the coarsest of several that nest.
fn passing_key(sheet: &Sheet, keys: &[usize], entries: Entries) -> Option<Found> {
    let days = sheet.figures(entries.day?);
    let length = |days: &[f64]| span(days).1 - span(days).0;
    let is_passing = |&at: &usize| {
        let groups = sheet.categories(at).rows();
        let lengths = groups
            .iter()
            .map(|rows| length(&effortcast_core::data::pick(days, rows)));
        groups.len() >= MIN_PROJECTS && mean_of(lengths) < PASSING * length(days)
    };
    let only = keys.iter().copied().filter(is_passing).exactly_one().ok()?;
    let has_company = keys.len() > 1 || sheet.names.iter().any(|name| name.has(Word::Who));
    has_company.then(|| {
        Found::new(
            only,
            Basis::Shape,
            "its rows are many short entries, and its values come and go as work does",
        )
    })
}

/// Whether a column of numbers says something of each row that a time entry would not.
fn is_feature(sheet: &Sheet, at: usize, key: usize, entries: Entries) -> bool {
    let name = &sheet.names[at];
    let is_of_entry = || {
        name.has_any(&[
            Word::Billing,
            Word::Money,
            Word::Start,
            Word::Finish,
            Word::When,
            Word::Who,
        ]) || name.is_id()
            || !sheet.parsed(at).durations.is_empty()
            || shape::is_running(sheet.figures(at))
            || is_rate_times(sheet.figures(at), sheet.figures(entries.time))
    };
    let foretells = name.is_team_estimate() || name.is_size();
    let follows = || shape::follows(sheet.figures(at), sheet.figures(entries.time)) > 0.3;
    at != entries.time
        && (foretells || (!is_of_entry() && follows()))
        && !is_constant_within(sheet, at, key)
}

/// Whether it is the time at a few rates, as an amount billed is.
fn is_rate_times(values: &[f64], times: &[f64]) -> bool {
    let pairs = shape::pairs(values, times);
    let rates = pairs
        .iter()
        .map(|(value, time)| (value / time).round() as i64);
    shape::typical_ratio(values, times) > 10.0 && 4 * rates.unique().count() <= pairs.len()
}

fn entries_question(sheet: &Sheet, keys: &[usize]) -> Error {
    let headers = keys.iter().map(|&at| sheet.header(at)).collect_vec();
    let problem = format!(
        "the rows of {} may be time entries: each has one day, and at most a day of time",
        sheet.table.title()
    );
    let help = format!(
        "say which of {} names the work to add them up by, or that each row is an item",
        first_few(keys.iter().map(|&at| sheet.quoted(at)))
    );
    let answers = headers
        .iter()
        .copied()
        .chain(["none"])
        .map(|answer| Change::set("sum_by", answer))
        .collect_vec();
    Error::question(problem, help)
        .about(headers)
        .remedied_by(answers)
}
