//! Rows that are not items: repeated headers, notes, statistics and totals.

use foldhash::HashMap;
use itertools::Itertools;

use super::log::{Log, Why};
use super::sheet::Sheet;
use crate::Table;
use crate::cells::{Kind, is_figure};
use crate::words::{Name, Word};

/// Statistics stand among this many last rows.
const LAST_ROWS: usize = 9;

/// A label of a total is no longer than this.
const LONGEST_LABEL: usize = 24;

/// How many columns are added up to look for totals.
const MOST_SUMS: usize = 12;

/// A sum may be off by this share, for having been made before rounding.
const ROUNDING: f64 = 1e-3;

pub(super) fn filled(table: &Table, row: usize) -> impl Iterator<Item = (usize, &str)> {
    table
        .columns
        .iter()
        .map(move |column| column.cell(row))
        .enumerate()
        .filter(|(_, cell)| !cell.is_empty())
}

/// The rows that are not a repeated header, a lone note, or labelled as nothing but a total or a
/// statistic. Without `lone_notes`, a row with one cell of text stays.
pub(super) fn body(table: &Table, lone_notes: bool, log: &mut Log) -> Vec<usize> {
    let mut labels = Labels {
        table,
        totals: HashMap::default(),
        lone_notes,
    };
    let mut body = Vec::with_capacity(table.len());
    for row in 0..table.len() {
        match labels.why(row) {
            Some(why) => {
                let label = filled(table, row)
                    .next()
                    .map_or("an empty row", |(_, label)| label);
                log.leave_out(
                    why,
                    format!("{label} (row {})", table.lines[row]),
                    table.lines[row],
                );
            }
            None => body.push(row),
        }
    }
    body
}

/// Judges rows by their first filled cell.
struct Labels<'a> {
    table: &'a Table,
    /// Whether each label that has been met means a total. Timesheets repeat a few many times.
    totals: HashMap<&'a str, bool>,
    lone_notes: bool,
}

impl<'a> Labels<'a> {
    fn why(&mut self, row: usize) -> Option<Why> {
        let Some((at, label)) = filled(self.table, row).next() else {
            return Some(Why::Heading);
        };
        if label.as_bytes()[0].is_ascii_digit() {
            return None;
        }
        if self.is_total(label) || self.is_statistic(row, at, label) {
            return Some(Why::Total);
        }
        (self.is_header(row, at, label) || self.is_note(row, label)).then_some(Why::Heading)
    }

    fn is_total(&mut self, label: &'a str) -> bool {
        let means_total = || {
            let lower = label.to_lowercase();
            let name = Name::new(lower.strip_prefix("grand ").unwrap_or(&lower));
            name.has(Word::Total) && name.is_only(&[Word::Total, Word::SubTask])
        };
        label.len() <= LONGEST_LABEL
            && !label.bytes().any(|byte| byte.is_ascii_digit())
            && *self.totals.entry(label).or_insert_with(means_total)
    }

    /// "Average" can be a complexity, so it counts only near the end and only once.
    fn is_statistic(&self, row: usize, at: usize, label: &str) -> bool {
        let table = self.table;
        row + LAST_ROWS >= table.len()
            && Name::new(label).is_only(&[Word::Statistic])
            && (0..table.len())
                .filter(|&other| table.columns[at].cell(other).eq_ignore_ascii_case(label))
                .count()
                == 1
            && filled(table, row).count() < table.columns.len()
    }

    fn is_header(&self, row: usize, at: usize, label: &str) -> bool {
        let is_own_header =
            |(at, cell): &(usize, &str)| self.table.columns[*at].name.eq_ignore_ascii_case(cell);
        is_own_header(&(at, label)) && filled(self.table, row).filter(is_own_header).count() >= 2
    }

    fn is_note(&self, row: usize, label: &str) -> bool {
        self.lone_notes
            && self.table.columns.len() > 1
            && filled(self.table, row).nth(1).is_none()
            && !is_figure(label)
            && !label.starts_with(['<', '>', '~'])
            && label.contains(' ')
    }
}

/// Some rows, added up.
#[derive(Clone, Copy, Default)]
struct Sum {
    amount: f64,
    rows: usize,
}

/// One column, as it is added up from the top.
struct Adding<'a> {
    values: &'a [f64],
    whole: Sum,
    above: Sum,
    since_last_total: Sum,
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

impl Adding<'_> {
    /// The most rows that a row's value is the sum of: those above it, or all the others.
    fn rows_summed(&self, row: usize) -> usize {
        let value = self.values[row];
        let others = Sum {
            amount: self.whole.amount - value,
            rows: self.whole.rows.saturating_sub(1),
        };
        let is_it =
            |sum: &Sum| value != 0.0 && (sum.amount - value).abs() <= ROUNDING * value.abs();
        [self.since_last_total, self.above, others]
            .into_iter()
            .filter(is_it)
            .map(|sum| sum.rows)
            .max()
            .unwrap_or(0)
    }
}

/// The rows that add up other rows. `first` is the column that is most likely to be added up.
pub(super) fn totals(sheet: &Sheet, first: Option<usize>) -> Vec<usize> {
    if sheet.is_tracker() {
        return Vec::new();
    }
    let amounts = first.into_iter().chain(
        sheet
            .of_kind(Kind::Number)
            .filter(|&at| !sheet.names[at].is_id()),
    );
    let adding = |at: usize| {
        let values = sheet.figures(at);
        let whole = values
            .iter()
            .fold(Sum::default(), |sum, value| sum.plus(*value));
        Adding {
            values,
            whole,
            above: Sum::default(),
            since_last_total: Sum::default(),
        }
    };
    let mut columns = amounts
        .unique()
        .take(MOST_SUMS)
        .map(adding)
        .filter(|column| column.whole.rows > 0)
        .collect_vec();
    let mut totals = Vec::new();
    for row in 0..sheet.len() {
        let summed = columns
            .iter()
            .map(|column| column.rows_summed(row))
            .filter(|rows| *rows >= 2)
            .collect_vec();
        let is_total = !summed.is_empty() && is_total(sheet, row, &summed, &columns);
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
    totals
}

/// Whether a row that adds up others does so by more than chance. `summed` has, for each column
/// that it adds up, of how many rows.
fn is_total(sheet: &Sheet, row: usize, summed: &[usize], columns: &[Adding]) -> bool {
    let descriptive = sheet
        .columns()
        .filter(|&at| matches!(sheet.kind(at), Kind::Text | Kind::Date));
    let descriptive = descriptive
        .filter(|&at| sheet.filled_share(at) > 0.5)
        .collect_vec();
    let labels = descriptive
        .iter()
        .map(|&at| sheet.cell(at, row))
        .filter(|cell| !cell.is_empty())
        .collect_vec();
    let is_bare = labels.len() < descriptive.len();
    let at_an_end = row == 0 || row + 1 == sheet.len();
    let most_rows = summed.iter().copied().max().unwrap_or(0);
    let adds_up_all = summed.len()
        == columns
            .iter()
            .filter(|column| !column.values[row].is_nan())
            .count();
    match labels.first() {
        Some(label) if Name::new(label).has(Word::Total) => {
            is_bare || adds_up_all || most_rows >= 4
        }
        None if is_bare => adds_up_all || most_rows >= 4,
        _ if is_bare && summed.len() >= 2 && adds_up_all => true,
        _ => {
            at_an_end
                && (is_bare || (adds_up_all && labels.len() <= 1))
                && most_rows + summed.len() >= 5
        }
    }
}
