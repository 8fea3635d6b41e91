//! The columns that say when work began and ended.

use effortcast_core::Result;
use effortcast_core::stats::summary::{median, share};
use itertools::Itertools;

use crate::cells::Kind;
use crate::reading::log::{Basis, Found};
use crate::reading::shape::pairs;
use crate::reading::sheet::Sheet;
use crate::reading::summed::Summed;
use crate::words::{Name, Word};

/// A column of dates that is emptier than this dates nothing, unless it is the finish of an export
/// that is mostly backlog.
const LEAST_FILLED: f64 = 0.3;

/// One date comes before another if it does in this share of rows. The rest are slips.
const IN_ORDER: f64 = 0.9;

pub(super) struct Dates {
    pub(super) began: Option<Found>,
    pub(super) ended: Option<Found>,
}

pub(super) fn find(sheet: &Sheet, summed: &Summed, free: &[usize]) -> Result<Dates> {
    let of_entries = |header: &Option<String>, evidence: &str| {
        Some(Found::new(
            sheet.table.find(header.as_ref()?)?,
            Basis::Arithmetic,
            evidence,
        ))
    };
    let first_entry = of_entries(
        &summed.first_entry,
        "it is the day of each item's first time entry",
    );
    let last_entry = of_entries(
        &summed.last_entry,
        "it is the day of each item's last time entry",
    );
    let is_own = |at: usize| {
        [&first_entry, &last_entry]
            .into_iter()
            .flatten()
            .all(|found| found.column != at)
    };
    let dated = free
        .iter()
        .copied()
        .filter(|&at| sheet.kind(at) == Kind::Date && is_own(at))
        .collect_vec();
    let full = dated
        .iter()
        .copied()
        .filter(|&at| sheet.filled_share(at) > LEAST_FILLED)
        .collect_vec();
    let by_name = |columns: &[usize], is: fn(&Name) -> bool| {
        let mut named = columns.iter().copied().filter(|&at| is(&sheet.names[at]));
        Some(Found::by_name(named.next()?).ahead_of(named.next()))
    };

    let ended = sheet
        .told("finish", &sheet.options.finish)?
        .or(sheet
            .known(|layout| layout.finish)
            .filter(|found| dated.contains(&found.column)))
        .or_else(|| by_name(&full, Name::is_finish))
        .or_else(|| by_name(&dated, Name::is_finish));
    let others = full
        .iter()
        .copied()
        .filter(|at| ended.as_ref().is_none_or(|ended| ended.column != *at))
        .collect_vec();
    let began = sheet
        .told("date", &sheet.options.date)?
        .or(sheet
            .known(|layout| layout.start)
            .filter(|found| others.contains(&found.column)))
        .or_else(|| by_name(&others, Name::is_start));

    let unnamed = |columns: &[usize]| {
        columns
            .iter()
            .copied()
            .filter(|&at| sheet.names[at].could_be_any_date())
            .collect_vec()
    };
    let began = began.or_else(|| earliest(sheet, &unnamed(&others), ended.as_ref()));
    let ended = ended.or_else(|| finish_after(sheet, began.as_ref()?.column, &unnamed(&dated)));
    Ok(Dates {
        began: began.or(first_entry),
        ended: ended.or(last_entry),
    })
}

/// When each item came into being, if the file says. A tracker's first date is that, unless its
/// header says that work began then.
pub(super) fn created(sheet: &Sheet, began: Option<usize>) -> Option<usize> {
    let named = sheet
        .of_kind(Kind::Date)
        .find(|&at| sheet.names[at].has(Word::Created));
    let unnamed = began.filter(|&at| sheet.is_tracker() && !sheet.names[at].has(Word::Start));
    named.or(unnamed).filter(|&at| !sheet.parsed(at).numbered)
}

fn precedes(sheet: &Sheet, first: usize, second: usize) -> bool {
    let pairs = pairs(sheet.figures(first), sheet.figures(second));
    first != second
        && share(pairs.iter().map(|(first, second)| first.floor() <= *second)) >= IN_ORDER
}

fn typical_gap(sheet: &Sheet, first: usize, second: usize) -> f64 {
    median(
        &pairs(sheet.figures(first), sheet.figures(second))
            .iter()
            .map(|(first, second)| second - first)
            .collect_vec(),
    )
}

fn earliest(sheet: &Sheet, columns: &[usize], ended: Option<&Found>) -> Option<Found> {
    let reference = *columns.first()?;
    let at = columns.iter().copied().min_by(|&a, &b| {
        typical_gap(sheet, reference, a).total_cmp(&typical_gap(sheet, reference, b))
    })?;
    let evidence = if columns.len() == 1 && ended.is_none() {
        "it is the only date"
    } else {
        "it is each row's earliest date"
    };
    ended
        .is_none_or(|ended| precedes(sheet, at, ended.column))
        .then(|| Found::new(at, Basis::Shape, evidence))
}

/// Unfinished work has no finish date, so one with gaps is preferred. Among equals the latest is,
/// since a replay then learns nothing too early.
fn finish_after(sheet: &Sheet, began: usize, columns: &[usize]) -> Option<Found> {
    let later = columns
        .iter()
        .copied()
        .filter(|&at| precedes(sheet, began, at) && sheet.filled_share(at) > LEAST_FILLED);
    let has_gaps = |at: usize| sheet.filled_share(at) < sheet.filled_share(began);
    let mut ranked = later.sorted_by(|&a, &b| {
        has_gaps(b)
            .cmp(&has_gaps(a))
            .then(typical_gap(sheet, began, b).total_cmp(&typical_gap(sheet, began, a)))
    });
    let evidence = format!("it comes after {} in each row", sheet.quoted(began));
    Some(Found::new(ranked.next()?, Basis::Shape, evidence).ahead_of(ranked.next()))
}
