//! The column of actual effort. Its header proposes it, and the values can rule it out or raise a
//! doubt.

use effortcast_core::notice::{choices, first_few, plain_header};
use effortcast_core::stats::summary::share;
use effortcast_core::{Change, Detailed, Error, Result};
use itertools::Itertools;

use crate::cells::{Kind, Unit};
use crate::reading::layouts::{Layout, ROLL_UP_SIGN};
use crate::reading::log::{Basis, Found};
use crate::reading::shape::{self, LEAST_VALUES};
use crate::reading::sheet::Sheet;
use crate::reading::summed::Summed;
use crate::words::{EffortName, Word};

/// A column that follows the effort more closely than this, in its unit, may be effort too.
const RIVAL: f64 = 0.7;

/// A question offers at most this many columns.
const MOST_CHOICES: usize = 12;

/// `period` has the columns of the start and the finish.
pub(in crate::reading) fn find(
    sheet: &Sheet,
    summed: &Summed,
    period: Option<[usize; 2]>,
) -> Result<Found> {
    if let Some(effort) = &summed.effort {
        return Ok(Found::new(
            sheet.table.require(&effort.header)?,
            Basis::Arithmetic,
            effort.evidence.clone(),
        ));
    }
    let found = match sheet
        .told("target", &sheet.options.target)?
        .or_else(|| by_layout(sheet))
    {
        Some(found) => found,
        None => by_evidence(sheet, period)?,
    };
    if let Some(layout) = sheet
        .layout
        .filter(|_| sheet.is_tracker() && shape::positive(sheet.figures(found.column)).is_empty())
    {
        return Err(no_time(sheet, layout));
    }
    check_twin(sheet, found.column)?;
    Ok(found)
}

pub(in crate::reading) fn by_layout(sheet: &Sheet) -> Option<Found> {
    sheet
        .known(|layout| layout.effort)
        .or_else(|| sheet.known(|layout| layout.rolled_up_effort))
}

/// The columns of numbers whose headers could mean the actual effort, and how clearly.
pub(in crate::reading) fn named(sheet: &Sheet) -> Vec<(EffortName, usize)> {
    let sizes = sheet.all_known(|layout| layout.sizes);
    let ignored = sheet
        .listed("ignore", &sheet.options.ignore)
        .unwrap_or_default();
    let is_free = |&at: &usize| {
        !ignored.contains(&at) && !sizes.contains(&at) && !sheet.table.columns[at].repeated
    };
    let rank = |at: usize| {
        // A roll-up is the effort only where there is no other.
        let rolled_up = sheet.header(at).strip_prefix(ROLL_UP_SIGN);
        let rank = sheet.names[at].as_effort().filter(|_| rolled_up.is_none());
        let rank = rank.or_else(|| {
            crate::words::Name::new(rolled_up?)
                .as_effort()
                .map(|_| EffortName::Qualified)
        })?;
        (!sheet.holds_money(at)).then_some((rank, at))
    };
    sheet
        .of_kind(Kind::Number)
        .filter(is_free)
        .filter_map(rank)
        .collect()
}

fn by_evidence(sheet: &Sheet, period: Option<[usize; 2]>) -> Result<Found> {
    let is_elapsed = |at: usize| {
        period.is_some_and(|[began, ended]| {
            shape::is_elapsed(
                sheet.figures(at),
                sheet.figures(began),
                sheet.figures(ended),
            )
        })
    };
    let mut named = named(sheet);
    named.retain(|(_, at)| !is_elapsed(*at));
    named.sort_unstable();
    let Some(&(clearest, first)) = named.first() else {
        return Err(unnamed(sheet));
    };
    let all = named.iter().map(|(_, at)| *at).collect_vec();
    if let Some(total) = all
        .iter()
        .copied()
        .find(|&at| is_sum_of_others(sheet, at, &all))
    {
        return Ok(Found::new(
            total,
            Basis::Arithmetic,
            "it is the sum of the other columns of effort",
        ));
    }
    let tied = named
        .iter()
        .filter(|(rank, _)| *rank == clearest)
        .map(|(_, at)| *at)
        .collect_vec();
    if tied.len() > 1 {
        return settle(sheet, &tied);
    }
    let rivals = rivals(sheet, first, clearest)
        .filter(|&at| !is_elapsed(at))
        .collect_vec();
    if rivals.is_empty() {
        return Ok(Found::by_name(first).ahead_of(all.get(1).copied()));
    }
    Err(question(sheet, &[vec![first], rivals].concat()))
}

fn is_sum_of_others(sheet: &Sheet, total: usize, all: &[usize]) -> bool {
    let parts = all
        .iter()
        .filter(|at| **at != total)
        .map(|&at| sheet.figures(at))
        .collect_vec();
    let sum = |row: usize| {
        parts
            .iter()
            .map(|part| part[row])
            .filter(|value| !value.is_nan())
            .sum::<f64>()
    };
    let pairs = shape::pairs(
        sheet.figures(total),
        &sheet.first_rows().map(sum).collect_vec(),
    );
    let adds_up = |(total, sum): &(f64, f64)| (total - sum).abs() <= 0.01 * total;
    parts.len() >= 2 && pairs.len() >= LEAST_VALUES && share(pairs.iter().map(adds_up)) >= 0.8
}

/// Chooses among columns with equally good names, if it makes no difference.
fn settle(sheet: &Sheet, tied: &[usize]) -> Result<Found> {
    let runner_up = |chosen: usize| tied.iter().copied().find(|at| *at != chosen);
    if tied
        .iter()
        .all(|&at| is_multiple(sheet.figures(at), sheet.figures(tied[0])))
    {
        let in_hours = tied
            .iter()
            .copied()
            .find(|&at| Unit::in_header(&sheet.names[at]) == Some(Unit::Hours));
        let chosen = in_hours.unwrap_or(tied[0]);
        return Ok(Found::new(
            chosen,
            Basis::Arithmetic,
            "the others say the same in other units",
        )
        .ahead_of(runner_up(chosen)));
    }
    Err(question(sheet, tied))
}

fn is_multiple(a: &[f64], b: &[f64]) -> bool {
    let ratio = shape::typical_ratio(a, b);
    let pairs = shape::pairs(a, b);
    pairs.len() >= LEAST_VALUES
        && share(pairs.iter().map(|(a, b)| (a - ratio * b).abs() <= 0.02 * a)) >= 0.9
}

/// Measured columns beside a name that leaves room for doubt: "Design hours" may be one phase of
/// several, and round "Hours" may be the estimate.
fn rivals(sheet: &Sheet, named: usize, rank: EffortName) -> impl Iterator<Item = usize> {
    let efforts = sheet.figures(named);
    let is_in_doubt = match rank {
        EffortName::Actual => false,
        EffortName::Plain => shape::is_round(efforts),
        EffortName::Qualified => !sheet.is_tracker(),
    };
    sheet.of_kind(Kind::Number).filter(move |&at| {
        let name = &sheet.names[at];
        let values = sheet.figures(at);
        // No part is larger than its whole.
        let is_larger_part = || {
            !sheet.is_tracker()
                && name.as_effort() == Some(EffortName::Qualified)
                && shape::typical_ratio(values, efforts) > 1.1
        };
        (is_in_doubt || (rank == EffortName::Plain && is_larger_part()))
            && at != named
            && !(name.is_size() || name.is_planned() || name.is_id() || sheet.holds_money(at))
            && !shape::is_round(values)
            && shape::is_same_unit(values, efforts)
            && shape::follows(values, efforts) > RIVAL
    })
}

fn question(sheet: &Sheet, columns: &[usize]) -> Error {
    let headers = columns.iter().map(|&at| sheet.header(at)).collect_vec();
    let names = first_few(columns.iter().map(|&at| sheet.quoted(at)));
    let problem = format!(
        "{names} in {} could each be the actual effort, or a part of it",
        sheet.table.title()
    );
    let answers = headers
        .iter()
        .take(MOST_CHOICES)
        .map(|header| header.to_string())
        .chain([headers.join("+")]);
    Error::question(problem, "choose one, or their sum")
        .remedied_by(answers.map(|answer| Change::set("target", answer)))
        .about(headers)
}

/// The refusal of a table in which no header means the effort.
fn unnamed(sheet: &Sheet) -> Error {
    if let Some(layout) = sheet
        .layout
        .filter(|_| sheet.is_tracker() && !has_times(sheet))
    {
        return no_time(sheet, layout);
    }
    let file = sheet.table.title();
    let headers = sheet
        .of_kind(Kind::Number)
        .map(|at| sheet.header(at))
        .collect_vec();
    if headers.is_empty() {
        let help = "record what finished items took, in a column or as time entries; a quote needs five finished items, or your own estimates in a column called Estimate";
        return Error::input(format!("{file} has no column of numbers"), help)
            .remedied_by([Change::choose("time")]);
    }
    let answers = match headers.len() {
        ..=MOST_CHOICES => headers
            .iter()
            .map(|header| header.to_string())
            .chain(likely_sum(sheet))
            .map(|answer| Change::set("target", answer))
            .collect(),
        _ => vec![Change::choose("target")],
    };
    let help = format!(
        "say which it is, or else record what five finished items took or give your own estimates; the columns of numbers are {}",
        choices(&headers)
    );
    Error::question(
        format!("no column of {file} is clearly the actual effort"),
        help,
    )
    .about(headers)
    .remedied_by(answers)
}

/// The measured columns that rise together, as phases do, written as their sum.
fn likely_sum(sheet: &Sheet) -> Option<String> {
    let is_measured = |&at: &usize| {
        let name = &sheet.names[at];
        !(name.is_size() || name.is_planned() || name.is_id() || shape::is_round(sheet.figures(at)))
    };
    let measured = sheet
        .of_kind(Kind::Number)
        .filter(is_measured)
        .collect_vec();
    let last = sheet.figures(*measured.last()?);
    let rise_together = measured
        .iter()
        .all(|&at| shape::follows(sheet.figures(at), last) > RIVAL);
    (measured.len() > 1 && rise_together)
        .then(|| measured.iter().map(|&at| sheet.header(at)).join("+"))
}

/// A column of its own for the time that unfinished work has taken: its header says "so far", or it
/// names an actual and is filled only where the effort is not.
pub(super) fn spent(sheet: &Sheet, effort: Option<usize>) -> Option<Found> {
    let is_beside_effort = |at: usize| {
        effort.is_some_and(|effort| {
            shape::pairs(sheet.figures(at), sheet.figures(effort))
                .iter()
                .all(|(spent, _)| *spent == 0.0)
        })
    };
    let is_spent = |&at: &usize| {
        let name = &sheet.names[at];
        let is_time = name.has_any(&[Word::Actual, Word::Effort]) || name.unit().is_some();
        is_time
            && !name.has(Word::Money)
            && !sheet.holds_money(at)
            && (name.has(Word::SoFar) || (name.has(Word::Actual) && is_beside_effort(at)))
    };
    sheet
        .of_kind(Kind::Number)
        .filter(|at| Some(*at) != effort && !sheet.is_tracker())
        .find(is_spent)
        .map(Found::by_name)
}

/// Whether an export in a language that is not known has logged time after all.
fn has_times(sheet: &Sheet) -> bool {
    sheet.of_kind(Kind::Number).any(|at| {
        !sheet.names[at].is_planned() && crate::reading::units::by_shape(sheet, at).is_some()
    })
}

fn no_time(sheet: &Sheet, layout: &Layout) -> Error {
    let file = sheet.table.title();
    let sizes = sheet.all_known(|layout| layout.sizes);
    let sized = sizes.first().map_or(String::new(), |&at| {
        format!("; {} is a size, not effort", sheet.quoted(at))
    });
    let target = sizes.first().map_or(Change::choose("target"), |&at| {
        Change::set("target", plain_header(sheet.header(at)))
    });
    let (problem, again) = match (by_layout(sheet), layout.effort.first()) {
        (Some(empty), _) => (
            format!(
                "nobody has logged time in {} of {file}",
                sheet.quoted(empty.column)
            ),
            String::new(),
        ),
        (None, header) => (
            format!(
                "{file} is an export from {} without the time worked",
                layout.name
            ),
            header.map_or(String::new(), |header| {
                format!("export it again with \"{header}\", ")
            }),
        ),
    };
    let help = format!(
        "finish dates need no hours, so plan can give those; for effort, {again}give time entries or your own estimates, or name a column, such as points to suggest"
    );
    Error::input(problem + &sized, help).remedied_by([Change::choose("time"), target])
}

/// Refuses a second column with the effort's header and other values.
fn check_twin(sheet: &Sheet, effort: usize) -> Result<()> {
    let header = sheet.header(effort);
    let twin = sheet
        .table
        .find(&format!("{header} (2)"))
        .filter(|&at| sheet.table.columns[at].repeated);
    if twin.is_none_or(|twin| {
        (0..sheet.len()).all(|row| sheet.cell(twin, row) == sheet.cell(effort, row))
    }) {
        return Ok(());
    }
    let problem = format!(
        "\"{header}\" appears twice in the header of {}, with different values",
        sheet.table.title()
    );
    Err(Error::input(
        problem,
        "rename one of the two columns, so that it is clear which is the actual effort",
    )
    .about([header]))
}
