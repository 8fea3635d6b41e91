//! Finding the item that a cell refers to, by its id or its name.

use foldhash::HashMap;

use super::sheet::Sheet;
use crate::cells::{is_code, match_key, tokens};

/// One column's values, each as its level among the column's categories.
pub(super) struct Keys {
    levels: HashMap<String, usize>,
    /// Whether they are such as `ABC-123`, which can be told from the words around them.
    are_codes: bool,
}

impl Keys {
    pub(super) fn of(sheet: &Sheet, at: usize) -> Self {
        let levels = &sheet.categories(at).levels;
        Self {
            levels: levels
                .iter()
                .map(|level| match_key(level))
                .zip(0..)
                .collect(),
            are_codes: levels.iter().take(50).all(|level| is_code(level)),
        }
    }

    /// The level that a cell is, or that it mentions, as "ABC-12 fix the login" and "Bug #12" do.
    pub(super) fn find(&self, cell: &str) -> Option<usize> {
        let exact = |text: &str| self.levels.get(&match_key(text)).copied();
        let mentioned = |word: &str| match word.strip_prefix('#') {
            Some(number) => exact(number),
            None if self.are_codes && word.len() < cell.len() => exact(word),
            None => None,
        };
        exact(cell).or_else(|| tokens(cell).find_map(mentioned))
    }
}
