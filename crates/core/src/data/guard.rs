//! Choosing columns by their values is learning, so it too must see training rows only.

use super::Frame;

/// Decides which columns of a history may predict, from the efforts of some of its rows.
pub trait Guard: Sync {
    /// All the history's rows, with the columns that the given ones allow. `None` stands for the
    /// history's own.
    fn predictors(&self, rows: &[usize]) -> Option<Frame>;
}
