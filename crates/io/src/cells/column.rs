//! A whole column's type and values, and settling the cells that could be read two ways.

use std::ops::Range;

use effortcast_core::Result;
use itertools::Itertools;

use super::number::{LARGEST, rough};
use super::{Calendar, Readings, Unit, date, duration, is_missing_figure, number};
use crate::{Column, DateOrder, Decimal, Table};
use effortcast_core::{Change, Detailed};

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

/// How to read what a column itself leaves open.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Conventions {
    pub(crate) decimal: Option<Decimal>,
    pub(crate) dates: Option<DateOrder>,
}

impl Conventions {
    /// What the columns of a table show, where they agree.
    pub(crate) fn shown_by<'a>(columns: impl Iterator<Item = &'a Parsed> + Clone) -> Self {
        let second = |kind: Kind| {
            let shown = |side: usize| {
                columns
                    .clone()
                    .any(|column| column.kind == kind && column.only[side])
            };
            (shown(0) != shown(1)).then(|| shown(1))
        };
        Self {
            decimal: second(Kind::Number).map(|second| {
                if second {
                    Decimal::Comma
                } else {
                    Decimal::Point
                }
            }),
            dates: second(Kind::Date).map(|second| {
                if second {
                    DateOrder::MonthFirst
                } else {
                    DateOrder::DayFirst
                }
            }),
        }
    }

    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            decimal: self.decimal.or(other.decimal),
            dates: self.dates.or(other.dates),
        }
    }

    /// Whether the second of a cell's [`Readings`] is the one, if that is known.
    fn second(self, kind: Kind) -> Option<bool> {
        if kind == Kind::Date {
            self.dates.map(|order| order == DateOrder::MonthFirst)
        } else {
            self.decimal.map(|mark| mark == Decimal::Comma)
        }
    }
}

/// One column's cells as numbers.
#[derive(Debug)]
pub(crate) struct Parsed {
    pub(crate) kind: Kind,
    /// NaN where a cell is missing or faulty. It is empty for text.
    values: Vec<f64>,
    /// The rows that could be read two ways, with the second.
    unclear: Vec<(usize, f64)>,
    /// Whether some cell can be read only the first way, or only the second.
    only: [bool; 2],
    /// The rows that hold something else.
    pub(crate) faulty: Vec<usize>,
    /// The rows written as durations, whose values are hours.
    pub(crate) durations: Vec<usize>,
    /// The largest unit that those use.
    pub(crate) largest_unit: Option<Unit>,
    /// Whether it should hold dates, but holds numbers that only give an order.
    pub(crate) numbered: bool,
}

/// The word that follows every number of a column, as in "120 FP".
fn shared_suffix<'a>(sample: &[&'a str]) -> Option<&'a str> {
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

fn sample(column: &Column) -> Vec<&str> {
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

/// Thirty years of days. Dates with a time of day never repeat, and are not worth keeping.
const DATES_KEPT: usize = 11_000;

fn known_date<'a>(
    known: &mut foldhash::HashMap<&'a str, Option<Readings>>,
    cell: &'a str,
) -> Option<Readings> {
    if known.len() >= DATES_KEPT {
        return date(cell);
    }
    *known.entry(cell).or_insert_with(|| date(cell))
}

impl Parsed {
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
            duration(cell, calendar).is_some()
                && (cell.len() > 2 || cell.ends_with(['h', 'd', 'w']))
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
        } else if mostly(&|cell| is_number(cell) || timed(cell))
            || are_numbers_with_a_remark(&sample)
        {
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

    /// Reads a column as one kind.
    pub(crate) fn new(column: &Column, kind: Kind, calendar: Calendar) -> Self {
        let mut parsed = Self {
            kind,
            values: Vec::new(),
            unclear: Vec::new(),
            only: [false; 2],
            faulty: Vec::new(),
            durations: Vec::new(),
            largest_unit: None,
            numbered: false,
        };
        if !matches!(kind, Kind::Number | Kind::Date) {
            return parsed;
        }
        if let Some(numbers) = column.numbers().filter(|_| kind == Kind::Number) {
            parsed.values = numbers.to_vec();
            parsed.faulty = numbers
                .iter()
                .positions(|number| number.abs() >= LARGEST)
                .collect();
            parsed
                .faulty
                .iter()
                .for_each(|&row| parsed.values[row] = f64::NAN);
            return parsed;
        }
        let suffix = shared_suffix(&sample(column)).filter(|_| kind == Kind::Number);
        parsed.values = vec![f64::NAN; column.len()];
        let mut undated = Vec::new();
        // Timesheets repeat each date many times, and dates are slow to read.
        let mut last_plain = None;
        let mut dates = foldhash::HashMap::<&str, Option<Readings>>::default();
        for row in 0..column.len() {
            let cell = column.cell(row);
            // Days come in runs, and a run is read once.
            if kind == Kind::Date && row > 0 && last_plain == Some(cell) {
                parsed.values[row] = parsed.values[row - 1];
                continue;
            }
            last_plain = None;
            let cell = suffix
                .and_then(|suffix| cell.strip_suffix(suffix))
                .map_or(cell, str::trim_end);
            let stored = || {
                cell.parse()
                    .ok()
                    .filter(|value: &f64| value.abs() < LARGEST)
            };
            let readings = match kind {
                _ if is_missing_figure(cell) => continue,
                Kind::Date => known_date(&mut dates, cell).or_else(|| {
                    let number = stored()?;
                    let day = date::from_number(number);
                    undated.extend(day.is_none().then_some(row));
                    Some(Readings::both(day.unwrap_or(number)))
                }),
                _ if column.is_stored_number(row) => stored().map(Readings::both),
                _ => number(cell)
                    .or_else(|| parsed.duration(row, cell, calendar))
                    .or_else(|| rough(cell)),
            };
            match readings {
                Some(Readings(Some(first), Some(second))) => {
                    parsed.values[row] = first;
                    parsed
                        .unclear
                        .extend((first != second).then_some((row, second)));
                    last_plain = (first == second && undated.last() != Some(&row)).then_some(cell);
                }
                Some(Readings(Some(first), None)) => {
                    (parsed.values[row], parsed.only[0]) = (first, true)
                }
                Some(Readings(None, Some(second))) => {
                    (parsed.values[row], parsed.only[1]) = (second, true)
                }
                _ => parsed.faulty.push(row),
            }
        }
        parsed.settle_plain_numbers(column, undated);
        parsed
    }

    fn duration(&mut self, row: usize, cell: &str, calendar: Calendar) -> Option<Readings> {
        let found = duration(cell, calendar)?;
        self.durations.push(row);
        self.largest_unit = self.largest_unit.max(Some(found.unit));
        Some(found.hours)
    }

    /// Each cell's value, or the first of two where it [`Self::is_unclear`].
    pub(crate) fn first_readings(&self) -> &[f64] {
        &self.values
    }

    /// Whether some cell could be read two ways.
    pub(crate) fn is_unclear(&self) -> bool {
        !self.unclear.is_empty()
    }

    /// Decides what the rows of a column of dates are that hold a number that is no date by itself.
    fn settle_plain_numbers(&mut self, column: &Column, rows: Vec<usize>) {
        if rows.is_empty() {
            return;
        }
        let number = |row: usize| {
            column
                .cell(row)
                .parse::<f64>()
                .ok()
                .filter(|number| number.abs() < LARGEST)
        };
        let filled = self
            .values
            .iter()
            .positions(|value| !value.is_nan())
            .collect_vec();
        if 2 * rows.len() < filled.len() || filled.iter().any(|&row| number(row).is_none()) {
            rows.iter().for_each(|&row| self.values[row] = f64::NAN);
            self.faulty = self.faulty.iter().copied().merge(rows).collect();
            return;
        }
        filled
            .iter()
            .for_each(|&row| self.values[row] = number(row).unwrap_or(f64::NAN));
        match date::from_short_years(&self.values) {
            Some(dates) => self.values = dates,
            None => self.numbered = true,
        }
    }

    /// The values, with unclear cells read as the column's other cells show, or else as
    /// `conventions` say.
    ///
    /// `stated` are the user's own, which settle even a column that contradicts itself.
    pub(crate) fn values(
        &self,
        table: &Table,
        at: usize,
        stated: Conventions,
        conventions: Conventions,
    ) -> Result<Vec<f64>> {
        let mut values = self.values.clone();
        let Some(&(row, other)) = self.unclear.first() else {
            return Ok(values);
        };
        let second = match self.only {
            [true, true] => stated.second(self.kind),
            [false, false] => stated.or(conventions).second(self.kind).or((self
                .is_plainly_decimal(table)
                || self.is_plainly_grouped(table))
            .then_some(false)),
            [_, second] => Some(second),
        };
        match second {
            Some(true) => self
                .unclear
                .iter()
                .for_each(|&(row, second)| values[row] = second),
            Some(false) => {}
            None if self.kind == Kind::Date => {
                let what = format!(
                    "could be {} or {}",
                    date::show_date(values[row]),
                    date::show_date(other)
                );
                let answers = ["day-first", "month-first"].map(|order| Change::set("dates", order));
                return Err(table
                    .doubt(
                        row,
                        at,
                        &what,
                        "say whether the day or the month comes first",
                    )
                    .remedied_by(answers));
            }
            None => {
                let what = format!("could be {} or {other}", values[row]);
                let answers = ["point", "comma"].map(|mark| Change::set("decimal", mark));
                return Err(table
                    .doubt(row, at, &what, "say which is the decimal mark")
                    .remedied_by(answers));
            }
        }
        Ok(values)
    }

    /// Whether `2,373` is over a thousand: commas separate the file's cells, which they would not
    /// where they are decimal, or whole hundreds such as `846` stand beside it.
    fn is_plainly_grouped(&self, table: &Table) -> bool {
        let is_hundreds = |value: &f64| (100.0..1000.0).contains(value) && value.fract() == 0.0;
        self.kind == Kind::Number
            && self
                .unclear
                .iter()
                .all(|(row, second)| self.values[*row].abs() > second.abs())
            && (table.separator == Some(b',')
                || (table.separator != Some(b';') && self.values.iter().any(is_hundreds)))
    }

    /// Whether `1.125` can be taken at face value: the file has no semicolons, and no whole number
    /// such as `310` beside it suggests that it stands for more than a thousand.
    fn is_plainly_decimal(&self, table: &Table) -> bool {
        let greatest = self
            .unclear
            .iter()
            .map(|(row, _)| self.values[*row].abs())
            .fold(0.0, f64::max);
        self.kind == Kind::Number
            && table.separator != Some(b';')
            && self
                .unclear
                .iter()
                .all(|(row, second)| self.values[*row].abs() < second.abs())
            && !self
                .values
                .iter()
                .any(|value| value.abs() > 10.0 * greatest && value.abs() < 1000.0)
    }
}
