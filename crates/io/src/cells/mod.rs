//! What the text in a cell stands for. Anything that can be read two ways is settled per column, never per cell.

mod category;
mod column;
mod date;
mod duration;
mod number;

pub(crate) use category::{Categories, level_key};
pub(crate) use column::{Conventions, Kind, Parsed};
pub(crate) use date::civil;
pub use date::{date, show_date};
pub use duration::{Calendar, Unit, hours};
pub use number::number;

/// A cell's value under each of two conventions: decimal point and decimal comma, or day first and month first.
/// At least one is there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Readings(pub Option<f64>, pub Option<f64>);

impl Readings {
    fn both(value: f64) -> Self {
        Self(Some(value), Some(value))
    }

    fn some(self) -> Option<Self> {
        self.0.or(self.1).map(|_| self)
    }
}

/// Whether a cell is one of the usual ways to write nothing.
pub(crate) fn is_missing(cell: &str) -> bool {
    const MARKERS: [&str; 22] = [
        "?", "??", "???", "-", "--", "---", "–", "—", ".", "n/a", "n.a.", "na", "<na>", "nan",
        "nat", "null", "\\n", "#n/a", "#div/0!", "#value!", "#ref!", "#num!",
    ];
    cell.is_empty()
        || (cell.len() <= 7
            && !cell.as_bytes()[0].is_ascii_digit()
            && MARKERS
                .iter()
                .any(|marker| marker.eq_ignore_ascii_case(cell)))
}

/// [`is_missing`] among numbers or dates, where words that could be a category mean nothing too.
pub(crate) fn is_missing_figure(cell: &str) -> bool {
    const WORDS: [&str; 10] = [
        "none",
        "unknown",
        "tbd",
        "tbc",
        "missing",
        "nil",
        "k.a.",
        "not available",
        "(blank)",
        "#nv",
    ];
    is_missing(cell)
        || (!cell.as_bytes()[0].is_ascii_digit()
            && WORDS.iter().any(|word| word.eq_ignore_ascii_case(cell)))
}

/// Whether a cell is a number or a date, as a header is not.
pub(crate) fn is_figure(cell: &str) -> bool {
    number(cell).is_some() || date(cell).is_some()
}
