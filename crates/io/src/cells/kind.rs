//! What a column holds, from a sample of its cells.

use super::number::rough;
use super::{Calendar, Unit, date, duration, is_missing_figure, number};
use crate::Column;
use itertools::Itertools;
use std::ops::Range;

/// A column is of a type if this share of its filled cells is. The rest are then faults.
const MOSTLY: f64 = 0.7;

/// How many filled cells, evenly spread, decide a column's type.
const SAMPLE: usize = 200;

/// A spreadsheet's serial numbers for the years 1990 to 2049.
const SERIAL_DATES: Range<f64> = 32_874.0..54_789.0;

/// Seconds since 1970, for about the same years.
const TIMESTAMPS: Range<f64> = 1e9..2.5e9;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Empty,
    /// Numbers, or durations.
    Number,
    Date,
    Text,
}

/// The word that follows every number of a column, as in "120 FP".
pub(super) fn shared_suffix<'a>(sample: &[&'a str]) -> Option<&'a str> {
    let (_, word) = sample.first()?.rsplit_once(' ')?;
    let is_unit =
        word.chars().all(char::is_alphabetic) && Unit::named(&word.to_lowercase()).is_none();
    (is_unit && sample.iter().all(|cell| cell.ends_with(word))).then_some(word)
}

/// Whether at least half are numbers, and the rest are numbers with one and the same word, as a
/// remark in a language that is not known would be. Those are then reported as faults.
fn are_numbers_with_a_remark(sample: &[&str]) -> bool {
    let remarked = sample
        .iter()
        .filter(|cell| number(cell).is_none())
        .collect_vec();
    let remark = |cell: &str| {
        let (figures, words): (Vec<&str>, Vec<&str>) = cell
            .split_whitespace()
            .partition(|word| number(word).is_some());
        (figures.len() == 1).then(|| words.concat())
    };
    2 * remarked.len() <= sample.len()
        && remarked
            .iter()
            .map(|cell| remark(cell))
            .all_equal_value()
            .is_ok_and(|remark| remark.is_some())
}

pub(super) fn sample(column: &Column) -> Vec<&str> {
    let filled = || (0..column.len()).filter(|&row| !column.raw(row).is_empty());
    // A long, full column need not be counted to know how far apart its sample lies.
    let step = column.len().div_ceil(SAMPLE).max(1);
    let mut rows = (0..column.len())
        .step_by(step)
        .filter(|&row| !column.raw(row).is_empty())
        .collect_vec();
    if 2 * rows.len() < SAMPLE && step > 1 {
        rows = filled()
            .step_by(filled().count().div_ceil(SAMPLE).max(1))
            .collect();
    }
    rows.into_iter()
        .map(|row| column.cell(row))
        .filter(|cell| !is_missing_figure(cell))
        .collect()
}

/// What most of a column's cells are.
pub(crate) fn kind_of(column: &Column, calendar: Calendar) -> Kind {
    if let Some(numbers) = column.numbers() {
        return if numbers.iter().all(|number| number.is_nan()) {
            Kind::Empty
        } else {
            Kind::Number
        };
    }
    let sample = sample(column);
    let suffix = shared_suffix(&sample).unwrap_or("");
    let mostly = |is: &dyn Fn(&str) -> bool| {
        sample.iter().filter(|cell| is(cell)).count() as f64 >= MOSTLY * sample.len() as f64
    };
    // "2D" and "3D", or "1m" and "5m", are more likely labels than times.
    let timed = |cell: &str| {
        duration(cell, calendar).is_some() && (cell.len() > 2 || cell.ends_with(['h', 'd', 'w']))
    };
    let is_number = |cell: &str| {
        number(cell.trim_end_matches(suffix).trim_end())
            .or_else(|| rough(cell))
            .is_some()
    };
    if sample.is_empty() && (0..column.len()).all(|row| super::is_missing(column.cell(row))) {
        Kind::Empty
    } else if sample.is_empty() || column.nominal {
        Kind::Text
    } else if mostly(&|cell| is_number(cell) || timed(cell)) || are_numbers_with_a_remark(&sample) {
        Kind::Number
    } else if mostly(&|cell| date(cell).is_some()) {
        Kind::Date
    } else {
        Kind::Text
    }
}

/// Whether a column could be dates that lost their format in a spreadsheet.
pub(crate) fn holds_serial_dates(column: &Column) -> bool {
    let sample = sample(column);
    !sample.is_empty()
        && sample.iter().all(|cell| {
            cell.parse().is_ok_and(|day| {
                SERIAL_DATES.contains(&day)
                    || TIMESTAMPS.contains(&day)
                    || TIMESTAMPS.contains(&(day / 1000.0))
            })
        })
}
