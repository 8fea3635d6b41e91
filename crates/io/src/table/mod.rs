//! Rows and columns of text, whatever format they came in.

mod column;
mod texts;

pub use column::Column;
use effortcast_core::notice::choices;
use effortcast_core::{Error, Notice, Result};
pub(crate) use texts::Texts;
use unicode_normalization::UnicodeNormalization;

use crate::limits;
use effortcast_core::notice::plain_header;
use effortcast_core::{Change, Detailed};

/// A header without its case, spaces and punctuation, by which columns are matched.
pub(crate) fn header_key(name: &str) -> String {
    let key: String = name
        .nfc()
        .filter(|c| c.is_alphanumeric() || *c == '%')
        .flat_map(char::to_lowercase)
        .collect();
    if key.is_empty() {
        name.trim().into()
    } else {
        key
    }
}

/// Named columns of equal length.
#[derive(Clone, Debug)]
pub struct Table {
    /// Its sheet, in a workbook of several.
    pub(crate) sheet: Option<String>,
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
    /// A table whose rows are numbered from 1. Short columns are padded, and nameless or repeated
    /// ones named.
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
            let times = *seen
                .entry(column.name.to_lowercase())
                .and_modify(|times| *times += 1)
                .or_insert(1);
            if times > 1 {
                column.name = (times..)
                    .map(|n| format!("{} ({n})", column.name))
                    .find(|name| !seen.contains_key(&name.to_lowercase()))
                    .unwrap_or_default();
                column.repeated = true;
                seen.insert(column.name.to_lowercase(), 1);
            }
            column.key = header_key(&column.name);
        }
        Ok(Self {
            source: source.into(),
            sheet: None,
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

    pub(crate) fn cells(&self) -> usize {
        self.len() * self.columns.len()
    }

    /// What messages call it: its file, and its sheet if there are several.
    pub(crate) fn title(&self) -> String {
        match &self.sheet {
            Some(sheet) => format!("{}, sheet \"{sheet}\"", self.source),
            None => self.source.clone(),
        }
    }

    /// Which of the tables that it was stacked from a row came in, from 0.
    pub(crate) fn part_of(&self, row: usize) -> usize {
        self.joined.partition_point(|(first, _)| *first <= row)
    }

    /// The rows of each table that it was stacked from.
    pub(crate) fn parts(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        let starts = self.joined.iter().map(|(first, _)| *first);
        [0].into_iter()
            .chain(starts.clone())
            .zip(starts.chain([self.len()]))
            .map(|(start, end)| start..end)
    }

    /// Whether it was stacked from several tables.
    pub(crate) fn is_stacked(&self) -> bool {
        !self.joined.is_empty()
    }

    /// Makes it one table, where its rows no longer are those of the files that it was stacked
    /// from.
    pub(crate) fn forget_parts(&mut self) {
        self.joined.clear();
    }

    /// Adds a column, and gives its name, which differs from the one asked for if that is taken.
    pub(crate) fn add(&mut self, mut column: Column) -> Result<String> {
        limits::check_shape(&self.source, self.len(), self.columns.len() + 1)?;
        let numbered = (2..).map(|number| format!("{} ({number})", column.name));
        let mut names = [column.name.clone()].into_iter().chain(numbered);
        let name = names
            .find(|name| self.find(name).is_none())
            .unwrap_or_default();
        column.key = header_key(&name);
        column.name.clone_from(&name);
        self.columns.push(column);
        Ok(name)
    }

    /// How many of another table's headers it has.
    pub(crate) fn shared_headers(&self, other: &Self) -> usize {
        let keys: foldhash::HashSet<&str> = self
            .columns
            .iter()
            .map(|column| column.key.as_str())
            .collect();
        other
            .columns
            .iter()
            .filter(|column| keys.contains(column.key.as_str()))
            .count()
    }

    /// The column with a name: exactly, or else but for case, spaces, punctuation and a tracker's
    /// wrapping.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.columns
            .iter()
            .position(|column| column.name == name.trim())
            .or_else(|| {
                let key = header_key(name);
                let by_key = self.columns.iter().position(|column| column.key == key);
                by_key.or_else(|| {
                    self.columns.iter().position(|column| {
                        plain_header(&column.name) != column.name
                            && header_key(plain_header(&column.name)) == key
                    })
                })
            })
    }

    /// [`Self::find`] for a column that must be there.
    ///
    /// # Errors
    /// If there is none.
    pub fn require(&self, name: &str) -> Result<usize> {
        self.find(name).ok_or_else(|| {
            let help = format!(
                "its columns are {}",
                choices(self.columns.iter().map(|column| &column.name))
            );
            Error::input(format!("{} has no column \"{name}\"", self.source), help).about([name])
        })
    }

    /// [`Self::require`] for the column that an option names.
    pub(crate) fn named_by(&self, option: &str, name: &str) -> Result<usize> {
        self.require(name)
            .map_err(|error| error.remedied_by([Change::choose(option)]))
    }

    /// "history.csv, row 14".
    pub(crate) fn place(&self, row: usize) -> String {
        let source = self
            .joined
            .iter()
            .rfind(|(first, _)| *first <= row)
            .map_or_else(|| self.title(), |(_, title)| title.clone());
        format!("{source}, row {}", self.lines[row])
    }

    /// An error about one cell, which goes on from its text: `"12 days?" is not a number`.
    pub(crate) fn fault(&self, row: usize, column: usize, what: &str, help: &str) -> Error {
        self.of_cell(row, column, what, |problem| Error::input(problem, help))
    }

    /// [`Self::fault`] for a cell that can be read in two ways.
    pub(crate) fn doubt(&self, row: usize, column: usize, what: &str, help: &str) -> Error {
        self.of_cell(row, column, what, |problem| Error::question(problem, help))
    }

    fn of_cell(
        &self,
        row: usize,
        column: usize,
        what: &str,
        error: impl FnOnce(String) -> Error,
    ) -> Error {
        let column = &self.columns[column];
        let text: String = column.cell(row).chars().take(60).collect();
        let problem = format!(
            "{}, column \"{}\": \"{text}\" {what}",
            self.place(row),
            column.name
        );
        error(problem)
            .about([&column.name])
            .in_rows([self.lines[row]])
    }

    /// The given rows, which are ascending.
    pub(crate) fn select(&self, rows: &[usize]) -> Self {
        Self {
            source: self.source.clone(),
            sheet: self.sheet.clone(),
            columns: self
                .columns
                .iter()
                .map(|column| column.select(rows))
                .collect(),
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
        let before = self.len();
        let rows = before + other.len();
        let places: Vec<Option<usize>> = other
            .columns
            .iter()
            .map(|column| self.find(&column.name))
            .collect();
        if 2 * places.iter().flatten().count() < other.columns.len().min(self.columns.len()) {
            let problem = format!(
                "{} and {} have few columns in common",
                self.source, other.source
            );
            let help =
                "give them the same headers, or give the second as more columns or as time entries";
            return Err(Error::input(problem, help)
                .remedied_by([Change::choose("join"), Change::choose("time")]));
        }
        limits::check_shape(
            &other.source,
            rows,
            self.columns.len() + places.iter().filter(|place| place.is_none()).count(),
        )?;
        if self
            .columns
            .iter()
            .chain(&other.columns)
            .map(|column| column.packed().len())
            .sum::<usize>()
            > limits::BYTES
        {
            return Err(limits::too_large(&other.source, limits::BYTES));
        }
        for (column, place) in other.columns.iter().zip(places) {
            let place = place
                .filter(|&place| self.columns[place].len() == before)
                .unwrap_or_else(|| {
                    self.columns.push(column.select(&[]));
                    self.columns.len() - 1
                });
            self.columns[place].pad(before);
            self.columns[place].extend(column, 0..column.len());
        }
        self.columns.iter_mut().for_each(|column| column.pad(rows));
        self.joined.push((before, other.title()));
        self.lines.extend(other.lines);
        self.notices.extend(other.notices);
        Ok(())
    }
}
