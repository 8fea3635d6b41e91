//! A column's cells, packed into one string.

/// Cells, packed into one string.
#[derive(Clone, Debug, Default)]
pub(crate) struct Texts {
    packed: String,
    ends: Vec<u32>,
    /// Cells that the file stored as numbers. Their text has a decimal point, whatever the locale.
    /// It goes only as far as the last of them.
    stored: Vec<bool>,
}

impl Texts {
    #[inline]
    pub(crate) fn push(&mut self, text: &str, stored: bool) {
        if stored {
            self.stored.resize(self.ends.len(), false);
            self.stored.push(true);
        }
        self.packed.push_str(text);
        self.ends.push(self.packed.len() as u32);
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub(crate) fn get(&self, row: usize) -> &str {
        &self.packed[if row == 0 {
            0
        } else {
            self.ends[row - 1] as usize
        }..self.ends[row] as usize]
    }

    pub(super) fn is_stored_number(&self, row: usize) -> bool {
        self.stored.get(row) == Some(&true)
    }

    pub(super) fn packed(&self) -> &str {
        &self.packed
    }

    /// Adds empty cells up to a length, or drops those past it.
    pub(crate) fn pad(&mut self, len: usize) {
        self.ends.resize(len, self.packed.len() as u32);
        self.packed
            .truncate(self.ends.last().map_or(0, |end| *end as usize));
        self.stored.truncate(len);
    }

    /// Drops the first cells.
    pub(super) fn skip(&mut self, count: usize) {
        let cut = self.ends.drain(..count).next_back().unwrap_or(0);
        self.packed.drain(..cut as usize);
        self.stored.drain(..count.min(self.stored.len()));
        self.ends.iter_mut().for_each(|end| *end -= cut);
    }
}
