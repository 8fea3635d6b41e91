//! The ways to write nothing.

/// Whether a cell is one of the usual ways to write nothing.
pub(crate) fn is_missing(cell: &str) -> bool {
    const MARKERS: [&str; 22] = [
        "?", "??", "???", "-", "--", "---", "–", "—", ".", "n/a", "n.a.", "na", "<na>", "nan",
        "nat", "null", "\\n", "#n/a", "#div/0!", "#value!", "#ref!", "#num!",
    ];
    cell.is_empty()
        || (cell.len() <= 7
            && !ends_in_a_digit(cell)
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
    !ends_in_a_digit(cell)
        && (is_missing(cell) || WORDS.iter().any(|word| word.eq_ignore_ascii_case(cell)))
}

/// Most cells do, and no marker does.
#[inline]
fn ends_in_a_digit(cell: &str) -> bool {
    cell.as_bytes().last().is_some_and(u8::is_ascii_digit)
}
