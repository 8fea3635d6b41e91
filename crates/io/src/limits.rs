//! How much input is taken. Anything larger is refused before it can fill the memory.

use effortcast_core::Error;
use effortcast_core::notice::grouped;

/// Rows of one table: a full Excel sheet.
pub const ROWS: usize = 1_048_576;
/// Columns of one table.
pub const COLUMNS: usize = 2_000;
/// Cells of one table, empty ones included.
pub const CELLS: usize = 50_000_000;
/// Bytes of one file, or of a workbook once it is unpacked.
pub const BYTES: usize = 512 << 20;

pub(crate) fn exceeded(source: &str, limit: usize, what: &str) -> Error {
    Error::input(
        format!(
            "{source} is over the limit of {} {what}",
            grouped(limit as f64, 0)
        ),
        "export only the rows and columns that you need, as CSV",
    )
}

pub(crate) fn too_large(source: &str, bytes: usize) -> Error {
    exceeded(source, bytes >> 20, "MB, unpacked")
}

/// Refuses a table of this shape if it is too large.
pub(crate) fn check_shape(source: &str, rows: usize, columns: usize) -> Result<(), Error> {
    let sizes = [
        (rows, ROWS, "rows"),
        (columns, COLUMNS, "columns"),
        (rows.saturating_mul(columns), CELLS, "cells"),
    ];
    sizes
        .into_iter()
        .find(|(size, limit, _)| size > limit)
        .map_or(Ok(()), |(_, limit, what)| {
            Err(exceeded(source, limit, what))
        })
}
