//! Something to read: a file, standard input, an upload or a data frame.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use effortcast_core::{Error, Result};

use crate::formats::{Preview, Sought};
use crate::{Table, formats, limits};

/// What a file adds to a history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Adds {
    /// Items.
    #[default]
    Rows,
    /// More columns for the same items.
    Columns,
    /// Time entries, which add up to each item's effort.
    Time,
}

/// Named content.
#[derive(Clone, Debug)]
pub struct Input {
    /// What messages call it.
    pub name: String,
    /// What it adds to a history.
    pub adds: Adds,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Bytes(Arc<Vec<u8>>),
    Table(Arc<Table>),
}

impl Input {
    /// A file's bytes, in any format.
    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.into(),
            adds: Adds::Rows,
            content: Content::Bytes(Arc::new(bytes.into())),
        }
    }

    /// A table that is already in memory.
    pub fn from_table(table: Table) -> Self {
        Self {
            name: table.source.clone(),
            adds: Adds::Rows,
            content: Content::Table(Arc::new(table)),
        }
    }

    /// Reads a file, or standard input for `-`.
    ///
    /// # Errors
    /// If it cannot be read, or is over [`limits::BYTES`].
    pub fn open(path: &Path) -> Result<Self> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin {
            "standard input".into()
        } else {
            path.display().to_string()
        };
        let failed = |error| {
            Error::access(
                format!("cannot read {name}: {error}"),
                "check that the path names a file that you may read",
            )
        };
        let (reader, size): (Box<dyn Read>, _) = if is_stdin {
            (Box::new(std::io::stdin()), 0)
        } else {
            File::open(path)
                .and_then(|file| Ok((file.metadata()?.len(), file)))
                .map(|(size, file)| (Box::new(file) as _, size))
                .map_err(failed)?
        };
        let limit = limits::BYTES as u64;
        let mut bytes = Vec::new();
        // Growing by doubling would overshoot the limit; untouched capacity costs nothing.
        bytes.reserve_exact(
            if size == 0 {
                limits::BYTES
            } else {
                size.min(limit) as usize
            } + 1,
        );
        if size > limit
            || reader
                .take(limit + 1)
                .read_to_end(&mut bytes)
                .map_err(failed)?
                > limits::BYTES
        {
            return Err(limits::too_large(&name, limits::BYTES));
        }
        bytes.shrink_to_fit();
        Ok(Self::new(&name, bytes))
    }

    /// The same input, as something other than rows of a history.
    pub fn adding(self, adds: Adds) -> Self {
        Self { adds, ..self }
    }

    /// Its bytes, or none if it came as a table.
    pub fn bytes(&self) -> &[u8] {
        match &self.content {
            Content::Bytes(bytes) => bytes,
            Content::Table(_) => &[],
        }
    }

    /// Whether it is JSON, and so one of the product's own files if it is anything.
    pub fn is_json(&self) -> bool {
        formats::is_json(self.bytes())
    }

    /// Its name without folder or extension.
    pub fn stem(&self) -> String {
        Path::new(&self.name)
            .file_stem()
            .map_or(self.name.clone(), |stem| stem.to_string_lossy().into())
    }

    /// Its table, or a workbook's largest with the most `expected` columns.
    ///
    /// # Errors
    /// If it is not a table in a known format, or is over a limit.
    pub fn table(&self, sheet: Option<&str>, expected: &[&str]) -> Result<Table> {
        let merit = |table: &Table| {
            (
                expected.iter().filter_map(|name| table.find(name)).count(),
                table.cells(),
            )
        };
        let tables = self.tables(&Sought {
            sheet,
            header_row: None,
            expected,
        })?;
        Ok(tables
            .into_iter()
            .rev()
            .max_by_key(merit)
            .expect("a file has a table"))
    }

    /// Its first rows as they stand.
    ///
    /// # Errors
    /// If it is in no known format, or is over a limit.
    pub fn preview(&self, sheet: Option<&str>) -> Result<Preview> {
        formats::preview(&self.name, self.bytes(), sheet)
    }

    /// The headers of all its tables.
    ///
    /// # Errors
    /// As [`Self::table`].
    pub fn headers(&self, sheet: Option<&str>, header_row: Option<u32>) -> Result<Vec<String>> {
        let tables = self.tables(&Sought {
            sheet,
            header_row,
            expected: &[],
        })?;
        let columns = tables.into_iter().flat_map(|table| table.columns);
        Ok(columns.map(|column| column.name).collect())
    }

    /// Its tables, of which there is at least one.
    pub(crate) fn tables(&self, sought: &Sought) -> Result<Vec<Table>> {
        match &self.content {
            Content::Bytes(bytes) => formats::read(&self.name, bytes, sought),
            Content::Table(table) => Ok(vec![(**table).clone()]),
        }
    }
}

/// A file, or a folder's tables in the order of their names.
///
/// # Errors
/// If a folder has none.
pub fn tables_in(path: &Path) -> Result<Vec<PathBuf>> {
    let Ok(entries) = path.read_dir() else {
        return Ok(vec![path.into()]);
    };
    let is_table = |path: &PathBuf| {
        ["csv", "tsv", "xlsx", "xls", "ods", "arff"]
            .iter()
            .any(|known| {
                path.extension()
                    .is_some_and(|own| own.eq_ignore_ascii_case(known))
            })
    };
    let mut tables: Vec<PathBuf> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(is_table)
        .collect();
    tables.sort();
    if tables.is_empty() {
        Err(Error::input(
            format!("{} holds no table", path.display()),
            "name a file, or a folder of CSV, workbook or ARFF files",
        ))
    } else {
        Ok(tables)
    }
}
