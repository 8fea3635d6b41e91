//! What a report says, apart from how it looks.

use effortcast_core::Notice;
use effortcast_core::notice::{grouped, rounded};

use crate::Chart;

/// One cell of a table.
#[derive(Clone, Debug, Default, serde::Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Cell {
    /// As people read it.
    pub text: String,
    /// The unrounded number behind it.
    pub value: Option<f64>,
}

impl Cell {
    fn number(value: impl Into<Option<f64>>, show: impl Fn(f64) -> String) -> Self {
        let value = value.into().filter(|value| value.is_finite());
        Self {
            text: value.map_or("–".into(), show),
            value,
        }
    }

    /// An effort or a cost. Three digits are all that an estimate can claim.
    pub fn amount(value: impl Into<Option<f64>>) -> Self {
        Self::number(value, amount)
    }

    /// A figure with a fixed number of decimals. A wild one is cut to three digits.
    pub fn fixed(value: impl Into<Option<f64>>, decimals: usize) -> Self {
        Self::number(value, |value| {
            if value.abs() < 1e13 {
                grouped(value, decimals)
            } else {
                format!("{value:.2e}")
            }
        })
    }

    /// A count.
    pub fn count(value: usize) -> Self {
        Self::fixed(value as f64, 0)
    }

    /// A share, as a whole percentage.
    pub fn percent(value: impl Into<Option<f64>>) -> Self {
        Self::number(value, percent)
    }

    /// A p-value.
    pub fn p_value(value: impl Into<Option<f64>>) -> Self {
        Self::number(value, |p| {
            if p < 0.001 {
                "<0.001".into()
            } else {
                format!("{p:.3}")
            }
        })
    }
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self {
            text: text.into(),
            value: None,
        }
    }
}

pub(crate) fn amount(value: f64) -> String {
    rounded(value, 3)
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// Rows under a header.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// What it shows.
    pub title: String,
    /// The header.
    pub columns: Vec<String>,
    /// The rows.
    pub rows: Vec<Vec<Cell>>,
    /// Whether the last row is a total.
    pub has_total: bool,
    /// The column of each row's best figure, in a table that has such.
    pub best_in_row: Vec<Option<usize>>,
}

impl Table {
    /// A table from its parts.
    pub fn new<C: ToString>(
        title: impl Into<String>,
        columns: impl IntoIterator<Item = C>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        let columns = columns
            .into_iter()
            .map(|column| column.to_string())
            .collect();
        Self {
            title: title.into(),
            columns,
            rows: rows.into_iter().collect(),
            ..Self::default()
        }
    }

    /// Adds a column on the right.
    pub fn push_column(&mut self, name: &str, cells: impl IntoIterator<Item = Cell>) {
        self.columns.push(name.into());
        self.rows
            .iter_mut()
            .zip(cells)
            .for_each(|(row, cell)| row.push(cell));
    }

    pub(crate) fn is_best(&self, row: usize, column: usize) -> bool {
        self.best_in_row.get(row) == Some(&Some(column))
    }

    /// Which columns hold numbers, and so align right.
    pub fn numeric(&self) -> Vec<bool> {
        (0..self.columns.len())
            .map(|at| self.rows.iter().any(|row| row[at].value.is_some()))
            .collect()
    }
}

/// One part of a document.
#[derive(Clone, Debug)]
pub enum Block {
    /// The answer, in a sentence.
    Lead(String),
    /// Starts a section.
    Heading(String),
    /// A paragraph.
    Text(String),
    /// A titled list.
    List(String, Vec<String>),
    /// A table.
    Table(Table),
    /// Key figures as (label, figure, detail). They repeat the text, so only a page shows them.
    Figures(Vec<[String; 3]>),
    /// A chart, which only a page shows.
    Chart(Box<Chart>),
    /// What a file has room for, and one screen has not.
    Detail(Vec<Block>),
    /// What stands in for a detail on one screen.
    Brief(Vec<Block>),
    /// The title of a document that is to be sent, and facts as (label, fact).
    Letterhead(Vec<[String; 2]>),
    /// What LaTeX has in place of all the other blocks.
    Paper(Box<Paper>),
}

/// A results section.
#[derive(Clone, Debug)]
pub struct Paper {
    /// What its labels start with.
    pub name: String,
    /// The paragraphs that say what was run.
    pub method: Vec<String>,
    /// Those that say what was found.
    pub results: Vec<String>,
    /// Its tables and figures.
    pub floats: Vec<Float>,
    /// The works that it cites.
    pub references: Vec<String>,
}

/// A table or a figure of a paper.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Float {
    pub label: String,
    pub caption: String,
    pub shown: Shown,
}

/// What a float holds.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Shown {
    Table(Table),
    Chart(Chart),
}

impl From<Chart> for Block {
    fn from(chart: Chart) -> Self {
        Self::Chart(Box::new(chart))
    }
}

/// A whole report.
#[derive(Clone, Debug, Default)]
pub struct Document {
    /// Its title.
    pub title: String,
    /// Its parts, in order.
    pub blocks: Vec<Block>,
    /// What the reader should know.
    pub notices: Vec<Notice>,
    /// What it was made from.
    pub provenance: String,
    /// The result as flat tables for programs. CSV is the first.
    pub data: Vec<Table>,
    /// The tables of a workbook, where people need others than those.
    pub sheets: Vec<Table>,
}

impl Document {
    /// Its parts with the details opened out, or left out.
    pub fn flat(&self, details: bool) -> impl Iterator<Item = &Block> {
        self.blocks.iter().flat_map(move |block| match block {
            Block::Detail(inner) if details => &inner[..],
            Block::Brief(inner) if !details => &inner[..],
            Block::Detail(_) | Block::Brief(_) => &[],
            block => std::slice::from_ref(block),
        })
    }

    /// Whether it is to be sent as it is.
    pub fn is_letter(&self) -> bool {
        matches!(self.blocks.first(), Some(Block::Letterhead(_)))
    }

    /// Its charts.
    pub fn charts(&self) -> impl Iterator<Item = &Chart> {
        self.flat(true).filter_map(|block| {
            if let Block::Chart(chart) = block {
                Some(&**chart)
            } else {
                None
            }
        })
    }
}
