//! Cells before it is known which row is the header.

use effortcast_core::notice::count;
use effortcast_core::{Notice, Result};

use super::header::{Header, Sought, TITLE_ROWS};
use super::preview::PreviewRow;
use crate::table::Texts;
use crate::{Column, Table, limits};
use effortcast_core::Detailed;

const PREVIEW_COLUMNS: usize = 12;
const PREVIEW_CHARACTERS: usize = 40;

/// The rows that have anything in them.
pub(super) struct Grid {
    source: String,
    columns: Vec<Texts>,
    lines: Vec<u32>,
    bytes: usize,
    most_bytes: usize,
    /// How many rows of its width are within the limits.
    most_rows: usize,
}

impl Grid {
    pub(super) fn new(source: &str, most_bytes: usize) -> Self {
        Self {
            source: source.into(),
            columns: Vec::new(),
            lines: Vec::new(),
            bytes: 0,
            most_bytes,
            most_rows: 0,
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
            self.most_rows = limits::ROWS.min(limits::CELLS / width);
            self.columns.resize_with(width, Texts::default);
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
            column.push(text, stored_number);
        }
        Ok(())
    }

    /// Adds a row of text at once, if it is as wide as those above and begins with something.
    /// Nearly every row of a long file is.
    #[inline]
    pub(super) fn put_regular(&mut self, line: u32, row: &csv::StringRecord) -> bool {
        let is_regular = row.len() == self.columns.len()
            && row[0].as_bytes().first().is_some_and(|first| *first > b' ')
            && self.lines.len() < self.most_rows;
        if is_regular {
            self.lines.push(line);
            self.columns
                .iter_mut()
                .zip(row)
                .for_each(|(column, cell)| column.push(cell, false));
        }
        is_regular
    }

    /// Gives every column a cell in the last row.
    pub(super) fn end_row(&mut self) {
        self.columns
            .iter_mut()
            .for_each(|column| column.pad(self.lines.len()));
    }

    /// The rows that could be the header.
    pub(super) fn into_top(mut self) -> Vec<PreviewRow> {
        self.end_row();
        let columns = Vec::from_iter(
            self.columns
                .into_iter()
                .take(PREVIEW_COLUMNS)
                .map(Column::of_texts),
        );
        let row = |(row, &line): (usize, &u32)| {
            let start =
                |column: &Column| column.cell(row).chars().take(PREVIEW_CHARACTERS).collect();
            PreviewRow {
                line,
                cells: columns.iter().map(start).collect(),
            }
        };
        self.lines
            .iter()
            .enumerate()
            .take(TITLE_ROWS)
            .map(row)
            .collect()
    }

    /// The rows below the header.
    pub(super) fn into_table(mut self, sought: &Sought) -> Result<Table> {
        self.end_row();
        let mut columns = Vec::from_iter(self.columns.into_iter().map(Column::of_texts));
        let header = Header::find(&self.source, &columns, &self.lines, sought)?;
        for (column, name) in columns.iter_mut().zip(header.names) {
            column.name = name;
            column.skip(header.rows.end);
        }
        columns.retain(|column| !(column.name.is_empty() && column.packed().trim().is_empty()));
        let mut table = Table::new(&self.source, columns)?;
        if header.rows.start > 0 && sought.header_row.is_none() {
            let line = self.lines[header.rows.start];
            let titles = count(header.rows.start, "title row");
            let text = format!(
                "The header of {} is in row {line}; skipped {titles} above it.",
                self.source
            );
            table
                .notices
                .push(Notice::note("title_rows", text).in_rows([line]));
        }
        self.lines.drain(..header.rows.end);
        table.lines = self.lines;
        Ok(table)
    }
}
