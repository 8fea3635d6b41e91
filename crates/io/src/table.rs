//! Rows and columns of text, whatever format they came in.

use effortcast_core::notice::first_few;
use effortcast_core::{Error, Notice, Result};
use unicode_normalization::UnicodeNormalization;

use crate::limits;

/// One column's cells, packed into one string.
#[derive(Clone, Debug, Default)]
pub struct Column {
    /// Its header. A repeated one is numbered: `Labels (2)`.
    pub name: String,
    /// Whether the file itself says that it holds categories.
    pub nominal: bool,
    /// Whether an earlier column has the same header.
    pub(crate) repeated: bool,
    text: String,
    ends: Vec<u32>,
    /// Cells that the file stored as numbers. Their text has a decimal point, whatever the locale.
    stored: Vec<bool>,
}

impl Column {
    /// An empty column.
    pub fn new(name: &str) -> Self {
        Self { name: name.trim().into(), ..Self::default() }
    }

    /// Adds a cell as it was typed.
    pub fn push(&mut self, text: &str) {
        self.push_cell(text, false);
    }

    /// Adds a number. NaN is an empty cell.
    pub fn push_number(&mut self, number: f64) {
        self.push_cell(&if number.is_nan() { String::new() } else { number.to_string() }, true);
    }

    pub(crate) fn push_cell(&mut self, text: &str, stored: bool) {
        self.text.push_str(text);
        self.ends.push(self.text.len() as u32);
        self.stored.push(stored);
    }

    /// Adds empty cells up to a length.
    pub(crate) fn pad(&mut self, len: usize) {
        self.ends.resize(len, self.text.len() as u32);
        self.stored.resize(len, false);
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are no cells.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// A cell with the spaces around it.
    pub fn raw(&self, row: usize) -> &str {
        &self.text[if row == 0 { 0 } else { self.ends[row - 1] as usize }..self.ends[row] as usize]
    }

    /// A cell.
    pub fn cell(&self, row: usize) -> &str {
        self.raw(row).trim()
    }

    pub(crate) fn is_stored_number(&self, row: usize) -> bool {
        self.stored[row]
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    fn extend(&mut self, other: &Self, rows: impl IntoIterator<Item = usize>) {
        rows.into_iter().for_each(|row| self.push_cell(other.raw(row), other.stored[row]));
    }

    /// Drops the first cells.
    pub(crate) fn skip(&mut self, count: usize) {
        let cut = self.ends.drain(..count).next_back().unwrap_or(0);
        self.text.drain(..cut as usize);
        self.stored.drain(..count);
        self.ends.iter_mut().for_each(|end| *end -= cut);
    }
}

/// A header without its case, spaces and punctuation, by which columns are matched.
pub(crate) fn header_key(name: &str) -> String {
    let key: String = name.nfc().filter(|c| c.is_alphanumeric() || *c == '%').flat_map(char::to_lowercase).collect();
    if key.is_empty() { name.trim().into() } else { key }
}

/// Named columns of equal length.
#[derive(Clone, Debug)]
pub struct Table {
    /// The file's name.
    pub source: String,
    /// The columns.
    pub columns: Vec<Column>,
    /// Each row's number as the user sees it in the file.
    pub(crate) lines: Vec<u32>,
    /// Where the rows of each further file start, and its name.
    joined: Vec<(usize, String)>,
    /// The separator of a delimited file.
    pub(crate) separator: Option<u8>,
    /// What was done in reading it.
    pub(crate) notices: Vec<Notice>,
}

impl Table {
    /// A table whose rows are numbered from 1. Short columns are padded, and nameless or repeated ones named.
    ///
    /// # Errors
    /// If it is over a limit.
    pub fn new(source: &str, mut columns: Vec<Column>) -> Result<Self> {
        let rows = columns.iter().map(Column::len).max().unwrap_or(0);
        limits::check_shape(source, rows, columns.len())?;
        let mut seen = std::collections::HashMap::new();
        for (at, column) in columns.iter_mut().enumerate() {
            column.pad(rows);
            if column.name.is_empty() {
                column.name = format!("column {}", at + 1);
            }
            let times = *seen.entry(column.name.to_lowercase()).and_modify(|times| *times += 1).or_insert(1);
            if times > 1 {
                column.name = (times..)
                    .map(|n| format!("{} ({n})", column.name))
                    .find(|name| !seen.contains_key(&name.to_lowercase()))
                    .unwrap_or_default();
                column.repeated = true;
                seen.insert(column.name.to_lowercase(), 1);
            }
        }
        Ok(Self {
            source: source.into(),
            columns,
            lines: (1..=rows as u32).collect(),
            joined: Vec::new(),
            separator: None,
            notices: Vec::new(),
        })
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// The column with a name: exactly, or else but for case, spaces and punctuation.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name.trim()).or_else(|| {
            let key = header_key(name);
            self.columns.iter().position(|column| header_key(&column.name) == key)
        })
    }

    /// [`Self::find`] for a column that `what` cannot do without.
    ///
    /// # Errors
    /// If there is none.
    pub fn require(&self, name: &str, what: &str) -> Result<usize> {
        self.find(name).ok_or_else(|| {
            let names: Vec<String> = self.columns.iter().map(|column| format!("\"{}\"", column.name)).collect();
            let listed = if names.len() <= 30 { names.join(", ") } else { first_few(names) };
            Error::input(
                format!("{} has no column \"{name}\" for {what}", self.source),
                format!("its columns are {listed}"),
            )
        })
    }

    /// "history.csv, row 14".
    pub(crate) fn place(&self, row: usize) -> String {
        let source = self.joined.iter().rfind(|(first, _)| *first <= row).map_or(&self.source, |(_, source)| source);
        format!("{source}, row {}", self.lines[row])
    }

    /// An error about one cell, which goes on from its text: `"12 days?" is not a number`.
    pub(crate) fn fault(&self, row: usize, column: usize, what: &str, help: &str) -> Error {
        let column = &self.columns[column];
        let text: String = column.cell(row).chars().take(60).collect();
        Error::input(format!("{}, column \"{}\": \"{text}\" {what}", self.place(row), column.name), help)
    }

    /// The given rows, which are ascending.
    pub(crate) fn select(&self, rows: &[usize]) -> Self {
        let select = |column: &Column| {
            let mut selected =
                Column { nominal: column.nominal, repeated: column.repeated, ..Column::new(&column.name) };
            selected.extend(column, rows.iter().copied());
            selected
        };
        Self {
            source: self.source.clone(),
            columns: self.columns.iter().map(select).collect(),
            lines: effortcast_core::data::pick(&self.lines, rows),
            joined: self
                .joined
                .iter()
                .map(|(first, source)| (rows.partition_point(|row| row < first), source.clone()))
                .collect(),
            separator: self.separator,
            notices: self.notices.clone(),
        }
    }

    /// Adds another file's rows, matching columns by name. Exports of one tracker differ in width.
    pub(crate) fn append(&mut self, other: Self) -> Result<()> {
        let (before, rows) = (self.len(), self.len() + other.len());
        let places: Vec<Option<usize>> = other.columns.iter().map(|column| self.find(&column.name)).collect();
        if 2 * places.iter().flatten().count() < other.columns.len().min(self.columns.len()) {
            let problem = format!("{} and {} have few columns in common", self.source, other.source);
            return Err(Error::input(problem, "files that make one history must have the same headers"));
        }
        limits::check_shape(
            &other.source,
            rows,
            self.columns.len() + places.iter().filter(|place| place.is_none()).count(),
        )?;
        if self.columns.iter().chain(&other.columns).map(|column| column.text.len()).sum::<usize>() > limits::BYTES {
            return Err(limits::too_large(&other.source, limits::BYTES));
        }
        for (column, place) in other.columns.iter().zip(places) {
            let place = place.filter(|&place| self.columns[place].len() == before).unwrap_or_else(|| {
                self.columns.push(Column {
                    nominal: column.nominal,
                    repeated: column.repeated,
                    ..Column::new(&column.name)
                });
                self.columns.len() - 1
            });
            self.columns[place].pad(before);
            self.columns[place].extend(column, 0..column.len());
        }
        self.columns.iter_mut().for_each(|column| column.pad(rows));
        self.lines.extend(other.lines);
        self.joined.push((before, other.source));
        self.notices.extend(other.notices);
        Ok(())
    }
}
