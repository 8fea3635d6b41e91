//! Categories that differ only in case, spaces, width or a closing full stop are one.

use foldhash::{HashMap, HashMapExt};
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::is_missing;
use crate::Column;

/// What all spellings of a category have in common.
pub(crate) fn level_key(cell: &str) -> String {
    let words = cell
        .strip_suffix('.')
        .unwrap_or(cell)
        .split_whitespace()
        .join(" ");
    if words.is_ascii() {
        words.to_ascii_lowercase()
    } else {
        words.to_uppercase().to_lowercase().nfkc().collect()
    }
}

/// [`level_key`] across files, where a spreadsheet may have saved the code 3 as 3.0.
pub(crate) fn match_key(cell: &str) -> String {
    let code = cell.parse::<f64>().ok().filter(|_| cell.ends_with(".0"));
    code.map_or_else(|| level_key(cell), |code| code.to_string())
}

/// Some rows of a column, as categories.
#[derive(Clone, Debug)]
pub(crate) struct Categories {
    /// Each level in its commonest spelling, in alphabetical order, so that the order of rows does
    /// not matter.
    pub(crate) levels: Vec<String>,
    /// Each row's level, or NaN.
    pub(crate) values: Vec<f64>,
    /// Whether any level was spelt in several ways.
    pub(crate) merged: bool,
}

impl Categories {
    pub(crate) fn new(column: &Column, rows: impl IntoIterator<Item = usize>) -> Self {
        let mut places = HashMap::new();
        let mut spellings = Vec::<(&str, usize)>::new();
        let mut place = |cell| {
            let new = || {
                spellings.push((cell, 0));
                spellings.len() - 1
            };
            let at = *places.entry(cell).or_insert_with(new);
            spellings[at].1 += 1;
            at as f64
        };
        let mut values = rows
            .into_iter()
            .map(|row| place(column.cell(row)))
            .collect_vec();
        let keyed = spellings
            .iter()
            .enumerate()
            .filter(|(_, (cell, _))| !is_missing(cell))
            .map(|(at, (cell, uses))| (level_key(cell), std::cmp::Reverse(*uses), at))
            .sorted_unstable()
            .collect_vec();
        let mut levels = Vec::new();
        let mut level_of = vec![f64::NAN; spellings.len()];
        for same in keyed.chunk_by(|a, b| a.0 == b.0) {
            same.iter()
                .for_each(|spelling| level_of[spelling.2] = levels.len() as f64);
            levels.push(spellings[same[0].2].0.to_owned());
        }
        for value in &mut values {
            *value = level_of[*value as usize];
        }
        Self {
            merged: levels.len() < keyed.len(),
            levels,
            values,
        }
    }

    /// A row's level.
    pub(crate) fn of(&self, row: usize) -> Option<usize> {
        Some(self.values[row])
            .filter(|value| !value.is_nan())
            .map(|value| value as usize)
    }

    /// The rows of each level.
    pub(crate) fn rows(&self) -> Vec<Vec<usize>> {
        let mut rows = vec![Vec::new(); self.levels.len()];
        for row in 0..self.values.len() {
            if let Some(level) = self.of(row) {
                rows[level].push(row);
            }
        }
        rows
    }
}
