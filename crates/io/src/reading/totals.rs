//! Rows that add up other rows, whatever they are called.

use std::ops::Range;

use effortcast_core::{Change, Detailed, Error, Result};
use itertools::Itertools;

use super::sheet::Sheet;
use crate::cells::Kind;
use crate::options::Sums;
use crate::words::{Name, Word};

/// How many columns are added up to look for totals.
const MOST_SUMS: usize = 12;

/// A sum may be off by this share, for having been made before rounding. So at most this many of
/// its digits are evidence.
const ROUNDING: f64 = 1e-3;
const MOST_DIGITS: usize = 3;

/// A row that looks like an item agrees with a sum in this many digits about once in ten thousand.
const BEYOND_CHANCE: usize = 4;

/// Story points up to this are the sum of a few others too often to ask about.
const MOST_POINTS: f64 = 21.0;

/// Some rows, added up.
#[derive(Clone, Copy, Default)]
struct Sum {
    amount: f64,
    rows: usize,
}

impl Sum {
    fn plus(self, value: f64) -> Self {
        if value.is_nan() {
            self
        } else {
            Self {
                amount: self.amount + value,
                rows: self.rows + 1,
            }
        }
    }
}

/// One column, as it is added up from the top.
struct Adding<'a> {
    values: &'a [f64],
    whole: Sum,
    above: Sum,
    since_last_total: Sum,
}

impl Adding<'_> {
    /// The sum of several rows that a row's value is: of those above it, or of all the others.
    fn sum_in(&self, row: usize) -> Option<Sum> {
        let value = self.values[row];
        let others = Sum {
            amount: self.whole.amount - value,
            rows: self.whole.rows.saturating_sub(1),
        };
        let is_it = |sum: &Sum| {
            sum.rows >= 2 && value != 0.0 && (sum.amount - value).abs() <= ROUNDING * value.abs()
        };
        [self.since_last_total, self.above, others]
            .into_iter()
            .filter(is_it)
            .max_by_key(|sum| sum.rows)
    }
}

/// A row that equals a sum in some columns.
struct Match {
    row: usize,
    sums: Vec<Sum>,
    /// Whether it does in every column that it has a number in.
    is_complete: bool,
    is_at_an_end: bool,
}

/// The rows that add up other rows. `first` is the column that is most likely to be added up.
///
/// # Errors
/// With a question, if the last row may be the sum of the others by chance.
pub(super) fn find(sheet: &Sheet, first: Option<usize>) -> Result<Vec<usize>> {
    if sheet.is_tracker() {
        return Ok(Vec::new());
    }
    let amounts = first.into_iter().chain(
        sheet
            .of_kind(Kind::Number)
            .filter(|&at| !sheet.names[at].is_id()),
    );
    let descriptive = sheet
        .columns()
        .filter(|&at| matches!(sheet.kind(at), Kind::Text | Kind::Date));
    let finder = Finder {
        sheet,
        amounts: amounts.unique().take(MOST_SUMS).collect(),
        descriptive: descriptive
            .filter(|&at| sheet.filled_share(at) > 0.5)
            .collect(),
    };
    sheet
        .table
        .parts()
        .map(|rows| finder.totals_in(rows))
        .flatten_ok()
        .collect()
}

struct Finder<'a> {
    sheet: &'a Sheet,
    /// The columns that are added up.
    amounts: Vec<usize>,
    /// The columns of text and dates that most items have, and a total lacks.
    descriptive: Vec<usize>,
}

impl Finder<'_> {
    /// The totals among the rows of one file or sheet.
    fn totals_in(&self, rows: Range<usize>) -> Result<Vec<usize>> {
        let adding = |&at: &usize| {
            let values = self.sheet.figures(at);
            let whole = values[rows.clone()]
                .iter()
                .fold(Sum::default(), |sum, value| sum.plus(*value));
            Adding {
                values,
                whole,
                above: Sum::default(),
                since_last_total: Sum::default(),
            }
        };
        let mut columns = self.amounts.iter().map(adding).collect_vec();
        let mut totals = Vec::new();
        for row in rows.clone() {
            let sums = columns
                .iter()
                .filter_map(|column| column.sum_in(row))
                .collect_vec();
            let is_total = !sums.is_empty() && {
                let is_complete = sums.len()
                    == columns
                        .iter()
                        .filter(|column| !column.values[row].is_nan())
                        .count();
                self.is_total(&Match {
                    row,
                    sums,
                    is_complete,
                    is_at_an_end: row == rows.start || row + 1 == rows.end,
                })?
            };
            for column in &mut columns {
                if is_total {
                    column.since_last_total = Sum::default();
                } else {
                    column.above = column.above.plus(column.values[row]);
                    column.since_last_total = column.since_last_total.plus(column.values[row]);
                }
            }
            totals.extend(is_total.then_some(row));
        }
        Ok(totals)
    }

    fn is_total(&self, found: &Match) -> Result<bool> {
        let labels = self
            .descriptive
            .iter()
            .map(|&at| self.sheet.cell(at, found.row))
            .filter(|cell| !cell.is_empty())
            .collect_vec();
        let is_bare = labels.len() < self.descriptive.len();
        let most_rows = found.sums.iter().map(|sum| sum.rows).max().unwrap_or(0);
        let is_long = most_rows >= 4;
        Ok(match labels.first() {
            Some(label) if Name::new(label).has(Word::Total) => {
                is_bare || found.is_complete || is_long
            }
            None if is_bare => found.is_complete || is_long,
            _ if is_bare => {
                (found.is_complete && found.sums.len() >= 2)
                    || (found.is_at_an_end && most_rows >= 3)
            }
            _ if !found.is_complete || labels.len() > 1 => false,
            _ if self.sheet.options.sums.is_some() => {
                self.sheet.options.sums == Some(Sums::Totals)
                    && (found.is_at_an_end || self.digits(found) >= BEYOND_CHANCE)
            }
            _ if self.digits(found) + usize::from(found.is_at_an_end && is_long)
                >= BEYOND_CHANCE =>
            {
                true
            }
            _ if found.is_at_an_end
                && most_rows >= 3
                && found.sums.iter().any(|sum| sum.amount > MOST_POINTS) =>
            {
                return Err(self.question(found.row, most_rows));
            }
            _ => false,
        })
    }

    /// In how many digits a row agrees with its sums. A label that recurs, as "subtotal" does in
    /// any language, is worth two.
    fn digits(&self, found: &Match) -> usize {
        let significant = |sum: &Sum| {
            format!("{:.2}", sum.amount.abs())
                .replace('.', "")
                .trim_matches('0')
                .len()
                .min(MOST_DIGITS)
        };
        let recurs = |&at: &usize| {
            let label = self.sheet.cell(at, found.row);
            self.sheet.distinct_share(at) > 0.5
                && (0..self.sheet.len())
                    .filter(|&row| self.sheet.cell(at, row) == label)
                    .count()
                    > 1
        };
        found.sums.iter().map(significant).sum::<usize>()
            + 2 * usize::from(self.descriptive.first().is_some_and(recurs))
    }

    fn question(&self, row: usize, others: usize) -> Error {
        let table = &self.sheet.table;
        let label = self.descriptive.first().map_or(String::new(), |&at| {
            format!(" (\"{}\")", self.sheet.cell(at, row))
        });
        let problem = format!(
            "{}{label} is the sum of {others} other rows, which may be chance",
            table.place(row)
        );
        Error::question(problem, "say whether it is a total or an item")
            .in_rows([table.lines[row]])
            .remedied_by(["totals", "items"].map(|answer| Change::set("sums", answer)))
    }
}
