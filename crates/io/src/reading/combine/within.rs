//! Columns that belong to a group of rows, and not to each row.

use crate::reading::sheet::Sheet;
use effortcast_core::stats::summary::share;

/// A column is the same within groups if it is in this share of them. The rest are corrections.
const MOSTLY: f64 = 0.9;

/// Whether a column has at most one value within nearly each level of a key.
pub(super) fn is_constant_within(sheet: &Sheet, at: usize, key: usize) -> bool {
    let levels = sheet.categories(key);
    let mut firsts = vec![""; levels.levels.len()];
    let mut verdicts = vec![None; firsts.len()];
    let mut seen = vec![false; firsts.len()];
    for (row, level) in (0..sheet.len()).filter_map(|row| Some((row, levels.of(row)?))) {
        let cell = sheet.cell(at, row);
        if firsts[level].is_empty() {
            firsts[level] = cell;
        }
        if std::mem::replace(&mut seen[level], true) {
            verdicts[level] = Some(
                verdicts[level] != Some(false)
                    && (cell.is_empty() || cell.eq_ignore_ascii_case(firsts[level])),
            );
        }
    }
    let agreeing = share(verdicts.into_iter().flatten());
    agreeing.is_nan() || agreeing >= MOSTLY
}
