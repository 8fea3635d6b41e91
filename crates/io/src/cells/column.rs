//! A whole column's type and values, and settling the cells that could be read two ways.

use effortcast_core::Result;
use itertools::Itertools;

use super::date::KnownDates;
use super::kind::{Kind, sample, shared_suffix};
use super::number::{LARGEST, rough};
use super::{Calendar, Readings, Unit, date, duration, is_missing_figure, number};
use crate::{Column, DateOrder, Decimal, Table};
use effortcast_core::{Change, Detailed};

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

fn plain_number(cell: &str) -> Option<f64> {
    cell.parse()
        .ok()
        .filter(|number: &f64| number.abs() < LARGEST)
}

impl Parsed {
    /// Reads a column as one kind.
    pub(crate) fn new(column: &Column, kind: Kind, calendar: Calendar) -> Self {
        let mut parsed = Self {
            kind,
            values: Vec::with_capacity(if kind == Kind::Text { 0 } else { column.len() }),
            unclear: Vec::new(),
            only: [false; 2],
            faulty: Vec::new(),
            durations: Vec::new(),
            largest_unit: None,
            numbered: false,
        };
        match (kind, column.numbers()) {
            (Kind::Number, Some(numbers)) => numbers
                .iter()
                .for_each(|&number| parsed.push_stored(number)),
            (Kind::Number, None) => parsed.read_numbers(column, calendar),
            (Kind::Date, _) => parsed.read_dates(column),
            (Kind::Text | Kind::Empty, _) => {}
        }
        parsed
    }

    /// Adds the next row. `None` is a fault.
    #[inline]
    fn push(&mut self, readings: Option<Readings>) {
        let row = self.values.len();
        let value = match readings {
            Some(Readings(Some(first), Some(second))) => {
                self.unclear
                    .extend((first != second).then_some((row, second)));
                first
            }
            Some(Readings(Some(first), None)) => {
                self.only[0] = true;
                first
            }
            Some(Readings(None, Some(second))) => {
                self.only[1] = true;
                second
            }
            _ => {
                self.faulty.push(row);
                f64::NAN
            }
        };
        self.values.push(value);
    }

    fn push_stored(&mut self, number: f64) {
        if number.abs() >= LARGEST {
            self.push(None)
        } else {
            self.values.push(number)
        }
    }

    fn read_numbers(&mut self, column: &Column, calendar: Calendar) {
        let suffix = shared_suffix(&sample(column));
        for row in 0..column.len() {
            let cell = column.cell(row);
            let cell = suffix
                .and_then(|suffix| cell.strip_suffix(suffix))
                .map_or(cell, str::trim_end);
            if is_missing_figure(cell) {
                self.values.push(f64::NAN);
            } else if column.is_stored_number(row) {
                self.push(plain_number(cell).map(Readings::both));
            } else {
                let readings = number(cell)
                    .or_else(|| self.duration(row, cell, calendar))
                    .or_else(|| rough(cell));
                self.push(readings);
            }
        }
    }

    fn read_dates(&mut self, column: &Column) {
        let mut known = KnownDates::default();
        let mut undated = Vec::new();
        for row in 0..column.len() {
            let cell = column.cell(row);
            if is_missing_figure(cell) {
                self.values.push(f64::NAN);
                continue;
            }
            self.push(known.read(cell).or_else(|| {
                let number = plain_number(cell)?;
                let day = date::from_number(number);
                undated.extend(day.is_none().then_some(row));
                Some(Readings::both(day.unwrap_or(number)))
            }));
        }
        self.settle_plain_numbers(column, undated);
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
        let number = |row: usize| plain_number(column.cell(row));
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
        conventions: impl FnOnce() -> Conventions,
    ) -> Result<Vec<f64>> {
        let mut values = self.values.clone();
        let Some(&(row, other)) = self.unclear.first() else {
            return Ok(values);
        };
        let second = match self.only {
            [true, true] => stated.second(self.kind),
            [false, false] => stated.or(conventions()).second(self.kind).or((self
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
