//! Cells before it is known which row is the header.

use effortcast_core::notice::count;
use effortcast_core::{Error, Notice, Result};

use crate::table::header_key;
use crate::{Column, Table, cells, limits};

/// The header is among this many first rows.
const TITLE_ROWS: usize = 50;

/// The rows that have anything in them.
pub(super) struct Grid {
    source: String,
    columns: Vec<Column>,
    lines: Vec<u32>,
    bytes: usize,
    most_bytes: usize,
}

impl Grid {
    pub(super) fn new(source: &str, most_bytes: usize) -> Self {
        Self {
            source: source.into(),
            columns: Vec::new(),
            lines: Vec::new(),
            bytes: 0,
            most_bytes,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.lines.len()
    }

    /// Adds a cell. Cells come row by row, from left to right.
    #[inline]
    pub(super) fn put(
        &mut self,
        line: u32,
        column: usize,
        text: &str,
        stored_number: bool,
    ) -> Result<()> {
        if text.is_empty() || (text.as_bytes()[0] <= b' ' && text.trim().is_empty()) {
            return Ok(());
        }
        if self.lines.last() != Some(&line) || column >= self.columns.len() {
            self.lines
                .extend((self.lines.last() != Some(&line)).then_some(line));
            let width = self.columns.len().max(column + 1);
            limits::check_shape(&self.source, self.lines.len(), width)?;
            self.columns.resize_with(width, Column::default);
        }
        self.bytes += text.len();
        if self.bytes > self.most_bytes {
            return Err(limits::too_large(&self.source, self.most_bytes));
        }
        let column = &mut self.columns[column];
        if column.len() < self.lines.len() {
            if column.len() + 1 < self.lines.len() {
                column.pad(self.lines.len() - 1);
            }
            column.push_cell(text, stored_number);
        }
        Ok(())
    }

    fn row(&self, row: usize) -> impl Iterator<Item = &str> {
        self.columns
            .iter()
            .filter(move |column| row < column.len())
            .map(move |column| column.cell(row))
            .filter(|cell| !cell.is_empty())
    }

    /// The row with the most expected names, and then the most words and fewest figures; the first
    /// on a tie.
    fn header(&self, expected: &[&str]) -> Option<usize> {
        let keys: std::collections::HashSet<String> =
            expected.iter().map(|name| header_key(name)).collect();
        let fit = |&row: &usize| {
            let named = if keys.is_empty() {
                0
            } else {
                self.row(row)
                    .filter(|cell| keys.contains(&header_key(cell)))
                    .count()
            };
            (
                named,
                self.row(row)
                    .map(|cell| if cells::is_figure(cell) { -2 } else { 1 })
                    .sum::<isize>(),
            )
        };
        (0..self.len().min(TITLE_ROWS)).rev().max_by_key(fit)
    }

    /// The rows below the header, which `expected` names help to find.
    pub(super) fn into_table(mut self, expected: &[&str]) -> Result<Table> {
        let source = self.source.clone();
        let header = self.header(expected).ok_or_else(|| {
            Error::input(
                format!("{source} is empty"),
                "put a header in the first row, and one project in each row below it",
            )
        })?;
        if 2 * self
            .row(header)
            .filter(|cell| cells::is_figure(cell))
            .count()
            > self.row(header).count()
        {
            return Err(Error::input(
                format!("{source} has no header row"),
                "add a first row that names each column",
            ));
        }
        for column in &mut self.columns {
            column.pad(self.lines.len());
            column.name = column
                .cell(header)
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ");
            column.skip(header + 1);
        }
        self.columns
            .retain(|column| !(column.name.is_empty() && column.packed().trim().is_empty()));
        let mut table = Table::new(&source, self.columns)?;
        if header > 0 {
            let text = format!(
                "The header of {source} is in row {}; skipped {} above it.",
                self.lines[header],
                count(header, "title row")
            );
            table.notices.push(Notice::note("title_rows", text));
        }
        table.lines = self.lines.split_off(header + 1);
        Ok(table)
    }
}
