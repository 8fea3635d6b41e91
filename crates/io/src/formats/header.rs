//! Which row names the columns, or which two rows do.

use std::collections::HashSet;
use std::ops::Range;

use effortcast_core::{Change, Detailed, Error, Result};
use itertools::Itertools;

use crate::Column;
use crate::cells::{is_figure, is_missing_figure};
use crate::table::header_key;

/// The header is among this many first rows.
pub(super) const TITLE_ROWS: usize = 50;

/// How many rows below a header show whether a column holds figures.
const BODY_ROWS: usize = 20;

/// What is known of the table that is wanted from a file.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sought<'a> {
    pub(crate) sheet: Option<&'a str>,
    /// The header's row as a spreadsheet numbers it.
    pub(crate) header_row: Option<u32>,
    /// Names that the header probably has.
    pub(crate) expected: &'a [&'a str],
}

/// A table's header.
pub(super) struct Header {
    pub(super) rows: Range<usize>,
    /// One for each column.
    pub(super) names: Vec<String>,
}

/// Columns of equal length.
struct Cells<'a>(&'a [Column]);

impl Header {
    /// `lines` has each row's number.
    pub(super) fn find(
        source: &str,
        columns: &[Column],
        lines: &[u32],
        sought: &Sought,
    ) -> Result<Self> {
        let cells = Cells(columns);
        if let Some(line) = sought.header_row {
            let row = lines.iter().position(|own| *own == line).ok_or_else(|| {
                Error::input(
                    format!("row {line} of {source} is empty"),
                    "give the number of the header's row",
                )
                .remedied_by([Change::choose("header_row")])
            })?;
            return Ok(cells.one_row(row));
        }
        let row = cells
            .likeliest(lines.len(), sought.expected)
            .ok_or_else(|| {
                let help = "put a header in the first row, and one project in each row below it";
                Error::input(format!("{source} is empty"), help)
            })?;
        if 2 * cells.filled(row).filter(|cell| is_figure(cell)).count() > cells.filled(row).count()
        {
            return Err(Error::input(
                format!("{source} has no header row"),
                "add a first row that names each column",
            ));
        }
        let is_close_above = row > 0 && lines[row - 1] + 1 == lines[row];
        Ok(match row {
            _ if row + 2 < lines.len() && cells.goes_on_below(row) => cells.two_rows(row),
            _ if is_close_above && cells.needs_row_above(row) => cells.two_rows(row - 1),
            _ => cells.one_row(row),
        })
    }
}

impl Cells<'_> {
    fn filled(&self, row: usize) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .map(move |column| column.cell(row))
            .filter(|cell| !cell.is_empty())
    }

    /// The row with the most expected names, and then the most words and fewest figures; the first
    /// on a tie.
    fn likeliest(&self, rows: usize, expected: &[&str]) -> Option<usize> {
        let keys: HashSet<String> = expected.iter().map(|name| header_key(name)).collect();
        let fit = |&row: &usize| {
            let named = self
                .filled(row)
                .filter(|cell| !keys.is_empty() && keys.contains(&header_key(cell)))
                .count();
            (
                named,
                self.filled(row)
                    .map(|cell| if is_figure(cell) { -2 } else { 1 })
                    .sum::<isize>(),
            )
        };
        (0..rows.min(TITLE_ROWS)).rev().max_by_key(fit)
    }

    /// Whether the next row is words above columns of figures, as sub-headings and units are.
    fn goes_on_below(&self, row: usize) -> bool {
        let has_figures = |column: &&Column| {
            let body = (row + 2..column.len())
                .take(BODY_ROWS)
                .map(|row| column.cell(row));
            let (figures, words): (Vec<_>, Vec<_>) = body
                .filter(|cell| !cell.is_empty())
                .partition(|cell| is_figure(cell));
            figures.len() > 4 * words.len()
        };
        let is_word =
            |cell: &str| !is_missing_figure(cell) && !cell.contains(|c: char| c.is_ascii_digit());
        let over_figures = self
            .0
            .iter()
            .filter(has_figures)
            .filter(|column| is_word(column.cell(row + 1)))
            .count();
        2 * over_figures > self.filled(row + 1).count() && !self.filled(row + 1).any(is_figure)
    }

    /// Whether the row above names a column that this one leaves nameless, or tells its repeated
    /// names apart.
    fn needs_row_above(&self, row: usize) -> bool {
        let has_body = |column: &Column| {
            (row + 1..column.len())
                .take(BODY_ROWS)
                .any(|row| !column.cell(row).is_empty())
        };
        let is_named_above = |column: &Column| {
            column.cell(row).is_empty() && !column.cell(row - 1).is_empty() && has_body(column)
        };
        let is_distinct = |header: Header| {
            header
                .names
                .iter()
                .filter(|name| !name.is_empty())
                .all_unique()
        };
        self.filled(row - 1).count() > 1
            && !self.filled(row - 1).any(is_figure)
            && (self.0.iter().any(is_named_above)
                || (!is_distinct(self.one_row(row)) && is_distinct(self.two_rows(row - 1))))
    }

    fn one_row(&self, row: usize) -> Header {
        Header {
            rows: row..row + 1,
            names: self.0.iter().map(|column| tidy(column.cell(row))).collect(),
        }
    }

    /// A merged heading is written in its first column only, and goes on over the sub-headings.
    fn two_rows(&self, top: usize) -> Header {
        let mut heading = "";
        let mut name = |column| {
            let [own, below] = [top, top + 1].map(|row| Column::cell(column, row));
            let name = tidy(&format!(
                "{} {below}",
                if own.is_empty() && !below.is_empty() {
                    heading
                } else {
                    own
                }
            ));
            if below.is_empty() || !own.is_empty() {
                heading = if below.is_empty() { "" } else { own };
            }
            name
        };
        Header {
            rows: top..top + 2,
            names: self.0.iter().map(&mut name).collect(),
        }
    }
}

fn tidy(name: &str) -> String {
    name.split_whitespace().join(" ")
}
