//! One column's cells.

use super::texts::Texts;
use std::sync::OnceLock;

use effortcast_core::data::pick;

/// A header and the cells below it.
#[derive(Clone, Debug, Default)]
pub struct Column {
    /// Its header. A repeated one is numbered: `Labels (2)`.
    pub name: String,
    /// Whether the file itself says that it holds categories.
    pub nominal: bool,
    /// Whether an earlier column has the same header.
    pub(crate) repeated: bool,
    /// The header as it is matched, once the column is in a table.
    pub(super) key: String,
    /// A data frame's numbers, which are written out only if something asks for their text.
    numbers: Option<Vec<f64>>,
    texts: OnceLock<Texts>,
}

impl Column {
    /// An empty column.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.trim().into(),
            ..Self::default()
        }
    }

    /// A column of numbers. NaN is an empty cell.
    pub fn of_numbers(name: &str, numbers: Vec<f64>) -> Self {
        Self {
            numbers: Some(numbers),
            ..Self::new(name)
        }
    }

    pub(crate) fn of_texts(texts: Texts) -> Self {
        Self {
            texts: texts.into(),
            ..Self::default()
        }
    }

    /// Its cells, if it was made of numbers.
    pub(crate) fn numbers(&self) -> Option<&[f64]> {
        self.numbers.as_deref()
    }

    #[inline]
    fn texts(&self) -> &Texts {
        self.texts.get_or_init(|| {
            let mut texts = Texts::default();
            for number in self.numbers.iter().flatten() {
                texts.push(
                    &if number.is_nan() {
                        String::new()
                    } else {
                        number.to_string()
                    },
                    true,
                );
            }
            texts
        })
    }

    fn texts_mut(&mut self) -> &mut Texts {
        self.texts();
        self.numbers = None;
        self.texts.get_mut().expect("it has just been written")
    }

    /// Adds a cell as it was typed.
    pub fn push(&mut self, text: &str) {
        self.push_cell(text, false);
    }

    pub(crate) fn push_cell(&mut self, text: &str, stored: bool) {
        self.texts_mut().push(text, stored);
    }

    /// Adds empty cells up to a length, or drops those past it.
    pub(crate) fn pad(&mut self, len: usize) {
        if len != self.len() {
            self.texts_mut().pad(len);
        }
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.numbers()
            .map_or_else(|| self.texts().len(), <[f64]>::len)
    }

    /// Whether there are no cells.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A cell with the spaces around it.
    #[inline]
    pub fn raw(&self, row: usize) -> &str {
        self.texts().get(row)
    }

    /// A cell.
    #[inline]
    pub fn cell(&self, row: usize) -> &str {
        let cell = self.raw(row);
        // Nearly every cell has nothing to trim, which two bytes show.
        let is_bare = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_graphic);
        if is_bare(cell.as_bytes().first()) && is_bare(cell.as_bytes().last()) {
            cell
        } else {
            cell.trim()
        }
    }

    pub(crate) fn is_stored_number(&self, row: usize) -> bool {
        self.texts().is_stored_number(row)
    }

    /// All cells, with nothing between them.
    pub(crate) fn packed(&self) -> &str {
        self.texts().packed()
    }

    pub(super) fn extend(&mut self, other: &Self, rows: impl IntoIterator<Item = usize>) {
        rows.into_iter()
            .for_each(|row| self.push_cell(other.raw(row), other.is_stored_number(row)));
    }

    /// The given rows, under the same header.
    pub(super) fn select(&self, rows: &[usize]) -> Self {
        let mut selected = Self {
            name: self.name.clone(),
            key: self.key.clone(),
            numbers: self.numbers().map(|numbers| pick(numbers, rows)),
            texts: OnceLock::new(),
            ..*self
        };
        if self.numbers.is_none() {
            selected.extend(self, rows.iter().copied());
        }
        selected
    }

    /// For each row of another table, the cell of one of its own rows, or an empty one.
    pub(crate) fn gather(&self, rows: &[Option<usize>]) -> Self {
        let mut gathered = self.select(&[]);
        match self.numbers() {
            Some(numbers) => {
                gathered.numbers = Some(
                    rows.iter()
                        .map(|row| row.map_or(f64::NAN, |row| numbers[row]))
                        .collect(),
                )
            }
            None => rows.iter().for_each(|row| match *row {
                Some(row) => gathered.push_cell(self.raw(row), self.is_stored_number(row)),
                None => gathered.push(""),
            }),
        }
        gathered
    }

    /// Drops the first cells.
    pub(crate) fn skip(&mut self, count: usize) {
        self.texts_mut().skip(count);
    }
}
