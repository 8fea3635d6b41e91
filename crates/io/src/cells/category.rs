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

/// Some rows of a column, as categories.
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
    pub(crate) fn new(column: &Column, rows: &[usize]) -> Self {
        let (mut places, mut spellings) = (HashMap::new(), Vec::<(&str, usize)>::new());
        let mut place = |cell| {
            let at = *places.entry(cell).or_insert(spellings.len());
            spellings.extend((at == spellings.len()).then_some((cell, 0)));
            spellings[at].1 += 1;
            at
        };
        let cells: Vec<Option<usize>> = rows
            .iter()
            .map(|&row| {
                Some(column.cell(row))
                    .filter(|cell| !is_missing(cell))
                    .map(&mut place)
            })
            .collect();
        let keyed = spellings
            .iter()
            .enumerate()
            .map(|(at, (cell, uses))| (level_key(cell), std::cmp::Reverse(*uses), at));
        let (mut levels, mut level_of) = (Vec::new(), vec![0.0; spellings.len()]);
        for same in keyed
            .sorted_unstable()
            .collect_vec()
            .chunk_by(|a, b| a.0 == b.0)
        {
            same.iter()
                .for_each(|spelling| level_of[spelling.2] = levels.len() as f64);
            levels.push(spellings[same[0].2].0.to_owned());
        }
        let values = cells
            .into_iter()
            .map(|cell| cell.map_or(f64::NAN, |at| level_of[at]))
            .collect();
        Self {
            merged: levels.len() < spellings.len(),
            levels,
            values,
        }
    }
}
