//! The top of a file as it stands, to choose its sheet and its header from.

use serde::Serialize;

/// A file's first rows, whichever of them is the header.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Preview {
    /// The names of a workbook's sheets.
    pub sheets: Vec<String>,
    /// The one that the rows are from.
    pub sheet: Option<String>,
    /// Those that have anything in them. An ARFF file, whose header is no row, shows none.
    pub rows: Vec<PreviewRow>,
}

/// The start of one row.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PreviewRow {
    /// Its number as a spreadsheet shows it.
    pub line: u32,
    /// Its first cells, each cut short.
    pub cells: Vec<String>,
}
