//! The columns whose words say what a piece of work is.

use effortcast_core::data::{LONGEST_DETAILS, Text, words};
use effortcast_core::stats::summary::mean_of;
use unicode_normalization::UnicodeNormalization;

use super::sheet::Sheet;
use crate::Table;
use crate::cells::Kind;

/// This many cells show how long a column's texts are.
const SAMPLE: usize = 100;

/// Names with fewer words than this, on average, are codes such as "Task 12".
const LEAST_WORDS: f64 = 1.9;

pub(super) fn is_wordy(sheet: &Sheet, at: usize) -> bool {
    let length = |cell: &str| words(cell).take(SAMPLE).count() as f64;
    sheet.kind(at) == Kind::Text
        && mean_of(sheet.first_cells(at).take(SAMPLE).map(length)) >= LEAST_WORDS
}

/// Some rows' texts, from the column of their titles and those of their details.
pub(super) fn read(
    table: &Table,
    title: Option<usize>,
    details: &[usize],
    rows: &[usize],
) -> Vec<Text> {
    let composed = |text: &str, into: &mut String| match text.is_ascii() {
        true => into.push_str(&text[..text.len().min(LONGEST_DETAILS)]),
        false => into.extend(text.nfc().take(LONGEST_DETAILS)),
    };
    let joined = |columns: &[usize], row: usize| {
        let mut text = String::new();
        for cell in columns
            .iter()
            .map(|&at| table.columns[at].cell(row))
            .filter(|cell| !cell.is_empty())
        {
            text.extend((!text.is_empty()).then_some('\n'));
            composed(cell, &mut text);
        }
        text
    };
    rows.iter()
        .map(|&row| Text::new(&joined(title.as_slice(), row), &joined(details, row)))
        .collect()
}
