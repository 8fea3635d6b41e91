//! When each finished item began and ended.

use effortcast_core::data::WorkItem;
use effortcast_core::notice::{count, first_few};
use effortcast_core::{Change, Detailed, Error, Notice, Result};
use itertools::Itertools;

use super::sheet::Sheet;
use super::survey::Survey;
use crate::cells::{civil, show_date};
use crate::words::Word;

/// The greatest share of projects with their dates the wrong way round that is put down to typing.
const MOST_SLIPS: f64 = 0.2;

const YEAR: f64 = 365.0;

/// What holds for all of a history's dates.
pub(super) struct Dating {
    /// How many days early an end may seem.
    pub(super) slack: f64,
    /// Whether they are only numbers that give an order.
    pub(super) numbered: bool,
    /// Whether the first are when work began, to a month at least.
    pub(super) starts_are_real: bool,
}

/// Gives the finished items their dates.
pub(super) fn read(
    survey: &Survey,
    items: &mut [WorkItem],
    notices: &mut Vec<Notice>,
) -> Result<Dating> {
    let Survey { sheet, roles, .. } = survey;
    let mut days_in =
        |at: Option<usize>| at.map(|at| column(survey, at, items, notices)).transpose();
    let began = days_in(roles.began)?;
    // Points are given when an item is new.
    let ended = days_in(
        roles
            .ended
            .filter(|_| !roles.in_points || roles.began.is_none()),
    )?;
    for (at, item) in items.iter_mut().enumerate() {
        item.began = began.as_ref().and_then(|days| days[at]);
        item.ended = ended.as_ref().and_then(|days| days[at]);
    }
    let numbered = [roles.began, roles.ended]
        .into_iter()
        .flatten()
        .any(|at| sheet.parsed(at).numbered);
    let slack = if numbered { 0.0 } else { grain(items) };
    if let Some(columns) = roles.began.zip(roles.ended) {
        notices.extend(backwards(sheet, columns.into(), items, slack)?);
    }
    let is_start = |at: usize| roles.created != Some(at) && !sheet.names[at].has(Word::Estimate);
    let starts_are_real = !numbered && slack < YEAR && roles.began.is_some_and(is_start);
    Ok(Dating {
        slack,
        numbered,
        starts_are_real,
    })
}

fn column(
    survey: &Survey,
    at: usize,
    items: &[WorkItem],
    notices: &mut Vec<Notice>,
) -> Result<Vec<Option<f64>>> {
    let sheet = &survey.sheet;
    let rows = &survey.rows.finished;
    let header = sheet.header(at);
    if let Some(&row) = sheet
        .parsed(at)
        .faulty
        .iter()
        .find(|row| rows.binary_search(row).is_ok())
    {
        let help = "write it as 2025-03-14, leave it empty, or leave the column out";
        return Err(sheet
            .table
            .fault(row, at, "is not a date", help)
            .remedied_by([Change::set("ignore", [header])]));
    }
    let values = sheet.values(at)?;
    let days = rows
        .iter()
        .map(|&row| Some(values[row]).filter(|day| !day.is_nan()))
        .collect_vec();
    let undated = items
        .iter()
        .zip(&days)
        .filter(|(_, day)| day.is_none())
        .map(|(item, _)| item)
        .collect_vec();
    if !undated.is_empty() {
        let rows = count(undated.len(), "row");
        let text = format!(
            "\"{header}\" is empty in {rows} ({}), whose place in time is assumed.",
            names(&undated)
        );
        notices.push(
            Notice::note("missing_dates", text)
                .about([header])
                .in_rows(lines(&undated)),
        );
    }
    Ok(days)
}

fn names(items: &[&WorkItem]) -> String {
    first_few(items.iter().map(|item| &item.name))
}

fn lines(items: &[&WorkItem]) -> Vec<u32> {
    items.iter().filter_map(|item| item.line).collect()
}

/// Names the items that end before they begin. If that is more than a slip here and there, the
/// columns are wrong.
fn backwards(
    sheet: &Sheet,
    columns: [usize; 2],
    items: &[WorkItem],
    slack: f64,
) -> Result<Option<Notice>> {
    let source = &sheet.table.source;
    let [start, end] = columns.map(|at| sheet.header(at));
    let numbered = sheet.parsed(columns[0]).numbered;
    if numbered != sheet.parsed(columns[1]).numbered {
        let problem = format!(
            "{source}: of \"{start}\" and \"{end}\", one holds dates and the other plain numbers"
        );
        let error = Error::input(problem, "write both as dates, or leave one out");
        return Err(error
            .about([start, end])
            .remedied_by([Change::choose("ignore")]));
    }
    let backwards = items
        .iter()
        .filter(|item| item.ends_before_it_begins(slack))
        .collect_vec();
    let Some(first) = backwards.first() else {
        return Ok(None);
    };
    let projects = count(backwards.len(), "project");
    let known = items
        .iter()
        .filter(|item| item.began.and(item.ended).is_some())
        .count();
    if backwards.len() > 1 && MOST_SLIPS * (known as f64) < backwards.len() as f64 {
        let show = |day: f64| {
            if numbered {
                day.to_string()
            } else {
                show_date(day)
            }
        };
        let [began, ended] =
            [first.began, first.ended].map(|day| day.map(show).unwrap_or_default());
        let problem = format!(
            "{source}: {projects} of {known} end before they begin, such as {}, with {began} in \"{start}\" and {ended} in \"{end}\"",
            first.name
        );
        let error = Error::input(
            problem,
            "name the start and the end, or say whether the day or the month comes first",
        );
        return Err(error
            .about([start, end])
            .in_rows(lines(&backwards))
            .remedied_by(["date", "finish", "dates"].map(Change::choose)));
    }
    let text = format!(
        "\"{end}\" is before \"{start}\" for {projects} ({}). Correct the dates; until then, the earlier counts as the start and the later as the end.",
        names(&backwards)
    );
    Ok(Some(
        Notice::warning("ends_before_start", text)
            .about([start, end])
            .in_rows(lines(&backwards)),
    ))
}

/// How many days later than it reads an end may be, where ends give only months or only years.
fn grain(items: &[WorkItem]) -> f64 {
    let mut dates = items.iter().filter_map(|item| civil(item.ended?));
    if dates.clone().all(|date| date.day_of_year() == 1) {
        YEAR
    } else if dates.all(|date| date.day() == 1) {
        30.0
    } else {
        0.0
    }
}
